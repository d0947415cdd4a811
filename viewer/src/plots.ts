import uPlot from "uplot";
import { axis, fitLabels } from "./axis";
import { element, format } from "./dom";
import { palette } from "./look";
import { type Motion, sampleAt } from "./motion";

type Values = (number | null)[];
/** One run's curves for a plot, or null if it has none. */
type Curves = { times: number[]; values: Values[] } | null;

const colours = {
  x: palette[2],
  y: palette[3],
  z: palette[1],
  speed: palette[0],
  kinetic: palette[0],
  potential: palette[1],
  elastic: palette[4],
  total: "#e4e9f1",
};
type Quantity = keyof typeof colours;

/** Plots against time of one body and of the energy. A second run is dashed. */
export class Plots {
  readonly node = element("div");
  private plots: { plot: uPlot; cursor: HTMLElement }[] = [];

  constructor(
    private readonly motions: Motion[],
    private readonly seek: (time: number) => void,
  ) {
    new ResizeObserver(() => {
      for (const { plot } of this.plots) plot.setSize({ width: this.node.clientWidth, height: plot.height });
    }).observe(this.node);
  }

  get count(): number {
    return this.plots.length;
  }

  /** `selected` holds the body's index in each run, or -1. */
  show(selected: number[]) {
    for (const { plot } of this.plots) plot.destroy();
    this.plots = [];
    this.node.replaceChildren();
    const ofBody = (quantities: ("x" | "y" | "z" | "speed")[]) =>
      this.motions.map((motion, run) => {
        const body = motion.run.bodies[selected[run]];
        return body ? { times: motion.run.times, values: quantities.map((name) => motion.history(body, name)) } : null;
      });
    this.add("Position (m)", ["x", "y", "z"], ofBody(["x", "y", "z"]));
    this.add("Speed (m/s)", ["speed"], ofBody(["speed"]));
    const kinds = ["kinetic", "potential", "elastic", "total"] as const;
    const energies = this.motions.map(({ run: { energy } }) =>
      energy.times.length > 0 ? { times: energy.times, values: kinds.map((kind) => energy[kind]) } : null,
    );
    this.add("Energy of the level (J)", kinds, energies);
  }

  moveCursor(time: number) {
    for (const { plot, cursor } of this.plots) {
      const { min = 0, max = 0 } = plot.scales.x;
      cursor.hidden = time < min || time > max;
      cursor.style.left = `${(100 * (time - min)) / (max - min)}%`;
      plot.setLegend({ idx: sampleAt(plot.data[0], time) });
    }
  }

  private add(title: string, quantities: readonly Quantity[], runs: Curves[]) {
    const tables = runs.flatMap((curves) => (curves ? [[curves.times, ...curves.values] as uPlot.AlignedData] : []));
    if (tables.length === 0) return;
    const value = (_: uPlot, number: number | null) => format(number);
    const series = runs.flatMap((curves, second) =>
      (curves ? quantities : []).map((name) => ({
        label: second ? `${name}′` : name,
        stroke: colours[name],
        width: 1.5,
        dash: second ? [5, 4] : undefined,
        points: { show: false },
        value,
      })),
    );
    this.node.append(element("h2", "", title));
    const options: uPlot.Options = {
      width: this.node.clientWidth,
      height: 125,
      scales: { x: { time: false } },
      axes: [axis({ size: 26 }), axis({ size: fitLabels, space: 22 })],
      series: [{ label: "t", value }, ...series],
      cursor: { x: false, y: false, drag: { x: false, y: false } },
    };
    const plot = new uPlot(options, uPlot.join(tables), this.node);
    const cursor = element("div", "time-cursor");
    plot.over.append(cursor);
    const scrub = (event: PointerEvent) => {
      if (event.buttons === 1) this.seek(plot.posToVal(event.x - plot.over.getBoundingClientRect().x, "x"));
    };
    plot.over.onpointerdown = scrub;
    plot.over.onpointermove = scrub;
    this.plots.push({ plot, cursor });
  }
}
