// The layers of what bodies move on and through: floors, zones and water.
import * as THREE from "three";
import { green } from "../colours";
import type { Water } from "../data";
import { type Motion, poseMatrix } from "../run/motion";
import { EndlessPlane } from "./endless";
import { ruleGrid } from "./grid";
import { type Layer, drawOrder } from "./look";
import type { Form, Forms } from "./shapes";

const waterLook = { color: "#2f86d6", opacity: 0.42, depthWrite: false, side: THREE.DoubleSide };

function placed<Thing extends THREE.Object3D>(thing: Thing, { matrix }: Form, renderOrder: number): Thing {
  return Object.assign(thing, { matrix, matrixAutoUpdate: false, renderOrder });
}

export function floorLayers(motion: Motion): Layer[] {
  return motion.run.bodies.flatMap(({ shapes }, body) =>
    shapes.flatMap((shape): Layer[] => {
      if (shape.type !== "plane") return [];
      const floor = new EndlessPlane({ color: "#3b4351", opacity: shape.sensor ? 0.2 : 1, depthWrite: !shape.sensor });
      floor.material.setValues({ polygonOffset: true, polygonOffsetFactor: 2, polygonOffsetUnits: 2 });
      ruleGrid(floor.material);
      Object.assign(floor, { receiveShadow: true, renderOrder: drawOrder.floor });
      const own = new THREE.Plane(new THREE.Vector3(...shape.normal).normalize(), -shape.offset);
      own.applyMatrix4(poseMatrix(shape));
      const update: Layer["update"] = (sight) => {
        floor.visible = motion.isShown(body);
        floor.lieIn(own.clone().applyMatrix4(motion.poses[body]), sight);
      };
      return [{ object: floor, update }];
    }),
  );
}

/** Those that hold water are drawn as that. */
export function zoneLayer({ run }: Motion, forms: Forms): Layer {
  const object = new THREE.Group();
  const look = { color: green, transparent: true, depthWrite: false };
  const fill = new THREE.MeshBasicMaterial({ ...look, opacity: 0.07, side: THREE.BackSide });
  fill.setValues({ polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -1 });
  const line = new THREE.LineBasicMaterial({ ...look, opacity: 0.6 });
  run.zones.forEach(({ shape }, index) => {
    const form = forms.of(shape);
    if (!form) return;
    object.add(placed(new THREE.LineSegments(new THREE.EdgesGeometry(form.geometry, 30), line), form, drawOrder.zone));
    if (!run.waters.some(({ zone }) => zone === index))
      object.add(placed(new THREE.Mesh(form.geometry, fill), form, drawOrder.zone));
  });
  return { object, update: () => {} };
}

/** The faces of a box, looking in. */
function facesOf({ matrix }: Form): THREE.Plane[] {
  return [0, 1, 2].flatMap((axis) =>
    [1, -1].map((sign) => new THREE.Plane(new THREE.Vector3().setComponent(axis, sign), 0.5).applyMatrix4(matrix)),
  );
}

export function waterLayer({ run }: Motion, forms: Forms, water: Water): Layer {
  const object = new THREE.Group();
  const level = water.surface === null ? null : new THREE.Plane(new THREE.Vector3(...water.up), -water.surface);
  const basin = water.zone < 0 ? null : forms.of(run.zones[water.zone].shape);
  if (basin) {
    const clippingPlanes = level ? [level.clone().negate()] : [];
    const material = new THREE.MeshBasicMaterial({ ...waterLook, opacity: 0.18, transparent: true, clippingPlanes });
    object.add(placed(new THREE.Mesh(basin.geometry, material), basin, drawOrder.faint));
  }
  if (!level || (basin && basin.shape.type !== "box")) return { object, update: () => {} };
  const top = new EndlessPlane({ ...waterLook, clippingPlanes: basin ? facesOf(basin) : [] });
  ruleGrid(top.material);
  top.renderOrder = drawOrder.faint;
  return { object: object.add(top), update: (sight) => top.lieIn(level, sight) };
}
