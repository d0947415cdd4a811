import type { Case, Sweep } from "../data";
import { element, paragraphs, report } from "../dom";
import { bindKeys } from "../keys";
import { counted } from "../text";
import { Chart } from "./chart";
import { curves } from "./curves";
import { extremesOf, failuresOf, readout } from "./findings";
import { heatMap } from "./heat_map";
import { SweepMenus } from "./sweep_menus";
import { SweepTable } from "./sweep_table";

const hint = "Point at a case, tap it, or press the arrow keys, to read its values.";

class SweepPage {
  private readonly menus: SweepMenus;
  private readonly host = element("div", "chart");
  private readonly readout = element("div", "readout", element("p", "", hint));
  private readonly extremes = element("div", "extremes");
  private chart: Chart | null = null;
  private current: Case | null = null;

  constructor(private readonly table: SweepTable) {
    this.menus = new SweepMenus(table, () => this.draw());
    this.readout.setAttribute("aria-live", "polite");
    this.host.tabIndex = 0;
    const failures = element("div", "failures", ...failuresOf(table, (row) => this.goTo(row)));
    const side = element("aside", "", element("div", "sheet", this.readout, this.extremes, failures));
    document.body.append(this.menus.node, element("main", "", this.host, side));
    new ResizeObserver(() => this.draw()).observe(this.host);
    bindKeys({
      ArrowLeft: () => this.chart?.step(-1, 0),
      ArrowRight: () => this.chart?.step(1, 0),
      ArrowUp: () => this.chart?.step(0, 1),
      ArrowDown: () => this.chart?.step(0, -1),
      Home: () => this.chart?.goToEnd(-1),
      End: () => this.chart?.goToEnd(1),
    });
    this.menus.slice();
  }

  private draw() {
    const slice = this.menus.slice();
    const { measure, second, rows } = slice;
    this.chart?.destroy();
    this.chart = null;
    this.extremes.replaceChildren(...extremesOf(this.table, measure, (row) => this.goTo(row)));
    report({ points: rows.filter((row) => measure.of(row) !== null).length });
    if (!measure.range) {
      const { caseCount } = this.table.sweep;
      const cases = caseCount === 1 ? "the one case" : `any of the ${counted(caseCount, "case")}`;
      this.host.replaceChildren(element("p", "message", `${measure.name} has no value in ${cases}.`));
      return report({ chart: "empty" });
    }
    const plan = second && this.menus.isHeatMap ? heatMap(slice, second) : curves(slice);
    this.chart = new Chart(this.host, plan, (row) => this.read(row));
    if (measure.range[1] > measure.range[0]) {
      this.chart.flag(this.sameAs(measure.extremes.highest), element("i", "flag highest", "▲"));
      this.chart.flag(this.sameAs(measure.extremes.lowest), element("i", "flag lowest", "▼"));
    }
    this.chart.read(this.sameAs(this.current));
    report({ chart: plan.kind });
  }

  private sameAs(wanted: Case | null) {
    return (row: Case) => wanted !== null && this.table.numberOf(row) === this.table.numberOf(wanted);
  }

  private read(row: Case) {
    this.current = row;
    this.readout.replaceChildren(...readout(this.table, row));
  }

  private goTo(row: Case) {
    this.read(row);
    this.menus.holdAt(row);
    this.draw();
  }
}

export function showSweep(sweep: Sweep) {
  document.title = `${sweep.name} · ferretsim`;
  const header = element("header", "", element("h1", "", sweep.name), counted(sweep.caseCount, "case"));
  document.body.append(header, paragraphs("notes", sweep.notes));
  if (sweep.rows.length > 0) new SweepPage(new SweepTable(sweep));
  else document.body.append(element("p", "message", "There is nothing to plot, since the sweep has no case."));
}
