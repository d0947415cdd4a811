import { orange, plainColour } from "../colours";
import type { Gap, Overlay, Parted, Run } from "../data";
import { type Child, button, element, facts, menu } from "../dom";
import { greatest } from "../numbers";
import { counted, format } from "../text";
import { Frames } from "./frames";
import type { Actions, Tab } from "./panel";

/** Further changes to the level are folded away, to leave room for the plots. */
const mostChanges = 4;

const parts = [
  ["position", "m"],
  ["rotation", "rad"],
  ["velocity", "m/s"],
  ["angular velocity", "rad/s"],
];

/** Of those that part first, the one that comes to differ most. */
export function firstToPart({ parted }: Overlay): Parted | undefined {
  return greatest(parted, ({ time, widest }) => [-time, ...widest]);
}

function gapText(gap: Gap): string {
  const sizes = parts.flatMap(([name, unit], i) => (gap[i] > 0 ? [`${format(gap[i], 3)} ${unit} in ${name}`] : []));
  return new Intl.ListFormat("en").format(sizes);
}

/** One sentence, for the top of the page. */
export function verdict(overlay: Overlay): string {
  const first = firstToPart(overlay);
  if (first) return `The runs part at ${format(first.time)} s, when ${first.body} differs by ${gapText(first.first)}.`;
  if (overlay.moments === 0) return "The runs have no body at a time in common, so they cannot be compared.";
  const [bodies, times] = [counted(overlay.bodyCount, "body", "bodies"), counted(overlay.moments, "time")];
  return `The runs agree wherever both have a sample: ${bodies} at ${times}.`;
}

function levelChanges({ level }: Overlay, [first, second]: Run[]): Child[] {
  if (!level) return [element("p", "", "A CSV file does not hold its level, so the levels cannot be compared.")];
  const changes = level.changes.map(([path, mine, theirs]): [string, string] => [
    path,
    `${mine ?? "absent"} in ${first.name}, and ${theirs ?? "absent"} in ${second.name}`,
  ]);
  if (level.versions[0] !== level.versions[1]) changes.push(["ferretsim", level.versions.join(" and ")]);
  if (changes.length === 0) return [element("p", "", "The levels are the same.")];
  const rest = changes.splice(mostChanges);
  const summary = element("summary", "", counted(rest.length, "more change"));
  const more = element("details", "", summary, facts(rest), level.more ? "There are others still." : "");
  return [element("h2", "", "What changed in the level"), facts(changes), rest.length > 0 ? more : ""];
}

function widestGap(overlay: Overlay, actions: Actions): Child[] {
  const { widest, partedCount, bodyCount } = overlay;
  if (!widest) return [];
  const count = `${partedCount.toLocaleString("en")} of ${counted(bodyCount, "body", "bodies")}`;
  const go = () => {
    actions.choose({ body: widest.body });
    actions.seek(widest.widestAt);
  };
  const text = `The widest gap is ${format(widest.widest[0], 3)} m, for ${widest.body} at ${format(widest.widestAt)} s.`;
  const link = widest.widest[0] > 0 ? button("link", go, text) : "None is in another place.";
  return [element("p", "", bodyCount > 1 ? `${count} ${partedCount === 1 ? "differs" : "differ"}. ` : "", link)];
}

/** How two runs differ, and how that grows. */
export function overlayTab(overlay: Overlay, runs: Run[], actions: Actions): Tab {
  const gaps = new Frames(overlay.times, overlay.frames);
  const names = overlay.parted.map(({ body }) => body);
  const bodies = menu("parted", names, 0, (index) => actions.choose({ body: names[index] }));
  const top = [element("div", "", ...widestGap(overlay, actions), ...levelChanges(overlay, runs))];
  if (names.length > 1) top[0].append(element("label", "", "Body", bodies));

  const content: Tab["content"] = ({ body }) => {
    const place = names.indexOf(body);
    bodies.selectedIndex = place;
    const plots = parts.map(([name, unit], part) => {
      const curve = (label: string, colour: string, column: number) => ({
        label,
        colour,
        times: gaps.times,
        values: gaps.column(column * parts.length + part),
      });
      const widest = curve("widest of all", plainColour, 0);
      const own = place < 0 ? [] : [curve(body, orange, place + 1)];
      const curves = overlay.partedCount === 1 && place === 0 ? own : [widest, ...own];
      return { title: `Gap in ${name} (${unit})`, curves: widest.values.some(Boolean) ? curves : [], resolution: 0 };
    });
    return { top, plots };
  };
  return { title: "Difference", content };
}
