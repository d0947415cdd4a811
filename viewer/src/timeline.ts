import type { Run } from "./data";
import { element, format, menu } from "./dom";
import { ghostColour, palette } from "./look";
import { sampleAt } from "./motion";

const rates = [0.05, 0.1, 0.25, 0.5, 1, 2, 4, 10];
/** Events closer than one part in this many of the bar share a mark. */
const markSlots = 300;
const linesPerMark = 8;

/** The clock of the page, and the bar that shows and sets it. */
export class Timeline {
  readonly node: HTMLElement;
  time: number;
  playing = false;
  onChange = () => {};
  private readonly start: number;
  private readonly end: number;
  private lastTick = 0;
  private readonly button = element("button", "play");
  private readonly slider = element("input");
  private readonly marks = element("div", "marks");
  private readonly clock = element("span", "clock");
  private readonly rate = menu(
    "rate",
    rates.map((rate) => `${rate}×`),
    rates.indexOf(1),
    () => {},
  );

  constructor(private readonly runs: Run[]) {
    this.start = Math.min(...runs.map((run) => run.times[0] ?? 0));
    this.end = Math.max(...runs.map((run) => run.times.at(-1) ?? 0));
    this.time = this.start;
    Object.assign(this.slider, { type: "range", min: this.start, max: this.end, step: "any", ariaLabel: "Time" });
    this.slider.oninput = () => this.pauseAt(this.slider.valueAsNumber);
    this.button.onclick = () => this.toggle();
    this.rate.ariaLabel = "Playback speed";
    this.node = element(
      "footer",
      "",
      this.button,
      element("div", "bar", this.marks, this.slider),
      this.clock,
      this.rate,
    );
    this.markEvents();
    addEventListener("keydown", (event) => this.press(event));
  }

  toggle() {
    this.playing = !this.playing && this.end > this.start;
    if (this.playing && this.time >= this.end) this.time = this.start;
    this.lastTick = performance.now();
    this.onChange();
  }

  pauseAt(time: number) {
    this.playing = false;
    this.time = Math.min(Math.max(time, this.start), this.end);
    this.onChange();
  }

  /** Advances by the time since the last tick, if playing, and shows the result. */
  tick() {
    const now = performance.now();
    if (this.playing) this.time += (rates[this.rate.selectedIndex] * Math.min(now - this.lastTick, 250)) / 1000;
    if (this.time > this.end) this.pauseAt(this.end);
    this.lastTick = now;
    const action = this.playing ? "Pause" : "Play";
    if (this.button.textContent !== action) this.button.textContent = action;
    this.slider.valueAsNumber = this.time;
    this.clock.textContent = `${this.time.toFixed(3)} / ${format(this.end)} s`;
  }

  mark(time: number, text: string, colour: string) {
    const mark = element("button");
    mark.title = text;
    mark.tabIndex = -1;
    mark.style.left = `${100 * this.fraction(time)}%`;
    mark.style.background = colour;
    mark.onclick = () => this.pauseAt(time);
    this.marks.append(mark);
  }

  private fraction(time: number): number {
    return Math.min(Math.max((time - this.start) / (this.end - this.start || 1), 0), 1);
  }

  private markEvents() {
    const kinds = [...new Set(this.runs[0].events.map(({ event }) => event))];
    this.runs.forEach((run, ghost) => {
      const slots: Run["events"][] = Array.from({ length: markSlots + 1 }, () => []);
      for (const event of run.events) slots[Math.round(markSlots * this.fraction(event.time))].push(event);
      for (const events of slots.filter((slot) => slot.length > 0)) {
        const lines = events
          .slice(0, linesPerMark)
          .map(({ time, event, a, b, value }) =>
            [`${format(time)} s`, event, a, b, format(value ?? "")].filter(Boolean).join(" · "),
          );
        if (events.length > linesPerMark) lines.push(`and ${events.length - linesPerMark} more`);
        const colour = ghost ? `${ghostColour}80` : palette[kinds.indexOf(events[0].event) % palette.length];
        this.mark(events[0].time, lines.join("\n"), colour);
      }
    });
  }

  private press(event: KeyboardEvent) {
    const ownsKeys = event.target instanceof Element && event.target.matches("select, header *");
    if (ownsKeys || event.altKey || event.ctrlKey || event.metaKey) return;
    const { times } = this.runs[0];
    const sample = sampleAt(times, this.time);
    if (event.key === " ") this.toggle();
    else if (event.key === "ArrowRight") this.pauseAt(times[sample + 1] ?? this.end);
    else if (event.key === "ArrowLeft")
      this.pauseAt(times[times[sample] < this.time ? sample : sample - 1] ?? this.start);
    else if (event.key === "Home") this.pauseAt(this.start);
    else if (event.key === "End") this.pauseAt(this.end);
    else return;
    event.preventDefault();
  }
}
