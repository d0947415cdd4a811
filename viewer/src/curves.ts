import uPlot from "uplot";
import { axis, fitLabels } from "./axis";
import type { Cell } from "./data";
import { format } from "./dom";
import { palette } from "./look";
import { type Measure, type PathColumn, extent, ramp } from "./sweep_table";

const legendHeight = 60;
const bandCount = 6;

export interface Group {
  label: string;
  colour: string;
  rows: Cell[][];
}

/** A group for each value of a path. */
export function groupByValue(rows: Cell[][], path: PathColumn): Group[] {
  const groups = path.values.map(
    (value, index): Group => ({
      label: `${path.name} = ${format(value)}`,
      colour: path.count <= palette.length ? palette[index] : ramp(index / (path.count - 1)),
      rows: [],
    }),
  );
  for (const row of rows) groups[path.index(row)].rows.push(row);
  return groups;
}

/** A group for each of a few equal ranges of a numeric path. */
export function groupByBand(rows: Cell[][], path: PathColumn): Group[] {
  const [low, high] = extent(rows.map((row) => path.place(row)));
  const width = (high - low) / bandCount;
  const groups = Array.from(
    { length: bandCount },
    (_, band): Group => ({
      label: `${path.name} from ${format(low + band * width)}`,
      colour: ramp((band + 1) / bandCount),
      rows: [],
    }),
  );
  for (const row of rows) groups[Math.min(Math.floor((path.place(row) - low) / width), bandCount - 1)].rows.push(row);
  return groups;
}

/** Plots a measure against a path, as lines if `joined` and otherwise as points. */
export function curves(
  host: HTMLElement,
  groups: Group[],
  across: PathColumn,
  measure: Measure,
  joined: boolean,
): uPlot {
  // Rows at the same place share a column of the plot's table, unless they are in the same group.
  const points = groups.flatMap(({ rows }, group) =>
    rows.map((row) => ({ x: across.place(row), y: measure.of(row), group })),
  );
  points.sort((a, b) => a.x - b.x);
  const xs: number[] = [];
  const ys = groups.map((): (number | null | undefined)[] => []);
  for (const { x, y, group } of points) {
    if (xs.at(-1) !== x || ys[group].length === xs.length) xs.push(x);
    ys[group][xs.length - 1] = y;
  }
  for (const column of ys) column.length = xs.length;

  const name = (place: number | null) =>
    format(across.numeric || place === null ? place : (across.values[place] ?? ""));
  const categories: uPlot.Axis = {
    splits: () => across.values.map((_, index) => index),
    values: (_, places) => places.map(name),
  };
  const options: uPlot.Options = {
    width: host.clientWidth,
    height: Math.max(host.clientHeight - legendHeight, 200),
    padding: [12, 40, 0, 0],
    scales: { x: { time: false, range: across.numeric ? undefined : [-0.5, across.count - 0.5] } },
    axes: [
      axis({ label: across.name, space: 80, ...(across.numeric ? {} : categories) }),
      axis({ label: measure.name, size: fitLabels }),
    ],
    series: [
      { label: across.name, value: (_, place) => name(place) },
      ...groups.map(
        ({ label, colour }): uPlot.Series => ({
          label,
          stroke: colour,
          width: 2,
          value: (_, value) => format(value),
          points: { show: true, size: xs.length > 200 ? 4 : 7, fill: colour },
          ...(joined ? {} : { paths: () => null }),
        }),
      ),
    ],
  };
  return new uPlot(options, [xs, ...ys], host);
}
