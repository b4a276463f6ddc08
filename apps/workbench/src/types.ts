// What the server takes and gives; see src/workbench.

import type { Span } from "./api";

export type Triple = [number, number, number];

export interface Item {
  root: "examples" | "own";
  path: string;
  /** The step that takes the file, or empty for a recipe. */
  kind: string;
  seed?: string;
}

export interface Edit {
  action: "pin" | "ban" | "weight" | "lock" | "reroll";
  where: string;
  tiles?: string;
}

export interface Request extends Item {
  seed: string;
  sets: string[];
  step: string;
  edited: string;
  edits: Edit[];
}

export interface Field {
  name: string;
  help: string;
  unit: string;
  control: "switch" | "choice" | "list" | "text";
  form: string;
  usual: string;
  written: string[];
  /** The least, the most and a step. */
  range?: Triple;
}

export interface Form {
  name: string;
  kind: string;
  summary: string;
  fields: Field[];
}

export interface Picture {
  width: number;
  height: number;
  pixels: Span;
}

export interface Group {
  mesh: string;
  matrices: Span;
}

export interface Assets {
  meshes: Record<string, { vertices: Span; indices?: Span; texture: string }[]>;
  textures: Record<string, Picture>;
}

export interface Sea {
  level: number;
  colour: number[];
}

export interface MapShape {
  /** East, up and south. */
  size: Triple;
  cube: boolean;
  /** Whether its cells are squares or cubes that the page can point at. */
  plain: boolean;
  cell: Triple | null;
}

export interface Result {
  ok: boolean;
  message: string;
  hash: string;
  ms: number;
  metrics: [string, number][];
  remarks: string[];

  able?: {
    formats: [string, string][];
    kit: boolean;
    walk: boolean;
    solid: boolean;
    map?: MapShape;
  };
  scene?: Assets & { groups: Group[]; sea?: Sea };
  picture?: Span;
}
