import { blue, green, orange, plainColour, red, violet } from "../colours";
import { element, menu } from "../dom";
import { curvesOfRuns } from "./curves_of_runs";
import type { Quantity } from "./motion";
import type { Actions, Tab } from "./panel";
import type { Playback } from "./playback";

const energies = { kinetic: orange, potential: blue, elastic: violet, total: plainColour };

/** The chosen body's motion and contact forces, and the energy of the level. */
export function bodyTab(playbacks: Playback[], actions: Actions): Tab {
  const names = [...new Set(playbacks.flatMap(({ run }) => run.bodies.map(({ name }) => name)))];
  const bodies = menu("body", names, 0, (index) => actions.choose({ body: names[index] }));
  const top = [element("label", "", "Body", bodies)];

  const content: Tab["content"] = ({ body: name }) => {
    bodies.selectedIndex = names.indexOf(name);
    const having = (curvesOf: (playback: Playback, body: number) => [string, string, (number | null)[]][]) =>
      curvesOfRuns(playbacks, (playback) => {
        const body = playback.motion.find(name);
        const curves = body < 0 ? [] : curvesOf(playback, body);
        return curves.map(([label, colour, values]) => ({ label, colour, values, times: playback.run.times }));
      });
    const motion = (...curves: [Quantity, string, string?][]) =>
      having(({ motion }, body) =>
        curves.map(([quantity, colour, label]) => [label ?? quantity, colour, motion.history(body, quantity)]),
      );
    const forces = having(({ run, contacts }, body) =>
      run.contacts
        ? [
            ["normal", orange, contacts.history(body, "normalForce")],
            ["friction", blue, contacts.history(body, "frictionForce")],
          ]
        : [],
    );
    const areWhole = playbacks.every(({ run }) => run.contacts?.isWhole ?? true);
    const energy = curvesOfRuns(playbacks, ({ run: { energy } }) =>
      (Object.keys(energies) as (keyof typeof energies)[])
        .map((label) => ({ label, colour: energies[label], times: energy.times, values: energy[label] }))
        .filter(({ times }) => times.length > 0),
    );
    const plots = [
      { title: "Position (m)", curves: motion(["x", red], ["y", green], ["z", blue]) },
      { title: "Speed (m/s)", curves: motion(["speed", orange]) },
      { title: "Angular speed (rad/s)", curves: motion(["angularSpeed", violet, "spin"]) },
      { title: `Sum of ${areWhole ? "its" : "the strongest"} contact forces (N)`, curves: forces },
      { title: "Energy of the level (J)", curves: energy },
    ];
    return { top, plots };
  };
  return { title: "Body", content };
}
