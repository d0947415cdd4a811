import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Pickable } from "./look";

/** A press that moves further than this, in pixels, orbits instead of picking. */
const clickSlack = 4;

function sunlight(bounds: THREE.Sphere) {
  const sun = new THREE.DirectionalLight("#fff4e2", 2);
  const reach = 1.5 * bounds.radius;
  sun.position
    .set(-0.35, 1, 0.55)
    .setLength(3 * reach)
    .add(bounds.center);
  sun.target.position.copy(bounds.center);
  sun.castShadow = true;
  sun.shadow.mapSize.set(2048, 2048);
  sun.shadow.normalBias = reach / 400;
  Object.assign(sun.shadow.camera, {
    left: -reach,
    right: reach,
    top: reach,
    bottom: -reach,
    near: reach,
    far: 7 * reach,
  });
  return sun;
}

/** The 3D view: its lights, its camera and what the mouse does in it. */
export class Stage {
  readonly scene = new THREE.Scene();
  onChange = () => {};
  onPick = (_name: string) => {};
  private readonly renderer: THREE.WebGLRenderer;
  private readonly camera: THREE.PerspectiveCamera;
  private readonly controls: OrbitControls;

  /** Returns null where the browser has no WebGL 2. */
  static open(host: HTMLElement, bounds: THREE.Sphere): Stage | null {
    const canvas = document.createElement("canvas");
    const context = canvas.getContext("webgl2", { antialias: true });
    if (!context) return null;
    host.append(canvas);
    return new Stage(canvas, context, bounds);
  }

  private constructor(
    private readonly canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
    private readonly bounds: THREE.Sphere,
  ) {
    this.renderer = new THREE.WebGLRenderer({ canvas, context, alpha: true });
    this.renderer.setClearAlpha(0);
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.shadowMap.enabled = true;
    const sun = sunlight(bounds);
    this.scene.add(new THREE.HemisphereLight("#dfe9ff", "#4a4650", 1.5), sun, sun.target);

    this.camera = new THREE.PerspectiveCamera(35);
    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.zoomToCursor = true;
    this.controls.addEventListener("change", () => this.onChange());
    this.resetView();
    new ResizeObserver(() => this.onChange()).observe(canvas);

    const pressed = new THREE.Vector2();
    canvas.addEventListener("pointerdown", (event) => pressed.set(event.x, event.y));
    canvas.addEventListener("click", (event) => {
      if (pressed.distanceTo(event) <= clickSlack) this.pick(event);
    });
  }

  resetView() {
    const narrowing = Math.max(1, this.canvas.clientHeight / Math.max(this.canvas.clientWidth, 1));
    this.controls.target.copy(this.bounds.center);
    this.camera.position
      .set(0.4, 0.42, 1)
      .setLength(2.9 * narrowing * this.bounds.radius)
      .add(this.bounds.center);
    this.controls.update();
  }

  /** Turns the view's centre to a point, keeping its direction and distance. */
  centreOn(point: THREE.Vector3) {
    this.camera.position.add(point).sub(this.controls.target);
    this.controls.target.copy(point);
  }

  /** Returns the number of triangles drawn. */
  draw(): number {
    const size = new THREE.Vector2(this.canvas.clientWidth, this.canvas.clientHeight);
    if (!size.equals(this.renderer.getSize(new THREE.Vector2()))) this.renderer.setSize(size.x, size.y, false);
    const distance = this.controls.getDistance();
    Object.assign(this.camera, {
      aspect: size.x / size.y,
      near: distance / 50,
      far: 10 * distance + 50 * this.bounds.radius,
    });
    this.camera.updateProjectionMatrix();
    this.renderer.render(this.scene, this.camera);
    return this.renderer.info.render.triangles;
  }

  private pick({ offsetX, offsetY }: MouseEvent) {
    const { clientWidth, clientHeight } = this.canvas;
    const ray = new THREE.Raycaster();
    ray.setFromCamera(
      new THREE.Vector2((2 * offsetX) / clientWidth - 1, 1 - (2 * offsetY) / clientHeight),
      this.camera,
    );
    const targets: THREE.Object3D[] = [];
    this.scene.traverseVisible((object) => {
      if (object.userData.names) targets.push(object);
    });
    const [hit] = ray.intersectObjects(targets, false);
    if (!hit) return;
    const { names } = hit.object.userData as Pickable;
    this.onPick(names[hit.instanceId ?? 0] ?? names[0]);
  }
}
