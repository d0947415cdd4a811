// The axes and grid that all plots are drawn in.
import type uPlot from "uplot";
import type { Range } from "./numbers";
import { type Room, type Tick, letterWidth } from "./ticks";

export interface Scale {
  range: Range;
  ticks(range: Range, room: Room): Tick[];
  title?: string;
}

/** From 0 at the low end to 1 at the high. uPlot gets only these, since it draws no axis for some ranges. */
export function shareOf({ range: [low, high] }: Scale, place: number): number {
  return (place - low) / (high - low);
}

function axisOf(scale: Scale, ticks: Tick[], size: number): uPlot.Axis {
  const rule = { stroke: "#2b3342", width: 1 };
  return {
    stroke: "#97a3b6",
    grid: rule,
    ticks: { ...rule, size: 4 },
    size,
    space: 1,
    label: scale.title,
    labelSize: 22,
    splits: () => ticks.map(({ place }) => shareOf(scale, place)),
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
  return {
    width,
    height,
    padding: [top, right, 0, 0],
    scales: { x: { time: false, range: [0, 1] }, y: { range: [0, 1] } },
    axes: [axisOf(across, acrossTicks, bottom), axisOf(up, upTicks, left)],
    cursor: { show: false },
    legend: { show: false },
  };
}

/** Where the pointer is, as shares of the two scales. */
export function pointerIn(plot: uPlot, event: PointerEvent): [number, number] {
  const { left, bottom, width, height } = plot.over.getBoundingClientRect();
  return [(event.clientX - left) / width, (bottom - event.clientY) / height];
}
