import { Color, Vector3 } from "three";
import { ghostColour } from "../colours";
import { clamp, sampleAt } from "../numbers";
import { type Motion, isEnabled } from "../run/motion";
import { type Layer, bodyColour, drawOrder } from "./look";
import { Segments } from "./segments";

const trailSeconds = 1.5;
/** Shared among all the trails, so that a crowd still plays. */
const segmentBudget = 30000;
/** So few bodies all have the whole path so far, as the chosen one always has. */
const fewBodies = 4;

/** A fading tail behind each moving body. */
export function trailLayer(motion: Motion, ghost: boolean): Layer {
  const { bodies, times } = motion.run;
  const movers = motion.recorded.filter((body) => bodies[body].type !== "static");
  const tailSegments = clamp(Math.floor(segmentBudget / Math.max(movers.length, 1)), 2, 200);
  const segments = new Segments(movers.length * (tailSegments + 1) + fewBodies * times.length);
  segments.renderOrder = drawOrder.faint;
  const colours = bodies.map((body, index) => (ghost ? new Color(ghostColour) : bodyColour(body, index)));
  const [head, tail] = [new Vector3(), new Vector3()];
  const update: Layer["update"] = (sight) => {
    const tailStart = sampleAt(times, motion.time - trailSeconds);
    const tailStride = Math.max(1, Math.ceil((motion.sample - tailStart) / tailSegments));
    for (const body of movers.filter((each) => motion.isShown(each))) {
      const whole = body === sight.body || movers.length <= fewBodies;
      const [first, stride] = whole ? [0, 1] : [tailStart, tailStride];
      head.setFromMatrixPosition(motion.poses[body]);
      for (let sample = motion.sample - (motion.sample % stride); sample >= first; sample -= stride) {
        if (!isEnabled(bodies[body], times[sample])) break;
        const opacity = whole ? 0.9 : 0.8 * (1 - (motion.sample - sample) / (motion.sample - first + 1));
        segments.line(head, motion.position(body, sample, tail), colours[body], opacity);
        head.copy(tail);
      }
    }
    segments.finish();
  };
  return { object: segments, update };
}
