import uPlot from "uplot";
import { element, swatch } from "../dom";
import { type Scale, frame, pointerIn, shareOf } from "../frame";
import { type Range, extent, padded, sampleAt } from "../numbers";
import { format } from "../text";
import { linearTicks } from "../ticks";
import type { Values } from "./frames";
import { sameMoment } from "./motion";

const height = 120;

export interface Curve {
  label: string;
  colour: string;
  times: number[];
  values: Values;
  /** That of a second run is. */
  dashed?: boolean;
}

export interface PlotPlan {
  title: string;
  curves: Curve[];
  /** The least range of values that is shown, so that rounding does not look like motion. */
  resolution?: number;
}

function rangeOf({ curves, resolution = 1e-6 }: PlotPlan): Range {
  const [low, high] = extent(curves.flatMap(({ values }) => extent(values) ?? [])) ?? [0, 0];
  if (low === 0 && high === 0) return [-1, 1];
  return padded([low, high], Math.max(resolution, 1e-4 * Math.max(-low, high)));
}

function valueAt({ times, values }: Curve, time: number): number | null {
  const isInside = time >= times[0] - sameMoment && time <= times[times.length - 1] + sameMoment;
  return isInside ? values[sampleAt(times, time + sameMoment)] : null;
}

/** Curves against time. Its readout is for the page's time, or for that under the pointer. */
export class TimePlot {
  private readonly plot: uPlot;
  private readonly cursor = element("div", "time-cursor");
  private readonly clock = element("output");
  private readonly readouts: HTMLElement[];
  private readonly across: Scale;
  private time = 0;
  private pointedTime: number | null = null;

  constructor(
    host: HTMLElement,
    private readonly plan: PlotPlan,
    span: Range,
    seek: (time: number) => void,
  ) {
    const { title, curves } = plan;
    this.readouts = curves.map(() => element("output"));
    const legend = curves.map(({ label, colour, dashed }, index) =>
      element("span", "", swatch(colour, dashed), `${label} `, this.readouts[index]),
    );
    const area = element("div");
    const heading = element("h2", "", title, this.clock);
    host.append(element("figure", "", heading, area, element("figcaption", "legend", ...legend)));

    const series = curves.map(({ colour, dashed, times }) => ({
      stroke: colour,
      width: 1.5,
      dash: dashed ? [5, 4] : undefined,
      points: { show: times.length < 3, fill: colour },
    }));
    const [start, end] = span[1] > span[0] ? span : padded(span, 0);
    this.across = { range: [start, end], ticks: linearTicks };
    const up = { range: rangeOf(plan), ticks: linearTicks };
    const options = frame(area.clientWidth, height, this.across, up);
    const table = uPlot.join(
      curves.map(
        ({ times, values }): uPlot.AlignedData => [
          times.map((time) => shareOf(this.across, time)),
          values.map((value) => (value === null ? null : shareOf(up, value))),
        ],
      ),
    );
    this.plot = new uPlot({ ...options, series: [{}, ...series] }, table, area);
    this.plot.over.append(this.cursor);

    const point = (event: PointerEvent) => {
      const time = start + (end - start) * pointerIn(this.plot, event)[0];
      this.pointedTime = event.buttons === 0 ? time : null;
      if (event.buttons === 1) seek(time);
      this.show(this.time);
    };
    this.plot.over.onpointerdown = point;
    this.plot.over.onpointermove = point;
    this.plot.over.onpointerleave = () => {
      this.pointedTime = null;
      this.show(this.time);
    };
  }

  show(time: number) {
    const read = this.pointedTime ?? time;
    this.time = time;
    this.cursor.style.left = `${100 * shareOf(this.across, read)}%`;
    this.clock.textContent = `at ${format(read, 4)} s`;
    this.plan.curves.forEach((curve, index) => {
      this.readouts[index].textContent = format(valueAt(curve, read));
    });
  }

  destroy() {
    this.plot.destroy();
  }
}
