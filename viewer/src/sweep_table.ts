import type { Cell } from "./data";

/** A varied path's distinct values: numbers in order, anything else as it first appears. */
export class PathColumn {
  readonly values: Cell[];
  readonly numeric: boolean;
  private readonly indices: Map<Cell, number>;

  constructor(
    rows: Cell[][],
    readonly column: number,
    readonly name: string,
  ) {
    this.values = [...new Set(rows.map((row) => row[column]))];
    this.numeric = this.values.every((value) => typeof value === "number");
    if (this.numeric) this.values.sort((a, b) => Number(a) - Number(b));
    this.indices = new Map(this.values.map((value, index) => [value, index]));
  }

  get count(): number {
    return this.values.length;
  }

  index(row: Cell[]): number {
    return this.indices.get(row[this.column]) ?? 0;
  }

  /** Where the row lies along an axis. */
  place(row: Cell[]): number {
    return this.numeric ? Number(row[this.column]) : this.index(row);
  }
}

/** Whether the rows hold most combinations of the paths' values. A sweep that was cut short lacks some. */
export function isGrid(rows: Cell[][], paths: PathColumn[]): boolean {
  return paths.reduce((cells, path) => cells * path.count, 1) < 2 * rows.length;
}

export interface Measure {
  name: string;
  of(row: Cell[]): number | null;
}

export function extent(values: (number | null)[]): [number, number] {
  const numbers = values.filter((value) => value !== null);
  return numbers.length > 0
    ? [numbers.reduce((a, b) => Math.min(a, b)), numbers.reduce((a, b) => Math.max(a, b))]
    : [0, 0];
}

/** From dark blue at 0 to yellow at 1, growing lighter all the way. */
export function ramp(fraction: number): string {
  return `oklch(${0.42 + 0.5 * fraction} 0.13 ${285 - 185 * fraction})`;
}
