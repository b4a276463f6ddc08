import { ask, messageOf } from "./api";
import { alertLine, el } from "./dom";
import { card, fillCards } from "./thumbnail";
import type { Item } from "./types";

export function titleOf(item: Item): string {
  return item.root === "own" ? item.path : item.path.replace(/^gallery\/|(\/level)?\.toml$/g, "");
}

/** Returns how to leave it. */
export function showGallery(open: (item: Item) => void): () => void {
  const stop = new AbortController();
  const error = alertLine();
  const page = el("main", { className: "gallery" }, el("h1", {}, "Holm"), error);
  document.body.replaceChildren(page);
  ask<{ items: Item[]; folder: string }>("gallery", {}, stop.signal)
    .then(({ answer }) => {
      const sections = [
        ["own", `In ${answer.folder}`],
        ["examples", "Examples"],
      ];
      const cards = sections.flatMap(([root, heading]) => {
        const own = answer.items
          .filter((item) => item.root === root)
          .map((item) => card(titleOf(item), item, () => open(item)));
        const empty = el(
          "p",
          {},
          "Put recipes, kits, tile sets or samples here, and they will show.",
        );
        page.append(
          el("h2", {}, heading),
          own.length ? el("div", { className: "cards" }, ...own.map((one) => one.element)) : empty,
        );
        return own;
      });
      return fillCards(cards, stop.signal);
    })
    .catch((failure: unknown) => (error.textContent = messageOf(failure)));
  return () => stop.abort();
}
