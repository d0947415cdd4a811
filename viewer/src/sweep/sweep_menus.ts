import type { Case } from "../data";
import { element, menu } from "../dom";
import type { Slice } from "./slice";
import type { PathColumn, SweepTable } from "./sweep_table";

/** With this few values of the second path, lines read better than a heat map. */
const fewLines = 3;

/** The menus that choose a slice of a sweep. */
export class SweepMenus {
  readonly node: HTMLElement;
  private readonly measure: HTMLSelectElement;
  private readonly across: HTMLSelectElement;
  private readonly second: HTMLSelectElement;
  private readonly style: HTMLSelectElement;
  /** For each path of a grid, the value at which it is held while it is on neither axis. */
  private readonly held: HTMLSelectElement[];
  /** The columns of the two paths as they were last shown. The second is -1 for none. */
  private axes: [number, number];

  constructor(
    private readonly table: SweepTable,
    private readonly onChange: () => void,
  ) {
    const { sweep, paths, measures, isGrid } = table;
    const [first, second] = paths.filter((path) => path.count > 1);
    this.axes = [first?.column ?? 0, second?.column ?? -1];
    const firstWithValues = measures.findIndex(({ range }) => range !== null);
    this.measure = menu(
      "measure",
      measures.map(({ name, range }) => (range ? name : `${name} (always empty)`)),
      Math.max(firstWithValues, 0),
      onChange,
    );
    this.across = menu("across", sweep.paths, this.axes[0], (column) => this.setAxis(0, column));
    this.second = menu("second", ["nothing", ...sweep.paths], this.axes[1] + 1, (index) => this.setAxis(1, index - 1));
    this.style = menu("style", ["curves", "heat map"], second?.count > fewLines ? 1 : 0, onChange);
    const choicesOf = (path: PathColumn) => (paths.length > 1 ? path.values.map((value) => path.text(value)) : []);
    this.held = isGrid ? paths.map((path) => menu("held", choicesOf(path), 0, onChange)) : [];
    this.node = element(
      "nav",
      "",
      element("label", "", "Show", this.measure),
      element("label", "", "against", this.across),
      paths.length > 1 ? element("label", "", "and", this.second) : "",
      element("label", "", "as", this.style),
      ...this.held.map((select, column) => element("label", "", `at ${sweep.paths[column]}`, select)),
    );
  }

  get isHeatMap(): boolean {
    return this.table.isGrid && this.axes[1] >= 0 && this.style.selectedIndex === 1;
  }

  /** Also hides the menus that have no say in it. */
  slice(): Slice {
    const { table } = this;
    const isHeld = (column: number) => !this.axes.includes(column);
    const show = (select: HTMLElement, isShown: boolean) => select.parentElement?.toggleAttribute("hidden", !isShown);
    show(this.style, table.isGrid && this.axes[1] >= 0);
    this.held.forEach((select, column) => show(select, isHeld(column)));
    const held = table.paths.filter(({ column }) => table.isGrid && isHeld(column));
    const isIn = (row: Case) => held.every((path) => path.index(row) === this.held[path.column].selectedIndex);
    return {
      table,
      rows: table.sweep.rows.filter(isIn),
      extras: table.extras.filter(isIn),
      across: table.paths[this.axes[0]],
      second: table.paths[this.axes[1]],
      measure: table.measures[this.measure.selectedIndex],
    };
  }

  /** Holds the other paths at that case's values, where the rows have those. */
  holdAt(row: Case) {
    this.held.forEach((select, column) => {
      const index = this.table.paths[column].index(row);
      if (index >= 0) select.selectedIndex = index;
    });
  }

  /** To choose the path that the other axis has swaps the two. */
  private setAxis(axis: number, column: number) {
    const other = 1 - axis;
    if (this.axes[other] === column) {
      const spare = this.table.paths.findIndex((path) => path.column !== column);
      this.axes[other] = this.axes[axis] >= 0 ? this.axes[axis] : spare;
    }
    this.axes[axis] = column;
    this.across.selectedIndex = this.axes[0];
    this.second.selectedIndex = this.axes[1] + 1;
    this.onChange();
  }
}
