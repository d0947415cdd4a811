// What has no edge is drawn as a disc that fades away, and that goes wherever the camera looks.
import * as THREE from "three";
import type { Sight } from "./look";

/** In distances of the camera. */
const reach = 3;

function fadingDisc() {
  const geometry = new THREE.RingGeometry(0, 1, 48, 8);
  const positions = geometry.getAttribute("position");
  const colours = Array.from({ length: positions.count }, (_, i) => {
    const radius = Math.hypot(positions.getX(i), positions.getY(i));
    return [1, 1, 1, 1 - THREE.MathUtils.smoothstep(radius, 0.25, 1)];
  });
  return geometry.setAttribute("color", new THREE.Float32BufferAttribute(colours.flat(), 4));
}

export class EndlessPlane extends THREE.Mesh<THREE.BufferGeometry, THREE.MeshLambertMaterial> {
  constructor(look: THREE.MeshLambertMaterialParameters) {
    super(fadingDisc(), new THREE.MeshLambertMaterial({ ...look, vertexColors: true, transparent: true }));
  }

  lieIn(plane: THREE.Plane, { target, distance }: Sight) {
    plane.projectPoint(target, this.position);
    this.quaternion.setFromUnitVectors(new THREE.Vector3(0, 0, 1), plane.normal);
    this.scale.setScalar(reach * (distance + this.position.distanceTo(target)));
  }
}
