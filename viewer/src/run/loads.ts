import { Vector3 } from "three";
import { type Joint, type Run, unpack } from "../data";
import { extent } from "../numbers";
import { Frames, type Values } from "./frames";
import { type Motion, sameMoment } from "./motion";

const jointColumns = { built: 0, position: 1, force: 2, torque: 3, motor: 4 };
const jointLength = 5;
const contactLength = 10;

export type JointQuantity = keyof typeof jointColumns;

/** The joints' table. An early file has none, and its joints then hold until they break. */
export class JointLoads {
  private readonly frames: Frames | null;

  constructor(private readonly run: Run) {
    this.frames = run.jointFrames ? new Frames(run.times, run.jointFrames) : null;
  }

  at(joint: number, sample: number, quantity: JointQuantity): number {
    return this.frames?.at(sample, joint * jointLength + jointColumns[quantity]) ?? Number(quantity === "built");
  }

  /** A joint has a load in the step in which it breaks, and none after. */
  history(joint: number, quantity: JointQuantity): Values {
    const exists = (sample: number) =>
      this.at(joint, sample, "built") > 0 || (quantity !== "position" && this.at(joint, sample, quantity) !== 0);
    return this.frames?.column(joint * jointLength + jointColumns[quantity], exists) ?? this.run.times.map(() => null);
  }

  peakForce(joint: number): number {
    return extent(this.history(joint, "force"))?.[1] ?? 0;
  }
}

export function isBroken({ brokeAt }: Joint, time: number): boolean {
  return brokeAt !== undefined && time >= brokeAt - sameMoment;
}

/** Where its two anchors are in the world, at the time last sought. */
export function anchorsOf(joint: Joint, motion: Motion): [Vector3, Vector3] {
  const place = (body: number, anchor: number[]) => {
    const point = new Vector3().fromArray(anchor);
    return body < 0 ? point : point.applyMatrix4(motion.poses[body]);
  };
  const a = place(joint.a, joint.anchorA);
  const b = joint.anchorB ? place(joint.b, joint.anchorB) : a.clone();
  // An anchor on a soft body does not stay put in that body's frame, but it does stay on the other anchor.
  const isTied = (body: number) => motion.run.bodies[body]?.type === "soft" && !joint.slides;
  return isTied(joint.a) ? [b.clone(), b] : isTied(joint.b) ? [a, a.clone()] : [a, b];
}

export interface Contact {
  bodies: [number, number];
  position: Vector3;
  normal: Vector3;
  normalForce: number;
  frictionForce: number;
}

/** The contacts that carry a load, if the run has recorded them. */
export class ContactLoads {
  /** The greatest normal force, and the most contacts at one sample. */
  readonly peak: number;
  readonly most: number;
  private readonly floats: Float32Array;
  private readonly ends: number[];

  constructor(private readonly run: Run) {
    this.floats = new Float32Array(unpack(run.contacts?.rows ?? ""));
    this.ends = run.contacts?.ends ?? [];
    this.peak = extent(this.floats.filter((_, index) => index % contactLength === 8))?.[1] ?? 0;
    this.most = extent(this.ends.map((end, sample) => end - (this.ends[sample - 1] ?? 0)))?.[1] ?? 0;
  }

  /** The strongest first. */
  at(sample: number): Contact[] {
    const first = this.ends[sample - 1] ?? 0;
    return Array.from({ length: (this.ends[sample] ?? 0) - first }, (_, index) => {
      const row = this.floats.subarray((first + index) * contactLength);
      return {
        bodies: [row[0], row[1]],
        position: new Vector3().fromArray(row, 2),
        normal: new Vector3().fromArray(row, 5),
        normalForce: row[8],
        frictionForce: row[9],
      };
    });
  }

  /** The sum over a body's contacts, at every sample. If some are left out, none is not known to mean zero. */
  history(body: number, quantity: "normalForce" | "frictionForce"): Values {
    return this.run.times.map((_, sample) => {
      const own = this.at(sample).filter(({ bodies }) => bodies.includes(body));
      return own.length > 0 || this.run.contacts?.isWhole ? own.reduce((sum, each) => sum + each[quantity], 0) : null;
    });
  }
}
