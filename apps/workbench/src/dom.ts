import type { Packet } from "./api";
import type { Picture } from "./types";

/** Strings become text, never markup. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function button(text: string, onclick: () => unknown): HTMLButtonElement {
  return el("button", { type: "button", onclick }, text);
}

export function labelled(text: string, control: HTMLElement): HTMLLabelElement {
  control.ariaLabel = text;
  return el("label", {}, text, control);
}

/** It takes no room while it is empty. */
export function alertLine(): HTMLElement {
  return el("p", { className: "error", role: "alert" });
}

export function canvasOf(packet: Packet<unknown>, picture: Picture | null): HTMLCanvasElement {
  const canvas = el("canvas", { width: picture?.width ?? 1, height: picture?.height ?? 1 });
  if (picture) {
    const pixels = new Uint8ClampedArray(packet.bytes(picture.pixels));
    penOf(canvas).putImageData(new ImageData(pixels, picture.width), 0, 0);
  }
  return canvas;
}

export function penOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const pen = canvas.getContext("2d");
  if (!pen) {
    throw new Error("This browser cannot draw.");
  }
  return pen;
}

/** Gives the canvas the picture's size and pixels. */
export function paint(canvas: HTMLCanvasElement, picture: ImageBitmap): void {
  canvas.width = picture.width;
  canvas.height = picture.height;
  canvas.classList.toggle("pixels", Math.max(picture.width, picture.height) < 300);
  penOf(canvas).drawImage(picture, 0, 0);
  picture.close();
}

export function figure(value: number): string {
  return Math.abs(value) >= 1000 ? value.toFixed(0) : String(Number(value.toPrecision(3)));
}
