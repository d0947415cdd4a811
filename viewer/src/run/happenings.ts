// A run's events, with its explosions and the bodies that come and go, as sentences.
import type { Explosion, Run } from "../data";
import { format } from "../text";
import { isEnabled, sameMoment } from "./motion";

/** m/s. Slower, two bodies only come to rest on each other. */
const leastImpact = 0.1;

export interface Happening {
  time: number;
  kind: string;
  text: string;
  /** The higher, the more it deserves a mark. It is 0 for what goes on all the time. */
  rank: number;
  /** A touch's speed, a break's load or an explosion's strength. */
  size: number;
  bodies: string[];
  joint?: string;
  explosion?: Explosion;
}

const verbs: Record<string, string> = {
  touch: "touches",
  part: "parts from",
  enter: "enters",
  leave: "leaves",
  sleep: "falls asleep",
  wake: "wakes",
};

function fromEvent({ time, event: kind, a, b, value }: Run["events"][number], units: Map<string, string>): Happening {
  const size = value ?? 0;
  if (kind === "break") {
    const text = `${a} breaks under ${format(size)} ${units.get(a) ?? "N or N·m"}`;
    return { time, kind, text, rank: 4, size, bodies: [], joint: a };
  }
  const text = [a, verbs[kind] ?? kind, b, kind === "touch" && `at ${format(size, 4)} m/s`].filter(Boolean).join(" ");
  const isNotable = kind === "touch" ? size >= leastImpact : time > 0 && (kind === "enter" || kind === "leave");
  return { time, kind, text, rank: isNotable ? 1 : 0, size, bodies: [a, b] };
}

/** In the order of time. */
export function happeningsOf(run: Run): Happening[] {
  const units = new Map(run.joints.flatMap(({ name, breakUnit }) => (breakUnit ? [[name, breakUnit]] : [])));
  const explosions = run.explosions.map((explosion): Happening => {
    const { time, radius, impulsePerArea } = explosion;
    const text = `an explosion of ${format(impulsePerArea)} N·s/m² reaches ${format(radius)} m`;
    return { time, kind: "explosion", text, rank: 3, size: Math.abs(impulsePerArea), bodies: [], explosion };
  });
  const switches = run.bodies.flatMap((body) =>
    (body.switches ?? []).map((time): Happening => {
      const kind = isEnabled(body, time) ? "enable" : "disable";
      return { time, kind, text: `${body.name} is ${kind}d`, rank: 2, size: 0, bodies: [body.name] };
    }),
  );
  const end = run.times[run.times.length - 1] + sameMoment;
  const staged = [...explosions, ...switches].filter(({ time }) => time <= end);
  return [...staged, ...run.events.map((event) => fromEvent(event, units))].sort((a, b) => a.time - b.time);
}
