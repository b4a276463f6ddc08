import { ask, messageOf } from "./api";
import { el, paint } from "./dom";
import type { Item, Request, Result } from "./types";

export interface Card {
  element: HTMLButtonElement;
  request: Item | Request;
}

export function card(title: string, request: Item | Request, onclick: () => void): Card {
  return {
    request,
    element: el(
      "button",
      { className: "card", onclick },
      el("canvas"),
      el("b", {}, title),
      el("small"),
    ),
  };
}

/** Makes the cards' pictures, one after another. */
export async function fillCards(cards: Card[], signal: AbortSignal): Promise<void> {
  for (const { element, request } of cards) {
    const [canvas, , note] = element.children;
    try {
      const packet = await ask<Result>(
        "make",
        { ...request, width: 420, channel: "cards" },
        signal,
      );
      note.textContent = packet.answer.message;
      if (packet.answer.picture) {
        paint(canvas as HTMLCanvasElement, await packet.png(packet.answer.picture));
        element.dataset.hash = packet.answer.hash;
      }
    } catch (error) {
      if (signal.aborted) {
        return;
      }
      note.textContent = messageOf(error);
    }
  }
}
