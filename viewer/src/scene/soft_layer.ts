import * as THREE from "three";
import type { SoftBody, Triple } from "../data";
import type { Motion } from "../run/motion";
import { type Layer, type Pickable, bodyColour, drawOrder, ghostSurface, surface } from "./look";

/** The triangles on the outside of a lattice of particles. A cloth has one face, and a rope none. */
function skin(resolution: Triple): number[] {
  const strides = [1, resolution[0], resolution[0] * resolution[1]];
  const triangles: number[] = [];
  for (const axis of [0, 1, 2]) {
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    for (const side of new Set([0, resolution[axis] - 1])) {
      for (let i = 0; i + 1 < resolution[u]; i++) {
        for (let j = 0; j + 1 < resolution[v]; j++) {
          const a = side * strides[axis] + i * strides[u] + j * strides[v];
          const [b, c, d] = [a + strides[u], a + strides[u] + strides[v], a + strides[v]];
          triangles.push(...(side === 0 ? [a, c, b, a, d, c] : [a, b, c, a, c, d]));
        }
      }
    }
  }
  return triangles;
}

function sheet(points: Float32Array, triangles: number[], material: THREE.Material) {
  const positions = new THREE.BufferAttribute(points, 3);
  const geometry = new THREE.BufferGeometry().setAttribute("position", positions).setIndex(triangles);
  const follow = () => {
    positions.needsUpdate = true;
    geometry.computeVertexNormals();
    geometry.boundingSphere = null;
  };
  return { mesh: new THREE.Mesh(geometry, material), follow };
}

function rope(points: Float32Array, radius: number, material: THREE.Material) {
  const links = points.length / 3 - 1;
  const mesh = new THREE.InstancedMesh(new THREE.CylinderGeometry(1, 1, 1, 10), material, links);
  const [from, span, link] = [new THREE.Vector3(), new THREE.Vector3(), new THREE.Object3D()];
  const follow = (pixel: number) => {
    const width = Math.max(radius, pixel);
    for (let i = 0; i < links; i++) {
      span.fromArray(points, 3 * i + 3).sub(from.fromArray(points, 3 * i));
      link.position.copy(from).addScaledVector(span, 0.5);
      link.scale.set(width, span.length() + width / 2, width);
      link.quaternion.setFromUnitVectors(link.up, span.normalize());
      link.updateMatrix();
      mesh.setMatrixAt(i, link.matrix);
    }
    mesh.instanceMatrix.needsUpdate = true;
    mesh.boundingSphere = null;
  };
  return { mesh, follow };
}

export function softLayer(motion: Motion, soft: SoftBody, ghost: boolean): Layer {
  const [nx, ny, nz] = soft.resolution;
  const points = motion.particles.subarray(3 * soft.first, 3 * (soft.first + nx * ny * nz));
  const solid = Math.min(nx, ny, nz) > 1;
  const material = ghost ? ghostSurface(solid) : surface(1, solid);
  if (!ghost) material.color = bodyColour(motion.run.bodies[soft.body], soft.body);
  const triangles = skin(soft.resolution);
  const { mesh, follow } =
    triangles.length > 0 ? sheet(points, triangles, material) : rope(points, soft.radius, material);
  mesh.frustumCulled = false;
  mesh.castShadow = !ghost;
  mesh.renderOrder = ghost ? drawOrder.faint : drawOrder.body;
  mesh.userData = { names: [motion.run.bodies[soft.body].name] } satisfies Pickable;
  const update: Layer["update"] = ({ pixel, body }) => {
    follow(pixel);
    mesh.visible = motion.isShown(soft.body);
    material.emissive.setScalar(body === soft.body ? 0.04 : 0);
  };
  return { object: mesh, update };
}
