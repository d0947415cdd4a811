import { Group, type Sphere } from "three";
import { jointLayer, trailLayer } from "./line_layers";
import type { Layer } from "./look";
import type { Motion } from "./motion";
import { rigidLayer, zoneLayer } from "./rigid_layer";
import { softLayer } from "./soft_layer";

/** All that is drawn of one run. */
export class RunPicture {
  readonly object = new Group();
  /** The index of the selected body, or -1. */
  selected = -1;
  private readonly layers: Layer[];
  private readonly trails: Layer;

  constructor(
    readonly motion: Motion,
    scene: Sphere,
    ghost: boolean,
  ) {
    this.trails = trailLayer(motion, ghost);
    this.layers = [
      rigidLayer(motion, scene, ghost),
      ...motion.run.softBodies.map((soft) => softLayer(motion, soft, scene, ghost)),
      jointLayer(motion, ghost),
      zoneLayer(motion, scene),
      this.trails,
    ];
    for (const layer of this.layers) this.object.add(layer.object);
  }

  select(name: string) {
    this.selected = this.motion.run.bodies.findIndex((body) => body.name === name);
  }

  update(time: number, withTrails: boolean) {
    this.motion.seek(time);
    this.trails.object.visible = withTrails;
    for (const layer of this.layers) if (layer.object.visible) layer.update(this.selected);
  }
}
