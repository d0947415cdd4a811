import * as THREE from "three";
import { type Layer, bodyColour, ghostColour } from "./look";
import { type Motion, sampleAt } from "./motion";

const trailSeconds = 1.5;
/** Shared among all the trails, so that a crowd still plays. */
const trailSegmentBudget = 30000;

/** Line segments that are written afresh for each picture. */
class Segments {
  readonly geometry = new THREE.BufferGeometry();
  private readonly positions: THREE.BufferAttribute;
  private readonly colours: THREE.BufferAttribute;
  private count = 0;

  constructor(capacity: number) {
    this.positions = new THREE.BufferAttribute(new Float32Array(6 * capacity), 3);
    this.colours = new THREE.BufferAttribute(new Float32Array(8 * capacity), 4);
    this.geometry.setAttribute("position", this.positions).setAttribute("color", this.colours);
  }

  add(from: THREE.Vector3, to: THREE.Vector3, colour: THREE.Color, opacity: number) {
    for (const end of [from, to]) {
      this.positions.setXYZ(this.count, end.x, end.y, end.z);
      this.colours.setXYZW(this.count++, colour.r, colour.g, colour.b, opacity);
    }
  }

  finish() {
    this.geometry.setDrawRange(0, this.count);
    this.positions.needsUpdate = true;
    this.colours.needsUpdate = true;
    this.count = 0;
  }

  lines() {
    const material = new THREE.LineBasicMaterial({ vertexColors: true, transparent: true, depthWrite: false });
    return Object.assign(new THREE.LineSegments(this.geometry, material), { frustumCulled: false });
  }
}

/** Each joint that holds: a line between its anchors, and fainter ones from them to their bodies. */
export function jointLayer(motion: Motion, ghost: boolean): Layer {
  const segments = new Segments(3 * motion.run.joints.length);
  const colour = new THREE.Color(ghost ? ghostColour : "#f4f6fa");
  const dots = new THREE.Points(
    segments.geometry,
    new THREE.PointsMaterial({ vertexColors: true, size: 5, sizeAttenuation: false }),
  );
  dots.frustumCulled = false;
  const end = (body: number, anchor: number[]) => {
    const point = new THREE.Vector3().fromArray(anchor);
    if (body < 0) return point;
    point.applyMatrix4(motion.poses[body]);
    if (motion.run.bodies[body].row >= 0)
      segments.add(point, new THREE.Vector3().setFromMatrixPosition(motion.poses[body]), colour, 0.5);
    return point;
  };
  const update = () => {
    for (const joint of motion.run.joints) {
      if (joint.brokeAt !== null && motion.time >= joint.brokeAt) continue;
      segments.add(end(joint.a, joint.anchorA), end(joint.b, joint.anchorB), colour, 1);
    }
    segments.finish();
  };
  return { object: new THREE.Group().add(segments.lines(), dots), update };
}

/** A fading tail behind each moving body, and the whole path so far of the selected one. */
export function trailLayer(motion: Motion, ghost: boolean): Layer {
  const { bodies, times, rowCount } = motion.run;
  const tailSegments = Math.max(2, Math.min(200, Math.floor(trailSegmentBudget / Math.max(rowCount, 1))));
  const segments = new Segments(rowCount * (tailSegments + 1) + times.length);
  const colours = bodies.map((body, index) => (ghost ? new THREE.Color(ghostColour) : bodyColour(body, index)));
  const [head, tail] = [new THREE.Vector3(), new THREE.Vector3()];
  const update = (selected: number) => {
    const tailStart = sampleAt(times, motion.time - trailSeconds);
    const tailStride = Math.max(1, Math.ceil((motion.sample - tailStart) / tailSegments));
    bodies.forEach((body, index) => {
      if (body.row < 0 || times.length === 0) return;
      const whole = index === selected;
      const [first, stride] = whole ? [0, 1] : [tailStart, tailStride];
      head.setFromMatrixPosition(motion.poses[index]);
      for (let sample = motion.sample - (motion.sample % stride); sample >= first; sample -= stride) {
        const opacity = whole ? 1 : 0.8 * (1 - (motion.sample - sample) / (motion.sample - first + 1));
        segments.add(head, motion.position(body, sample, tail), colours[index], opacity);
        head.copy(tail);
      }
    });
    segments.finish();
  };
  return { object: segments.lines(), update };
}
