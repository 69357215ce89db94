// The one value that the user's actions change. Each change gives a new one.
import type {
  Counts,
  Edit,
  Entry,
  OpenFile,
  Question,
  RoleChoice,
  Slider,
  Table,
} from "./protocol";

/** The files and the question about them, from which all that is shown follows. */
export interface Work {
  /** The same object for as long as the user stays with one body of evidence. */
  origin: { example?: string; isPasted?: boolean };
  files: OpenFile[];
  question: Question;
}

export const NO_COUNTS: Counts = { part: "", whole: "" };
export const NO_QUESTION: Question = {
  roles: [],
  edits: [],
  entries: [],
  positives: [],
  diseased: NO_COUNTS,
};

export function valueOf({ entries }: Question, key: string, of = ""): string {
  return entries.find((entry) => entry.key === key && entry.of === of)?.value ?? "";
}

// These describe one test, and must not pass for another's.
const OF_ONE_TEST = [
  "positive-rate",
  "table",
  "harm",
  "at",
  "customary",
  "audit-cutoff",
  "certainty",
];

export function withEntry(question: Question, entry: Entry): Question {
  const own = entry.value === "" ? [] : [entry];
  // Another sheet is another table, of which nothing has been said yet.
  if (entry.key === "sheet") return { ...NO_QUESTION, entries: own };
  const entries = question.entries.filter(({ key, of }) => key !== entry.key || of !== entry.of);
  if (entry.key !== "test") return { ...question, entries: [...entries, ...own] };
  const kept = entries.filter(
    ({ key, of }) => !OF_ONE_TEST.includes(key) || (key === "harm" && of !== ""),
  );
  return { ...question, entries: [...kept, ...own], positives: [] };
}

/** With no role, the column is left to the core again. */
export function withRole(
  question: Question,
  column: string,
  choice: RoleChoice | undefined,
  table?: Table,
): Question {
  // Naming one risk column unchooses the others, so the ones that were found are named too.
  const found =
    table?.names.filter((_, i) => choice?.value === "risk" && table.roles[i] === "risk") ?? [];
  const roles = [
    ...question.roles,
    ...found
      .filter((name) => !question.roles.some((chosen) => chosen.column === name))
      .map((name) => ({ column: name, role: "risk" })),
  ].filter(
    ({ column: other, role }) =>
      other !== column && role !== choice?.rival && (role !== choice?.value || choice.ofSeveral),
  );
  return { ...question, roles: choice ? [...roles, { column, role: choice.value }] : roles };
}

export const isAt = (a: Omit<Edit, "text">, b: Omit<Edit, "text">): boolean =>
  a.table === b.table && a.row === b.row && a.column === b.column;

export function withEdit(question: Question, edit: Edit, original: string): Question {
  const edits = question.edits.filter((other) => !isAt(other, edit));
  return { ...question, edits: edit.text === original ? edits : [...edits, edit] };
}

export const thresholdOf = (question: Question, slider: Slider): string =>
  question.threshold ?? slider.threshold;

const placeOfPositives = (question: Question, slider: Slider): string =>
  slider.ofRiskModel ? thresholdOf(question, slider) : "";

export function positivesOf(question: Question, slider: Slider): Counts {
  return (
    question.positives.find(({ at }) => at === placeOfPositives(question, slider)) ?? NO_COUNTS
  );
}

export function withPositives(
  question: Question,
  slider: Slider,
  { part, whole }: Counts,
): Question {
  const at = placeOfPositives(question, slider);
  const others = question.positives.filter((counts) => counts.at !== at);
  return {
    ...question,
    positives: part + whole === "" ? others : [...others, { at, part, whole }],
  };
}

export function withPriorFile(work: Work, file: OpenFile): Work {
  return {
    ...work,
    files: [...work.files.filter(({ isPrior }) => !isPrior), { ...file, isPrior: true }],
    question: withEntry(work.question, { key: "prior", of: "", value: file.name }),
  };
}
