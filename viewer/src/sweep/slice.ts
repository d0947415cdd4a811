import type { Case } from "../data";
import type { MeasureColumn, PathColumn, SweepTable } from "./sweep_table";

/** The cases that a chart shows, and what it shows of them. */
export interface Slice {
  table: SweepTable;
  rows: Case[];
  /** Those that thinning has taken from the rows, but that matter. */
  extras: Case[];
  across: PathColumn;
  second: PathColumn | undefined;
  measure: MeasureColumn;
}
