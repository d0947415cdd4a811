// What pushes the bodies: contacts and explosions.
import * as THREE from "three";
import type { Explosion } from "../data";
import { type Motion, sameMoment } from "../run/motion";
import type { Playback } from "../run/playback";
import { type Layer, drawOrder, onTop } from "./look";

export const arrowColour = "#ff5fd2";
const longestArrow = 90;
const arrowWidth = 4.5;
/** More would hide the scene. The contacts of the chosen body are drawn besides. */
export const mostArrows = 100;
const blastSeconds = 0.4;

/** An arrow along each contact's normal. Its length goes by the root of the force, so that a weight shows beside a blow. */
export function contactLayer({ motion, contacts }: Playback): Layer {
  const outline = [
    [0, 0],
    [0.3, 0],
    [0.3, 0.75],
    [1, 0.75],
    [0, 1],
  ];
  const geometry = new THREE.LatheGeometry(
    outline.map(([x, y]) => new THREE.Vector2(x, y)),
    6,
  );
  const material = new THREE.MeshBasicMaterial({ ...onTop, color: arrowColour, opacity: 0.9 });
  const arrows = new THREE.InstancedMesh(geometry, material, contacts.most);
  Object.assign(arrows, { frustumCulled: false, renderOrder: drawOrder.forces });
  const arrow = new THREE.Object3D();
  const update: Layer["update"] = ({ pixel, body }) => {
    const now = contacts.at(motion.sample).filter(({ bodies }, rank) => rank < mostArrows || bodies.includes(body));
    now.forEach(({ position, normal, normalForce }, index) => {
      const length = longestArrow * Math.sqrt(normalForce / contacts.peak);
      const width = Math.min(arrowWidth, length / 3);
      arrow.position.copy(position);
      arrow.quaternion.setFromUnitVectors(arrow.up, normal);
      arrow.scale.set(width, length, width).multiplyScalar(pixel);
      arrow.updateMatrix();
      arrows.setMatrixAt(index, arrow.matrix);
    });
    arrows.count = now.length;
    arrows.instanceMatrix.needsUpdate = true;
  };
  return { object: arrows, update };
}

/** A ball of its radius, which fades as it grows to the end of its falloff. */
export function explosionLayer(motion: Motion, explosions: Explosion[]): Layer {
  const object = new THREE.Group();
  const geometry = new THREE.SphereGeometry(1, 32, 16);
  const update: Layer["update"] = ({ pixel }) => {
    const ageOf = ({ time }: Explosion) => (motion.time + sameMoment - time) / blastSeconds;
    const burning = explosions.filter((each) => ageOf(each) >= 0 && ageOf(each) < 1);
    while (object.children.length < burning.length) {
      const material = new THREE.MeshBasicMaterial({ color: "#ff8a2a", transparent: true, depthWrite: false });
      object.add(Object.assign(new THREE.Mesh(geometry, material), { renderOrder: drawOrder.forces }));
    }
    (object.children as THREE.Mesh<THREE.BufferGeometry, THREE.Material>[]).forEach((ball, index) => {
      ball.visible = index < burning.length;
      if (!ball.visible) return;
      const { position, radius, falloff } = burning[index];
      const age = ageOf(burning[index]);
      ball.position.fromArray(position);
      ball.scale.setScalar(Math.max(radius + falloff * Math.sqrt(age), 8 * pixel));
      ball.material.opacity = 0.5 * (1 - age);
    });
  };
  return { object, update };
}
