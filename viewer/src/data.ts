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
    | { type: "mesh"; mesh: number }
  );

export interface Body extends Pose {
  name: string;
  type: "dynamic" | "kinematic" | "static" | "soft" | "point";
  /** Its row in the frames, or -1 if it stays at its pose. */
  row: number;
  shapes: Shape[];
}

export interface SoftBody {
  body: number;
  /** Particles along each axis; x runs fastest. */
  resolution: Triple;
  radius: number;
  first: number;
}

export interface Run {
  name: string;
  times: number[];
  rowCount: number;
  /** [time][row][x, y, z, qx, qy, qz, qw, speed] */
  frames: Packed;
  bodies: Body[];
  meshes: { vertices: Packed; triangles: Packed }[];
  zones: { name: string; shape: Shape }[];
  /** Body -1 is the world. Each anchor is in its body's frame. */
  joints: { name: string; a: number; b: number; anchorA: Triple; anchorB: Triple; brokeAt: number | null }[];
  softBodies: SoftBody[];
  particleCount: number;
  /** [time][particle][x, y, z] */
  particles: Packed;
  energy: Record<"times" | "kinetic" | "potential" | "elastic" | "total", number[]>;
  events: { time: number; event: string; a: string; b: string; value: number | null }[];
}

export interface Runs {
  kind: "runs";
  notes: string[];
  partTime: number | null;
  runs: Run[];
}

export type Cell = number | string | null;

export interface Sweep {
  kind: "sweep";
  name: string;
  notes: string[];
  paths: string[];
  measures: string[];
  /** A value for each path, then one for each measure. */
  rows: Cell[][];
}

export function unpack(text: Packed): ArrayBuffer {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes.buffer;
}
