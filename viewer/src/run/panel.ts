import { type Child, button, element, report } from "../dom";
import type { Range } from "../numbers";
import type { Choice } from "./playback";
import { type PlotPlan, TimePlot } from "./time_plot";

/** One sheet of the panel: some text or menus, and then its plots. */
export interface Tab {
  title: string;
  content(choice: Choice): { top: Child[]; plots: PlotPlan[] };
}

/** What a tab may do to the page. */
export interface Actions {
  choose(choice: Partial<Choice>): void;
  seek(time: number): void;
}

/** The tabs beside the scene. */
export class Panel {
  readonly node: HTMLElement;
  private readonly top = element("div");
  private readonly figures = element("div");
  private readonly buttons: HTMLElement[];
  private plots: TimePlot[] = [];
  private active = 0;
  private time = 0;
  private width = 0;

  constructor(
    private readonly tabs: Tab[],
    private readonly choice: Choice,
    private readonly span: Range,
    private readonly seek: (time: number) => void,
  ) {
    this.buttons = tabs.map(({ title }) => button("", () => this.open(title), title));
    const sheet = element("div", "sheet", this.top, this.figures);
    this.node = element("aside", "", element("div", "tabs", ...this.buttons), sheet);
    new ResizeObserver(() => this.figures.clientWidth !== this.width && this.refresh()).observe(this.figures);
  }

  get title(): string {
    return this.tabs[this.active].title;
  }

  open(title: string) {
    this.active = this.tabs.findIndex((tab) => tab.title === title);
    this.refresh();
  }

  /** For when the choice has changed. */
  refresh() {
    this.buttons.forEach((each, index) => each.setAttribute("aria-pressed", String(index === this.active)));
    const { top, plots } = this.tabs[this.active].content(this.choice);
    const focused = document.activeElement;
    if (top.some((child, index) => child !== this.top.childNodes[index])) this.top.replaceChildren(...top);
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    for (const plot of this.plots) plot.destroy();
    this.figures.replaceChildren();
    this.width = this.figures.clientWidth;
    this.plots = plots
      .filter(({ curves }) => curves.length > 0)
      .map((plan) => new TimePlot(this.figures, plan, this.span, this.seek));
    this.show(this.time);
    report({ tab: this.title, plots: this.plots.length });
  }

  show(time: number) {
    this.time = time;
    for (const plot of this.plots) plot.show(time);
  }
}
