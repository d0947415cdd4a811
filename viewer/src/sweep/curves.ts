import { palette, ramp } from "../colours";
import type { Case } from "../data";
import { element, swatch } from "../dom";
import { extent, padded } from "../numbers";
import { linearTicks } from "../ticks";
import { type ChartPlan, type Mark, type Pen, drawCross } from "./chart";
import { rampLegend } from "./legend";
import type { Slice } from "./slice";
import type { PathColumn } from "./sweep_table";

const mostLines = 24;
const shades = 64;

/** How the cases are coloured by a second path: a colour for each value if they are few, or else along a ramp. */
function colouring(path: PathColumn | undefined) {
  if (!path) return { colours: [palette[0]], groupOf: () => 0, legend: [] };
  if (path.count <= palette.length || !path.numeric) {
    const colours = path.values.map((_, index) => palette[index % palette.length]);
    const entries = path.values
      .slice(0, mostLines)
      .map((value, i) => element("span", "", swatch(colours[i]), path.text(value)));
    return { colours, groupOf: (row: Case) => Math.max(path.index(row), 0), legend: [`${path.name}:`, ...entries] };
  }
  const [low, high] = path.scale(true).range;
  const count = path.count <= mostLines ? path.count : shades;
  const shadeOf = (row: Case) => Math.round(((count - 1) * (path.place(row) - low)) / (high - low));
  return {
    colours: Array.from({ length: count }, (_, shade) => ramp(0.15 + (0.85 * shade) / (count - 1))),
    groupOf: (row: Case) => (count === path.count && path.index(row) >= 0 ? path.index(row) : shadeOf(row)),
    legend: [rampLegend(path.name, path.text(path.values[0]), path.text(path.values[path.count - 1]), 0.15)],
  };
}

/** A line is broken where a case has no value. */
function drawLine({ context, x, y, pixel }: Pen, marks: Mark[], hasValue: (mark: Mark) => boolean) {
  context.beginPath();
  marks.forEach((mark, index) => {
    if (hasValue(mark)) context[index > 0 && hasValue(marks[index - 1]) ? "lineTo" : "moveTo"](x(mark.x), y(mark.y));
  });
  Object.assign(context, { lineWidth: 2 * pixel }).stroke();
}

function drawDot({ context, x, y }: Pen, mark: Mark, radius: number) {
  context.beginPath();
  context.arc(x(mark.x), y(mark.y), radius, 0, 2 * Math.PI);
  context.fill();
}

/** A measure against a path, as lines on a grid and otherwise as points. Cases without a value lie along the foot. */
export function curves({ table, rows, extras, across, second, measure }: Slice): ChartPlan {
  const joined = table.isGrid && across.numeric && (second?.count ?? 1) <= mostLines;
  const { colours, groupOf, legend } = colouring(second);
  const cases = [...rows, ...extras];
  const [low, high] = extent(cases.map((row) => measure.of(row))) ?? [0, 0];
  const range = padded([low, high], 1e-12 * Math.max(-low, high));
  const marks = cases.map((row) => ({
    row,
    x: across.place(row),
    y: measure.of(row) ?? range[0],
    group: groupOf(row),
  }));
  const hasValue = ({ row }: Mark) => measure.of(row) !== null;

  const paint = (pen: Pen) => {
    const { context, pixel } = pen;
    colours.forEach((colour, group) => {
      context.strokeStyle = colour;
      const own = joined ? marks.slice(0, rows.length).filter((mark) => mark.group === group) : [];
      drawLine(
        pen,
        own.sort((a, b) => a.x - b.x),
        hasValue,
      );
    });
    for (const mark of marks) {
      context.fillStyle = hasValue(mark) ? colours[mark.group] : "#6d7889";
      if (table.causeOf(mark.row) !== undefined) drawCross(pen, mark);
      else drawDot(pen, mark, pixel * (marks.length > 200 ? 2 : 3.5));
    }
  };
  const up = { title: measure.name, range, ticks: linearTicks };
  return { kind: joined ? "curves" : "scatter", across: across.scale(false), up, marks, legend, paint };
}
