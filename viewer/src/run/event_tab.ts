import type { Run } from "../data";
import { button, element, menu } from "../dom";
import { counted, format } from "../text";
import { type Happening, happeningsOf } from "./happenings";
import type { Tab } from "./panel";

const rowsAtOnce = 100;

interface Filter {
  label: string;
  passes(happening: Happening): boolean;
  /** With those that the page has had to leave out, if that is known. */
  total?: number;
}

function filtersFor(run: Run, happenings: Happening[]): Filter[] {
  const totals = new Map<string, number>();
  for (const { kind } of happenings) totals.set(kind, run.eventCounts[kind] ?? (totals.get(kind) ?? 0) + 1);
  const all = [...totals.values()].reduce((sum, count) => sum + count, 0);
  const isNotable = ({ rank }: Happening) => rank > 0;
  const ofKinds = [...totals].map(([kind, total]) => ({
    label: `${kind} (${total.toLocaleString("en")})`,
    passes: (happening: Happening) => happening.kind === kind,
    total,
  }));
  return [
    ...(happenings.some(isNotable) ? [{ label: "notable", passes: isNotable }] : []),
    { label: `all (${all.toLocaleString("en")})`, passes: () => true, total: all },
    ...ofKinds,
  ];
}

/** One run's events, which can be filtered and sorted. */
class EventList {
  readonly node: HTMLElement;
  private readonly filters: Filter[];
  private readonly kind: HTMLSelectElement;
  private readonly order = menu("order", ["by time", "by size"], 0, () => this.refill());
  private readonly words = Object.assign(element("input"), { type: "search", placeholder: "Find a name" });
  private readonly tally = element("p", "tally");
  private readonly rows = element("div", "events");
  private readonly more = button("", () => this.extend(), "Show more");
  private found: Happening[] = [];

  constructor(
    run: Run,
    private readonly happenings: Happening[],
    private readonly goTo: (happening: Happening) => void,
  ) {
    this.filters = filtersFor(run, happenings);
    const labels = this.filters.map(({ label }) => label);
    this.kind = menu("kind", labels, 0, () => this.refill());
    this.kind.ariaLabel = "Kind of event";
    this.order.ariaLabel = "Order";
    this.words.ariaLabel = this.words.placeholder;
    this.words.oninput = () => this.refill();
    this.words.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      (this.rows.querySelector("button") ?? this.kind).focus();
    };
    const controls = element("div", "filters", this.kind, this.order, this.words);
    this.node = element("div", "", controls, this.tally, this.rows, this.more);
    this.refill();
  }

  private refill() {
    const filter = this.filters[this.kind.selectedIndex];
    const words = this.words.value.toLowerCase().split(/\s+/).filter(Boolean);
    const ofKind = this.happenings.filter(filter.passes);
    this.found = ofKind.filter(({ text }) => words.every((word) => text.toLowerCase().includes(word)));
    if (this.order.selectedIndex === 1) this.found.sort((a, b) => b.rank - a.rank || b.size - a.size);
    const missing = (filter.total ?? ofKind.length) - ofKind.length;
    const leftOut = missing > 0 ? `, and ${missing.toLocaleString("en")} more that the page leaves out` : "";
    this.tally.textContent = counted(this.found.length, "event") + leftOut;
    this.rows.replaceChildren();
    this.extend();
  }

  private extend() {
    const shown = this.rows.childElementCount;
    for (const happening of this.found.slice(shown, shown + rowsAtOnce)) {
      const time = element("time", "", `${format(happening.time, 5)} s`);
      this.rows.append(button(happening.kind, () => this.goTo(happening), time, element("span", "", happening.text)));
    }
    this.more.hidden = this.rows.childElementCount === this.found.length;
  }
}

/** Null if no run has any events. */
export function eventTab(runs: Run[], goTo: (happening: Happening, run: number) => void): Tab | null {
  const happenings = runs.map(happeningsOf);
  if (happenings.every((each) => each.length === 0)) return null;
  const lists = runs.map((run, index) => new EventList(run, happenings[index], (each) => goTo(each, index)).node);
  const host = element("div", "", lists[0]);
  const names = runs.map(({ name }) => name);
  const chooser = menu("run", names, 0, (index) => host.replaceChildren(lists[index]));
  const top = runs.length > 1 ? [element("label", "", "Of", chooser), host] : [host];
  return { title: "Events", content: () => ({ top, plots: [] }) };
}
