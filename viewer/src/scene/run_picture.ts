import { Group, type Vector3 } from "three";
import type { Motion } from "../run/motion";
import type { Playback } from "../run/playback";
import { contactLayer, explosionLayer } from "./force_layers";
import { JointLayer } from "./joint_layer";
import type { Layer, Sight } from "./look";
import { findObstacles } from "./obstacles";
import { RigidLayer } from "./rigid_layer";
import { Forms } from "./shapes";
import { softLayer } from "./soft_layer";
import { floorLayers, waterLayer, zoneLayer } from "./surroundings";
import { trailLayer } from "./trail_layer";

/** The layers that can be switched off. */
export type Shown = Record<"trails" | "joints" | "forces", boolean>;

/** All that is drawn of one run. */
export class RunPicture {
  readonly object = new Group();
  readonly motion: Motion;
  readonly forms: Forms;
  readonly joints: JointLayer;
  private readonly rigid: RigidLayer;
  private readonly always: Layer[];
  private readonly optional: Record<keyof Shown, Layer>;

  /** Only the first run that has a level draws the surroundings. */
  constructor(
    readonly playback: Playback,
    ghost: boolean,
    withSurroundings: boolean,
  ) {
    const { motion, run } = playback;
    this.motion = motion;
    this.forms = new Forms(motion);
    this.rigid = new RigidLayer(motion, this.forms, ghost);
    this.joints = new JointLayer(playback, ghost);
    this.always = [
      this.rigid,
      ...run.softBodies.map((soft) => softLayer(motion, soft, ghost)),
      explosionLayer(motion, run.explosions),
    ];
    if (withSurroundings) {
      const waters = run.waters.map((water) => waterLayer(motion, this.forms, water));
      this.always.push(...floorLayers(motion), zoneLayer(motion, this.forms), ...waters);
    }
    this.optional = { trails: trailLayer(motion, ghost), joints: this.joints, forces: contactLayer(playback) };
    for (const layer of [...this.always, ...Object.values(this.optional)]) this.object.add(layer.object);
  }

  /** Turns to glass whatever would hide a moving body from that direction. */
  clearView(direction: Vector3) {
    this.rigid.build(findObstacles(this.motion, this.forms, direction));
  }

  /** To the time last sought. */
  update(sight: Sight, shown: Shown) {
    for (const layer of this.always) layer.update(sight);
    for (const name of Object.keys(shown) as (keyof Shown)[]) {
      this.optional[name].object.visible = shown[name];
      if (shown[name]) this.optional[name].update(sight);
    }
  }
}
