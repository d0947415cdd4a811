// The axes and grid that all plots are drawn in.
import type uPlot from "uplot";
import type { Range } from "./numbers";
import { type Room, type Tick, letterWidth } from "./ticks";

export interface Scale {
  range: Range;
  ticks(range: Range, room: Room): Tick[];
  title?: string;
}

function axisOf(ticks: Tick[], size: number, title?: string): uPlot.Axis {
  const rule = { stroke: "#2b3342", width: 1 };
  return {
    stroke: "#97a3b6",
    grid: rule,
    ticks: { ...rule, size: 4 },
    size,
    space: 1,
    label: title,
    labelSize: 22,
    splits: () => ticks.map(({ place }) => place),
    values: () => ticks.map(({ label }) => label),
  };
}

/** uPlot's options for a plot of that size, which has no cursor or legend of its own. */
export function frame(width: number, height: number, across: Scale, up: Scale): Omit<uPlot.Options, "series"> {
  const [top, right, bottom] = [8, 26, 26];
  const titleRoom = (scale: Scale) => (scale.title ? 22 : 0);
  const upTicks = up.ticks(up.range, { length: Math.max(height - top - bottom - titleRoom(across), 1), upright: true });
  const left = 14 + letterWidth * Math.max(4, ...upTicks.map(({ label }) => label.length));
  const length = Math.max(width - left - right - titleRoom(up), 1);
  const acrossTicks = across.ticks(across.range, { length, upright: false });
  // uPlot draws no axis whose range is too narrow for its own ticks, so it is given one step that fits any.
  const anyStep = ({ range: [low, high] }: Scale) => ({ incrs: [high - low] });
  return {
    width,
    height,
    padding: [top, right, 0, 0],
    scales: { x: { time: false, range: () => across.range }, y: { range: () => up.range } },
    axes: [
      { ...axisOf(acrossTicks, bottom, across.title), ...anyStep(across) },
      { ...axisOf(upTicks, left, up.title), ...anyStep(up) },
    ],
    cursor: { show: false },
    legend: { show: false },
  };
}

/** Where the pointer is, in CSS pixels from the corner of the plot's area. */
export function pointerIn(plot: uPlot, event: PointerEvent): [number, number] {
  const { x, y } = plot.over.getBoundingClientRect();
  return [event.clientX - x, event.clientY - y];
}
