// A runner with two keys, and a race from the middle of a forest to its edge.

import type { Chunks } from "./chunks";

export interface Spot {
  x: number;
  z: number;
}

const TURN = 1.3;
const SHOULDERS = 0.35;
/** How near the runner must pass a mark. */
const NEAR = 10;

export class Runner implements Spot {
  x = 0;
  z = 0;
  /** In radians, anticlockwise from north. */
  heading = 0;
  speed = 0;
  start: Spot = { x: 0, z: 0 };
  left = false;
  right = false;

  /** One key curves that way, both run straight at `most`, and none slows down. */
  advance(seconds: number, most: number, chunks: Chunks): void {
    const wanted = most * [0, 0.6, 1][Number(this.left) + Number(this.right)];
    this.speed += (wanted - this.speed) * Math.min(1, 2.5 * seconds);
    this.heading += TURN * seconds * (Number(this.left) - Number(this.right));
    this.x -= Math.sin(this.heading) * this.speed * seconds;
    this.z -= Math.cos(this.heading) * this.speed * seconds;
    for (const trunks of chunks.trunksAt(this.x, this.z)) {
      for (let at = 0; at < trunks.length; at += 3) {
        const [east, south] = [this.x - trunks[at], this.z - trunks[at + 1]];
        const push = (trunks[at + 2] + SHOULDERS) / Math.hypot(east, south) - 1;
        if (push > 0 && push < Infinity) {
          this.x += east * push;
          this.z += south * push;
          this.speed *= 0.9;
        }
      }
    }
  }

  restart(): void {
    Object.assign(this, this.start, { heading: 0, speed: 0 });
  }
}

export class Race {
  phase: "scouting" | "ready" | "running" | "finished" = "scouting";
  readonly marks: Spot[] = [];
  /** The first that has not been passed. */
  next = 0;
  private seconds = 0;
  private best = Infinity;

  mark({ x, z }: Spot): void {
    if (this.phase === "scouting") {
      this.marks.push({ x, z });
    }
  }

  start(runner: Runner): void {
    runner.restart();
    runner.heading =
      this.marks.length > 0
        ? Math.atan2(runner.x - this.marks[0].x, runner.z - this.marks[0].z)
        : 0;
    this.phase = "running";
    this.next = this.seconds = 0;
  }

  advance(seconds: number, runner: Runner, edge: number): void {
    const out = Math.hypot(runner.x, runner.z) >= edge;
    if (this.phase === "scouting" && out) {
      this.mark(runner);
      this.phase = "ready";
    }
    if (this.phase !== "running") {
      return;
    }
    this.seconds += seconds;
    const mark = this.marks.at(this.next);
    if (mark && Math.hypot(mark.x - runner.x, mark.z - runner.z) < NEAR) {
      ++this.next;
    }
    if (out && !mark) {
      this.phase = "finished";
      this.best = Math.min(this.best, this.seconds);
    }
  }

  status(runner: Runner, edge: number): string {
    const left = Math.max(0, edge - Math.hypot(runner.x, runner.z)).toFixed(0);
    return {
      scouting: `Scout a way to the edge, ${left} m off. Marks: ${this.marks.length}.`,
      ready: `The way is marked. Marks: ${this.marks.length}. Now run it.`,
      running: `${this.seconds.toFixed(1)} s. Passed ${this.next} of ${this.marks.length} marks; ${left} m to the edge.`,
      finished: `Finished in ${this.seconds.toFixed(1)} s. Best: ${this.best.toFixed(1)} s.`,
    }[this.phase];
  }
}
