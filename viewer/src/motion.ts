import { Box3, Matrix4, Quaternion, Vector3 } from "three";
import { type Body, type Pose, type Run, unpack } from "./data";

const rowLength = 8;
const unitScale = new Vector3(1, 1, 1);

export function poseMatrix(pose: Pose): Matrix4 {
  return new Matrix4().compose(new Vector3(...pose.position), new Quaternion(...pose.rotation), unitScale);
}

/** The last of the sorted times that is not after `time`, or the first if all are. */
export function sampleAt(times: ArrayLike<number>, time: number): number {
  let low = 0;
  let high = times.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (times[middle] <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** A run's samples, and its state at any time between them. */
export class Motion {
  /** Each body's pose and each particle's position, at the time last sought. */
  readonly poses: Matrix4[];
  readonly particles: Float32Array;
  time = 0;
  sample = 0;
  private readonly frames: Float32Array;
  private readonly particleFrames: Float32Array;

  constructor(readonly run: Run) {
    this.frames = new Float32Array(unpack(run.frames));
    this.particleFrames = new Float32Array(unpack(run.particles));
    this.poses = run.bodies.map(poseMatrix);
    this.particles = new Float32Array(3 * run.particleCount);
  }

  seek(time: number) {
    const { times, bodies } = this.run;
    if (times.length === 0) return;
    const before = sampleAt(times, time);
    const after = Math.min(before + 1, times.length - 1);
    const gap = times[after] - times[before];
    const blend = gap > 0 ? Math.max(0, (time - times[before]) / gap) : 0;
    this.time = time;
    this.sample = before;

    const [position, nextPosition] = [new Vector3(), new Vector3()];
    const [rotation, nextRotation] = [new Quaternion(), new Quaternion()];
    bodies.forEach((body, index) => {
      if (body.row < 0) return;
      const [from, to] = [this.offset(body, before), this.offset(body, after)];
      position.fromArray(this.frames, from).lerp(nextPosition.fromArray(this.frames, to), blend);
      rotation.fromArray(this.frames, from + 3).slerp(nextRotation.fromArray(this.frames, to + 3), blend);
      this.poses[index].compose(position, rotation, unitScale);
    });

    const count = this.particles.length;
    for (let i = 0; i < count; i++) {
      const from = this.particleFrames[before * count + i];
      this.particles[i] = from + blend * (this.particleFrames[after * count + i] - from);
    }
  }

  position(body: Body, sample: number, target: Vector3): Vector3 {
    return body.row < 0 ? target.fromArray(body.position) : target.fromArray(this.frames, this.offset(body, sample));
  }

  /** One quantity of a body at every sample. */
  history(body: Body, quantity: "x" | "y" | "z" | "speed"): (number | null)[] {
    const column = { x: 0, y: 1, z: 2, speed: 7 }[quantity];
    return this.run.times.map((_, sample) => {
      const value = body.row < 0 ? (body.position[column] ?? 0) : this.frames[this.offset(body, sample) + column];
      return Number.isFinite(value) ? value : null;
    });
  }

  /** A box around everywhere that the moving bodies' centres and the particles go. */
  travel(): Box3 {
    const box = new Box3();
    const point = new Vector3();
    for (const [values, stride] of [
      [this.frames, rowLength],
      [this.particleFrames, 3],
    ] as const) {
      for (let i = 0; i < values.length; i += stride) {
        if (Number.isFinite(point.fromArray(values, i).lengthSq())) box.expandByPoint(point);
      }
    }
    return box;
  }

  private offset(body: Body, sample: number): number {
    return (sample * this.run.rowCount + body.row) * rowLength;
  }
}
