import * as THREE from "three";
import { type Run, type Shape, unpack } from "../data";
import { type Motion, poseMatrix } from "../run/motion";

/** How to draw a shape. Those that have one geometry can share a draw call. */
export interface Form {
  shape: Shape;
  geometry: THREE.BufferGeometry;
  /** From the geometry to the body's frame. */
  matrix: THREE.Matrix4;
}

function meshGeometry(mesh: Run["meshes"][number]) {
  return new THREE.BufferGeometry()
    .setAttribute("position", new THREE.BufferAttribute(new Float32Array(unpack(mesh.vertices)), 3))
    .setIndex(new THREE.BufferAttribute(new Uint32Array(unpack(mesh.triangles)), 1));
}

/** Shades alternate quarters about Y, so that a round shape's spin can be seen. */
function quartered(smooth: THREE.BufferGeometry) {
  const geometry = smooth.toNonIndexed();
  const positions = geometry.getAttribute("position");
  const shades = new Float32Array(3 * positions.count);
  const triangle = new THREE.Triangle();
  const centre = new THREE.Vector3();
  for (let i = 0; i < positions.count; i += 3) {
    triangle.setFromAttributeAndIndices(positions, i, i + 1, i + 2).getMidpoint(centre);
    shades.fill(centre.x * centre.z > 0 ? 1 : 0.65, 3 * i, 3 * i + 9);
  }
  return geometry.setAttribute("color", new THREE.BufferAttribute(shades, 3));
}

/** The forms of a run's bodies, and the room that they take. */
export class Forms {
  /** For each body. A plane has none, since it is drawn wherever the camera looks. */
  readonly ofBodies: Form[][];
  private readonly geometries = new Map<string, THREE.BufferGeometry>();
  private readonly boxes: THREE.Box3[];
  /** Around each body's box's centre. A ball's is far smaller than its box is when that has turned. */
  private readonly radii: number[];
  private readonly particles = new Map<number, Float32Array>();

  constructor(private readonly motion: Motion) {
    this.ofBodies = motion.run.bodies.map(({ shapes }) => shapes.flatMap((shape) => this.of(shape) ?? []));
    this.boxes = this.ofBodies.map((forms) => {
      const box = new THREE.Box3();
      for (const form of forms) box.union(boxOf(form));
      return box;
    });
    this.radii = this.ofBodies.map((forms, body) => {
      const centre = this.boxes[body].getCenter(new THREE.Vector3());
      const balls = forms.map(({ geometry, matrix }) => geometry.boundingSphere?.clone().applyMatrix4(matrix));
      return balls.reduce((most, ball) => Math.max(most, ball ? ball.center.distanceTo(centre) + ball.radius : 0), 0);
    });
    for (const { body, first, resolution } of motion.run.softBodies) {
      const count = resolution[0] * resolution[1] * resolution[2];
      this.particles.set(body, motion.particles.subarray(3 * first, 3 * (first + count)));
    }
  }

  of(shape: Shape): Form | null {
    const matrix = poseMatrix(shape);
    const form = (key: string, make: () => THREE.BufferGeometry, [x, y, z] = [1, 1, 1]) => {
      const geometry = this.geometries.get(key) ?? make();
      if (!this.geometries.has(key)) {
        geometry.computeBoundingBox();
        geometry.computeBoundingSphere();
      }
      this.geometries.set(key, geometry);
      return { shape, geometry, matrix: matrix.scale(new THREE.Vector3(x, y, z)) };
    };
    switch (shape.type) {
      case "sphere": {
        const { radius } = shape;
        return form("sphere", () => quartered(new THREE.SphereGeometry(1, 24, 14)), [radius, radius, radius]);
      }
      case "box":
        return form("box", () => new THREE.BoxGeometry(), shape.size);
      case "cylinder": {
        const { radius, length } = shape;
        return form("cylinder", () => quartered(new THREE.CylinderGeometry(1, 1, 1, 32)), [radius, length, radius]);
      }
      case "capsule": {
        const { radius, length } = shape;
        return form(`capsule ${radius} ${length}`, () => quartered(new THREE.CapsuleGeometry(radius, length, 6, 16)));
      }
      case "hull":
      case "mesh":
        return form(`mesh ${shape.mesh}`, () => meshGeometry(this.motion.run.meshes[shape.mesh]));
      case "plane":
        return null;
    }
  }

  /** Of a rigid body, however it is turned. Zero if it has no shape. */
  sizeOf(body: number): number {
    return diagonalOf(this.boxes[body]);
  }

  /** Around a body at the time last sought. One that has no shape is a point. */
  worldBox(body: number, target = new THREE.Box3()): THREE.Box3 {
    const [particles, pose] = [this.particles.get(body), this.motion.poses[body]];
    if (particles) return target.setFromArray(particles);
    if (this.boxes[body].isEmpty()) return target.set(target.min.setFromMatrixPosition(pose), target.min);
    target.copy(this.boxes[body]).applyMatrix4(pose);
    const ball = new THREE.Sphere(target.getCenter(new THREE.Vector3()), this.radii[body]);
    return target.intersect(ball.getBoundingBox(new THREE.Box3()));
  }
}

/** In the frame that its matrix leads to. */
export function boxOf({ geometry, matrix }: Form): THREE.Box3 {
  return (geometry.boundingBox ?? new THREE.Box3()).clone().applyMatrix4(matrix);
}

export function diagonalOf(box: THREE.Box3): number {
  return box.isEmpty() ? 0 : box.min.distanceTo(box.max);
}
