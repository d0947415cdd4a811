import { Color, FrontSide, Group, InstancedMesh, Matrix4, Mesh, MeshBasicMaterial, type Sphere } from "three";
import { type Layer, type Pickable, bodyColour, ghostSurface, surface } from "./look";
import type { Motion } from "./motion";
import { type Form, glyphForm, planeTexture, shapeForm } from "./shapes";

interface Part {
  body: number;
  form: Form;
  sensor: boolean;
}

function batchParts(motion: Motion, scene: Sphere, ghost: boolean): Part[][] {
  const batches = new Map<string, Part[]>();
  const add = (part: Part) => {
    const key = `${part.form.key} ${part.sensor}`;
    if (!batches.get(key)?.push(part)) batches.set(key, [part]);
  };
  motion.run.bodies.forEach(({ type, shapes }, body) => {
    if (type === "point") add({ body, form: glyphForm(0.025 * scene.radius), sensor: false });
    for (const shape of shapes) {
      if (ghost && shape.type === "plane") continue;
      add({ body, form: shapeForm(shape, motion.run, scene), sensor: shape.sensor });
    }
  });
  return [...batches.values()];
}

function batchMesh(motion: Motion, parts: Part[], scene: Sphere, ghost: boolean): InstancedMesh {
  const { form, sensor } = parts[0];
  const geometry = form.make();
  const flat = !geometry.hasAttribute("normal");
  const material = ghost ? ghostSurface(flat) : surface(1, flat);
  if (sensor) material.setValues({ transparent: true, opacity: 0.2, depthWrite: false });
  if (!flat) material.side = FrontSide;
  material.vertexColors = geometry.hasAttribute("color");
  const mesh = new InstancedMesh(geometry, material, parts.length);
  mesh.frustumCulled = false;
  mesh.castShadow = !material.transparent && form.key !== "plane";
  mesh.receiveShadow = !material.transparent;
  if (form.key === "plane") {
    material.setValues({ map: planeTexture(scene), transparent: true });
    mesh.renderOrder = -1;
  } else {
    mesh.userData = { names: parts.map((part) => motion.run.bodies[part.body].name) } satisfies Pickable;
  }
  return mesh;
}

/** The shapes of the rigid bodies, and a glyph for each point. */
export function rigidLayer(motion: Motion, scene: Sphere, ghost: boolean): Layer {
  const object = new Group();
  const white = new Color("white");
  const colours = motion.run.bodies.map((body, index) => (ghost ? white : bodyColour(body, index)));
  const batches = batchParts(motion, scene, ghost).map((parts) => ({
    parts,
    mesh: batchMesh(motion, parts, scene, ghost),
  }));
  for (const { mesh } of batches) object.add(mesh);

  const matrix = new Matrix4();
  const colour = new Color();
  const update = (selected: number) => {
    for (const { parts, mesh } of batches) {
      parts.forEach(({ body, form }, instance) => {
        mesh.setMatrixAt(instance, matrix.multiplyMatrices(motion.poses[body], form.matrix));
        mesh.setColorAt(instance, colour.copy(colours[body]).lerp(white, body === selected ? 0.6 : 0));
      });
      mesh.instanceMatrix.needsUpdate = true;
      if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
      mesh.boundingSphere = null;
    }
  };
  return { object, update };
}

export function zoneLayer(motion: Motion, scene: Sphere): Layer {
  const object = new Group();
  const material = new MeshBasicMaterial({ color: "#7fc98b", transparent: true, opacity: 0.14, depthWrite: false });
  for (const zone of motion.run.zones) {
    const { make, matrix } = shapeForm(zone.shape, motion.run, scene);
    object.add(Object.assign(new Mesh(make(), material), { matrix, matrixAutoUpdate: false }));
  }
  return { object, update: () => {} };
}
