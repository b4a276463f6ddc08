// A form for each step, from the server's declarations.

import { alertLine, el } from "./dom";
import type { Field, Form } from "./types";

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

function controlFor(field: Field, values: string[]): Control {
  const value = values.join("\n");
  switch (field.control) {
    case "switch":
      return el("input", { type: "checkbox", checked: (value || field.usual) === "true" });
    case "choice": {
      const options = field.form
        .split("|")
        .map((name) => el("option", { selected: name === (value || field.usual) }, name));
      return el("select", {}, ...options);
    }
    case "list":
      return el("textarea", {
        value,
        rows: Math.max(1, values.length),
        placeholder: "One a line",
        spellcheck: false,
      });
    default:
      return el("input", {
        value,
        placeholder: field.usual || (field.form === "TEXT" ? "" : field.form.toLowerCase()),
        spellcheck: false,
      });
  }
}

export class Forms {
  readonly element = el("div", { className: "forms" });
  /** The user's values, by `STEP.KEY`. */
  private readonly changes = new Map<string, string[]>();
  private readonly errors = new Map<string, HTMLElement>();

  constructor(private readonly changed: () => void) {}

  /** As for `--set`. */
  sets(): string[] {
    return [...this.changes].flatMap(([name, values]) =>
      (values.length ? values : [""]).map((value) => `${name}=${value}`),
    );
  }

  show(forms: Form[], open: string): void {
    const focused = document.activeElement?.getAttribute("name");
    this.errors.clear();
    this.element.replaceChildren(...forms.map((form) => this.section(form, form.name === open)));
    for (const name of this.changes.keys()) {
      if (!this.errors.has(name)) {
        this.changes.delete(name);
      }
    }
    this.element.querySelector<HTMLElement>(`[name="${CSS.escape(focused ?? "")}"]`)?.focus();
  }

  /** Puts a message beside the field or the step that it names. False if it names none. */
  blame(message: string): boolean {
    this.errors.forEach((line) => (line.textContent = ""));
    const field = /--set ([\w-]+\.[\w-]+)=/.exec(message)?.[1];
    const step = /(?:^|:\d+: |In the last, )([\w-]+): /.exec(message)?.[1];
    const line = this.errors.get(field ?? "") ?? this.errors.get(step ?? "");
    if (!line) {
      return false;
    }
    line.textContent = message.replace(/^--set [^=]+=.*?: [\w-]+: /, "");
    line.closest("details")?.setAttribute("open", "");
    line.scrollIntoView({ block: "nearest" });
    return true;
  }

  private section(form: Form, open: boolean): HTMLElement {
    const error = alertLine();
    this.errors.set(form.name, error);
    const title = el(
      "summary",
      {},
      form.name,
      el("small", {}, form.name === form.kind ? "" : form.kind),
    );
    return el(
      "details",
      { open },
      title,
      el("p", {}, form.summary),
      error,
      ...form.fields.map((field) => this.row(form.name, field)),
    );
  }

  private row(step: string, field: Field): HTMLElement {
    const name = `${step}.${field.name}`;
    const values = this.changes.get(name) ?? field.written;
    const control = Object.assign(controlFor(field, values), { name, id: name });
    const error = alertLine();
    const help = el("small", { className: "help", id: `${name}-help` }, field.help);
    const row = el(
      "div",
      { className: "field" },
      el("label", { htmlFor: name }, field.name, el("small", {}, field.unit)),
      control,
    );
    const slider = el("input", { type: "range", tabIndex: -1, ariaHidden: "true" });
    const change = (): void => {
      const text =
        control instanceof HTMLInputElement && control.type === "checkbox"
          ? String(control.checked)
          : control.value;
      this.changes.set(
        name,
        text
          .split("\n")
          .map((line) => line.trim())
          .filter(Boolean),
      );
      slider.value = text || field.usual;
      row.classList.add("set");
      this.changed();
    };
    if (field.range) {
      [slider.min, slider.max, slider.step] = field.range.map(String);
      slider.value = values[0] ?? field.usual;
      slider.oninput = () => {
        control.value = slider.value;
        change();
      };
      row.append(slider);
    }
    control.oninput = change;
    control.setAttribute("aria-describedby", help.id);
    row.classList.toggle("set", values.length > 0);
    row.append(help, error);
    this.errors.set(name, error);
    return row;
  }
}
