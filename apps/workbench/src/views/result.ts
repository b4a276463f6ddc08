// The result, as a picture or in three dimensions.

import * as three from "three";
import { ask } from "../api";
import { el, labelled, paint } from "../dom";
import { Meshes, refill } from "../meshes";
import { Stage } from "../stage";
import type { Result } from "../types";
import type { Host, View } from "../view";

const MOST_SPARE_VERTICES = 1e6;

export class ResultView implements View {
  readonly stage = new Stage();
  readonly picture = el("canvas", { className: "picture", tabIndex: 0, ariaLabel: "The result" });
  readonly frame = el("div", { className: "frame" });
  readonly element = el("section", { className: "view" }, this.frame);
  result?: Result;
  private readonly meshes = new Meshes();
  private readonly solid = el("input", { type: "checkbox", checked: true });
  private readonly tools = el(
    "div",
    { className: "floating", hidden: true },
    labelled("3D", this.solid),
  );

  /** Without `reload`, what has a 3D form is always shown in it. */
  constructor(
    private readonly host: Host,
    reload?: () => void,
  ) {
    if (reload) {
      this.solid.onchange = reload;
      this.element.append(this.tools);
    }
  }

  async load(signal: AbortSignal): Promise<void> {
    const start = performance.now();
    const request = { ...this.host.request(), solid: this.solid.checked, have: this.meshes.ids() };
    const packet = await ask<Result>("make", request, signal);
    const { scene, picture, able, ok, message } = packet.answer;
    if (!ok) {
      throw new Error(message);
    }
    if (scene) {
      this.meshes.take(packet, scene);
      refill(
        this.stage.content,
        scene.groups.flatMap((group) =>
          this.meshes.instances(group.mesh, packet.floats(group.matrices)),
        ),
      );
      if (this.meshes.vertices() > MOST_SPARE_VERTICES) {
        this.meshes.keep((id) => scene.groups.some((group) => group.mesh === id));
      }
      this.stage.surround(new three.Box3().setFromObject(this.stage.content), scene.sea);
    } else if (picture) {
      const bitmap = await packet.png(picture);
      signal.throwIfAborted();
      paint(this.picture, bitmap);
    }
    const shown = scene ? this.stage.canvas : this.picture;
    if (shown.parentElement !== this.frame) {
      this.frame.replaceChildren(shown);
    }
    performance.clearMeasures("result");
    performance.measure("result", { start });
    this.tools.hidden = !able?.solid;
    this.result = packet.answer;
    this.host.report(packet.answer);
  }

  close(): void {
    this.stage.close();
    this.meshes.keep(() => false);
  }
}
