import type { Case, Cell, Sweep } from "../data";
import type { Scale } from "../frame";
import { type Range, extent, padded } from "../numbers";
import { digitsFor, format, usualDigits } from "../text";
import { linearTicks, logTicks, nameTicks } from "../ticks";

/** Whether sorted numbers have a constant ratio, as far as that can be told from a constant step. */
function isGeometric(values: number[]): boolean {
  const ratios = values.slice(1).map((value, before) => value / values[before]);
  const spans = values[values.length - 1] / values[0];
  return (
    ratios.length > 1 && values[0] > 0 && spans > 1.1 && ratios.every((each) => Math.abs(each / ratios[0] - 1) < 1e-6)
  );
}

/** A varied path's distinct values: numbers in order, anything else as it first appears. */
export class PathColumn {
  readonly values: Cell[];
  readonly numeric: boolean;
  private readonly logarithmic: boolean;
  private readonly digits: number = usualDigits;
  private readonly indices: Map<Cell, number>;
  /** Of its places, with those of the cases that are shown besides the rows. */
  private readonly range: Range;

  constructor(
    rows: Case[],
    extras: Case[],
    readonly column: number,
    readonly name: string,
  ) {
    const distinct = (cases: Case[]) => [...new Set(cases.map((row) => row[column]))];
    const all = distinct([...rows, ...extras]);
    this.numeric = all.every((value) => typeof value === "number");
    this.values = this.numeric ? distinct(rows).sort((a, b) => Number(a) - Number(b)) : all;
    this.indices = new Map(this.values.map((value, index) => [value, index]));
    this.logarithmic = this.numeric && isGeometric(this.values.map(Number));
    this.range = extent(all.map((value) => this.placeOf(value))) ?? [0, 0];
    if (this.numeric && !this.logarithmic) {
      const [low, high] = this.range;
      this.digits = digitsFor(Math.max(-low, high), (high - low) / Math.max(this.count - 1, 1));
    }
  }

  get count(): number {
    return this.values.length;
  }

  /** Of the row's value, or -1. */
  index(row: Case): number {
    return this.indices.get(row[this.column]) ?? -1;
  }

  /** Where the row lies along an axis. */
  place(row: Case): number {
    return this.placeOf(row[this.column]);
  }

  text(value: Cell): string {
    return format(value, this.digits);
  }

  /** Where the cells of a heat map meet: half way between its values. */
  edges(): number[] {
    const places = this.values.map((value) => this.placeOf(value));
    const last = places.length - 1;
    const [before, after] = last > 0 ? [places[1] - places[0], places[last] - places[last - 1]] : [1, 1];
    const inner = places.slice(1).map((place, below) => (place + places[below]) / 2);
    const [low, high] = this.range;
    return [Math.min(places[0] - before / 2, low), ...inner, Math.max(places[last] + after / 2, high)];
  }

  scale(forCells: boolean): Scale {
    const edges = this.edges();
    const range: Range = forCells || !this.numeric ? [edges[0], edges[this.count]] : padded(this.range, 0);
    const names = this.numeric ? [] : this.values.map((value) => format(value));
    const ticks: Scale["ticks"] = this.logarithmic ? logTicks : linearTicks;
    return { title: this.name, range, ticks: this.numeric ? ticks : (...room) => nameTicks(names, ...room) };
  }

  private placeOf(value: Cell): number {
    if (!this.numeric) return this.indices.get(value) ?? 0;
    return this.logarithmic ? Math.log10(Number(value)) : Number(value);
  }
}

export class MeasureColumn {
  /** Over all the cases. Null if it has no value in any. */
  readonly range: Range | null;
  private readonly digits: number;

  constructor(
    private readonly column: number,
    readonly name: string,
    readonly extremes: Sweep["extremes"][number],
  ) {
    this.range = extent([extremes.lowest, extremes.highest].map((row) => row && this.of(row)));
    const [low, high] = this.range ?? [0, 0];
    // A spread of a few bits is rounding, which no more digits would explain.
    this.digits =
      high - low > 1e-13 * Math.max(-low, high) ? digitsFor(Math.max(-low, high), (high - low) / 10) : usualDigits;
  }

  of(row: Case): number | null {
    const value = row[this.column];
    return typeof value === "number" ? value : null;
  }

  text(value: number | null): string {
    return format(value ?? "no value", this.digits);
  }
}

/** A sweep's cases, by their columns. */
export class SweepTable {
  readonly paths: PathColumn[];
  readonly measures: MeasureColumn[];
  /** Whether the rows hold most combinations of the paths' values. A sweep that was cut short lacks some. */
  readonly isGrid: boolean;
  /** The extremes and first failures that thinning has taken from the rows. */
  readonly extras: Case[];
  private readonly width: number;

  constructor(readonly sweep: Sweep) {
    const { rows, paths, measures, extremes, causes } = sweep;
    this.width = paths.length + measures.length;
    const kept = new Set(rows.map((row) => this.numberOf(row)));
    const notable = [
      ...extremes.flatMap(({ lowest, highest }) => [lowest, highest]),
      ...causes.map(({ first }) => first),
    ];
    const missing = notable.filter((row) => row !== null).filter((row) => !kept.has(this.numberOf(row)));
    this.extras = [...new Map(missing.map((row) => [this.numberOf(row), row])).values()];
    this.paths = paths.map((name, column) => new PathColumn(rows, this.extras, column, name));
    this.measures = measures.map((name, index) => new MeasureColumn(paths.length + index, name, extremes[index]));
    this.isGrid = this.paths.reduce((cells, path) => cells * path.count, 1) < 2 * rows.length;
  }

  numberOf(row: Case): number {
    return Number(row[this.width]);
  }

  /** Why it failed, if it did. */
  causeOf(row: Case): string | undefined {
    return this.sweep.causes[Number(row[this.width + 1])]?.text;
  }
}
