// The JSON of `arena/play/views.py`, where each field is explained.

export type Tone = "ink" | "muted" | "learner" | "adversary" | "bound" | "gold" | "par";

export interface Span {
  text: string;
  bold: boolean;
  meaning: string;
  code?: boolean;
}

export interface Choice {
  action: string;
  label: string;
  picture: string;
  keys: string[];
  primary: boolean;
  chosen: boolean;
  done: boolean;
  enabled: boolean;
  hint: string;
}

export interface Actor {
  name: string;
  picture: string;
  tone: Tone;
  rule: string;
  says: string;
  score: string;
  score_name: string;
}

export interface Card {
  caption: string;
  tone: Tone;
  picture: string;
  text: string;
  hint: string;
  action: string;
}

export interface Cell {
  text: string;
  picture: string;
  tone: Tone;
  heat: number;
  faded: boolean;
  action: string;
  hint: string;
}

export interface Row {
  label: string;
  cells: Cell[];
  tone: Tone;
  picture: string;
  total: string;
  hint: string;
}

export interface Bar {
  label: string;
  share: number;
  text: string;
  tone: Tone;
  picture: string;
}

export interface Line {
  label: string;
  xs: number[];
  ys: number[];
  tone: Tone;
  dashed: boolean;
}

export interface Note {
  heading: string;
  text: Span[];
  picture: string;
  code: string;
}

export interface Cards {
  kind: "cards";
  cards: Card[];
}

export interface Dial {
  kind: "dial";
  share: number;
  label: string;
  ends: [Cell, Cell];
}

export interface Grid {
  kind: "grid";
  rows: Row[];
  head: Cell[];
}

export interface Bars {
  kind: "bars";
  title: string;
  bars: Bar[];
}

export interface Chart {
  kind: "chart";
  title: string;
  lines: Line[];
  right: number;
  top: number;
  bottom: number;
  x_label: string;
}

export interface Slider {
  kind: "slider";
  action: string;
  label: string;
  step: number;
  steps: number;
  ends: [string, string];
}

export interface Buttons {
  kind: "buttons";
  choices: Choice[];
}

export interface Notes {
  kind: "notes";
  notes: Note[];
}

export interface Column {
  label: string;
  action: string;
  cursor: boolean;
  locked: boolean;
  flagged: boolean;
  hint: string;
}

export interface Tape {
  kind: "tape";
  columns: Column[];
  rows: Row[];
}

export interface Move {
  choice: Choice;
  gain: string;
  tone: Tone;
  details: string[];
  pips: boolean[];
  supply: string;
}

export interface Hand {
  kind: "hand";
  moves: Move[];
}

export interface Race {
  kind: "race";
  bars: Bar[];
  gap: string;
  between: [number, number];
}

export interface Mark {
  share: number;
  text: string;
  picture: string;
  hint: string;
}

export interface Meter {
  kind: "meter";
  label: string;
  text: string;
  share: number;
  marks: Mark[];
}

export interface Spot {
  x: number;
  y: number;
  tone: Tone;
  label: string;
  picture: string;
  tail: [number, number] | null;
  faded: boolean;
  action: string;
  hint: string;
}

export interface Plane {
  kind: "plane";
  spots: Spot[];
  hint: string;
  circle: number;
  shaded: [number, number][];
}

export interface Stop {
  choice: Choice;
  stars: number;
}

export interface Trail {
  title: string;
  stops: Stop[];
}

export interface Map {
  kind: "map";
  trails: Trail[];
  finale: Stop;
  extras: Trail;
}

export type PuzzleBlock = Tape | Hand | Race | Meter | Plane | Map;
export type Block = Cards | Dial | Grid | Bars | Chart | Slider | Buttons | Notes | PuzzleBlock;

export interface View {
  screen: string;
  title: string;
  chapters: Choice[];
  tools: Choice[];
  headline: string;
  text: Span[];
  left: Actor | null;
  right: Actor | null;
  stage: Block[][];
  below: Block[];
  choices: Choice[];
  shortcuts: Choice[];
  account: string;
  sound: string;
  tick: number | null;
  copy: string;
}
