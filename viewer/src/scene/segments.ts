import * as THREE from "three";

/** Line segments that are written afresh for each picture. */
export class Segments extends THREE.LineSegments {
  private readonly positions: THREE.BufferAttribute;
  private readonly colours: THREE.BufferAttribute;
  private written = 0;

  constructor(capacity: number, look: THREE.LineBasicMaterialParameters = {}) {
    const material = new THREE.LineBasicMaterial({ vertexColors: true, transparent: true, depthWrite: false, ...look });
    super(new THREE.BufferGeometry(), material);
    this.positions = new THREE.BufferAttribute(new Float32Array(6 * capacity), 3);
    this.colours = new THREE.BufferAttribute(new Float32Array(8 * capacity), 4);
    this.geometry.setAttribute("position", this.positions).setAttribute("color", this.colours);
    this.frustumCulled = false;
  }

  line(from: THREE.Vector3, to: THREE.Vector3, colour: THREE.Color, opacity = 1) {
    for (const end of [from, to]) {
      this.positions.setXYZ(this.written, end.x, end.y, end.z);
      this.colours.setXYZW(this.written++, colour.r, colour.g, colour.b, opacity);
    }
  }

  finish() {
    this.geometry.setDrawRange(0, this.written);
    this.positions.needsUpdate = true;
    this.colours.needsUpdate = true;
    this.written = 0;
  }
}
