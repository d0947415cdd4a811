import { blue, orange } from "../colours";
import type { Reading } from "../data";
import { element, facts } from "../dom";
import { format } from "../text";
import { curvesOfRuns } from "./curves_of_runs";
import { Frames } from "./frames";
import type { Tab } from "./panel";
import type { Playback } from "./playback";

type Kind = "measures" | "controls";

/** The named measures and the controlled values. Null if no run has any. */
export function measureTab(playbacks: Playback[]): Tab | null {
  const listed = (kind: Kind) => {
    const all = playbacks.flatMap(({ run }) => run.readings?.[kind] ?? []);
    return all.filter(({ name }, index) => all.findIndex((each) => each.name === name) === index);
  };
  const inRun = ({ run }: Playback, kind: Kind, { name }: Reading) =>
    run.readings?.[kind].find((each) => each.name === name);
  const [measures, controls] = [listed("measures"), listed("controls")];
  if (measures.length + controls.length === 0) return null;

  const results = measures.map((measure): [string, HTMLElement] => {
    const values = playbacks.map((playback) => format(inRun(playback, "measures", measure)?.value ?? "no value"));
    const text = values.map((value, second) => (second ? `${value}′` : value)).join(" and ");
    return [measure.name, element("span", "", text, element("code", "", measure.text))];
  });
  const top = results.length > 0 ? [facts(results)] : [element("p", "", "These are the values that its controls set.")];

  const content = () => {
    const frames = playbacks.map(({ run: { readings } }) => readings && new Frames(readings.times, readings.frames));
    const plot = (kind: Kind, colour: string, reading: Reading) => ({
      title: reading.name,
      curves: curvesOfRuns(playbacks, (playback) => {
        const [curve, own] = [inRun(playback, kind, reading)?.curve ?? null, frames[playbacks.indexOf(playback)]];
        const label = kind === "measures" ? "measured" : "controlled";
        return curve === null || !own ? [] : [{ label, colour, times: own.times, values: own.column(curve) }];
      }),
    });
    const plots = [
      ...measures.map((measure) => plot("measures", orange, measure)),
      ...controls.map((control) => plot("controls", blue, control)),
    ];
    return { top, plots };
  };
  return { title: measures.length > 0 ? "Measures" : "Controls", content };
}
