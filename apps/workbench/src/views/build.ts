// Choose, ban, paint, lock and re-roll. The server turns each edit into a step of the recipe.

import { ask, messageOf } from "../api";
import { alertLine, button, canvasOf, el, labelled } from "../dom";
import type { Edit, Picture } from "../types";
import type { Host, View } from "../view";
import { ResultView } from "./result";
import { Selection } from "./selection";

interface Tile {
  label: string;

  picture: Picture | null;
}

export class BuildView implements View {
  readonly element: HTMLElement;
  private readonly result: ResultView;
  private readonly selection: Selection;
  private readonly where = el("input", { value: "0,0", spellcheck: false });
  private readonly storey = el("input", { type: "number", min: "0", value: "0" });
  private readonly storeyRow = labelled("Storey", this.storey);
  private readonly tile = el("input", { placeholder: "Pick one below", spellcheck: false });
  private readonly factor = el("input", { type: "number", min: "0", step: "any", value: "10" });
  private readonly brush = el(
    "select",
    {},
    ...["selects", "pins", "bans", "weighs"].map((name) => el("option", {}, name)),
  );
  private readonly heading = el("h3");
  private readonly tiles = el("div", { className: "tiles" });
  private readonly history = el("ol", { ariaLabel: "Edits" });
  private readonly undoing = button("Undo", () => this.undo());
  private readonly hint = el("p");
  private readonly error = alertLine();
  private asking = new AbortController();

  constructor(private readonly host: Host) {
    this.result = new ResultView(host);
    this.selection = new Selection(this.result, (dragged) => this.picked(dragged));
    this.storey.oninput = () => {
      this.selection.storey = Math.min(
        Math.max(0, Math.floor(this.storey.valueAsNumber) || 0),
        Number(this.storey.max),
      );
      this.selection.draw();
      this.picked(false);
    };
    const actions = (...buttons: HTMLElement[]): HTMLElement =>
      el("div", { className: "actions" }, ...buttons);
    const panel = el(
      "aside",
      { className: "panel" },
      this.hint,
      labelled("Cells", this.where),
      this.storeyRow,
      labelled("Tile", this.tile),
      labelled("Weight factor", this.factor),
      labelled("A drag", this.brush),
      actions(
        button("Choose", () => this.add("pin")),
        button("Ban", () => this.add("ban")),
        button("Weigh", () => this.add("weight")),
      ),
      actions(
        button("Lock", () => this.add("lock")),
        button("Re-roll", () => this.add("reroll")),
        this.undoing,
      ),
      this.error,
      this.history,
      this.heading,
      this.tiles,
    );
    this.element = el("section", { className: "view beside" }, this.result.element, panel);
    this.element.onkeydown = (event) => {
      if (
        event.key === "z" &&
        (event.ctrlKey || event.metaKey) &&
        !(event.target instanceof HTMLInputElement)
      ) {
        void this.undo();
      }
    };
  }

  async load(signal: AbortSignal): Promise<void> {
    await this.result.load(signal);
    const map = this.result.result?.able?.map;
    this.storey.max = String((map?.size[1] ?? 1) - 1);
    this.storeyRow.hidden = !map?.cube;
    this.undoing.disabled = this.host.request().edits.length === 0;
    this.hint.textContent = map?.plain
      ? "Click or drag on the map. Arrow keys move, and with Shift widen."
      : "On this grid, type the cells.";
    this.history.replaceChildren(
      ...this.host
        .request()
        .edits.map(({ action, where, tiles = "" }) => el("li", {}, `${action} ${where} ${tiles}`)),
    );
    this.selection.draw();
    this.picked(false);
  }

  close(): void {
    this.asking.abort();
    this.selection.close();
    this.result.close();
  }

  private picked(dragged: boolean): void {
    if (this.result.result?.able?.map?.plain) {
      this.where.value = this.selection.where(false);
    }
    const action = ([undefined, "pin", "ban", "weight"] as const)[
      dragged ? this.brush.selectedIndex : 0
    ];
    void (action ? this.add(action) : this.listTiles());
  }

  private async listTiles(): Promise<void> {
    this.asking.abort();
    const { signal } = (this.asking = new AbortController());
    const request = this.host.request();
    const first = this.where.value.split(":")[0];
    try {
      const packet = await ask<{ tiles: Tile[] }>(
        "possible",
        { ...request, edited: request.step, cell: this.selection.cell() },
        signal,
      );
      this.heading.textContent = `${packet.answer.tiles.length} possible at ${first}`;
      this.tiles.replaceChildren(
        ...packet.answer.tiles.map(({ label, picture }) =>
          el(
            "button",
            { title: label, ariaLabel: label, onclick: () => (this.tile.value = label) },
            canvasOf(packet, picture),
          ),
        ),
      );
    } catch (error) {
      if (!signal.aborted) {
        this.heading.textContent = messageOf(error);
        this.tiles.replaceChildren();
      }
    }
  }

  private async add(action: Edit["action"]): Promise<void> {
    const whole = action === "lock" || action === "reroll";
    const where =
      this.where.value === this.selection.where(false)
        ? this.selection.where(whole)
        : this.where.value;
    if (!whole && this.tile.value === "") {
      this.error.textContent = "Pick a tile first, or type its name or tag.";
      return;
    }
    const tiles = whole
      ? ""
      : this.tile.value + (action === "weight" ? `*${this.factor.value}` : "");
    this.error.textContent = await this.host.edit([
      ...this.host.request().edits,
      { action, where, tiles },
    ]);
  }

  private async undo(): Promise<void> {
    this.error.textContent = await this.host.edit(this.host.request().edits.slice(0, -1));
  }
}
