// A box of cells, picked by pointer or keys on the picture or the 3D view.

import * as three from "three";
import { el } from "../dom";
import type { MapShape } from "../types";
import type { ResultView } from "./result";

type Place = [number, number];

const ARROWS: Record<string, Place | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export class Selection {
  storey = 0;
  private from: Place = [0, 0];
  private to: Place = [0, 0];
  private dragging = false;
  private readonly outline = el("div", { className: "selection" });
  private readonly box = new three.Mesh(
    new three.BoxGeometry(),
    new three.MeshBasicMaterial({
      color: 0xffc53d,
      transparent: true,
      opacity: 0.4,
      depthTest: false,
    }),
  );
  private readonly resizing = new ResizeObserver(() => this.draw());

  /** `picked` is told whether the pointer made the box. */
  constructor(
    private readonly view: ResultView,
    picked: (dragged: boolean) => void,
  ) {
    const { frame, stage } = view;
    // The left button selects, so the right one turns the view.
    stage.orbit.mouseButtons = { LEFT: null, MIDDLE: three.MOUSE.PAN, RIGHT: three.MOUSE.ROTATE };
    stage.orbit.stopListenToKeyEvents();
    stage.scene.add(this.box);
    view.element.append(this.outline);
    this.resizing.observe(frame);
    frame.onpointerdown = frame.onpointermove = (event) => {
      const place = this.placeAt(event);
      this.dragging =
        event.buttons === 1 &&
        (this.dragging || (event.type === "pointerdown" && place !== undefined));
      if (this.dragging && place) {
        this.set(event.type === "pointerdown" ? place : this.from, place);
      }
    };
    frame.onpointerup = () => {
      if (this.dragging) {
        this.dragging = false;
        picked(true);
      }
    };
    frame.onkeydown = (event) => {
      const step = ARROWS[event.key];
      const size = this.shape()?.size;
      if (step && size) {
        event.preventDefault();
        const place: Place = [
          three.MathUtils.clamp(this.to[0] + step[0], 0, size[0] - 1),
          three.MathUtils.clamp(this.to[1] + step[1], 0, size[2] - 1),
        ];
        this.set(event.shiftKey ? this.from : place, place);
        picked(false);
      }
    };
  }

  /** As the rules write it. In a stack, it is one storey or all. */
  where(allStoreys: boolean): string {
    const [low, high] = this.corners();
    const text = ([x, z]: Place, y: number): string =>
      (this.shape()?.cube ? [x, y, z] : [x, z]).join(",");
    return [
      ...new Set([
        text(low, allStoreys ? 0 : this.storey),
        text(high, allStoreys ? -1 : this.storey),
      ]),
    ].join(":");
  }

  /** The number of the cell where it started. */
  cell(): number {
    const [width, height] = this.shape()?.size ?? [1, 1];
    return this.from[0] + width * (this.storey + height * this.from[1]);
  }

  draw(): void {
    const shape = this.shape();
    const [low, high] = this.corners();
    const extent = [high[0] - low[0] + 1, high[1] - low[1] + 1];
    this.box.visible = Boolean(shape?.cell);
    this.outline.hidden = !shape || this.box.visible;
    if (shape?.cell) {
      const cell = new three.Vector3(...shape.cell);
      this.box.scale.set(extent[0], 1, extent[1]).multiply(cell);
      this.box.position
        .set(low[0] + extent[0] / 2, this.storey + 0.5, low[1] + extent[1] / 2)
        .multiply(cell);
      this.view.stage.draw();
    } else if (shape) {
      const { x, y, width, height } = this.grid(shape);
      const origin = this.view.element.getBoundingClientRect();
      Object.assign(this.outline.style, {
        left: `${x - origin.x + low[0] * width}px`,
        top: `${y - origin.y + low[1] * height}px`,
        width: `${extent[0] * width}px`,
        height: `${extent[1] * height}px`,
      });
    }
  }

  close(): void {
    this.resizing.disconnect();
  }

  private shape(): MapShape | undefined {
    const shape = this.view.result?.able?.map;
    return shape?.plain ? shape : undefined;
  }

  private set(from: Place, to: Place): void {
    [this.from, this.to] = [from, to];
    this.draw();
  }

  private corners(): Place[] {
    return [Math.min, Math.max].map((pick) => [
      pick(this.from[0], this.to[0]),
      pick(this.from[1], this.to[1]),
    ]);
  }

  /** The storey's first cell on the screen. The picture is fitted into its element, with storeys side by side. */
  private grid({ size }: MapShape): DOMRect {
    const { picture } = this.view;
    const area = picture.getBoundingClientRect();
    const scale = Math.min(area.width / picture.width, area.height / picture.height);
    const width = (scale * picture.width) / ((size[0] + 1) * size[1] - 1);
    const left =
      area.x + (area.width - scale * picture.width) / 2 + this.storey * (size[0] + 1) * width;
    return new DOMRect(
      left,
      area.y + (area.height - scale * picture.height) / 2,
      width,
      (scale * picture.height) / size[2],
    );
  }

  private placeAt(event: MouseEvent): Place | undefined {
    const shape = this.shape();
    if (!shape) {
      return undefined;
    }
    const { x, y, width, height } = this.grid(shape);
    const point = shape.cell && this.view.stage.point(event, (this.storey + 0.5) * shape.cell[1]);
    const along = shape.cell
      ? [(point?.x ?? -1) / shape.cell[0], (point?.z ?? -1) / shape.cell[2]]
      : [(event.clientX - x) / width, (event.clientY - y) / height];
    const place: Place = [Math.floor(along[0]), Math.floor(along[1])];
    return Math.min(...place) >= 0 && place[0] < shape.size[0] && place[1] < shape.size[2]
      ? place
      : undefined;
  }
}
