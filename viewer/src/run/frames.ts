import { unpack } from "../data";

export type Values = (number | null)[];

/** As many floats at each of some times. */
export class Frames {
  readonly floats: Float32Array;
  readonly width: number;

  constructor(
    readonly times: number[],
    packed: string,
  ) {
    this.floats = new Float32Array(unpack(packed));
    this.width = this.floats.length / Math.max(times.length, 1);
  }

  at(sample: number, column: number): number {
    return this.floats[sample * this.width + column];
  }

  /** Null at the samples at which it has no value. */
  column(column: number, exists = (_sample: number) => true): Values {
    return this.times.map((_, sample) => {
      const value = this.at(sample, column);
      return Number.isFinite(value) && exists(sample) ? value : null;
    });
  }
}
