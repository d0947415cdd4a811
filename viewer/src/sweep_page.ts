import type uPlot from "uplot";
import { type Group, curves, groupByBand, groupByValue } from "./curves";
import type { Cell, Sweep } from "./data";
import { element, format, menu, notes, report } from "./dom";
import { heatMap } from "./heat_map";
import { palette } from "./look";
import { type Measure, PathColumn, isGrid } from "./sweep_table";

const mostLines = 24;
/** With this few values of the second path, lines read better than a heat map. */
const fewLines = 3;

class SweepPage {
  private readonly paths: PathColumn[];
  private readonly grid: boolean;
  private readonly chart = element("div", "chart");
  private readonly controls = element("nav");
  private readonly measure: HTMLSelectElement;
  private readonly across: HTMLSelectElement;
  private readonly second: HTMLSelectElement;
  private readonly style: HTMLSelectElement;
  /** For each path, the value at which it is held while it is on neither axis. */
  private readonly held: HTMLSelectElement[];
  private plot: uPlot | null = null;

  constructor(private readonly sweep: Sweep) {
    const draw = () => this.draw();
    this.paths = sweep.paths.map((name, column) => new PathColumn(sweep.rows, column, name));
    this.grid = isGrid(sweep.rows, this.paths);
    const [first, second] = this.paths.filter((path) => path.count > 1);
    this.measure = menu("measure", sweep.measures, 0, draw);
    this.across = menu("across", sweep.paths, first?.column ?? 0, draw);
    this.second = menu("second", ["nothing", ...sweep.paths], (second?.column ?? -1) + 1, draw);
    this.style = menu("style", ["curves", "heat map"], second?.count > fewLines ? 1 : 0, draw);
    this.held = this.paths.map((path) => menu("held", this.grid ? path.values.map(format) : [], 0, draw));
    const header = element("header", "", element("h1", "", sweep.name), `${sweep.rows.length} runs`);
    document.body.append(header, notes(sweep.notes), this.controls, element("main", "", this.chart));
    addEventListener("resize", draw);
  }

  draw() {
    const across = this.paths[this.across.selectedIndex];
    const second = this.paths.find((path) => path !== across && path.column === this.second.selectedIndex - 1);
    const others = this.grid ? this.paths.filter((path) => path !== across && path !== second) : [];
    const rows = this.sweep.rows.filter((row) =>
      others.every((path) => path.index(row) === this.held[path.column].selectedIndex),
    );
    const column = this.paths.length + this.measure.selectedIndex;
    const measure: Measure = {
      name: this.sweep.measures[this.measure.selectedIndex],
      of: (row) => (typeof row[column] === "number" ? row[column] : null),
    };
    this.showControls(this.grid && second !== undefined, others);
    this.plot?.destroy();
    this.plot = null;
    this.chart.replaceChildren();
    if (this.grid && second && this.style.selectedIndex === 1) {
      this.chart.append(heatMap(rows, across, second, measure));
      report({ chart: "heat map" });
    } else {
      const joined = this.grid && across.numeric && (second?.count ?? 1) <= mostLines;
      this.plot = curves(this.chart, this.groups(rows, second, measure), across, measure, joined);
      report({ chart: joined ? "curves" : "scatter" });
    }
    report({ points: rows.filter((row) => measure.of(row) !== null).length });
  }

  private groups(rows: Cell[][], second: PathColumn | undefined, measure: Measure): Group[] {
    if (!second) return [{ label: measure.name, colour: palette[0], rows }];
    const many = second.count > (this.grid ? mostLines : palette.length);
    return second.numeric && many ? groupByBand(rows, second) : groupByValue(rows, second);
  }

  private showControls(withStyle: boolean, others: PathColumn[]) {
    const focused = document.activeElement;
    this.controls.replaceChildren(
      element("label", "", "Show", this.measure),
      element("label", "", "against", this.across),
      this.paths.length > 1 ? element("label", "", "and", this.second) : "",
      withStyle ? element("label", "", "as", this.style) : "",
      ...others.map((path) => element("label", "", `at ${path.name}`, this.held[path.column])),
    );
    if (focused instanceof HTMLElement) focused.focus();
  }
}

export function showSweep(sweep: Sweep) {
  document.title = `${sweep.name} · ferretsim`;
  if (sweep.rows.length > 0 && sweep.paths.length > 0 && sweep.measures.length > 0) {
    new SweepPage(sweep).draw();
  } else {
    const message = element("p", "message", "There is nothing to plot: that takes a varied path, a measure and a run.");
    document.body.append(element("header", "", element("h1", "", sweep.name)), notes(sweep.notes), message);
  }
}
