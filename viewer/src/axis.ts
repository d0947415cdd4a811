import type uPlot from "uplot";
import { format } from "./dom";

/** An axis in the page's colours, whose numbers keep their digits however small they are. */
export function axis(options: uPlot.Axis = {}): uPlot.Axis {
  const rule = { stroke: "#2b3342", width: 1 };
  return {
    stroke: "#97a3b6",
    grid: rule,
    ticks: { ...rule, size: 4 },
    values: (_, ticks) => ticks.map((tick) => format(tick ?? "")),
    ...options,
  };
}

/** Makes an upright axis as wide as its longest number. */
export const fitLabels: uPlot.Axis.Size = (_, labels) =>
  16 + 7 * Math.max(4, ...(labels ?? []).map((label) => label.length));
