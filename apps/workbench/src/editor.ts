// One open recipe or file: its forms, its views and what can be done with it.

import { ask, messageOf } from "./api";
import { alertLine, button, el, figure, labelled } from "./dom";
import { exportDialog, fileDialog } from "./files";
import { Forms } from "./form";
import { titleOf } from "./gallery";
import type { Edit, Form, Item, Request, Result } from "./types";
import type { Host, View } from "./view";
import { BuildView } from "./views/build";
import { KitView } from "./views/kit";
import { ResultView } from "./views/result";
import { SeedsView } from "./views/seeds";
import { ThinkView } from "./views/think";
import { WalkView } from "./views/walk";

const WATCH_MS = 500;
const TABS = ["Result", "Seeds", "Think", "Build", "Kit", "Walk"] as const;
type Tab = (typeof TABS)[number];

export class Editor implements Host {
  private readonly forms = new Forms(() => void this.reload());
  private readonly seed = el("input", { inputMode: "numeric", size: 7 });
  private readonly step = el("select");
  private readonly tabs = TABS.map((tab) => button(tab, () => this.show(tab)));
  private readonly main = el("main");
  private readonly error = alertLine();
  private readonly facts = el("footer");
  private readonly notice = el("output", { className: "notice" });
  private readonly closing = new AbortController();
  private loading = new AbortController();
  private view?: View;
  private tab: Tab = "Result";
  private steps: Form[] = [];
  private edited = "";
  private edits: Edit[] = [];
  private result?: Result;
  /** Of the recipe's text as it was opened. */
  private version = "";

  constructor(
    private readonly item: Item,
    private readonly open: (item?: Item) => void,
  ) {
    this.seed.value = item.seed ?? "";
    addEventListener("beforeunload", (event) => this.edits.length > 0 && event.preventDefault(), {
      signal: this.closing.signal,
    });
    this.seed.oninput = () => void this.reload();
    this.step.onchange = () => {
      this.forms.show(this.steps, this.step.value);
      this.show("Result");
    };
    const header = el(
      "header",
      {},
      button(
        "Gallery",
        () => (this.edits.length === 0 || confirm("Leave without saving your edits?")) && open(),
      ),
      el("h1", {}, titleOf(item)),
      el("nav", { ariaLabel: "Views" }, ...this.tabs),
      labelled("Step", this.step),
      labelled("Seed", this.seed),
      button("New seed", () => this.openSeed(String(Math.floor(Math.random() * 1e6)), this.tab)),
      button("Copy command", () => this.copy()),
      button("Export", () => this.export()),
      button("Save", () => this.save()),
    );
    document.body.replaceChildren(
      el(
        "div",
        { className: "editor" },
        header,
        this.main,
        el("aside", { ariaLabel: "Parameters" }, this.forms.element),
        this.facts,
      ),
    );
    this.tabs[0].focus();
    void this.watch();
  }

  request(): Request {
    return {
      ...this.item,
      seed: this.seed.value,
      sets: this.forms.sets(),
      step: this.step.value,
      edited: this.edited,
      edits: this.edits,
    };
  }

  report(result: Result): void {
    this.result = result;
    const { able, metrics, hash, ms, remarks } = result;
    const kind = this.steps.find((form) => form.name === this.step.value)?.kind;
    this.tabs[TABS.indexOf("Build")].disabled = !able?.map || kind === "island";
    this.tabs[TABS.indexOf("Kit")].disabled = !able?.kit;
    this.tabs[TABS.indexOf("Walk")].disabled = !able?.walk;
    const fact = (name: string, value: string): HTMLElement =>
      el("span", {}, `${name} `, el("b", { ariaLabel: name }, value));
    const prefix = `${this.step.value}.`;
    this.facts.replaceChildren(
      fact("hash", hash),
      fact("ms", figure(ms)),
      ...metrics
        .filter(([name]) => name.startsWith(prefix) || !name.includes("."))
        .map(([name, value]) => fact(name.replace(prefix, ""), figure(value))),
      ...remarks.map((remark) => el("span", {}, remark)),
    );
  }

  openSeed(seed: string, tab: Tab = "Result"): void {
    this.seed.value = seed;
    this.show(tab);
  }

  async edit(edits: Edit[]): Promise<string> {
    if (this.edits.length > 0 && this.edited !== this.step.value) {
      return `The step ${this.edited} has edits. Undo or save those first.`;
    }
    const before = this.edits;
    [this.edits, this.edited] = [edits, this.step.value];
    const failure = await this.reload();
    if (failure && edits.length > before.length) {
      this.edits = before;
      await this.reload();
    }
    return failure.replace(/^--set [^ ]+: |edit-\d+: /g, "");
  }

  close(): void {
    this.closing.abort();
    this.loading.abort();
    this.view?.close();
  }

  private show(tab: Tab): void {
    if (tab !== this.tab || !this.view) {
      this.loading.abort();
      this.view?.close();
      this.view = {
        Result: () => new ResultView(this, () => void this.reload()),
        Seeds: () => new SeedsView(this),
        Think: () => new ThinkView(this),
        Build: () => new BuildView(this),
        Kit: () => new KitView(this),
        Walk: () => new WalkView(this),
      }[tab]();
      this.tab = tab;
      this.tabs.forEach((one) => (one.ariaCurrent = String(one.textContent === tab)));
      this.main.replaceChildren(this.error, this.view.element, this.notice);
    }
    void this.reload();
  }

  /** Cancels the run before it. Resolves to the message of any failure. */
  private async reload(): Promise<string> {
    this.loading.abort();
    const { signal } = (this.loading = new AbortController());
    this.main.ariaBusy = "true";
    this.notice.value = "";
    let failure = "";
    await this.view?.load(signal).catch((error: unknown) => (failure = messageOf(error)));
    if (signal.aborted) {
      return "";
    }
    this.fail(failure);
    return failure;
  }

  private fail(message: string): void {
    this.main.ariaBusy = "false";
    this.main.classList.toggle("stale", message !== "");
    this.error.textContent = this.forms.blame(message) ? "" : message;
  }

  /** Reads the forms and runs again whenever a file changes. */
  private async watch(): Promise<void> {
    const { signal } = this.closing;
    for (
      let seen = "";
      !signal.aborted;
      await new Promise((resolve) => setTimeout(resolve, WATCH_MS))
    ) {
      try {
        const { stamp } = (await ask<{ stamp: string }>("stamp", this.item, signal)).answer;
        if (stamp !== seen) {
          seen = stamp;
          await this.readForms();
          this.show(this.tab);
        }
      } catch (error) {
        this.main.replaceChildren(this.error, this.view?.element ?? "", this.notice);
        this.fail(messageOf(error));
      }
    }
  }

  private async readForms(): Promise<void> {
    const { forms, version, seed } = (
      await ask<{ forms: Form[]; version: string; seed: string }>(
        "forms",
        this.item,
        this.closing.signal,
      )
    ).answer;
    const shown = forms.find((form) => form.name === this.step.value) ?? forms[forms.length - 1];
    this.version ||= version;
    this.seed.value ||= seed;
    if (JSON.stringify(forms) !== JSON.stringify(this.steps)) {
      this.steps = forms;
      this.step.replaceChildren(
        ...forms.map((form) => el("option", { selected: form === shown }, form.name)),
      );
      this.forms.show(forms, forms.length > 1 ? forms[0].name : shown.name);
    }
    (this.step.parentElement as HTMLElement).hidden = forms.length === 1;
  }

  private stem(): string {
    return titleOf(this.item).replace(/^.*\/|\.\w+$/g, "");
  }

  private async copy(): Promise<void> {
    try {
      const { command } = (await ask<{ command: string }>("command", this.request())).answer;
      this.notice.value = command || "Only a recipe can say this. Save it first.";
      await navigator.clipboard.writeText(command);
    } catch (error) {
      this.notice.value ||= messageOf(error);
    }
  }

  private async export(): Promise<void> {
    const formats = this.result?.able?.formats;
    const written = formats
      ? await exportDialog(`${this.stem()}-${this.seed.value}`, formats, this.request())
      : [];
    this.notice.value = written.length > 0 ? `Wrote ${written.join(", ")}` : "";
  }

  private async save(): Promise<void> {
    const { root, kind, path } = this.item;
    const name = el("input", {
      required: true,
      value: root === "own" && kind === "" ? path : `${this.stem()}-recipe.toml`,
    });
    const [saved] = await fileDialog("save", name, [], () => ({
      ...this.request(),
      version: this.version,
    }));
    if (saved) {
      this.open({ root: "own", path: saved, kind: "", seed: this.seed.value });
    }
  }
}
