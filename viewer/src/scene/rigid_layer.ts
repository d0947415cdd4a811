import * as THREE from "three";
import type { Motion } from "../run/motion";
import { ruleGrid } from "./grid";
import { type Layer, type Pickable, type Sight, bodyColour, drawOrder, ghostSurface, surface } from "./look";
import type { Forms } from "./shapes";

type Finish = "ghost" | "sensor" | "glass" | "sceneryGlass" | "scenery" | "body";

interface Batch {
  geometry: THREE.BufferGeometry;
  finish: Finish;
  parts: { body: number; matrix: THREE.Matrix4 }[];
}

const opacities = { sensor: 0.2, glass: 0.3, sceneryGlass: 0.26, scenery: 1, body: 1 };
const white = new THREE.Color("white");
const glyph = new THREE.OctahedronGeometry();
const glyphPixels = 7;

function meshOf({ geometry, finish, parts }: Batch, motion: Motion): THREE.InstancedMesh {
  const flat = !geometry.hasAttribute("normal");
  const material = finish === "ghost" ? ghostSurface(flat) : surface(opacities[finish], flat);
  if (!flat) material.side = THREE.FrontSide;
  if (finish === "sceneryGlass") material.emissive.setScalar(0.08);
  if (finish === "scenery" && !flat) ruleGrid(material);
  material.vertexColors = geometry.hasAttribute("color");
  const mesh = new THREE.InstancedMesh(geometry, material, parts.length);
  mesh.frustumCulled = false;
  mesh.castShadow = mesh.receiveShadow = material.depthWrite;
  mesh.renderOrder = finish in drawOrder ? drawOrder[finish as keyof typeof drawOrder] : drawOrder.faint;
  const names = parts.map(({ body }) => motion.run.bodies[body].name);
  mesh.userData = { names, isGlass: !material.depthWrite } satisfies Pickable;
  return mesh;
}

/** The shapes of the rigid bodies, and a glyph for each point. */
export class RigidLayer implements Layer {
  readonly object = new THREE.Group();
  private readonly colours: THREE.Color[];
  /** From a glyph to its body's frame, which follows the size of a pixel. */
  private readonly glyphMatrix = new THREE.Matrix4();
  private batches: { parts: Batch["parts"]; mesh: THREE.InstancedMesh<THREE.BufferGeometry> }[] = [];

  constructor(
    private readonly motion: Motion,
    private readonly forms: Forms,
    private readonly ghost: boolean,
  ) {
    this.colours = motion.run.bodies.map((body, index) => (ghost ? white : bodyColour(body, index)));
  }

  /** Makes the meshes, with those bodies of glass. */
  build(glass: Set<number>) {
    for (const { mesh } of this.batches) {
      for (const material of [mesh.material].flat()) material.dispose();
      mesh.removeFromParent().dispose();
    }
    const batches = new Map<string, Batch>();
    this.motion.run.bodies.forEach(({ type }, body) => {
      const add = (geometry: THREE.BufferGeometry, matrix: THREE.Matrix4, sensor: boolean) => {
        const [solid, clear]: Finish[] = type === "static" ? ["scenery", "sceneryGlass"] : ["body", "glass"];
        const finish = this.ghost ? "ghost" : sensor ? "sensor" : glass.has(body) ? clear : solid;
        const key = `${geometry.id} ${finish}`;
        const batch = batches.get(key) ?? { geometry, finish, parts: [] };
        batch.parts.push({ body, matrix });
        batches.set(key, batch);
      };
      if (type === "point") add(glyph, this.glyphMatrix, false);
      // The ghost of scenery would show through the glass.
      if (this.ghost && glass.has(body) && type === "static") return;
      for (const { geometry, matrix, shape } of this.forms.ofBodies[body]) add(geometry, matrix, shape.sensor);
    });
    this.batches = [...batches.values()].map((batch) => ({ parts: batch.parts, mesh: meshOf(batch, this.motion) }));
    for (const { mesh } of this.batches) this.object.add(mesh);
  }

  update(sight: Sight) {
    const size = glyphPixels * sight.pixel;
    this.glyphMatrix.makeScale(size, size, size);
    const [placed, colour] = [new THREE.Matrix4(), new THREE.Color()];
    for (const { parts, mesh } of this.batches) {
      parts.forEach(({ body, matrix }, instance) => {
        if (this.motion.isShown(body)) placed.multiplyMatrices(this.motion.poses[body], matrix);
        else placed.makeScale(0, 0, 0);
        mesh.setMatrixAt(instance, placed);
        mesh.setColorAt(instance, colour.copy(this.colours[body]).lerp(white, body === sight.body ? 0.2 : 0));
      });
      mesh.instanceMatrix.needsUpdate = true;
      if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
      mesh.boundingSphere = null;
    }
  }
}
