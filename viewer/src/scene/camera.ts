import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { clamp } from "../numbers";

const fieldOfView = 35;
/** The share of the view's width and height that a framed box may fill. */
const filling = 0.86;

/** A camera that keeps a box in view. What the reader does to it is added to that, and lasts as the box moves. */
export class Camera {
  readonly lens = new THREE.PerspectiveCamera(fieldOfView);
  onChange = () => {};
  /** When a turn is over. */
  onTurn = () => {};
  private readonly controls: OrbitControls;
  /** Where it would look, and from how far, if it were left alone. */
  private readonly home = { target: new THREE.Vector3(), distance: 1 };

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly usualDirection: THREE.Vector3,
  ) {
    this.controls = new OrbitControls(this.lens, canvas);
    this.controls.zoomToCursor = true;
    this.controls.addEventListener("change", () => this.onChange());
    const before = new THREE.Vector3();
    this.controls.addEventListener("start", () => before.copy(this.direction));
    this.controls.addEventListener("end", () => before.angleTo(this.direction) > 0.01 && this.onTurn());
    this.reset();
  }

  get target(): THREE.Vector3 {
    return this.controls.target;
  }

  get distance(): number {
    return this.controls.getDistance();
  }

  /** From the target to the camera. */
  get direction(): THREE.Vector3 {
    return this.lens.position.clone().sub(this.target).normalize();
  }

  /** Metres that a pixel covers at that distance. */
  pixelAt(distance: number): number {
    return (2 * distance * this.slope) / Math.max(this.canvas.clientHeight, 1);
  }

  /** In CSS pixels from the corner of the view. Null if it is out of sight. */
  project(point: THREE.Vector3): THREE.Vector2 | null {
    const { x, y, z } = point.clone().project(this.lens);
    if (!(Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= 1)) return null;
    return new THREE.Vector2(((1 + x) * this.canvas.clientWidth) / 2, ((1 - y) * this.canvas.clientHeight) / 2);
  }

  reset() {
    this.place(this.home.target, this.usualDirection, this.home.distance);
    this.onTurn();
  }

  /** Undoes any pan and zoom. */
  centre() {
    this.place(this.home.target, this.direction, this.home.distance);
  }

  orbit(across: number, up: number) {
    const { phi, theta } = new THREE.Spherical().setFromVector3(this.direction);
    const direction = new THREE.Vector3().setFromSphericalCoords(1, clamp(phi - up, 0.02, 3.12), theta + across);
    this.place(this.target, direction, this.distance);
    this.onTurn();
  }

  zoom(factor: number) {
    this.place(this.target, this.direction, this.distance / factor);
  }

  /** Without a box it stays where it is. */
  frame(box: THREE.Box3 | null) {
    this.lens.aspect = this.canvas.clientWidth / this.canvas.clientHeight || 1;
    if (box) {
      const [target, distance] = [box.getCenter(new THREE.Vector3()), this.distanceFor(box)];
      const [shift, growth] = [target.clone().sub(this.home.target), distance / this.home.distance];
      const offset = this.lens.position.clone().sub(this.target).multiplyScalar(growth);
      this.lens.position.copy(this.target.add(shift)).add(offset);
      Object.assign(this.home, { target, distance });
    }
    Object.assign(this.lens, { near: this.distance / 50, far: 200 * Math.max(this.distance, this.home.distance) });
    this.lens.updateProjectionMatrix();
    this.lens.updateMatrixWorld();
  }

  private get slope(): number {
    return Math.tan(THREE.MathUtils.degToRad(fieldOfView / 2));
  }

  private place(target: THREE.Vector3, direction: THREE.Vector3, distance: number) {
    this.lens.position.copy(this.target.copy(target)).addScaledVector(direction, distance);
    this.controls.update();
    this.onChange();
  }

  /** From the usual direction, so that turning does not zoom. */
  private distanceFor(box: THREE.Box3): number {
    const back = this.usualDirection;
    const right = this.lens.up.clone().cross(back).normalize();
    const up = back.clone().cross(right);
    const half = box.getSize(new THREE.Vector3()).multiplyScalar(0.5);
    const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) =>
      half.clone().multiply(new THREE.Vector3(bits & 1 ? 1 : -1, bits & 2 ? 1 : -1, bits & 4 ? 1 : -1)),
    );
    const offCentre = (corner: THREE.Vector3) =>
      Math.max(Math.abs(corner.dot(right)) / this.lens.aspect, Math.abs(corner.dot(up)));
    return Math.max(...corners.map((corner) => corner.dot(back) + offCentre(corner) / (filling * this.slope))) || 1;
  }
}
