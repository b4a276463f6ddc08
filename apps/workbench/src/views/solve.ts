// Draws a solve at any of its frames.

import * as three from "three";
import type { Packet, Span } from "../api";
import { canvasOf, penOf } from "../dom";
import { joined, litMaterial, Meshes, refill } from "../meshes";
import type { Stage } from "../stage";
import type { Assets, Group, Picture, Triple } from "../types";

export interface Solve extends Assets {
  frames: { changes: Span; repairs: Span; walkable: Span }[];
  size: Triple;
  /** A kit's, with the meshes of each tile. */
  cell?: Triple;
  pieces?: Group[][];
  /** Other tiles have a column of pictures, and each shows one of them. */
  atlas?: Picture | null;
  entries?: number[];
}

/** With more candidates than this, three of them say little about a cell. */
const MOST_GHOSTED = 24;
/** How long a repair stays marked. */
const MARKED_FRAMES = 6;

/** Each cell's number of candidates and three of them, and the cells repaired lately. */
export class Moment {
  readonly cells: Uint32Array[] = [];
  readonly repairs = new Set<number>();
  readonly walkable: Float32Array;

  constructor(packet: Packet<Solve>, frame: number) {
    const { frames } = packet.answer;
    frames.slice(0, frame + 1).forEach(({ changes, repairs }, index) => {
      const numbers = packet.integers(changes);
      for (let at = 0; at < numbers.length; at += 5) {
        this.cells[numbers[at]] = numbers.subarray(at + 1, at + 5);
      }
      if (index > frame - MARKED_FRAMES && frame < frames.length - 1) {
        packet.integers(repairs).forEach((cell) => this.repairs.add(cell));
      }
    });
    this.walkable = packet.floats(frames[frame].walkable);
  }

  /** Calls `visit` with what to draw in each cell: its tile, or some ghosts. */
  forEach(visit: (cell: number, tiles: number[], decided: boolean) => void): void {
    this.cells.forEach(([count, ...tiles], cell) =>
      visit(cell, count > 0 && count <= MOST_GHOSTED ? [...new Set(tiles)] : [], count === 1),
    );
  }

  summary(): string {
    const decided = this.cells.filter(([count]) => count === 1).length;
    const walk =
      this.walkable.length > 0 ? `, ${this.walkable.length / 18} patches to walk on` : "";
    return `${decided} of ${this.cells.length} cells decided${walk}${this.repairs.size > 0 ? `, ${this.repairs.size} being repaired` : ""}`;
  }
}

function position(cell: number, [width, height]: Triple): Triple {
  return [cell % width, Math.floor(cell / width) % height, Math.floor(cell / width / height)];
}

/** Storeys lie side by side. */
export function flatPainter(
  packet: Packet<Solve>,
  canvas: HTMLCanvasElement,
): (moment: Moment) => void {
  const { size, atlas, entries = [] } = packet.answer;
  const pictures = canvasOf(packet, atlas ?? null);
  const side = pictures.width;
  canvas.width = ((size[0] + 1) * size[1] - 1) * side;
  canvas.height = size[2] * side;
  canvas.classList.remove("pixels");
  const pen = penOf(canvas);
  return (moment) => {
    pen.globalAlpha = 1;
    pen.fillStyle = "#d9dcda";
    pen.fillRect(0, 0, canvas.width, canvas.height);
    moment.forEach((cell, tiles, decided) => {
      const [x, y, z] = position(cell, size);
      const left = (x + y * (size[0] + 1)) * side;
      pen.globalAlpha = decided ? 1 : 0.22;
      tiles.forEach((tile) =>
        pen.drawImage(pictures, 0, entries[tile] * side, side, side, left, z * side, side, side),
      );
      if (moment.repairs.has(cell)) {
        pen.globalAlpha = 0.5;
        pen.fillStyle = "#e0452c";
        pen.fillRect(left, z * side, side, side);
      }
    });
  };
}

export function solidPainter(
  packet: Packet<Solve>,
  stage: Stage,
  meshes: Meshes,
): (moment: Moment) => void {
  const { size, cell: length = [1, 1, 1], pieces = [] } = packet.answer;
  const ghost = litMaterial({
    color: 0xbfe0ff,
    transparent: true,
    opacity: 0.16,
    depthWrite: false,
  });
  const green = new three.MeshBasicMaterial({
    color: 0x21d07a,
    transparent: true,
    opacity: 0.7,
    side: three.DoubleSide,
  });
  const red = new three.MeshBasicMaterial({
    color: 0xe0452c,
    transparent: true,
    opacity: 0.22,
    depthWrite: false,
  });
  const box = new three.BoxGeometry(...length).translate(
    length[0] / 2,
    length[1] / 2,
    length[2] / 2,
  );
  let floor = new three.BufferGeometry();
  const corner = (cell: number): three.Vector3 =>
    new three.Vector3(...position(cell, size)).multiply(new three.Vector3(...length));
  meshes.keep(() => false);
  meshes.take(packet, packet.answer);
  stage.surround(
    new three.Box3(
      new three.Vector3(),
      new three.Vector3(...size).multiply(new three.Vector3(...length)),
    ),
  );
  return (moment) => {
    const placed = [new Map<string, Float32Array[]>(), new Map<string, Float32Array[]>()];
    moment.forEach((cell, tiles, decided) => {
      for (const { mesh, matrices } of tiles.flatMap((tile) => pieces[tile])) {
        const matrix = packet.floats(matrices);
        corner(cell)
          .toArray()
          .forEach((metres, axis) => (matrix[12 + axis] += metres));
        const all = placed[Number(decided)];
        all.set(mesh, [...(all.get(mesh) ?? []), matrix]);
      }
    });
    const repairs = new three.InstancedMesh(box, red, moment.repairs.size);
    [...moment.repairs].forEach((cell, index) =>
      repairs.setMatrixAt(index, new three.Matrix4().setPosition(corner(cell))),
    );
    floor.dispose();
    floor = new three.BufferGeometry().setAttribute(
      "position",
      new three.BufferAttribute(moment.walkable, 3),
    );
    const walkable = new three.InstancedMesh(floor, green, 1);
    walkable.position.y = length[0] / 40;
    refill(stage.content, [
      ...placed.flatMap((all, decided) =>
        [...all].flatMap(([mesh, list]) =>
          meshes.instances(mesh, joined(list), decided ? undefined : ghost),
        ),
      ),
      repairs,
      walkable,
    ]);
    stage.draw();
  };
}
