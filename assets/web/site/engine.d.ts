// What the page and `arena/web/browser/` say to each other, and what the build tells the page.

import type { Span, View } from "../views.d.ts";

/** The opponent and the rules of a game, which only the engine interprets. */
export type Terms = Record<string, string | number | boolean>;

export type Call =
  | { call: "open_story"; saved: string; seed: string }
  | {
      call: "open_puzzles";
      link: string;
      saved: string;
      place: string;
      today: string;
      address: string;
    }
  | { call: "open_lobby"; saved: string; changes: Terms }
  | { call: "open_game"; link: string; saved: string; place: string }
  | { call: "find_par"; link: string }
  | { call: "tell_par"; par: number | null }
  | { call: "try_code"; task: Task; name: string; source: string }
  | { call: "act"; action: string; screen?: string; saved?: string };

export type Task = "play" | "tutor" | "exploit";

export interface Lobby {
  rules: Question[];
  opponents: Question;
  name: string;
  about: string;
  picture: string;
  tone: string;
  link: string;
}

export interface Question {
  label: string;
  answers: { label: string; changes: Terms; chosen: boolean; picture: string; line: string }[];
  meaning: string;
}

export interface Reply {
  view: View | null;
  lobby: Lobby | null;
  pictures: Record<string, string>;
  saved: string;
  place: string;
  challenge: string;
  par: number | null;
  fault: Fault | null;
}

export interface Fault {
  message: string;
  line: number | null;
  text: Span[];
}

export interface Download {
  name: string;
  url: string;
  size: number;
}

export interface Contents {
  languages: Record<string, string>;
  words: Record<string, Record<string, string>>;
  openings: Record<string, View>;
  /** The pages that the first screen offers, each with the names of its pictures. */
  doors: [string, string[]][];
  /** The SVG of each picture so far: those that the build wrote, and those that Python sends. */
  pictures: Record<string, string>;
  downloads: Download[];
  /** The page's own files, which a second visit should find in the cache. */
  files: string[];
  /** Where the cache keeps the snapshot of Python's memory. No host has such a file. */
  snapshot: string;
}

export interface Template {
  name: string;
  role: "learner" | "adversary";
  starter: boolean;
  source: string;
}
