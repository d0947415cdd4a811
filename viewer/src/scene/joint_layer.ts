import * as THREE from "three";
import { failureColour, ghostColour } from "../colours";
import type { Joint } from "../data";
import { extent } from "../numbers";
import { anchorsOf, isBroken } from "../run/loads";
import type { Playback } from "../run/playback";
import { type Layer, type Sight, drawOrder, onTop } from "./look";
import { Segments } from "./segments";

/** From no load to the greatest of the run. */
export const loadColours = ["#ffffff", "#ff9500"];
/** More joints than this get smaller marks, and no lines to their bodies. */
const crowd = 60;

/** A dot at each joint that holds, in the colour of its load, and a cross at both ends of one that has broken. */
export class JointLayer implements Layer {
  readonly object = new THREE.Group();
  /** Newtons. */
  readonly peak: number;
  private readonly dots: THREE.InstancedMesh;
  private readonly rims: THREE.InstancedMesh;
  private readonly lines: Segments;
  private readonly colours: THREE.Color[];
  private readonly isCrowd: boolean;

  constructor(
    private readonly playback: Playback,
    ghost: boolean,
  ) {
    const { joints } = playback.run;
    this.isCrowd = joints.length > crowd;
    this.peak = extent(joints.map((_, joint) => playback.joints.peakForce(joint)))?.[1] ?? 0;
    this.colours = (ghost ? [ghostColour, ghostColour] : loadColours).map((colour) => new THREE.Color(colour));
    const ball = new THREE.IcosahedronGeometry(1, this.isCrowd ? 0 : 1);
    const balls = (color: string) =>
      new THREE.InstancedMesh(ball, new THREE.MeshBasicMaterial({ ...onTop, color }), 2 * joints.length);
    [this.rims, this.dots] = [balls("#10141b"), balls("white")];
    this.lines = new Segments(8 * joints.length, onTop);
    [this.lines, this.rims, this.dots].forEach((part, order) => {
      this.object.add(Object.assign(part, { frustumCulled: false, renderOrder: drawOrder.joints + order / 4 }));
    });
  }

  /** Where a joint is drawn just now: nowhere, at one place, or at each of two ends that are apart. */
  placesOf(index: number): THREE.Vector3[] {
    const { run, motion, joints } = this.playback;
    const joint = run.joints[index];
    const anchors = anchorsOf(joint, motion);
    if (isBroken(joint, motion.time)) {
      const ends = [joint.a, joint.b].slice(0, joint.anchorB ? 2 : 1);
      return anchors.filter((_, end) => end < ends.length && (ends[end] < 0 || motion.isShown(ends[end])));
    }
    if (joints.at(index, motion.sample, "built") === 0) return [];
    return joint.slides || joint.kind === "Generic" ? anchors : anchors.slice(0, 1);
  }

  update(sight: Sight) {
    const { run, motion, joints } = this.playback;
    const [matrix, colour] = [new THREE.Matrix4(), new THREE.Color()];
    let count = 0;
    run.joints.forEach((joint, index) => {
      const places = this.placesOf(index);
      const radius = sight.pixel * (index === sight.joint ? 6.5 : this.isCrowd ? 2 : 3.6);
      const broken = isBroken(joint, motion.time);
      if (broken) colour.set(failureColour);
      else
        colour.lerpColors(this.colours[0], this.colours[1], joints.at(index, motion.sample, "force") / this.peak || 0);
      for (const place of places) {
        this.rims.setMatrixAt(count, matrix.makeScale(1.35 * radius, 1.35 * radius, 1.35 * radius).setPosition(place));
        this.dots.setMatrixAt(count, matrix.makeScale(radius, radius, radius).setPosition(place));
        this.dots.setColorAt(count++, colour);
        if (broken) this.cross(place, 2.6 * radius, colour);
      }
      if (!broken && places.length > 0) this.link(joint, places, 5 * radius, colour);
    });
    for (const mesh of [this.rims, this.dots]) {
      mesh.count = count;
      mesh.instanceMatrix.needsUpdate = true;
    }
    if (this.dots.instanceColor) this.dots.instanceColor.needsUpdate = true;
    this.lines.finish();
  }

  private through(place: THREE.Vector3, half: THREE.Vector3, colour: THREE.Color) {
    this.lines.line(place.clone().sub(half), place.clone().add(half), colour);
  }

  private cross(place: THREE.Vector3, size: number, colour: THREE.Color) {
    for (const x of [-1, 1])
      for (const z of [-1, 1]) this.through(place, new THREE.Vector3(x, 1, z).setLength(size), colour);
  }

  /** The line between its ends, its axis, and fainter lines to its bodies. */
  private link(joint: Joint, places: THREE.Vector3[], axisLength: number, colour: THREE.Color) {
    const { run, motion } = this.playback;
    const [a, b = a] = places;
    this.lines.line(a, b, colour);
    if (this.isCrowd) return;
    const axis = new THREE.Vector3(...joint.axis);
    if (joint.a >= 0) axis.transformDirection(motion.poses[joint.a]);
    if (joint.kind === "Hinge" || joint.kind === "Prismatic") this.through(a, axis.setLength(axisLength), colour);
    for (const [body, anchor] of [[joint.a, a] as const, [joint.b, b] as const])
      if (body >= 0 && run.bodies[body].type === "dynamic")
        this.lines.line(anchor, new THREE.Vector3().setFromMatrixPosition(motion.poses[body]), colour, 0.35);
  }
}
