import { blue, green, orange, violet } from "../colours";
import type { Joint, Run } from "../data";
import { element, menu } from "../dom";
import { greatest } from "../numbers";
import { format } from "../text";
import { curvesOfRuns } from "./curves_of_runs";
import type { JointQuantity } from "./loads";
import type { Actions, Tab } from "./panel";
import type { Playback } from "./playback";

/** The first to break, or else the one that carries most. */
export function mostTellingJoint({ run, joints }: Playback): string {
  const never = Number.POSITIVE_INFINITY;
  const index = greatest(run.joints.keys(), (each) => [-(run.joints[each].brokeAt ?? never), joints.peakForce(each)]);
  return index === undefined ? "" : run.joints[index].name;
}

function describe(joint: Joint, run: Run): string {
  const [a, b] = [joint.a, joint.b].map((body) => run.bodies[body]?.name ?? "the world");
  const fate = joint.brokeAt === undefined ? "" : ` It breaks at ${format(joint.brokeAt)} s.`;
  return `A ${joint.kind} joint between ${a} and ${b}.${fate}`;
}

/** The chosen joint's loads and position. */
export function jointTab(playbacks: Playback[], actions: Actions): Tab {
  const known = new Map<string, [Joint, Run]>();
  for (const { run } of playbacks)
    for (const joint of run.joints) if (!known.has(joint.name)) known.set(joint.name, [joint, run]);
  const names = [...known.keys()];
  const labels = [...known.values()].map(([{ name, brokeAt }]) => (brokeAt === undefined ? name : `${name} (breaks)`));
  const joints = menu("joint", labels, 0, (index) => actions.choose({ joint: names[index] }));
  const about = element("p");
  const top = [element("label", "", "Joint", joints), about];

  const content: Tab["content"] = ({ joint: name }) => {
    joints.selectedIndex = Math.max(names.indexOf(name), 0);
    const [joint, run] = [...known.values()][joints.selectedIndex];
    about.textContent = describe(joint, run);
    const curves = (label: JointQuantity, colour: string) =>
      curvesOfRuns(playbacks, ({ run, joints }) => {
        const index = run.joints.findIndex((each) => each.name === joint.name);
        return index < 0 ? [] : [{ label, colour, times: run.times, values: joints.history(index, label) }];
      });
    const motor = curves("motor", green).filter(({ values }) => values.some(Boolean));
    const plots = [
      { title: "Force (N)", curves: [...curves("force", orange), ...(joint.slides ? motor : [])] },
      { title: "Torque (N·m)", curves: [...curves("torque", violet), ...(joint.slides ? [] : motor)] },
      {
        title: `Position (${joint.slides ? "m" : "rad"})`,
        curves: joint.kind === "Fixed" ? [] : curves("position", blue),
      },
    ];
    return { top, plots };
  };
  return { title: "Joints", content };
}
