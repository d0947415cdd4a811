import { ghostColour } from "../colours";
import type { Runs } from "../data";
import { element, paragraphs, report } from "../dom";
import { extent, greatest } from "../numbers";
import { SceneView } from "../scene/scene_view";
import { bodyTab } from "./body_tab";
import { eventTab } from "./event_tab";
import { type Happening, happeningsOf } from "./happenings";
import { jointTab, mostTellingJoint } from "./joint_tab";
import { measureTab } from "./measure_tab";
import { firstToPart, overlayTab, verdict } from "./overlay_tab";
import { type Actions, Panel } from "./panel";
import { type Choice, Playback } from "./playback";
import { Timeline } from "./timeline";

/** The body that ranges farthest, to the nearest millimetre, but rather one that has a shape and is no mere copy. */
function mostTellingBody({ run, motion }: Playback): string {
  const rangeOf = (body: number) =>
    Math.hypot(
      ...(["x", "y", "z"] as const).map((axis) => {
        const [low, high] = extent(motion.history(body, axis)) ?? [0, 0];
        return high - low;
      }),
    );
  const isSeen = (body: number) => run.bodies[body].shapes.length > 0 || run.bodies[body].type === "soft";
  const body = greatest(motion.recorded, (each) => [
    Number(isSeen(each)),
    Number(!/_\d+$/.test(run.bodies[each].name)),
    Math.round(1000 * rangeOf(each)),
  ]);
  return run.bodies[body ?? 0].name;
}

class RunsPage implements Actions {
  private readonly choice: Choice;
  private readonly timeline: Timeline;
  private readonly panel: Panel;
  private readonly view: SceneView;
  private drawRequested = false;

  constructor({ runs, overlay, notes }: Runs) {
    const playbacks = runs.map((run) => new Playback(run));
    const parted = overlay && firstToPart(overlay);
    this.choice = { body: parted?.body ?? mostTellingBody(playbacks[0]), joint: mostTellingJoint(playbacks[0]) };
    this.timeline = new Timeline(runs);
    this.timeline.onChange = () => this.redraw();
    this.timeline.markHappenings(happeningsOf(runs[0]), (happening) => this.goTo(happening, 0));

    const tabs = [
      overlay && overlayTab(overlay, runs, this),
      bodyTab(playbacks, this),
      runs.some(({ joints }) => joints.length > 0) ? jointTab(playbacks, this) : null,
      eventTab(runs, (happening, run) => this.goTo(happening, run)),
      measureTab(playbacks),
    ].filter((tab) => tab !== null);
    this.panel = new Panel(tabs, this.choice, this.timeline.span, (time) => this.seek(time));

    const stage = element("div", "stage");
    document.body.append(
      element(
        "header",
        "",
        element("h1", "", runs[0].name),
        overlay ? element("span", "ghost", `${runs[1].name} is the ghost, with dashed curves′`) : "",
      ),
      paragraphs("about", [overlay ? verdict(overlay) : "", runs[0].description]),
      paragraphs("notes", notes),
      element("main", "", stage, this.panel.node),
      this.timeline.node,
    );
    // Between the samples of a run that agrees, its ghost would stray.
    this.view = new SceneView(stage, playbacks, !overlay || overlay.moments === 0 || overlay.partedCount > 0);
    this.view.onChange = () => this.redraw();
    this.view.onPick = (picked) => {
      this.choose(picked);
      if (picked.joint || this.panel.title !== "Difference") this.panel.open(picked.joint ? "Joints" : "Body");
    };

    this.choose({});
    if (parted) {
      this.timeline.mark(parted.time, "the runs part", ghostColour, () => this.seek(parted.time));
      this.seek(parted.time);
    } else if (!matchMedia("(prefers-reduced-motion)").matches) {
      this.timeline.toggle();
    }
    this.draw();
  }

  choose(choice: Partial<Choice>) {
    Object.assign(this.choice, choice);
    this.panel.refresh();
    report({ selected: this.choice.body, joint: this.choice.joint });
    this.redraw();
  }

  seek(time: number) {
    this.timeline.pauseAt(time);
  }

  private goTo(happening: Happening, run: number) {
    const [body] = happening.bodies;
    this.seek(happening.time);
    this.choose({ ...(body && { body }), ...(happening.joint && { joint: happening.joint }) });
    this.view.lookAt(happening, run);
  }

  private redraw() {
    if (this.drawRequested) return;
    this.drawRequested = true;
    requestAnimationFrame(() => {
      this.drawRequested = false;
      this.draw();
    });
  }

  private draw() {
    this.timeline.tick();
    const { time, playing } = this.timeline;
    this.panel.show(time);
    report({ time, playing, triangles: this.view.draw(time, this.choice, this.panel.title === "Joints") });
    if (playing) this.redraw();
  }
}

export function showRuns(data: Runs) {
  document.title = `${data.runs.map((run) => run.name).join(" and ")} · ferretsim`;
  new RunsPage(data);
  report({ runs: data.runs.length });
}
