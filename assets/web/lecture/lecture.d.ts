// The JSON of `arena/web/lecture/`, where each field is explained.

import type { Actor, Chart, Span, Tone, View } from "../views.d.ts";

export interface Turn {
  act: string;
  round: number;
}

export interface Press extends Turn {
  label: number;
}

export interface PhonePage {
  revision: number;
  name: string;
  removed: boolean;
  view: View | null;
  turn: Turn | null;
}

export interface Slide {
  headline: string;
  text: Span[];
  names: string[];
  actor: Actor | null;
  chart: Chart | null;
  figures: { value: string; caption: string }[];
  columns: string[];
  rows: { rank: number; name: string; scores: string[]; tone: Tone }[];
}

export interface Overview {
  steps: string[];
  step: number;
  door_open: boolean;
  ended: boolean;
  address: string;
  code: string;
}

export interface ProjectorPage extends Overview {
  qr: string;
  slide: Slide;
}

export interface LecturerPage extends Overview {
  names: string[];
  finished: number | null;
  file: string;
  unsaved: string;
}
