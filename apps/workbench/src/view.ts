import type { Edit, Request, Result } from "./types";

/** What a view may ask of the editor. */
export interface Host {
  request(): Request;
  /** Shows a result's hash, metrics and abilities. */
  report(result: Result): void;
  openSeed(seed: string): void;
  /** Replaces the edits of the step that is shown. Resolves to why that failed, or to nothing. */
  edit(edits: Edit[]): Promise<string>;
}

export interface View {
  readonly element: HTMLElement;
  /** Shows the host's request, unless the signal says that a newer one has come. */
  load(signal: AbortSignal): Promise<void>;
  close(): void;
}
