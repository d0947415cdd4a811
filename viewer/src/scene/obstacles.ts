import { DoubleSide, Mesh, MeshBasicMaterial, Raycaster, Vector3 } from "three";
import { clamp, spread } from "../numbers";
import type { Motion } from "../run/motion";
import type { Forms } from "./shapes";

/** Rays times triangles, which takes about a tenth of a second. */
const budget = 2e6;
/** To reach a shape at all costs as much as so many of its triangles. */
const shapeCost = 20;
const mostTimes = 60;
const mostRays = 600;

/** The scenery and the hollow bodies that at some time hide a moving body, seen from that direction. */
export function findObstacles(motion: Motion, forms: Forms, direction: Vector3): Set<number> {
  const { bodies, times } = motion.run;
  const parts = forms.ofBodies.flatMap((own, body) =>
    own
      .filter(({ shape }) => !shape.sensor && (bodies[body].type === "static" || shape.type === "mesh"))
      .map((form) => ({ body, form })),
  );
  const cost = parts.reduce((sum, { form }) => sum + shapeCost + (form.geometry.index?.count ?? 0) / 3, 1);
  const rays = clamp(Math.floor(budget / cost), 6, mostRays);
  const moving = motion.recorded.filter((body) => bodies[body].type !== "static");
  const targets = spread(moving, Math.ceil(rays / mostTimes));

  const obstacles = new Set<number>();
  const probe = new Mesh(undefined, new MeshBasicMaterial({ side: DoubleSide }));
  const caster = new Raycaster();
  for (const time of spread(times, Math.min(mostTimes, Math.floor(rays / Math.max(targets.length, 1))))) {
    motion.seek(time);
    for (const target of targets.filter((body) => motion.isShown(body))) {
      caster.set(forms.worldBox(target).getCenter(new Vector3()), direction);
      for (const { body, form } of parts) {
        if (body === target || obstacles.has(body) || !motion.isShown(body)) continue;
        probe.geometry = form.geometry;
        probe.matrixWorld.multiplyMatrices(motion.poses[body], form.matrix);
        if (caster.intersectObject(probe, false).length > 0) obstacles.add(body);
      }
    }
  }
  return obstacles;
}
