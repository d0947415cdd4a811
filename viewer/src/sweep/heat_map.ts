import { failureColour, ramp } from "../colours";
import { element, swatch } from "../dom";
import type { ChartPlan, Pen } from "./chart";
import { rampLegend } from "./legend";
import type { Slice } from "./slice";
import type { PathColumn } from "./sweep_table";

const shades = Array.from({ length: 128 }, (_, shade) => ramp(shade / 127));

/** One cell for each pair of values, on the scale of the whole sweep. A case with no value leaves its cell empty. */
export function heatMap({ table, rows, extras, across, measure }: Slice, up: PathColumn): ChartPlan {
  const [low, high] = measure.range ?? [0, 0];
  const colourOf = (value: number) =>
    shades[Math.round((shades.length - 1) * (high > low ? (value - low) / (high - low) : 0.5))];
  const failed = rows.filter((row) => table.causeOf(row) !== undefined);

  const paint = ({ context, x, y }: Pen) => {
    const [lefts, bottoms] = [across.edges().map(x).map(Math.round), up.edges().map(y).map(Math.round)];
    const fill = (row: (typeof rows)[number], colour: string) => {
      const [column, line] = [across.index(row), up.index(row)];
      const [width, height] = [lefts[column + 1] - lefts[column], bottoms[line] - bottoms[line + 1]];
      context.fillStyle = colour;
      context.fillRect(lefts[column], bottoms[line + 1], width || 1, height || 1);
    };
    for (const row of rows) {
      const value = measure.of(row);
      if (value !== null) fill(row, colourOf(value));
    }
    for (const row of failed) fill(row, failureColour);
  };
  const marks = [...rows, ...extras].map((row) => ({
    row,
    x: across.place(row),
    y: up.place(row),
    group: up.index(row),
  }));
  const legend = [
    rampLegend(measure.name, measure.text(low), measure.text(high)),
    failed.length > 0 ? element("span", "", swatch(failureColour), "failed") : "",
  ];
  return { kind: "heat map", across: across.scale(true), up: up.scale(true), marks, legend, paint };
}
