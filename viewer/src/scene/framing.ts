// Where the camera looks unless it is told otherwise. It stands still if the bodies are large enough to be seen in
// all the room that they go through, and otherwise it goes along with them.
import { Box3, Vector3 } from "three";
import { clamp, sampleAt, spread } from "../numbers";
import { anchorsOf } from "../run/loads";
import type { RunPicture } from "./run_picture";
import { diagonalOf } from "./shapes";

const mostKeyframes = 400;
/** Keyframes on each side that the camera's path is smoothed over. */
const smoothing = 8;
/** How many times the largest moving body a view may span. */
const widestView = 11;
/** Scenery is framed too while that makes the view no more than this many times as large. */
const sceneryRoom = 1.7;

function unionOf(boxes: Box3[]): Box3 {
  return boxes.reduce((all, box) => all.union(box), new Box3());
}

function sceneryOf({ motion, forms }: RunPicture): Box3[] {
  motion.seek(motion.run.times[0]);
  return motion.run.bodies.flatMap(({ row }, body) =>
    row < 0 && forms.ofBodies[body].length > 0 && motion.isShown(body) ? [forms.worldBox(body)] : [],
  );
}

class Action {
  /** Around all that moves, from each keyframe to the next. */
  readonly boxes: Box3[];
  largestBody = 0;

  constructor(
    private readonly keyframes: number[],
    pictures: RunPicture[],
  ) {
    this.boxes = keyframes.map(() => new Box3());
    for (const picture of pictures) this.add(picture);
  }

  /** A body that has fallen out of the scene counts only if all have. */
  private add(picture: RunPicture) {
    const { motion, forms } = picture;
    const movers = [...motion.recorded, ...motion.moved()];
    const start = unionOf([...sceneryOf(picture), ...movers.map((body) => forms.worldBox(body))]);
    const hasFloor = motion.run.bodies.some(({ shapes }) => shapes.some(({ type }) => type === "plane"));
    const lowest = hasFloor ? Number.NEGATIVE_INFINITY : start.min.y - Math.max(diagonalOf(start), 1);
    const worldJoints = motion.run.joints.filter(({ a, b }) => Math.min(a, b) < 0);
    const box = new Box3();
    for (const time of motion.run.times) {
      motion.seek(time);
      const [inScene, fallen] = [new Box3(), new Box3()];
      for (const body of movers) {
        if (!motion.isShown(body) || !Number.isFinite(diagonalOf(forms.worldBox(body, box)))) continue;
        (box.max.y < lowest ? fallen : inScene).union(box);
        if (motion.run.bodies[body].type !== "static") this.largestBody = Math.max(this.largestBody, diagonalOf(box));
      }
      for (const joint of worldJoints) {
        const isHeld = joint.kind !== "Prismatic" && joint.kind !== "Generic" && joint.brokeAt === undefined;
        if (isHeld) for (const anchor of anchorsOf(joint, motion)) inScene.expandByPoint(anchor);
      }
      this.boxes[sampleAt(this.keyframes, time)].union(inScene.isEmpty() ? fallen : inScene);
    }
  }
}

/** With the scenery that lies by it, the smallest first. */
function withScenery(action: Box3, scenery: Box3[]): Box3 {
  const size = diagonalOf(action);
  const near = action.clone().expandByScalar(size / 2);
  const framed = action.clone();
  for (const box of scenery.sort((a, b) => diagonalOf(a) - diagonalOf(b)))
    if (box.intersectsBox(near) && diagonalOf(framed.clone().union(box)) <= sceneryRoom * size) framed.union(box);
  return framed;
}

/** The box that is as near as can be to `span` along each axis, holds `box`, and lies in `whole`. */
function widened(box: Box3, span: number, whole: Box3): Box3 {
  const size = box
    .getSize(new Vector3())
    .max(new Vector3(span, span / 2, span))
    .min(whole.getSize(new Vector3()));
  const centres = whole.clone().expandByVector(size.clone().multiplyScalar(-0.5));
  return new Box3().setFromCenterAndSize(box.getCenter(new Vector3()).clamp(centres.min, centres.max), size);
}

function meanOf(points: Vector3[]): Vector3 {
  return points.reduce((sum, point) => sum.add(point), new Vector3()).divideScalar(points.length);
}

/**
 * Boxes that move and grow smoothly, of which each holds the given box of its keyframe and of the one before. Their
 * centres follow a running mean, so a steady speed takes no more room.
 */
function smoothed(boxes: Box3[]): Box3[] {
  const around = <Item>(items: Item[], at: number, reach = smoothing) =>
    items.slice(Math.max(at - reach, 0), at + reach + 1);
  const held = boxes.map((_, at) => unionOf(boxes.slice(Math.max(at - 1, 0), at + 1)));
  const centres = held.map((box) => box.getCenter(new Vector3()));
  const path = centres.map((_, at) => meanOf(around(centres, at, Math.min(smoothing, at, boxes.length - 1 - at))));
  const fromPath = held.map((box, at) => box.translate(path[at].clone().negate()));
  const grown = fromPath.map((_, at) => unionOf(around(fromPath, at)));
  return path.map((centre, at) => {
    const mean = (end: "min" | "max") => meanOf(around(grown, at).map((box) => box[end]));
    return new Box3(mean("min"), mean("max")).translate(centre);
  });
}

export class Framing {
  /** From what is looked at to the camera. The longest way that things go runs across the view. */
  readonly direction: Vector3;
  private readonly keyframes: number[];
  private readonly views: Box3[];

  constructor(pictures: RunPicture[]) {
    const times = pictures.flatMap(({ motion }) => motion.run.times).sort((a, b) => a - b);
    this.keyframes = spread([...new Set(times)], mostKeyframes);
    const { boxes, largestBody } = new Action(this.keyframes, pictures);
    const scenery = pictures.flatMap(sceneryOf);
    const action = unionOf(boxes);
    if (action.isEmpty()) action.union(unionOf(scenery));
    if (diagonalOf(action) === 0) action.expandByPoint(action.getCenter(new Vector3())).expandByScalar(0.5);
    const whole = withScenery(action, scenery).expandByScalar(0.15 * largestBody);

    // What stays within its scenery is best seen with all of that. Points have no size to go by.
    const isEnclosed = unionOf(scenery)
      .intersect(whole)
      .expandByScalar(diagonalOf(action) / 5)
      .containsBox(action);
    const isSmall = diagonalOf(whole) < 6 * widestView * largestBody;
    const span = largestBody === 0 || (isEnclosed && isSmall) ? Number.POSITIVE_INFINITY : widestView * largestBody;
    const path = smoothed(boxes.map((box) => (box.isEmpty() ? action : box)));
    this.views = path.map((box) => widened(box.expandByScalar(0.15 * largestBody), span, whole));

    const size = action.getSize(new Vector3());
    const isFlat = size.y < 0.25 * Math.min(size.x, size.z);
    const [azimuth, elevation] = [size.z > 1.5 * size.x ? 1.1 : 0.38, isFlat ? 0.62 : 0.36];
    this.direction = new Vector3().setFromSphericalCoords(1, Math.PI / 2 - elevation, azimuth);
  }

  at(time: number): Box3 {
    const before = sampleAt(this.keyframes, time);
    const after = Math.min(before + 1, this.views.length - 1);
    const share = clamp((time - this.keyframes[before]) / (this.keyframes[after] - this.keyframes[before] || 1), 0, 1);
    const [{ min, max }, next] = [this.views[before].clone(), this.views[after]];
    return new Box3(min.lerp(next.min, share), max.lerp(next.max, share));
  }
}
