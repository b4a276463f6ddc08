// The dialogs that export a result and save a recipe. Both write into the opened folder.

import { ask, messageOf } from "./api";
import { alertLine, button, el, labelled } from "./dom";

/** Resolves to the files written, or to none if the dialog was closed. */
export function fileDialog(
  action: "export" | "save",
  name: HTMLInputElement,
  rows: HTMLElement[],
  request: () => object,
): Promise<string[]> {
  const title = action === "save" ? "Save as a recipe" : "Export";
  const error = alertLine();
  const submit = el("button", { className: "primary" }, "Write");
  const dialog = el("dialog", { ariaLabel: title });
  const form = el(
    "form",
    {},
    el("h2", {}, title),
    ...rows,
    labelled("File", name),
    error,
    el(
      "div",
      { className: "actions" },
      button("Cancel", () => dialog.close()),
      submit,
    ),
  );
  let written: string[] = [];
  let replace = false;
  const offer = (conflict?: string): void => {
    replace = conflict !== undefined;
    error.textContent = conflict ?? "";
    submit.textContent = replace ? "Write anyway" : "Write";
  };
  form.oninput = () => offer();
  form.onsubmit = async (event) => {
    event.preventDefault();
    try {
      const { answer } = await ask<{ written?: string[]; conflict?: string }>(action, {
        ...request(),
        name: name.value,
        replace,
      });
      offer(answer.conflict);
      if (answer.written) {
        written = answer.written;
        dialog.close();
      }
    } catch (failure) {
      error.textContent = messageOf(failure);
    }
  };
  dialog.append(form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(written);
    };
  });
}

export function exportDialog(
  stem: string,
  formats: [string, string][],
  request: object,
): Promise<string[]> {
  const format = el(
    "select",
    {},
    ...formats.map(([part, extension]) => el("option", {}, `${part} ${extension}`)),
  );
  const name = el("input", { required: true });
  format.onchange = () => {
    const [part, extension] = formats[format.selectedIndex];
    name.value = stem + (part === formats[0][0] ? "" : `-${part}`) + extension;
  };
  name.value = stem + formats[0][1];
  name.oninput = format.oninput = () => {
    const extension = formats[format.selectedIndex][1];
    name.setCustomValidity(
      document.activeElement !== name || name.value.toLowerCase().endsWith(extension)
        ? ""
        : `This format ends in ${extension}.`,
    );
  };
  return fileDialog("export", name, [labelled("Format", format)], () => ({
    ...request,
    part: formats[format.selectedIndex][0],
  }));
}
