import type { Run } from "../data";
import { Toggle, button, element, facts, menu } from "../dom";

const subjects = ["all the action", "the chosen body", "nothing"] as const;
export type Subject = (typeof subjects)[number];

/** With more of them than this, trails and joints hide more than they show, and start switched off. */
const [mostTrails, mostJoints] = [30, 2000];

const keys: [string, string][] = [
  ["Space", "play or pause"],
  ["← →", "step"],
  ["Shift + arrows", "orbit"],
  ["+ −", "zoom"],
  ["0", "reset the view"],
];

/** What the 3D view shows, and what its camera follows. */
export class ViewMenu {
  readonly node: HTMLElement;
  readonly toggles: Record<"names" | "trails" | "joints" | "forces" | "ghost", Toggle>;
  private readonly follow: HTMLSelectElement;

  constructor(runs: Run[], withGhost: boolean, actions: Record<"redraw" | "refollow" | "reset", () => void>) {
    const toggle = (label: string, on: boolean, isUseful = true) => {
      const made = new Toggle(label, on, actions.redraw);
      made.node.hidden = !isUseful;
      return made;
    };
    const [hasJoints, hasForces] = [
      runs.some(({ joints }) => joints.length > 0),
      runs.some(({ contacts }) => contacts),
    ];
    this.toggles = {
      names: toggle("Names", true),
      trails: toggle("Trails", runs[0].rowCount <= mostTrails),
      joints: toggle("Joints", runs[0].joints.length <= mostJoints, hasJoints),
      forces: toggle("Contact forces", true, hasForces),
      ghost: toggle("Ghost", withGhost, runs.length > 1),
    };
    this.follow = menu("follow", [...subjects], 0, actions.refollow);
    const sheet = element(
      "div",
      "",
      element("div", "filters", ...Object.values(this.toggles).map(({ node }) => node)),
      element("label", "", "Follow", this.follow),
      facts(keys),
    );
    const options = element("details", "", element("summary", "", "View"), sheet);
    this.node = element("div", "view-menu", button("reset", actions.reset, "Reset view"), options);
  }

  get subject(): Subject {
    return subjects[this.follow.selectedIndex];
  }

  set subject(subject: Subject) {
    this.follow.selectedIndex = subjects.indexOf(subject);
  }
}
