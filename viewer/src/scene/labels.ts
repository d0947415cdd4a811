import { Box2, type Box3, Vector2, Vector3 } from "three";
import { element } from "../dom";
import { letterWidth } from "../ticks";
import type { Camera } from "./camera";
import type { RunPicture } from "./run_picture";
import { boxOf, diagonalOf } from "./shapes";

/** Up to so many moving bodies are named, and as many pieces of scenery. */
const mostNames = 8;
const mostZones = 40;
/** Pixels. A moving body that looks smaller than this gets a ring. */
const leastSize = 18;
const lineHeight = 17;

export interface Label {
  text: string;
  kind: "event" | "chosen" | "body" | "zone" | "scenery";
  /** What it stands on. */
  box: Box3;
}

/** The names that are worth showing at the time last sought, with the most wanted first. */
export function labelsOf({ motion, forms }: RunPicture, chosen: number, view: Box3): Label[] {
  const { bodies, zones } = motion.run;
  const isDrawn = (body: number) => forms.ofBodies[body].length > 0 || ["soft", "point"].includes(bodies[body].type);
  const few = (indices: number[]) => (indices.length <= mostNames ? indices : []);
  const label = (kind: Label["kind"]) => (body: number) =>
    isDrawn(body) && motion.isShown(body) ? [{ text: bodies[body].name, kind, box: forms.worldBox(body) }] : [];
  const others = [...bodies.keys()].filter((body) => body !== chosen && isDrawn(body));
  const near = view.clone().expandByScalar(diagonalOf(view) / 10);
  const ofZones = zones.slice(0, mostZones).flatMap(({ name, shape }): Label[] => {
    const form = forms.of(shape);
    const box = form && boxOf(form).intersect(near);
    if (!box || box.isEmpty()) return [];
    // At the foot of its near side, where bodies seldom are.
    box.min.z = box.max.z;
    box.max.y = box.min.y;
    return [{ text: name, kind: "zone", box }];
  });
  return [
    ...(chosen < 0 ? [] : label("chosen")(chosen)),
    ...few(others.filter((body) => bodies[body].type !== "static")).flatMap(label("body")),
    ...ofZones,
    ...few(others.filter((body) => bodies[body].type === "static")).flatMap(label("scenery")),
  ];
}

/** Text over the 3D view. */
export class Labels {
  readonly node = element("div", "labels");

  /** One that would cover another goes a line higher, or else is left out. */
  show(labels: Label[], camera: Camera) {
    const taken: Box2[] = [];
    const nodes: HTMLElement[] = [];
    const put = (node: HTMLElement, { x, y }: Vector2) => {
      node.style.translate = `${x}px ${y}px`;
      nodes.push(node);
    };
    for (const { text, kind, box } of labels) {
      const centre = box.getCenter(new Vector3());
      const middle = camera.project(centre);
      const pixels = diagonalOf(box) / camera.pixelAt(centre.distanceTo(camera.lens.position));
      const hasRing = kind === "event" || (pixels < leastSize && (kind === "chosen" || kind === "body"));
      if (hasRing && middle) put(element("i", kind), middle);
      const foot = camera.project(centre.clone().setY(box.max.y)) ?? middle;
      if (!foot) continue;
      const size = new Vector2(0.9 * letterWidth * text.length + 8, lineHeight - 1);
      foot.y = Math.max(foot.y - (hasRing ? 22 : kind === "zone" ? -lineHeight / 2 : 14), lineHeight / 2);
      foot.x = Math.max(Math.min(foot.x, this.node.clientWidth - size.x / 2), size.x / 2);
      const places = [0, 1, 2].map((line) =>
        new Box2().setFromCenterAndSize(foot.clone().setY(foot.y - line * lineHeight), size),
      );
      const free = places
        .slice(0, kind === "scenery" ? 1 : 3)
        .find((place) => !taken.some((each) => each.intersectsBox(place)));
      if (!free) continue;
      taken.push(free);
      put(element("span", kind, text), free.getCenter(new Vector2()));
    }
    this.node.replaceChildren(...nodes);
  }
}
