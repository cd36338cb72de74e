// The JSON of `arena/web/contest/views.py`, `boards.py` and `replay.py`. Times are in seconds.

import type { Tone } from "../views.d.ts";

export type Role = "learner" | "adversary";

export interface About {
  title: string;
  game: string;
  deadline: number | null;
  phase: "open" | "closed" | "final";
}

export interface Place {
  rank: number | null;
  name: string;
  status: string;
  value: number | null;
  against: string | null;
  reference: boolean;
  ranks: (number | null)[];
}

export interface Board {
  key: string;
  title: string;
  role: Role;
  terms: string;
  figure: string;
  rows: Place[];
  times: number[];
}

export interface Leaderboard extends About {
  boards: Board[];
}

export interface Match {
  opponent: string;
  rounds: number;
  status: string;
  figure: string;
  value: number | null;
}

export interface Verdict {
  status: string;
  points: number | null;
  out_of?: number | null;
  error?: string | null;
  sides?: Role[];
  marks?: { name: string; points: number; out_of: number; met: boolean; reason: string }[];
  has_replay?: boolean;
  feedback?: string;
}

export interface Upload extends Verdict {
  id: number;
  time: number;
  file: string;
  ahead?: number;
  held?: boolean;
  matches?: Match[];
}

export interface StudentPage extends About {
  name: string;
  shown_as: string;
  graded_sides: Role[];
  both_sides: boolean;
  largest: number;
  quota: number;
  left: number;
  next_upload: number | null;
  standing: Record<Role, number | null>;
  counted: number | null;
  uploads: Upload[];
  places: { key: string; title: string; figure: string; row: Place }[];
  class_forfeits: { side: Role; error: string }[];
  final: Verdict | null;
}

export interface Student {
  number: number;
  name: string;
  alias: string;
  uploads: number;
  latest: number | null;
  status: string | null;
  points: number | null;
  out_of: number | null;
}

export interface InstructorPage extends About {
  quota: number;
  troubles: string[];
  shortage: string | null;
  queued: number;
  queue: (Upload & { name: string })[];
  meetings_left: number;
  forfeits: { name: string; where: string; status: string; error: string | null }[];
  students: Student[];
  removed: { number: number; name: string }[];
  exhausted: number;
  final_progress: [number, number] | null;
  notes: string[];
  files: string[];
}

export interface WorstGame {
  role: Role;
  opponent: string;
  rounds: number;
  figure: string;
  xs: number[];
  ys: number[];
  tracks: { label: string; tone: Tone; values: number[] }[];
  is_cut: boolean;
}
