// A lit scene with a camera. It draws only when asked.

import * as three from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { litMaterial, rippleLength, seaLevel } from "./meshes";
import type { Sea } from "./types";

const SKY = 0xcfdde6;
const SUN = new three.Vector3(-0.55, 0.75, 0.45).normalize();

/** Browsers allow few contexts, so all stages take turns with one. */
let shared: three.WebGLRenderer | undefined;

export class Stage {
  readonly renderer = (shared ??= new three.WebGLRenderer({ antialias: true }));
  readonly canvas = this.renderer.domElement;
  readonly scene = new three.Scene();
  readonly camera = new three.PerspectiveCamera(30);
  readonly content = new three.Group();
  readonly orbit = new OrbitControls(this.camera, this.canvas);
  private readonly sun = new three.DirectionalLight(0xfff1dc, 2.3);
  private readonly floor = new three.Mesh(
    new three.PlaneGeometry(1, 1, 24, 24).rotateX(-Math.PI / 2),
    litMaterial({}),
  );
  private readonly fog = new three.Fog(SKY);
  private readonly resizing = new ResizeObserver(() => this.draw());
  private radius = 0;
  private frame = 0;

  constructor() {
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.shadowMap.enabled = true;
    Object.assign(this.canvas, {
      className: "stage",
      tabIndex: 0,
      ariaLabel: "The 3D view. Arrow keys pan, and with Shift turn.",
    });
    this.sun.castShadow = this.floor.receiveShadow = true;
    this.sun.shadow.mapSize.set(2048, 2048);
    this.sun.shadow.radius = 3;
    this.floor.visible = false;
    this.scene.background = new three.Color(SKY);
    this.scene.fog = this.fog;
    this.scene.add(
      this.content,
      this.floor,
      this.sun,
      this.sun.target,
      new three.HemisphereLight(0xe4eeff, 0xa39a88, 1.9),
    );
    this.orbit.listenToKeyEvents(this.canvas);
    this.orbit.addEventListener("change", () => this.draw());
    this.resizing.observe(this.canvas);
    seaLevel.value = -1e9;
  }

  /** Casts shadows within a sphere. */
  light(middle: three.Vector3, radius: number): void {
    this.sun.target.position.copy(middle);
    this.sun.position.copy(middle).addScaledVector(SUN, 2 * radius);
    Object.assign(this.sun.shadow.camera, {
      left: -radius,
      right: radius,
      top: radius,
      bottom: -radius,
      near: 0,
      far: 4 * radius,
    });
    this.sun.shadow.camera.updateProjectionMatrix();
    this.sun.shadow.normalBias = radius / 300;
  }

  haze(near: number, far: number): void {
    Object.assign(this.fog, { near, far });
    Object.assign(this.camera, { near: far / 2000, far });
  }

  /** Sets the light and the sea around a box. The camera moves only if its size is a new one. */
  surround(box: three.Box3, sea?: Sea): void {
    const { center, radius } = box.isEmpty()
      ? new three.Sphere(undefined, 1)
      : box.getBoundingSphere(new three.Sphere());
    this.light(center, radius);
    this.haze(6 * radius, 16 * radius);
    rippleLength.value = radius / 45;
    seaLevel.value = sea?.level ?? -1e9;
    this.floor.visible = true;
    this.floor.position.set(
      center.x,
      (sea?.level ?? box.min.y) - radius / (sea ? 5000 : 500),
      center.z,
    );
    this.floor.scale.setScalar(40 * radius);
    this.floor.material.color.fromArray(sea?.colour ?? [0.72, 0.73, 0.7]);
    // Where the sea meets the result's own, that one must win.
    Object.assign(this.floor.material, { depthWrite: false });
    this.floor.renderOrder = -1;
    if (Math.abs(radius - this.radius) > 0.25 * radius) {
      this.radius = radius;
      this.orbit.target.copy(center);
      this.orbit.maxDistance = 8 * radius;
      const flat = box.max.y - box.min.y < 0.6 * (box.max.x - box.min.x);
      this.camera.position
        .set(0.5, 0.58, 0.64)
        .multiplyScalar((sea ? 2.1 : flat ? 3.5 : 2.6) * radius)
        .add(center);
      this.orbit.update();
    }
    this.draw();
  }

  /** Where the pointer is on the level plane at a height. */
  point(event: MouseEvent, height: number): three.Vector3 | null {
    const area = this.canvas.getBoundingClientRect();
    const caster = new three.Raycaster();
    caster.setFromCamera(
      new three.Vector2(
        (2 * (event.clientX - area.x)) / area.width - 1,
        1 - (2 * (event.clientY - area.y)) / area.height,
      ),
      this.camera,
    );
    return caster.ray.intersectPlane(
      new three.Plane(new three.Vector3(0, 1, 0), -height),
      new three.Vector3(),
    );
  }

  draw(): void {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      this.drawNow();
    });
  }

  drawNow(): void {
    const { clientWidth, clientHeight } = this.canvas;
    if (clientWidth === 0) {
      return;
    }
    if (
      !this.renderer
        .getSize(new three.Vector2())
        .equals(new three.Vector2(clientWidth, clientHeight))
    ) {
      this.renderer.setSize(clientWidth, clientHeight, false);
    }
    this.camera.aspect = clientWidth / clientHeight;
    this.camera.updateProjectionMatrix();
    this.renderer.render(this.scene, this.camera);
    this.canvas.dataset.draws = String(this.renderer.info.render.calls);
  }

  close(): void {
    cancelAnimationFrame(this.frame);
    this.resizing.disconnect();
    this.orbit.dispose();
    this.scene.traverse((object) => {
      if (object instanceof three.Mesh) {
        (object.geometry as three.BufferGeometry).dispose();
      }
      if (object instanceof three.InstancedMesh) {
        object.dispose();
      }
    });
    this.sun.dispose();
    delete this.canvas.dataset.draws;
  }
}
