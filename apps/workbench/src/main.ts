import { Editor } from "./editor";
import { showGallery } from "./gallery";
import type { Item } from "./types";
import "./style.css";

let leave: (() => void) | undefined;

function open(item?: Item): void {
  leave?.();
  if (item) {
    const editor = new Editor(item, open);
    leave = () => editor.close();
  } else {
    leave = showGallery(open);
  }
}

open();
