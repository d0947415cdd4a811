// The ticks of an axis. No two have the same label, and no two labels collide.
import type { Range } from "./numbers";
import { digitsFor, format } from "./text";

export interface Tick {
  place: number;
  label: string;
}

/** The pixels along an axis. Labels lie side by side unless it is upright. */
export interface Room {
  length: number;
  upright: boolean;
}

/** Pixels, which is no less than a digit of the axes' font takes. */
export const letterWidth = 7.5;
const lineHeight = 24;
const leastLetters = 12;

function fit(ticks: Tick[], [low, high]: Range, room: Room): boolean {
  return ticks.slice(1).every((tick, before) => {
    const letters = (tick.label.length + ticks[before].label.length) / 2;
    const needed = room.upright ? lineHeight : Math.max(letterWidth * letters + 14, 44);
    return (room.length * (tick.place - ticks[before].place)) / (high - low) >= needed;
  });
}

/** Every n-th, for the least n that fits. */
function thinned(ticks: Tick[], range: Range, room: Room): Tick[] {
  for (let stride = Math.ceil((ticks.length * lineHeight) / room.length) || 1; ; stride++) {
    const kept = ticks.filter((_, index) => index % stride === 0);
    if (fit(kept, range, room)) return kept;
  }
}

export function linearTicks(range: Range, room: Room): Tick[] {
  const [low, high] = range;
  const size = Math.max(-low, high);
  let finer: Tick[] = [];
  for (let power = Math.floor(Math.log10(Math.max((high - low) / 12, size * 1e-15))); Number.isFinite(power); power++) {
    for (const step of [1, 2, 5].map((digit) => Number(`${digit}e${power}`))) {
      const first = Math.ceil(low / step);
      const ticks = Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => {
        const place = (first + index) * step;
        return { place, label: format(place, digitsFor(size, step)) };
      });
      // One tick alone gives no scale, and two of the last that lie far enough apart do.
      if (ticks.length < 2) return thinned(finer, range, room);
      if (ticks.length <= 12 && fit(ticks, range, room)) return ticks;
      finer = ticks;
    }
  }
  return [];
}

/** For an axis whose places are the logarithms of its values. */
export function logTicks(range: Range, room: Room): Tick[] {
  const [low, high] = range;
  const powers = Array.from({ length: Math.ceil(high) - Math.floor(low) + 1 }, (_, index) => Math.floor(low) + index);
  const at = (digits: number[]) =>
    powers
      .flatMap((power) =>
        digits.map((digit) => ({ place: power + Math.log10(digit), label: format(digit * 10 ** power) })),
      )
      .filter(({ place }) => place >= low && place <= high);
  const [fine, decades] = [at([1, 2, 5]), at([1])];
  if (fine.length > 2) return thinned(decades.length < 2 || fit(fine, range, room) ? fine : decades, range, room);
  const ticks = linearTicks([10 ** low, 10 ** high], room);
  return thinned(
    ticks.map(({ place, label }) => ({ place: Math.log10(place), label })),
    range,
    room,
  );
}

/** One for each name, at its index. A long name loses its middle, unless that makes two alike. */
export function nameTicks(names: string[], range: Range, room: Room): Tick[] {
  const most = Math.max(room.upright ? 0 : Math.floor(room.length / names.length / letterWidth) - 2, leastLetters);
  const half = Math.floor((most - 1) / 2);
  const short = names.map((name) => (name.length > most ? `${name.slice(0, half)}…${name.slice(-half)}` : name));
  const labels = new Set(short).size === names.length ? short : names;
  return thinned(
    labels.map((label, place) => ({ place, label })),
    range,
    room,
  );
}
