// Examples, files and pasted cells as work. Only the core interprets their content.
import centor from "../../examples/centor.csv?raw";
import fever from "../../examples/fever.csv?raw";
import mammography from "../../examples/mammography.csv?raw";
import phq9 from "../../examples/phq9.csv?raw";
import patients from "../../examples/simulated-centres.csv?raw";
import marker from "../../examples/simulated-cutoffs.csv?raw";
import followUp from "../../examples/simulated-follow-up.csv?raw";
import network from "../../examples/simulated-network.csv?raw";
import reference from "../../examples/simulated-reference.csv?raw";
import validations from "../../examples/simulated-validations.csv?raw";
import type { Entry, OpenFile, Question } from "./protocol";
import { NO_QUESTION, type Work } from "./question";
import { isWorkFile, unpackWork } from "./work-file";

const MOST_MEGABYTES = 100;

const entry = (key: string, value: string, of = ""): Entry => ({ key, of, value });

interface Example extends Partial<Question> {
  label: string;
  text: string;
}

export const examples: Record<string, Example> = {
  // The counts are those of Willis and Hyde (2015).
  centor: {
    label: "Centor criteria for sore throat",
    text: centor,
    positives: [{ at: "", part: "7", whole: "83" }],
    diseased: { part: "5", whole: "45" },
  },
  fever: { label: "Ear thermometry for fever", text: fever, threshold: "50" },
  phq9: { label: "PHQ-9 for depression", text: phq9, threshold: "10" },
  mammography: { label: "Screening mammography", text: mammography, threshold: "2" },
  "simulated-cutoffs": { label: "Many cut-offs, simulated studies", text: marker, threshold: "10" },
  "simulated-network": { label: "Five tests, simulated studies", text: network },
  "simulated-reference": {
    label: "An imperfect reference, simulated studies",
    text: reference,
    threshold: "50",
    entries: [
      entry("reference-sensitivity", "55%:80%", "culture"),
      entry("reference-sensitivity", "85%:98%", "composite"),
      entry("reference-specificity", "93%:99%", "composite"),
    ],
  },
  "simulated-centres": {
    label: "Two risk models, simulated patients",
    text: patients,
    threshold: "10",
  },
  "simulated-follow-up": {
    label: "Five-year risks, simulated follow-up",
    text: followUp,
    entries: [entry("horizon", "5"), entry("event", "1")],
  },
  "simulated-validations": { label: "Published validations, simulated", text: validations },
};

const fileOf = (name: string, text: string): OpenFile => ({
  name,
  bytes: new TextEncoder().encode(text),
});

export function exampleWork(example: string): Work {
  const {
    text,
    entries = [],
    positives = [],
    diseased = NO_QUESTION.diseased,
    threshold,
  } = examples[example];
  const question = { ...NO_QUESTION, entries, positives, diseased, threshold };
  return { origin: { example }, files: [fileOf(`${example}.csv`, text)], question };
}

export const pastedText = ({ origin, files }: Work): string =>
  origin.isPasted ? new TextDecoder().decode(files[0].bytes) : "";

/** A table that keeps most of its rows was only corrected, so what was said of it stays. */
export function withPastedText(work: Work, text: string): Work {
  const [before, after] = [pastedText(work), text].map((x) => x.split("\n").filter(Boolean));
  const kept = new Set(after);
  const changed = before.filter((line) => !kept.has(line)).length;
  const file = fileOf("pasted.txt", text);
  if (before.length === 0 || changed > Math.max(1, before.length / 2))
    return { origin: { isPasted: true }, files: [file], question: NO_QUESTION };
  // Cells that were typed over may have moved.
  const question = before.length === after.length ? work.question : { ...work.question, edits: [] };
  return { ...work, files: [file, ...work.files.slice(1)], question };
}

export async function openFile(file: File): Promise<OpenFile> {
  if (file.size > MOST_MEGABYTES * 1e6)
    throw new Error(`The page takes files up to ${MOST_MEGABYTES} MB; the program takes larger.`);
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

export async function workOfFiles(chosen: File[]): Promise<Work> {
  const files = await Promise.all(chosen.map(openFile));
  if (!files.some(isWorkFile)) return { origin: {}, files, question: NO_QUESTION };
  if (files.length > 1) throw new Error("Saved work holds its own tables, so open it alone.");
  return unpackWork(files[0]);
}
