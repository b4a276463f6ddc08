// Plays a solve, or a film of agents or an automaton.

import { ask, type Span } from "../api";
import { button, el, paint } from "../dom";
import { Meshes } from "../meshes";
import { Stage } from "../stage";
import type { Host, View } from "../view";
import { flatPainter, Moment, solidPainter, type Solve } from "./solve";

export class ThinkView implements View {
  private readonly stage = new Stage();
  private readonly meshes = new Meshes();
  private readonly canvas = el("canvas", { className: "picture" });
  private readonly frame = el("div", { className: "frame" });
  private readonly slider = el("input", {
    type: "range",
    min: "0",
    max: "0",
    value: "0",
    ariaLabel: "Frame",
  });
  private readonly status = el("output");
  private readonly toggle = button("Play", () => this.play(this.timer === 0));
  readonly element = el(
    "section",
    { className: "view" },
    this.frame,
    el(
      "div",
      { className: "bar" },
      this.toggle,
      button("Step", () => this.step()),
      this.slider,
      this.status,
    ),
  );
  private show: (frame: number) => unknown = () => undefined;
  private timer = 0;

  constructor(private readonly host: Host) {
    this.slider.oninput = () => {
      this.play(false);
      this.show(this.slider.valueAsNumber);
    };
  }

  async load(signal: AbortSignal): Promise<void> {
    this.play(false);
    const packet = await ask<Solve & { film?: Span[] }>(
      "think",
      { ...this.host.request(), channel: "make" },
      signal,
    );
    const { film, frames, pieces } = packet.answer;
    this.frame.replaceChildren(pieces ? this.stage.canvas : this.canvas);
    if (film) {
      this.show = async (frame) => {
        const picture = await packet.png(film[frame]);
        if (frame === this.slider.valueAsNumber) {
          paint(this.canvas, picture);
          this.status.value = `Frame ${frame + 1} of ${film.length}`;
        }
      };
    } else {
      const draw = pieces
        ? solidPainter(packet, this.stage, this.meshes)
        : flatPainter(packet, this.canvas);
      this.show = (frame) => {
        const moment = new Moment(packet, frame);
        draw(moment);
        this.status.value = moment.summary();
      };
    }
    this.slider.max = String((film ?? frames).length - 1);
    this.slider.value = "0";
    this.show(0);
  }

  close(): void {
    this.play(false);
    this.stage.close();
    this.meshes.keep(() => false);
  }

  private step(): void {
    this.play(false);
    this.slider.valueAsNumber += 1;
    this.show(this.slider.valueAsNumber);
  }

  private play(on: boolean): void {
    const seconds = 12;
    clearTimeout(this.timer);
    this.timer = 0;
    this.toggle.textContent = on ? "Pause" : "Play";
    if (on) {
      this.timer = window.setTimeout(
        () => {
          this.slider.valueAsNumber =
            this.slider.value === this.slider.max ? 0 : this.slider.valueAsNumber + 1;
          this.show(this.slider.valueAsNumber);
          this.play(this.slider.value !== this.slider.max);
        },
        Math.min(120, (1000 * seconds) / Number(this.slider.max)),
      );
    }
  }
}
