// A kit's pieces. Pointing at a face lights up all that fit it.

import { ask } from "../api";
import { canvasOf, el } from "../dom";
import type { Picture } from "../types";
import type { Host, View } from "../view";

interface Finding {
  severity: string;
  cause: string;
  mend: string;
}

interface Piece {
  name: string;
  summary: string;
  picture: Picture | null;
  /** Each that fits is a piece and its face. */
  faces: { name: string; socket: string; fits: [number, number][] }[];
  findings: Finding[];
}

/** The gravest comes first. */
function findingList(findings: Finding[]): HTMLElement[] {
  const lines = findings.map(({ cause, mend }) => el("p", {}, el("b", {}, cause), ` ${mend}`));
  const more = findings.length > 1 ? ` and ${findings.length - 1} more` : "";
  return findings
    .slice(0, 1)
    .map(({ severity }) =>
      el(
        "details",
        { className: `finding ${severity}` },
        el("summary", {}, severity + more),
        ...lines,
      ),
    );
}

export class KitView implements View {
  readonly element = el("section", { className: "view kit" });

  constructor(private readonly host: Host) {}

  async load(signal: AbortSignal): Promise<void> {
    const packet = await ask<{ pieces: Piece[]; findings: Finding[]; summary: string }>(
      "kit",
      { ...this.host.request(), channel: "make" },
      signal,
    );
    const { pieces, findings, summary } = packet.answer;
    const status = el("output", {}, summary);
    const grid = el("div", { className: "pieces" });
    const light = (fits?: [number, number][], text = summary): void => {
      grid.querySelectorAll(".fits").forEach((lit) => lit.classList.remove("fits"));
      grid.classList.toggle("pointing", fits !== undefined);
      status.value = text;
      for (const [piece, face] of fits ?? []) {
        grid.children[piece].classList.add("fits");
        grid.children[piece].querySelectorAll("button").item(face)?.classList.add("fits");
      }
    };
    grid.append(
      ...pieces.map((piece) => {
        const faces = piece.faces.map(({ name, socket, fits }) => {
          const others = [...new Set(fits.map(([other]) => pieces[other].name))];
          const point = (): void =>
            light(
              fits,
              `${piece.name}, ${name} (${socket}) fits ${others.join(", ") || "nothing"}`,
            );
          const leave = (): void => light();
          return el(
            "button",
            {
              className: fits.length ? "" : "unfit",
              onpointerenter: point,
              onfocus: point,
              onpointerleave: leave,
              onblur: leave,
            },
            name,
          );
        });
        return el(
          "article",
          { ariaLabel: piece.name, title: piece.summary },
          canvasOf(packet, piece.picture),
          el("b", {}, piece.name),
          el("div", { className: "faces" }, ...faces),
          ...findingList(piece.findings),
        );
      }),
    );
    this.element.replaceChildren(
      el("div", { className: "bar" }, status),
      el("div", { className: "scroll" }, ...findingList(findings), grid),
    );
  }

  close(): void {}
}
