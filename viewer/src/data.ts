// What the program writes into the page. Units are SI, and Y is up.

export type Triple = [number, number, number];
/** Base64 of little-endian float32, or of uint32 for indices. */
type Packed = string;

export interface Pose {
  position: Triple;
  rotation: [x: number, y: number, z: number, w: number];
}

export type Shape = Pose & { sensor: boolean } & (
    | { type: "sphere"; radius: number }
    | { type: "box"; size: Triple }
    | { type: "capsule" | "cylinder"; radius: number; length: number }
    | { type: "plane"; normal: Triple; offset: number }
    | { type: "hull" | "mesh"; mesh: number }
  );

export interface Body extends Pose {
  name: string;
  type: "dynamic" | "kinematic" | "static" | "soft" | "point";
  /** Its row in the frames, or -1 if it stays at its pose until it is moved. */
  row: number;
  shapes: Shape[];
  startsDisabled?: true;
  /** The times at which it is enabled or disabled. */
  switches?: number[];
  moves?: (Pose & { time: number })[];
}

export interface SoftBody {
  body: number;
  /** Particles along each axis; x runs fastest. */
  resolution: Triple;
  radius: number;
  first: number;
}

export interface Joint {
  name: string;
  kind: "Fixed" | "Hinge" | "Ball" | "Prismatic" | "Spring" | "Generic";
  /** Whether its position is a length, and not an angle. */
  slides: boolean;
  /** Body -1 is the world. */
  a: number;
  b: number;
  /** Each is in its body's frame. That of b is null if it is put where a's is when the joint is built. */
  anchorA: Triple;
  anchorB: Triple | null;
  /** In a's frame. */
  axis: Triple;
  brokeAt?: number;
  breakUnit?: string;
}

export interface Water {
  up: Triple;
  /** Its height from the origin, if it has one. */
  surface: number | null;
  /** The zone that it fills, or -1. */
  zone: number;
}

export interface Explosion {
  time: number;
  position: Triple;
  radius: number;
  falloff: number;
  impulsePerArea: number;
}

/** As many numbers at each of the times. */
export interface Sampled {
  times: number[];
  frames: Packed;
}

/** A named measure, or a control. */
export interface Reading {
  name: string;
  text: string;
  value: number | null;
  /** Its column in the frames, if it has a value at each moment. */
  curve: number | null;
}

/** Its frames are [time][row][x, y, z, qx, qy, qz, qw, speed, angular speed]. */
export interface Run extends Sampled {
  name: string;
  description: string;
  rowCount: number;
  bodies: Body[];
  meshes: { vertices: Packed; triangles: Packed }[];
  zones: { name: string; shape: Shape }[];
  waters: Water[];
  explosions: Explosion[];
  joints: Joint[];
  /** [time][joint][built, position, force, torque, motor]. Each load is the greatest since the time before. */
  jointFrames: Packed | null;
  /** [contact][a, b, x, y, z, nx, ny, nz, normal force, friction force], and where those of each time end. */
  contacts: { rows: Packed; ends: number[]; isWhole: boolean } | null;
  softBodies: SoftBody[];
  particleCount: number;
  /** [time][particle][x, y, z] */
  particles: Packed;
  energy: Record<"times" | "kinetic" | "potential" | "elastic" | "total", number[]>;
  events: { time: number; event: string; a: string; b: string; value: number | null }[];
  /** Of each kind, with those that are not listed. */
  eventCounts: Record<string, number>;
  readings: (Sampled & { measures: Reading[]; controls: Reading[] }) | null;
}

export type Gap = [position: number, rotation: number, velocity: number, angularVelocity: number];

/** A body that differs between two runs. */
export interface Parted {
  body: string;
  time: number;
  first: Gap;
  widest: Gap;
  /** When its positions were farthest apart. */
  widestAt: number;
}

/** Its frames have the widest Gap of any body, and then that of each of `parted`. */
export interface Overlay extends Sampled {
  /** How many times, and how many bodies, both runs have. */
  moments: number;
  bodyCount: number;
  partedCount: number;
  /** The first to part, in that order. */
  parted: Parted[];
  widest: Parted | null;
  level: {
    changes: [path: string, first: string | null, second: string | null][];
    more: boolean;
    versions: [string, string];
  } | null;
}

export interface Runs {
  kind: "runs";
  notes: string[];
  runs: Run[];
  overlay: Overlay | null;
}

export type Cell = number | string | null;

/** A value for each path and each measure, the case's number, and if it failed the place of its cause. */
export type Case = Cell[];

export interface Sweep {
  kind: "sweep";
  name: string;
  notes: string[];
  paths: string[];
  measures: string[];
  rows: Case[];
  /** These three are of all the cases, also where the rows have been thinned. */
  caseCount: number;
  extremes: { count: number; lowest: Case | null; highest: Case | null }[];
  causes: { text: string; count: number; first: Case }[];
}

export function unpack(text: Packed): ArrayBuffer {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes.buffer;
}
