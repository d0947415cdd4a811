import type { Box3, Vector2 } from "three";
import { failureColour } from "../colours";
import { type Child, element, report, swatch } from "../dom";
import { bindKeys } from "../keys";
import { greatest } from "../numbers";
import type { Happening } from "../run/happenings";
import type { Choice, Playback } from "../run/playback";
import { format } from "../text";
import { arrowColour, mostArrows } from "./force_layers";
import { Framing } from "./framing";
import { spaceGridFor } from "./grid";
import { loadColours } from "./joint_layer";
import { type Label, Labels, labelsOf } from "./labels";
import { closeUpOfBody, closeUpOfEvent, placeOf } from "./places";
import { RunPicture } from "./run_picture";
import { Stage } from "./stage";
import { ViewMenu } from "./view_menu";

/** Radians, and a factor, for one press of a key. */
const [orbitStep, zoomStep] = [0.15, 1.25];
/** Pixels within which a click finds a joint. */
const jointReach = 8;

/** The 3D view of one run or two. */
export class SceneView {
  onChange = () => {};
  onPick = (_picked: Partial<Choice>) => {};
  private readonly pictures: RunPicture[];
  private readonly framing: Framing;
  private readonly stage: Stage | null;
  private readonly menu: ViewMenu;
  private readonly labels = new Labels();
  private readonly key = element("div", "key legend");
  /** The event that was last gone to. The camera stays on its place until another body is chosen. */
  private visit: { happening: Happening; picture: RunPicture; body?: string } | null = null;

  constructor(host: HTMLElement, playbacks: Playback[], withGhost: boolean) {
    const runs = playbacks.map(({ run }) => run);
    const withLevel = runs.findIndex(({ readings }) => readings !== null);
    this.pictures = playbacks.map((playback, index) => new RunPicture(playback, index > 0, index === withLevel));
    this.framing = new Framing(this.pictures);
    this.stage = Stage.open(host, this.framing.direction);
    this.menu = new ViewMenu(runs, withGhost, {
      redraw: () => this.onChange(),
      refollow: () => this.refollow(),
      reset: () => this.reset(),
    });
    if (this.stage) this.connect(this.stage);
    const excuse = element("p", "message", "The 3D view needs WebGL 2, which this browser does not offer.");
    host.append(...(this.stage ? [this.labels.node, this.key, this.menu.node] : [excuse]));
  }

  lookAt(happening: Happening, run: number) {
    this.visit = { happening, picture: this.pictures[run] };
    this.menu.subject = "the chosen body";
    this.stage?.camera.centre();
  }

  /** Returns the number of triangles drawn. */
  draw(time: number, choice: Choice, marksJoint: boolean): number {
    if (!this.stage) return 0;
    const { camera } = this.stage;
    const { toggles } = this.menu;
    const covering = this.pictures.filter(({ motion }) => motion.covers(time));
    const shown = covering.length === 0 ? this.pictures : toggles.ghost.on ? covering : covering.slice(0, 1);
    for (const picture of this.pictures) picture.motion.seek(time);
    if (this.visit) this.visit.body ??= choice.body;
    if (this.visit?.body !== choice.body) this.visit = null;

    const view = this.viewAt(time, choice.body, shown);
    camera.frame(view);
    const { target, distance } = camera;
    for (const picture of this.pictures) {
      const { motion } = picture;
      const joint = marksJoint ? motion.run.joints.findIndex(({ name }) => name === choice.joint) : -1;
      const sight = { target, distance, pixel: camera.pixelAt(distance), body: motion.find(choice.body), joint };
      const layers = { trails: toggles.trails.on, joints: toggles.joints.on, forces: toggles.forces.on };
      picture.object.visible = shown.includes(picture);
      if (picture.object.visible) picture.update(sight, layers);
    }
    const names = toggles.names.on ? labelsOf(shown[0], shown[0].motion.find(choice.body), this.framing.at(time)) : [];
    this.labels.show([...this.eventLabel(time), ...names], camera);
    this.explain(shown[0], spaceGridFor(distance));
    report({ distance, direction: camera.direction.toArray().join() });
    return this.stage.draw();
  }

  private connect(stage: Stage) {
    const { camera } = stage;
    stage.scene.add(...this.pictures.map(({ object }) => object));
    stage.onClick = (place) => this.pick(stage, place);
    camera.onChange = () => this.onChange();
    camera.onTurn = () => {
      for (const picture of this.pictures) picture.clearView(camera.direction);
      this.onChange();
    };
    camera.onTurn();
    bindKeys({
      "Shift+ArrowLeft": () => camera.orbit(-orbitStep, 0),
      "Shift+ArrowRight": () => camera.orbit(orbitStep, 0),
      "Shift+ArrowUp": () => camera.orbit(0, orbitStep),
      "Shift+ArrowDown": () => camera.orbit(0, -orbitStep),
      "+": () => camera.zoom(zoomStep),
      "=": () => camera.zoom(zoomStep),
      "-": () => camera.zoom(1 / zoomStep),
      "0": () => this.reset(),
    });
  }

  private refollow() {
    this.visit = null;
    if (this.menu.subject !== "nothing") this.stage?.camera.centre();
  }

  private reset() {
    this.visit = null;
    this.menu.subject = "all the action";
    this.stage?.camera.reset();
  }

  /** Null if the camera is to stay where it is. */
  private viewAt(time: number, name: string, shown: RunPicture[]): Box3 | null {
    const action = this.framing.at(time);
    if (this.menu.subject !== "the chosen body") return this.menu.subject === "nothing" ? null : action;
    if (this.visit) return closeUpOfEvent(this.visit.picture, this.visit.happening, action);
    const picture = shown.find(({ motion }) => motion.find(name) >= 0);
    return picture ? closeUpOfBody(picture, picture.motion.find(name), action) : action;
  }

  private eventLabel(time: number): Label[] {
    const box = this.visit?.happening.time === time && placeOf(this.visit.picture, this.visit.happening);
    return box && this.visit ? [{ text: this.visit.happening.text, kind: "event", box }] : [];
  }

  /** Says what the colours, arrows and lines in the picture stand for. */
  private explain({ joints, playback }: RunPicture, gridSpacing: number) {
    const { toggles } = this.menu;
    const { run, contacts } = playback;
    const arrows = contacts.most > mostArrows ? `${mostArrows} strongest contact forces,` : "contact force";
    const entries: Child[][] = [];
    if (run.waters.some(({ surface, zone }) => surface === null && zone < 0)) entries.push(["all under water"]);
    if (run.bodies.some(({ type }) => type === "static") || run.waters.some(({ surface }) => surface !== null))
      entries.push([`grid ${format(gridSpacing)} m`]);
    if (toggles.joints.on && joints.peak > 0)
      entries.push([...loadColours.map((colour) => swatch(colour)), `joint load 0 to ${format(joints.peak, 3)} N`]);
    if (toggles.joints.on && run.joints.some(({ brokeAt }) => brokeAt !== undefined))
      entries.push([swatch(failureColour), "broken"]);
    if (toggles.forces.on && contacts.peak > 0)
      entries.push([swatch(arrowColour), `${arrows} up to ${format(contacts.peak, 3)} N`]);
    this.key.replaceChildren(...entries.map((entry) => element("span", "", ...entry)));
  }

  private pick(stage: Stage, place: Vector2) {
    const [{ joints, motion }] = this.pictures;
    const dots = this.menu.toggles.joints.on ? motion.run.joints : [];
    const near = dots.flatMap(({ name }, index) =>
      joints.placesOf(index).flatMap((point) => {
        const away = stage.camera.project(point)?.distanceTo(place) ?? jointReach;
        return away < jointReach ? [{ name, away }] : [];
      }),
    );
    const [joint, body] = [greatest(near, ({ away }) => [-away])?.name, stage.bodyAt(place)];
    if (joint !== undefined) this.onPick({ joint });
    else if (body !== undefined) this.onPick({ body });
  }
}
