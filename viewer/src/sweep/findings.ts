// What a sweep's page says in words.
import type { Case } from "../data";
import { type Child, button, element, facts } from "../dom";
import { counted } from "../text";
import type { MeasureColumn, SweepTable } from "./sweep_table";

const mostCauses = 20;

type GoTo = (row: Case) => void;

function placeOf(table: SweepTable, row: Case): string {
  const values = table.paths.map((path) => `${path.name} = ${path.text(row[path.column])}`);
  return `case ${table.numberOf(row)}: ${values.join(", ")}`;
}

/** All that is known of one case. */
export function readout(table: SweepTable, row: Case): Child[] {
  const cause = table.causeOf(row);
  const values = facts([
    ...table.paths.map((path): [string, string] => [path.name, path.text(row[path.column])]),
    ...table.measures.map((measure): [string, string] => [measure.name, measure.text(measure.of(row))]),
  ]);
  return [element("h2", "", `Case ${table.numberOf(row)}`), values, cause ? element("p", "failure", cause) : ""];
}

export function extremesOf(table: SweepTable, measure: MeasureColumn, goTo: GoTo): Child[] {
  const { count, lowest, highest } = measure.extremes;
  if (!lowest || !highest) return [];
  const line = (sign: string, row: Case) =>
    button(
      "case",
      () => goTo(row),
      element("b", "", `${sign} ${measure.text(measure.of(row))}`),
      ` in ${placeOf(table, row)}`,
    );
  const isConstant = measure.of(lowest) === measure.of(highest);
  const lacking = table.sweep.caseCount - count;
  return [
    element("h2", "", measure.name),
    ...(isConstant
      ? [element("p", "", `It is always ${measure.text(measure.of(lowest))}.`)]
      : [line("▲ Highest", highest), line("▼ Lowest", lowest)]),
    lacking > 0 ? element("p", "", `It has no value in ${counted(lacking, "case")}.`) : "",
  ];
}

/** The commonest causes first. */
export function failuresOf(table: SweepTable, goTo: GoTo): Child[] {
  const causes = [...table.sweep.causes].sort((a, b) => b.count - a.count);
  const sum = (some: typeof causes) => some.reduce((total, { count }) => total + count, 0);
  if (causes.length === 0) return [];
  const lines = causes.slice(0, mostCauses).map(({ text, count, first }) => {
    const where =
      count === 1
        ? `In ${placeOf(table, first)}`
        : `In ${counted(count, "case")}, the first being ${placeOf(table, first)}`;
    return button("case", () => goTo(first), element("b", "failure", text), element("br"), where);
  });
  const rest = sum(causes.slice(mostCauses));
  const more =
    rest > 0 ? element("p", "", `Point at a red mark for the causes of ${counted(rest, "other case")}.`) : "";
  return [element("h2", "", `${counted(sum(causes), "case")} failed`), ...lines, more];
}
