import { failureColour, green, orange, plainColour } from "../colours";
import type { Run } from "../data";
import { button, element, menu } from "../dom";
import { bindKeys } from "../keys";
import { type Range, clamp, greatest, sampleAt } from "../numbers";
import { format } from "../text";
import type { Happening } from "./happenings";

const rates = [0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25, 0.5, 1, 2, 4, 10];
/** Seconds. A shorter run starts slowed down, so that it can be followed. */
const shortestShow = 1;
/** Events closer than one part in this many of the bar share a mark. */
const markSlots = 100;
/** By rank. */
const markColours = ["", orange, green, plainColour, failureColour];

/** The clock of the page, and the bar that shows and sets it. */
export class Timeline {
  readonly node: HTMLElement;
  readonly span: Range;
  time: number;
  playing = false;
  onChange = () => {};
  private lastTick = 0;
  /** Of the samples of all the runs. */
  private readonly times: number[];
  private readonly button = button("play", () => this.toggle());
  private readonly slider = element("input");
  private readonly marks = element("div", "marks");
  private readonly clock = element("span", "clock");
  private readonly rate: HTMLSelectElement;

  constructor(runs: Run[]) {
    this.times = [...new Set(runs.flatMap(({ times }) => times))].sort((a, b) => a - b);
    const [start, end] = [this.times[0], this.times[this.times.length - 1]];
    this.span = [start, end];
    this.time = start;
    Object.assign(this.slider, { type: "range", min: start, max: end, step: "any", ariaLabel: "Time" });
    this.slider.oninput = () => this.pauseAt(this.slider.valueAsNumber);
    const labels = rates.map((rate) => `${rate}×`);
    this.rate = menu("rate", labels, sampleAt(rates, Math.min((end - start) / shortestShow || 1, 1)), () => {});
    this.rate.ariaLabel = "Playback speed";
    const bar = element("div", "bar", this.marks, this.slider);
    this.node = element("footer", "", this.button, bar, this.clock, this.rate);
    bindKeys({
      " ": () => this.toggle(),
      ArrowRight: () => this.step(1),
      ArrowLeft: () => this.step(-1),
      Home: () => this.pauseAt(start),
      End: () => this.pauseAt(end),
    });
  }

  toggle() {
    const [start, end] = this.span;
    this.playing = !this.playing && end > start;
    if (this.playing && this.time >= end) this.time = start;
    this.lastTick = performance.now();
    this.onChange();
  }

  pauseAt(time: number) {
    this.playing = false;
    this.time = clamp(time, ...this.span);
    this.onChange();
  }

  /** Advances by the time since the last tick, if playing, and shows the result. */
  tick() {
    const [now, end] = [performance.now(), this.span[1]];
    if (this.playing) this.time += (rates[this.rate.selectedIndex] * Math.min(now - this.lastTick, 250)) / 1000;
    if (this.time > end) this.pauseAt(end);
    this.lastTick = now;
    const action = this.playing ? "Pause" : "Play";
    if (this.button.textContent !== action) this.button.textContent = action;
    this.slider.valueAsNumber = this.time;
    this.clock.textContent = `${this.time.toFixed(end < 0.1 ? 5 : 3)} / ${format(end)} s`;
  }

  mark(time: number, text: string, colour: string, onClick: () => void) {
    const mark = Object.assign(button("", onClick), { title: `${format(time)} s: ${text}`, tabIndex: -1 });
    mark.style.left = `${100 * this.fraction(time)}%`;
    mark.style.background = colour;
    this.marks.append(mark);
  }

  /** Each stretch of the bar gets a mark for what matters most in it. Those that matter more lie on top. */
  markHappenings(happenings: Happening[], goTo: (happening: Happening) => void) {
    const slots = Array.from({ length: markSlots + 1 }, (): Happening[] => []);
    for (const each of happenings)
      if (each.rank > 0) slots[Math.round(markSlots * this.fraction(each.time))].push(each);
    const foremost = slots.flatMap((slot) => greatest(slot, ({ rank, size }) => [rank, rank === 1 ? size : 0]) ?? []);
    for (const each of foremost.sort((a, b) => a.rank - b.rank || b.time - a.time))
      this.mark(each.time, each.text, markColours[each.rank], () => goTo(each));
  }

  private step(direction: 1 | -1) {
    const sample = sampleAt(this.times, this.time);
    const isBetween = this.times[sample] < this.time;
    this.pauseAt(this.times[direction < 0 && isBetween ? sample : sample + direction] ?? this.time);
  }

  private fraction(time: number): number {
    const [start, end] = this.span;
    return clamp((time - start) / (end - start || 1), 0, 1);
  }
}
