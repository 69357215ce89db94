// The messages between the page and the core; web/core has their other end.

export interface OpenFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
  /** Otherwise it is a table of evidence. */
  isPrior?: boolean;
}

/** What a control holds. One with a box or switch for each choice has an entry `of` each. */
export interface Entry {
  key: string;
  of: string;
  value: string;
}

/** A cell that the user typed over. Rows are numbered as in the file, and the others from 0. */
export interface Edit {
  table: number;
  row: number;
  column: number;
  text: string;
}

/** "7 of 83", as typed. */
export interface Counts {
  part: string;
  whole: string;
}

/** All that the user has said about the open files. */
export interface Question {
  roles: { column: string; role: string }[];
  edits: Edit[];
  entries: Entry[];
  /** A risk model's positives hold `at` one threshold. For any other test that is empty. */
  positives: (Counts & { at: string })[];
  diseased: Counts;
  /** In percent, as typed. */
  threshold?: string;
}

export interface Choice {
  value: string;
  label: string;
}

export interface Control {
  /** The last three have a switch that starts off, one that starts on, or a box, for each choice. */
  widget: "box" | "list" | "flag" | "on" | "off" | "each";
  key: string;
  label: string;
  help: string;
  placeholder: string;
  place: string;
  /** Otherwise it waits for a fault that names it. */
  isShown: boolean;
  choices: Choice[];
  /** If there are any, each choice has a list of them in place of a box. */
  values: Choice[];
}

export interface RoleChoice extends Choice {
  ofSeveral: boolean;
  /** A role that no column can have beside this one. */
  rival: string;
}

/** A table as its file has it. */
export interface Table {
  source: string;
  rows: { number: number; cells: string[] }[];
  rowsNotShown: number;
  headerRow: number;
  names: string[];
  roles: string[];
}

/** A threshold, and the words around it. */
export interface Stop {
  percent: string;
  needless: string;
  spoken: string;
  positives: string;
}

export interface Slider {
  stops: Stop[];
  ofRiskModel: boolean;
  /** As it was typed, or the one to start at; its words, if it is valid; and the nearest stop. */
  threshold: string;
  chosen?: Stop;
  place: number;
}

export interface Fault {
  message: string;
  /** The keys of those that it names, and "roles" for the lists above the columns. */
  controls: string[];
  /** Only if the files could not be read. Row 0 or an empty name stands for no one in particular. */
  cell?: { table: number; row: number; column: string };
}

/** What the page offers for a question. */
export interface Form {
  tables: Table[];
  /** Columns that only reading makes, such as that of a sheet's headings. */
  otherColumns: string[];
  controls: Control[];
  roles: RoleChoice[];
  views: Choice[];
  downloads: (Choice & { place: string })[];
  slider?: Slider;
  fault?: Fault;
  caveat: string;
  privacy: string;
  style: string;
}

export interface Verdict {
  verdict: "against" | "depends" | "recommend";
  pUseful: number;
  headline: string;
  chance: string;
  sentence: string;
}

/** Each `html` comes from the core, which has escaped the user's text in it. */
export interface View {
  html: string;
  failures: string[];
}

export interface Answer extends View {
  verdicts: Verdict[];
  notes: string[];
  command: string;
  rCode: string;
}

/** Of an archive. A figure is SVG, and goes in as a PNG of that name and width too. */
export interface Member {
  name: string;
  content: string;
  pngName: string;
  pngWidth: number;
}

/** It has content or members. */
export interface Download {
  content: string;
  members: Member[];
  notes: string[];
}

export interface Replies {
  form: Form;
  answer: Answer;
  view: View;
  download: Download;
}

export interface Call {
  task: keyof Replies;
  question: Question;
  /** Of the view or the download. */
  name: string;
  /** Only if they are others than in the call before. */
  files?: OpenFile[];
}

export type Outcome<Value> = { value: Value; fault?: never } | { fault: Fault; value?: never };
export type Message = { progress: number } | Outcome<unknown>;
