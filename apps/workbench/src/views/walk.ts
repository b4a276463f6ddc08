// Walk and race in a forest while it streams.

import * as three from "three";
import { ask, messageOf } from "../api";
import { alertLine, button, el, figure, labelled } from "../dom";
import { refill } from "../meshes";
import { Stage } from "../stage";
import type { Host, View } from "../view";
import { Chunks, layerColour, type Forest } from "./chunks";
import { Race, Runner } from "./race";

const EYES = 1.7;
const SHADOW_REACH = 70;
/** The runner moves in steps this short, so that no trunk is jumped. */
const TICK = 0.02;
const SIDES: Record<string, "left" | "right" | undefined> = {
  ArrowLeft: "left",
  KeyA: "left",
  ArrowRight: "right",
  KeyD: "right",
};

export class WalkView implements View {
  readonly element: HTMLElement;
  private readonly stage = new Stage();
  private readonly runner = new Runner();
  private readonly tinted = el("input", { type: "checkbox" });
  private readonly speed = el("input", { type: "number", min: "1", max: "500", value: "9" });
  private readonly edge = el("input", { type: "number", min: "10" });
  private readonly status = el("output");
  private readonly statistics = el("table", { ariaLabel: "Statistics" });
  private readonly error = alertLine();
  private readonly beacons = new three.Group();
  private readonly beacon = new three.CylinderGeometry(0.25, 0.25, 160);
  private readonly glow = new three.MeshBasicMaterial({
    color: 0xffb52e,
    transparent: true,
    opacity: 0.8,
    fog: false,
  });
  private race = new Race();
  private chunks?: Chunks;

  constructor(private readonly host: Host) {
    const { stage } = this;
    stage.orbit.enabled = false;
    stage.camera.fov = 62;
    stage.canvas.ariaLabel = "The forest";
    stage.scene.add(this.beacons);
    const frame = el("div", { className: "frame" }, stage.canvas);
    frame.onkeydown = frame.onkeyup = (event) => this.key(event);
    frame.addEventListener("focusout", () => (this.runner.left = this.runner.right = false));
    this.tinted.onchange = () => {
      this.chunks?.rebuild(this.tinted.checked);
      stage.draw();
    };
    const panel = el(
      "aside",
      { className: "panel" },
      el("p", {}, "Hold ← or → to curve that way, and both to run straight. Space marks the way."),
      this.status,
      el(
        "div",
        { className: "actions" },
        button("Run it", () => this.restart(true)),
        button("Scout anew", () => this.restart(false)),
      ),
      labelled("Edge, m", this.edge),
      labelled("Speed, m/s", this.speed),
      labelled("Colour by view distance", this.tinted),
      this.statistics,
      this.error,
    );
    this.element = el(
      "section",
      { className: "view beside" },
      el("div", { className: "view" }, frame),
      panel,
    );
  }

  async load(signal: AbortSignal): Promise<void> {
    const { answer } = await ask<Forest>(
      "walk",
      { ...this.host.request(), channel: "make" },
      signal,
    );
    this.chunks?.close();
    const chunks = (this.chunks = new Chunks(answer));
    const view = Math.max(...answer.layers.map((layer) => layer.view));
    this.stage.content.clear().add(chunks.group);
    this.stage.haze(view / 8, view);
    this.edge.value ||= String(answer.edge);
    this.error.textContent = "";
    this.runner.start = answer.start;
    this.runner.restart();
    this.race = new Race();
    this.stream(chunks, signal).catch(
      (error: unknown) => (this.error.textContent = signal.aborted ? "" : messageOf(error)),
    );
    let before = performance.now();
    const tick = (now: number): void => {
      if (!signal.aborted) {
        this.advance(Math.min(1, Math.max(0, now - before) / 1000), chunks);
        before = now;
        requestAnimationFrame(tick);
      }
    };
    requestAnimationFrame(tick);
  }

  close(): void {
    this.chunks?.close();
    this.stage.close();
  }

  private key(event: KeyboardEvent): void {
    const side = SIDES[event.code];
    if (side) {
      this.runner[side] = event.type === "keydown";
    } else if (event.code !== "Space") {
      return;
    } else if (event.type === "keydown" && !event.repeat) {
      this.race.mark(this.runner);
    }
    event.preventDefault();
  }

  private restart(running: boolean): void {
    if (running) {
      this.race.start(this.runner);
    } else {
      this.race = new Race();
      this.runner.restart();
    }
    this.stage.canvas.focus();
    this.stage.draw();
  }

  private async stream(chunks: Chunks, signal: AbortSignal): Promise<void> {
    for (;;) {
      const { changed, settled } = await chunks.poll(this.runner.x, this.runner.z, signal);
      if (changed) {
        chunks.rebuild(this.tinted.checked);
        this.stage.draw();
      }
      this.count(chunks, settled);
      await new Promise((resolve) => setTimeout(resolve, settled ? 120 : 15));
    }
  }

  private count(chunks: Chunks, settled: boolean): void {
    const [ground, ...plants] = chunks.counts();
    const { geometries, textures } = this.stage.renderer.info.memory;
    const row = (name: string, value: string): HTMLElement =>
      el("tr", {}, el("th", {}, name), el("td", {}, value));
    this.statistics.replaceChildren(
      ...chunks.forest.layers.map(({ name, view }, layer) => {
        const line = row(`${name}, ${view} m`, String(plants[layer]));
        line.style.boxShadow = `-6px 0 ${layerColour(chunks.forest, layer).getStyle()}`;
        return line;
      }),
      row("Chunks", String(ground)),
      row("Meshes and textures", String(geometries + textures)),
      row("Draws", this.stage.canvas.dataset.draws ?? "0"),
      row("A stage, ms", figure(chunks.milliseconds)),
      row("From the middle, m", Math.hypot(this.runner.x, this.runner.z).toFixed(0)),
      row("Streaming", settled ? "done" : "busy"),
    );
  }

  private advance(seconds: number, chunks: Chunks): void {
    const { runner, race, stage } = this;
    const edge = this.edge.valueAsNumber || chunks.forest.edge;
    for (let left = seconds; left > 0; left -= TICK) {
      runner.advance(Math.min(TICK, left), Math.min(500, this.speed.valueAsNumber || 0), chunks);
      race.advance(Math.min(TICK, left), runner, edge);
    }
    this.status.value = race.status(runner, edge);
    const ground = chunks.heightAt(runner.x, runner.z) ?? stage.camera.position.y - EYES;
    const eye = new three.Vector3(runner.x, ground + EYES, runner.z);
    const marks = race.marks.slice(race.phase === "running" ? race.next : 0);
    if (
      eye.distanceTo(stage.camera.position) < 0.002 &&
      marks.length === this.beacons.userData.count
    ) {
      return;
    }
    const beacons = new three.InstancedMesh(this.beacon, this.glow, marks.length);
    marks.forEach(({ x, z }, index) =>
      beacons.setMatrixAt(index, new three.Matrix4().setPosition(x, ground, z)),
    );
    refill(this.beacons, [beacons]);
    this.beacons.userData.count = marks.length;
    stage.camera.position.copy(eye);
    stage.camera.rotation.set(0.06, runner.heading, 0, "YXZ");
    // The light moves in strides, so that shadows do not crawl.
    stage.light(eye.clone().divideScalar(10).round().multiplyScalar(10), SHADOW_REACH);
    stage.draw();
  }
}
