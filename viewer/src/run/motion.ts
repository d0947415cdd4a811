import { Matrix4, Quaternion, Vector3 } from "three";
import type { Body, Pose, Run } from "../data";
import { sampleAt } from "../numbers";
import { Frames, type Values } from "./frames";

const columns = { x: 0, y: 1, z: 2, speed: 7, angularSpeed: 8 };
const rowLength = 9;
const unitScale = new Vector3(1, 1, 1);

/** Seconds. A change that is this near after a sample shows in it. */
export const sameMoment = 1e-9;

export type Quantity = keyof typeof columns;

export function poseMatrix(pose: Pose): Matrix4 {
  return new Matrix4().compose(new Vector3(...pose.position), new Quaternion(...pose.rotation), unitScale);
}

/** How many of the sorted times have come by `time`. */
function countBy(times: number[], time: number): number {
  return times.length > 0 && times[0] <= time + sameMoment ? sampleAt(times, time + sameMoment) + 1 : 0;
}

export function isEnabled(body: Body, time: number): boolean {
  return countBy(body.switches ?? [], time) % 2 === (body.startsDisabled ? 1 : 0);
}

/** A run's samples, and its state at any time between them. */
export class Motion {
  /** Each body's pose and each particle's position, at the time last sought. */
  readonly poses: Matrix4[];
  readonly particles: Float32Array;
  /** The bodies that have a row in the frames. */
  readonly recorded: number[];
  time = 0;
  sample = 0;
  private readonly frames: Frames;
  private readonly particleFrames: Frames;
  private readonly moveTimes = new Map<number, number[]>();
  private readonly places: Map<string, number>;

  constructor(readonly run: Run) {
    this.frames = new Frames(run.times, run.frames);
    this.particleFrames = new Frames(run.times, run.particles);
    this.poses = run.bodies.map(poseMatrix);
    this.particles = new Float32Array(3 * run.particleCount);
    this.recorded = run.bodies.flatMap(({ row }, index) => (row < 0 ? [] : [index]));
    this.places = new Map(run.bodies.map(({ name }, index) => [name, index]));
    run.bodies.forEach(({ row, moves }, index) => {
      if (row < 0 && moves?.length)
        this.moveTimes.set(
          index,
          moves.map(({ time }) => time),
        );
    });
  }

  /** The index of the body of that name, or -1. */
  find(name: string): number {
    return this.places.get(name) ?? -1;
  }

  /** The static bodies that the level moves. */
  moved(): number[] {
    return [...this.moveTimes.keys()];
  }

  /** Whether the run has samples on both sides of that time. */
  covers(time: number): boolean {
    const { times } = this.run;
    return time >= times[0] - sameMoment && time <= times[times.length - 1] + sameMoment;
  }

  isShown(body: number): boolean {
    return isEnabled(this.run.bodies[body], this.time);
  }

  seek(time: number) {
    const { times, bodies } = this.run;
    const before = sampleAt(times, time + sameMoment);
    const after = Math.min(before + 1, times.length - 1);
    const gap = times[after] - times[before];
    const blend = gap > 0 ? Math.max(0, (time - times[before]) / gap) : 0;
    this.time = time;
    this.sample = before;

    const { floats } = this.frames;
    const [position, nextPosition] = [new Vector3(), new Vector3()];
    const [rotation, nextRotation] = [new Quaternion(), new Quaternion()];
    for (const index of this.recorded) {
      const [from, to] = [this.offset(index, before), this.offset(index, after)];
      const share = bodies[index].type === "static" ? 0 : blend;
      position.fromArray(floats, from).lerp(nextPosition.fromArray(floats, to), share);
      rotation.fromArray(floats, from + 3).slerp(nextRotation.fromArray(floats, to + 3), share);
      this.poses[index].compose(position, rotation, unitScale);
    }
    for (const index of this.moveTimes.keys()) this.poses[index] = poseMatrix(this.staticPose(index, time));
    for (let i = 0; i < this.particles.length; i++) {
      const from = this.particleFrames.at(before, i);
      this.particles[i] = from + blend * (this.particleFrames.at(after, i) - from);
    }
  }

  /** Of a recorded body. */
  position(body: number, sample: number, target: Vector3): Vector3 {
    return target.fromArray(this.frames.floats, this.offset(body, sample));
  }

  /** One quantity of a body at every sample. It has none while it is disabled. */
  history(index: number, quantity: Quantity): Values {
    const { times, bodies } = this.run;
    const exists = (sample: number) => isEnabled(bodies[index], times[sample]);
    if (bodies[index].row >= 0) return this.frames.column(this.offset(index, 0) + columns[quantity], exists);
    return times.map((time, sample) =>
      exists(sample) ? (this.staticPose(index, time).position[columns[quantity]] ?? 0) : null,
    );
  }

  private staticPose(index: number, time: number): Pose {
    const body = this.run.bodies[index];
    return body.moves?.[countBy(this.moveTimes.get(index) ?? [], time) - 1] ?? body;
  }

  private offset(body: number, sample: number): number {
    return sample * this.frames.width + this.run.bodies[body].row * rowLength;
  }
}
