import uPlot from "uplot";
import { failureColour } from "../colours";
import type { Case } from "../data";
import { type Child, element } from "../dom";
import { type Scale, frame, pointerIn, shareOf } from "../frame";
import { greatest } from "../numbers";

/** A case, at its place on the two scales. */
export interface Mark {
  row: Case;
  x: number;
  y: number;
  /** The curve that it is on. */
  group: number;
}

/** From the scales to the pixels of the canvas. */
export interface Pen {
  context: CanvasRenderingContext2D;
  x(place: number): number;
  y(place: number): number;
  /** Of the canvas, in one of the page. */
  pixel: number;
}

export interface ChartPlan {
  kind: "curves" | "scatter" | "heat map";
  across: Scale;
  up: Scale;
  marks: Mark[];
  legend: Child[];
  paint(pen: Pen): void;
}

export function drawCross({ context, x, y, pixel }: Pen, mark: Mark) {
  const [across, up, arm] = [x(mark.x), y(mark.y), 4 * pixel];
  context.beginPath();
  for (const slope of [-1, 1]) {
    context.moveTo(across - arm, up - slope * arm);
    context.lineTo(across + arm, up + slope * arm);
  }
  Object.assign(context, { strokeStyle: failureColour, lineWidth: 2 * pixel }).stroke();
}

/** A plot whose cases can be pointed at, tapped, or walked through with the keys. */
export class Chart {
  private readonly plot: uPlot;
  private readonly ring = element("i", "ring");
  private current: Mark | undefined;

  constructor(
    host: HTMLElement,
    private readonly plan: ChartPlan,
    private readonly onRead: (row: Case) => void,
  ) {
    const area = element("div", "area");
    host.replaceChildren(area, element("div", "legend", ...plan.legend));
    const draw = (plot: uPlot) => {
      const { left, top, width, height } = plot.bbox;
      plot.ctx.save();
      plan.paint({
        context: plot.ctx,
        x: (place) => left + width * shareOf(plan.across, place),
        y: (place) => top + height * (1 - shareOf(plan.up, place)),
        pixel: uPlot.pxRatio,
      });
      plot.ctx.restore();
    };
    const options = frame(area.clientWidth, area.clientHeight, plan.across, plan.up);
    const series = [{}, { paths: () => null, points: { show: false } }];
    this.plot = new uPlot(
      { ...options, series, hooks: { draw: [draw] } },
      [
        [0, 1],
        [0, 1],
      ],
      area,
    );
    this.plot.over.onpointerdown = (event) => this.pointAt(event);
    this.plot.over.onpointermove = (event) => this.pointAt(event);
  }

  /** Puts a sign on a case, if that is in the chart. */
  flag(isIt: (row: Case) => boolean, sign: HTMLElement) {
    const mark = this.plan.marks.find(({ row }) => isIt(row));
    if (mark) this.put(sign, mark);
  }

  read(isIt: (row: Case) => boolean) {
    this.choose(this.plan.marks.find(({ row }) => isIt(row)));
  }

  /** To the next case in that direction. Across, it keeps to its curve or its row of cells. */
  step(across: number, up: number) {
    const { marks, kind } = this.plan;
    const from = this.current;
    if (!from) return this.goToEnd(-1);
    const ahead = marks.filter(({ x, y }) => across * (x - from.x) + up * (y - from.y) > 0);
    const scoreOf = ({ x, y, group }: Mark) => {
      const [sideways, upwards] = [-Math.abs(x - from.x), -Math.abs(y - from.y)];
      return up !== 0 && kind === "scatter" ? [upwards] : [sideways, Number(up === 0 && group === from.group), upwards];
    };
    this.choose(greatest(ahead, scoreOf));
  }

  goToEnd(side: 1 | -1) {
    this.choose(greatest(this.plan.marks, ({ x, y }) => [side * x, side * y]));
  }

  destroy() {
    this.plot.destroy();
  }

  private put(sign: HTMLElement, { x, y }: Mark) {
    sign.style.left = `${100 * shareOf(this.plan.across, x)}%`;
    sign.style.top = `${100 * (1 - shareOf(this.plan.up, y))}%`;
    this.plot.over.append(sign);
  }

  private pointAt(event: PointerEvent) {
    const { across, up, marks } = this.plan;
    const [[left, bottom], { clientWidth, clientHeight }] = [pointerIn(this.plot, event), this.plot.over];
    const nearness = ({ x, y }: Mark) => [
      -Math.hypot((shareOf(across, x) - left) * clientWidth, (shareOf(up, y) - bottom) * clientHeight),
    ];
    this.choose(greatest(marks, nearness));
  }

  private choose(mark: Mark | undefined) {
    if (!mark) return;
    this.current = mark;
    this.put(this.ring, mark);
    this.onRead(mark.row);
  }
}
