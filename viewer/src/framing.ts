import { Box3, Sphere, Vector3 } from "three";
import type { Motion } from "./motion";
import { shapeForm } from "./shapes";

/** Boxes around the shapes of the moving and of the fixed bodies, at the start. Planes have none. */
function startBoxes(motion: Motion) {
  const boxes = { moving: new Box3(), fixed: new Box3() };
  const known = new Map<string, Box3>();
  motion.seek(motion.run.times[0]);
  motion.run.bodies.forEach((body, index) => {
    const box = body.row < 0 ? boxes.fixed : boxes.moving;
    const pose = motion.poses[index];
    if (body.shapes.length === 0) box.expandByPoint(new Vector3().setFromMatrixPosition(pose));
    for (const shape of body.shapes.filter(({ type }) => type !== "plane")) {
      const { key, make, matrix } = shapeForm(shape, motion.run, new Sphere());
      const local = known.get(key) ?? new Box3().setFromArray(make().getAttribute("position").array);
      known.set(key, local);
      box.union(local.clone().applyMatrix4(matrix.premultiply(pose)));
    }
  });
  return boxes;
}

/** Where the action is: neither a vast floor nor a body that falls for ever may shrink the rest to a dot. */
export function frameScene(motions: Motion[]): Sphere {
  const scene = new Box3();
  const diagonal = (box: Box3) => box.getSize(new Vector3()).length();
  for (const motion of motions) {
    const { moving, fixed } = startBoxes(motion);
    const start = moving.clone().union(fixed);
    const travel = motion.travel();
    if (motion.run.bodies.length > 2)
      travel.intersect(start.clone().expandByScalar(Math.max(0.5 * diagonal(start), 2)));
    const action = moving.union(travel);
    scene.union(action.isEmpty() || diagonal(fixed) < 2 * diagonal(action) ? action.union(fixed) : action);
  }
  const sphere = scene.isEmpty() ? new Sphere() : scene.getBoundingSphere(new Sphere());
  if (!(sphere.radius > 0)) sphere.radius = 1;
  return sphere;
}
