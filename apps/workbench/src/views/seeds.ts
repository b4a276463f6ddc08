import { el } from "../dom";
import { card, fillCards } from "../thumbnail";
import type { Host, View } from "../view";

const COUNT = 12;

/** A sheet of the seeds from the present one on. */
export class SeedsView implements View {
  readonly element = el("section", { className: "view cards" });

  constructor(private readonly host: Host) {}

  load(signal: AbortSignal): Promise<void> {
    const request = this.host.request();
    const first = /^\d+$/.test(request.seed) ? BigInt(request.seed) : 1n;
    const cards = Array.from({ length: COUNT }, (_, index) => {
      const seed = String(first + BigInt(index));
      return card(`Seed ${seed}`, { ...request, seed }, () => this.host.openSeed(seed));
    });
    this.element.replaceChildren(...cards.map((one) => one.element));
    return fillCards(cards, signal);
  }

  close(): void {}
}
