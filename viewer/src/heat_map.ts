import type { Cell } from "./data";
import { element, format } from "./dom";
import { type Measure, type PathColumn, extent, ramp } from "./sweep_table";

const mostTicks = 12;

function ticks(path: PathColumn) {
  const every = Math.ceil(path.count / mostTicks);
  return path.values.map((value, index) => element("span", "", index % every === 0 ? format(value) : ""));
}

/** One cell for each pair of values. A run with no result leaves its cell empty. */
export function heatMap(rows: Cell[][], across: PathColumn, up: PathColumn, measure: Measure): HTMLElement {
  const [low, high] = extent(rows.map(measure.of));
  const canvas = Object.assign(element("canvas"), { width: across.count, height: up.count });
  const pen = canvas.getContext("2d");
  const cells = new Map<number, Cell[]>();
  for (const row of rows) {
    const [x, y, value] = [across.index(row), up.count - 1 - up.index(row), measure.of(row)];
    cells.set(y * across.count + x, row);
    if (!pen || value === null) continue;
    pen.fillStyle = ramp(high > low ? (value - low) / (high - low) : 0.5);
    pen.fillRect(x, y, 1, 1);
  }

  const caption = element("div", "caption", across.name);
  canvas.onpointermove = ({ offsetX, offsetY }) => {
    const x = Math.floor((across.count * offsetX) / canvas.clientWidth);
    const y = Math.floor((up.count * offsetY) / canvas.clientHeight);
    const row = cells.get(y * across.count + x);
    if (!row) return;
    const place = [across, up].map((path) => `${path.name} = ${format(row[path.column])}`).join(", ");
    caption.textContent = `${place}: ${format(measure.of(row))}`;
  };
  canvas.onpointerleave = () => caption.replaceChildren(across.name);

  const scale = element("div", "ramp");
  scale.style.background = `linear-gradient(${[1, 0.75, 0.5, 0.25, 0].map(ramp).join()})`;
  const limits = [high, (low + high) / 2, low].map((value) => element("span", "", format(value)));
  return element(
    "div",
    "heat",
    element("div", "upright", up.name),
    element("div", "ticks", ...ticks(up).reverse()),
    canvas,
    scale,
    element("div", "limits", ...limits),
    element("div", "upright", measure.name),
    element("div", "ticks across", ...ticks(across)),
    caption,
  );
}
