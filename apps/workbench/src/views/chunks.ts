// The chunks of a forest that have streamed in.

import * as three from "three";
import { ask, type Span } from "../api";
import { joined, litMaterial, Meshes, refill } from "../meshes";
import type { Assets, Group } from "../types";

export interface Forest {
  layers: { name: string; view: number }[];
  chunk: number;
  edge: number;
  /** A clear place near the middle. */
  start: { x: number; z: number };
}

interface StreamEvent {
  x: number;
  z: number;
  /** 0 is the ground, and the others are the layers. */
  stage: number;
  ms: number;
  /** Absent if the stage has gone. */
  groups?: Group[];
  heights?: Span;
  trunks?: Span;
}

interface Part {
  stage: number;
  groups: [string, Float32Array][];
  /** The ground's heights; or each trunk's x, z and radius. */
  numbers: Float32Array;
}

/** From warm for a near view to cold for a far one. */
export function layerColour(forest: Forest, layer: number): three.Color {
  const furthest = Math.max(...forest.layers.map((one) => one.view));
  return new three.Color().setHSL(
    (0.72 * forest.layers[layer].view) / furthest - 0.08,
    0.7,
    0.55,
    three.SRGBColorSpace,
  );
}

export class Chunks {
  readonly group = new three.Group();
  /** How long a stage took, as a running mean. */
  milliseconds = 0;
  private readonly meshes = new Meshes();
  private readonly parts = new Map<string, Part>();
  private readonly tints: three.Material[];

  constructor(readonly forest: Forest) {
    this.tints = forest.layers.map((_, layer) =>
      litMaterial({ color: layerColour(forest, layer) }),
    );
  }

  /** Resolves to whether anything came or went, and whether more is to come. */
  async poll(
    x: number,
    z: number,
    signal: AbortSignal,
  ): Promise<{ changed: boolean; settled: boolean }> {
    const packet = await ask<Assets & { events: StreamEvent[]; settled: boolean }>(
      "stream",
      { x, z, have: this.meshes.ids() },
      signal,
    );
    const { events, settled } = packet.answer;
    this.meshes.take(packet, packet.answer);
    for (const { x, z, stage, ms, groups, heights, trunks } of events) {
      const key = [x, z, stage].join();
      if (groups) {
        this.parts.set(key, {
          stage,
          numbers: packet.floats(heights ?? trunks ?? [0, 0]),
          groups: groups.map((one) => [one.mesh, packet.floats(one.matrices)]),
        });
        this.milliseconds += (ms - this.milliseconds) / 20;
      } else {
        this.parts.delete(key);
      }
    }
    return { changed: events.length > 0, settled };
  }

  /** All plants of one layer and mesh are one draw. */
  rebuild(tinted: boolean): void {
    const stages = [0, ...this.forest.layers].map(() => new Map<string, Float32Array[]>());
    for (const { stage, groups } of this.parts.values()) {
      groups.forEach(([mesh, matrices]) =>
        stages[stage].set(mesh, [...(stages[stage].get(mesh) ?? []), matrices]),
      );
    }
    refill(
      this.group,
      stages.flatMap((all, stage) =>
        [...all].flatMap(([mesh, list]) =>
          this.meshes.instances(mesh, joined(list), tinted ? this.tints[stage - 1] : undefined),
        ),
      ),
    );
    this.meshes.keep((id) => stages.some((all) => all.has(id)));
  }

  /** The chunks of ground, and then the plants of each layer. */
  counts(): number[] {
    const counts = [0, ...this.forest.layers].map(() => 0);
    this.parts.forEach(({ stage, groups }) =>
      groups.forEach(([, matrices]) => (counts[stage] += matrices.length / 16)),
    );
    return counts;
  }

  heightAt(x: number, z: number): number | undefined {
    const heights = this.partAt(x, z, 0)?.numbers;
    if (!heights) {
      return undefined;
    }
    const side = Math.sqrt(heights.length);
    const [across, down] = [x, z].map(
      (metres) =>
        Math.min(three.MathUtils.euclideanModulo(metres / this.forest.chunk, 1), 0.99999) *
        (side - 1),
    );
    const first = Math.floor(down) * side + Math.floor(across);
    const along = (at: number): number =>
      three.MathUtils.lerp(heights[at], heights[at + 1], across % 1);
    return three.MathUtils.lerp(along(first), along(first + side), down % 1);
  }

  /** The trunks of the chunk at a place. */
  trunksAt(x: number, z: number): Float32Array[] {
    return this.forest.layers.flatMap((_, layer) => this.partAt(x, z, layer + 1)?.numbers ?? []);
  }

  close(): void {
    this.parts.clear();
    this.rebuild(false);
  }

  private partAt(x: number, z: number, stage: number): Part | undefined {
    return this.parts.get(
      [Math.floor(x / this.forest.chunk), Math.floor(z / this.forest.chunk), stage].join(),
    );
  }
}
