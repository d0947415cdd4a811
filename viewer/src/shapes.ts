import * as THREE from "three";
import { type Run, type Shape, unpack } from "./data";
import { poseMatrix } from "./motion";

/** How to draw a shape. Shapes with the same key share one geometry, and one draw call. */
export interface Form {
  key: string;
  make: () => THREE.BufferGeometry;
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

/** A plane is drawn as a disc that covers `scene`. */
export function shapeForm(shape: Shape, run: Run, scene: THREE.Sphere): Form {
  const matrix = poseMatrix(shape);
  const scaled = (x: number, y: number, z: number) => matrix.scale(new THREE.Vector3(x, y, z));
  switch (shape.type) {
    case "sphere":
      return {
        key: "sphere",
        make: () => quartered(new THREE.SphereGeometry(1, 24, 14)),
        matrix: scaled(shape.radius, shape.radius, shape.radius),
      };
    case "box":
      return { key: "box", make: () => new THREE.BoxGeometry(), matrix: scaled(...shape.size) };
    case "cylinder":
      return {
        key: "cylinder",
        make: () => quartered(new THREE.CylinderGeometry(1, 1, 1, 32)),
        matrix: scaled(shape.radius, shape.length, shape.radius),
      };
    case "capsule":
      return {
        key: `capsule ${shape.radius} ${shape.length}`,
        make: () => quartered(new THREE.CapsuleGeometry(shape.radius, shape.length, 6, 16)),
        matrix,
      };
    case "mesh":
      return { key: `mesh ${shape.mesh}`, make: () => meshGeometry(run.meshes[shape.mesh]), matrix };
    case "plane": {
      const normal = new THREE.Vector3(...shape.normal).normalize();
      const centre = scene.center.clone().applyMatrix4(matrix.clone().invert());
      new THREE.Plane(normal, -shape.offset).projectPoint(centre.clone(), centre);
      const turn = new THREE.Quaternion().setFromUnitVectors(new THREE.Vector3(0, 0, 1), normal);
      matrix.multiply(new THREE.Matrix4().compose(centre, turn, new THREE.Vector3().setScalar(4 * scene.radius)));
      return { key: "plane", make: () => new THREE.CircleGeometry(1, 48), matrix };
    }
  }
}

export function glyphForm(size: number): Form {
  return {
    key: "glyph",
    make: () => new THREE.OctahedronGeometry(),
    matrix: new THREE.Matrix4().makeScale(size, size, size),
  };
}

/** A grid that fades towards the rim of a plane's disc. Its lines are a power of ten of metres apart. */
export function planeTexture(scene: THREE.Sphere): THREE.Texture {
  const size = 1024;
  const middle = size / 2;
  const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (pen) {
    const spacing = (10 ** Math.round(Math.log10(scene.radius / 3)) * size) / (8 * scene.radius);
    pen.fillStyle = "#a0a0a0";
    pen.fillRect(0, 0, size, size);
    pen.fillStyle = "#c4c4c4";
    for (let at = middle % spacing; at < size; at += spacing) {
      pen.fillRect(at - 0.5, 0, 1, size);
      pen.fillRect(0, at - 0.5, size, 1);
    }
    const fade = pen.createRadialGradient(middle, middle, size / 8, middle, middle, middle);
    fade.addColorStop(0, "#000f");
    fade.addColorStop(1, "#0000");
    pen.globalCompositeOperation = "destination-in";
    pen.fillStyle = fade;
    pen.fillRect(0, 0, size, size);
  }
  return Object.assign(new THREE.CanvasTexture(canvas), { colorSpace: THREE.SRGBColorSpace, anisotropy: 4 });
}
