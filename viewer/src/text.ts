import type { Cell } from "./data";

/** As many as single precision is sure to keep. */
export const usualDigits = 6;

export function format(value: Cell, digits = usualDigits): string {
  if (typeof value !== "number") return value ?? "–";
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  return size > 0 && (size < 1e-4 || size >= 1e9) ? rounded.toExponential() : String(rounded);
}

/** Enough to show numbers up to that size which lie `step` apart. */
export function digitsFor(size: number, step: number): number {
  return step > 0 ? Math.min(Math.max(Math.ceil(Math.log10(size / step)) + 2, usualDigits), 17) : usualDigits;
}

/** As in "1 case" and "1,000 cases". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}
