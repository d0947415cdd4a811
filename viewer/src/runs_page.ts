import { Vector3 } from "three";
import type { Runs } from "./data";
import { checkbox, element, format, menu, notes, report } from "./dom";
import { frameScene } from "./framing";
import { Motion } from "./motion";
import { Plots } from "./plots";
import { RunPicture } from "./run_picture";
import { Stage } from "./stage";
import { Timeline } from "./timeline";

/** With more moving bodies than this, trails hide more than they show, and start switched off. */
const crowd = 100;

class RunsPage {
  private readonly pictures: RunPicture[];
  private readonly names: string[];
  private readonly timeline: Timeline;
  private readonly plots: Plots;
  private readonly stage: Stage | null;
  private readonly bodyMenu: HTMLSelectElement;
  private readonly trails = checkbox(true, () => this.redraw());
  private readonly follow = checkbox(false, () => this.redraw());
  private readonly ghost = checkbox(true, () => this.redraw());
  private drawRequested = false;

  constructor(data: Runs) {
    const motions = data.runs.map((run) => new Motion(run));
    const bounds = frameScene(motions);
    this.pictures = motions.map((motion, index) => new RunPicture(motion, bounds, index > 0));
    this.names = [...new Set(data.runs.flatMap((run) => run.bodies.map((body) => body.name)))];
    this.bodyMenu = menu("body", this.names, 0, () => this.select(this.names[this.bodyMenu.selectedIndex]));
    this.trails.checked = data.runs[0].rowCount <= crowd;
    this.timeline = new Timeline(data.runs);
    this.timeline.onChange = () => this.redraw();
    this.plots = new Plots(motions, (time) => this.timeline.pauseAt(time));

    const view = element("div", "stage");
    const side = element("aside", "", element("label", "", "Body", this.bodyMenu), this.plots.node);
    document.body.append(this.header(data), notes(data.notes), element("main", "", view, side), this.timeline.node);
    this.stage = Stage.open(view, bounds);
    if (this.stage) {
      this.stage.scene.add(...this.pictures.map((picture) => picture.object));
      this.stage.onChange = () => this.redraw();
      this.stage.onPick = (name) => this.select(name);
    } else {
      view.append(element("p", "message", "The 3D view needs WebGL 2, which this browser does not offer."));
    }
  }

  open({ runs, partTime }: Runs) {
    this.select(runs[0].bodies.find((body) => body.row >= 0)?.name ?? this.names[0]);
    if (partTime === null) {
      this.timeline.toggle();
    } else {
      this.timeline.mark(partTime, `The runs part at ${format(partTime)} s`, "white");
      this.timeline.pauseAt(partTime);
    }
    this.draw();
  }

  private header({ runs: [first, second] }: Runs) {
    const reset = element("button", "", "Reset view");
    reset.onclick = () => this.stage?.resetView();
    return element(
      "header",
      "",
      element("h1", "", first.name),
      second ? element("label", "ghost", this.ghost, `${second.name} (ghost, dashed′)`) : "",
      element("label", "", this.trails, "Trails"),
      element("label", "", this.follow, "Follow"),
      reset,
    );
  }

  private select(name: string) {
    this.bodyMenu.selectedIndex = this.names.indexOf(name);
    for (const picture of this.pictures) picture.select(name);
    this.plots.show(this.pictures.map((picture) => picture.selected));
    report({ selected: name, plots: this.plots.count });
    this.redraw();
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
    for (const picture of this.pictures) picture.update(time, this.trails.checked);
    for (const picture of this.pictures.slice(1)) picture.object.visible = this.ghost.checked;
    const followed = this.follow.checked && this.pictures.find((picture) => picture.selected >= 0);
    if (followed) this.stage?.centreOn(new Vector3().setFromMatrixPosition(followed.motion.poses[followed.selected]));
    this.plots.moveCursor(time);
    report({ time, playing, triangles: this.stage?.draw() ?? 0 });
    if (playing) this.redraw();
  }
}

export function showRuns(data: Runs) {
  document.title = `${data.runs.map((run) => run.name).join(" and ")} · ferretsim`;
  new RunsPage(data).open(data);
  report({ runs: data.runs.length });
}
