import * as THREE from "three";
import { Camera } from "./camera";
import type { Pickable } from "./look";

/** A press that moves further than this, in pixels, orbits instead of picking. */
const clickSlack = 5;
const towardsSun = new THREE.Vector3(-0.35, 1, 0.55).normalize();

/** The canvas of the 3D view, with its lights and its camera. */
export class Stage {
  readonly scene = new THREE.Scene();
  readonly camera: Camera;
  /** In CSS pixels from the corner. */
  onClick = (_place: THREE.Vector2) => {};
  private readonly renderer: THREE.WebGLRenderer;
  private readonly sun = new THREE.DirectionalLight("#fff4e2", 2);

  /** Returns null where the browser has no WebGL 2. */
  static open(host: HTMLElement, direction: THREE.Vector3): Stage | null {
    const canvas = document.createElement("canvas");
    const context = canvas.getContext("webgl2", { antialias: true });
    if (!context) return null;
    host.append(canvas);
    return new Stage(canvas, context, direction);
  }

  private constructor(
    private readonly canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
    direction: THREE.Vector3,
  ) {
    this.renderer = new THREE.WebGLRenderer({ canvas, context, alpha: true });
    this.renderer.setClearAlpha(0);
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.shadowMap.enabled = true;
    this.renderer.localClippingEnabled = true;
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.set(1024, 1024);
    this.scene.add(new THREE.HemisphereLight("#dfe9ff", "#5a5660", 1.6), this.sun, this.sun.target);
    this.camera = new Camera(canvas, direction);
    new ResizeObserver(() => this.camera.onChange()).observe(canvas);

    const pressed = new THREE.Vector2();
    canvas.addEventListener("pointerdown", (event) => pressed.set(event.x, event.y));
    canvas.addEventListener("click", (event) => {
      if (pressed.distanceTo(event) <= clickSlack) this.onClick(new THREE.Vector2(event.offsetX, event.offsetY));
    });
  }

  /** Returns the number of triangles drawn. */
  draw(): number {
    const size = new THREE.Vector2(this.canvas.clientWidth, this.canvas.clientHeight);
    if (!size.equals(this.renderer.getSize(new THREE.Vector2()))) this.renderer.setSize(size.x, size.y, false);
    this.aimSun();
    this.renderer.render(this.scene, this.camera.lens);
    return this.renderer.info.render.triangles;
  }

  /** The name of the body that is seen there. */
  bodyAt({ x, y }: THREE.Vector2): string | undefined {
    const ray = new THREE.Raycaster();
    const place = new THREE.Vector2((2 * x) / this.canvas.clientWidth - 1, 1 - (2 * y) / this.canvas.clientHeight);
    ray.setFromCamera(place, this.camera.lens);
    const targets: THREE.Object3D[] = [];
    this.scene.traverseVisible((object) => object.userData.names && targets.push(object));
    const hits = ray.intersectObjects(targets, false);
    const hit = hits.find(({ object }) => !(object.userData as Pickable).isGlass) ?? hits[0];
    const names = hit && (hit.object.userData as Pickable).names;
    return names && (names[hit.instanceId ?? 0] ?? names[0]);
  }

  /** Its shadows cover what the camera sees. */
  private aimSun() {
    const { target, distance } = this.camera;
    const reach = 0.7 * distance;
    this.sun.target.position.copy(target);
    this.sun.position.copy(target).addScaledVector(towardsSun, 3 * reach);
    this.sun.shadow.normalBias = reach / 250;
    const frustum = { left: -reach, right: reach, top: reach, bottom: -reach, near: reach, far: 7 * reach };
    Object.assign(this.sun.shadow.camera, frustum).updateProjectionMatrix();
  }
}
