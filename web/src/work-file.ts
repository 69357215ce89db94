// Work as a file: a ZIP archive of the question and of each table, byte for byte.
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import * as v from "valibot";
import type { OpenFile } from "./protocol";
import type { Work } from "./question";

export const WORK_ENDING = ".metabenefit";
const VERSION = 1;
const INDEX = "work.json";
const MOST_UNPACKED_BYTES = 500e6;

const place = v.pipe(v.number(), v.integer(), v.minValue(0));
const counts = { part: v.string(), whole: v.string() };
const Index = v.object({
  version: v.literal(VERSION),
  isPasted: v.optional(v.boolean()),
  files: v.pipe(
    v.array(v.object({ name: v.string(), isPrior: v.optional(v.boolean()) })),
    v.nonEmpty(),
  ),
  question: v.object({
    roles: v.array(v.object({ column: v.string(), role: v.string() })),
    edits: v.array(v.object({ table: place, row: place, column: place, text: v.string() })),
    entries: v.array(v.object({ key: v.string(), of: v.string(), value: v.string() })),
    positives: v.array(v.object({ ...counts, at: v.string() })),
    diseased: v.object(counts),
    threshold: v.optional(v.string()),
  }),
});

const memberOf = (name: string, index: number): string =>
  `${index + 1}-${name.replace(/[/\\]/g, "_")}`;

export const isWorkFile = ({ name }: OpenFile): boolean => name.toLowerCase().endsWith(WORK_ENDING);

export function packWork({ origin, files, question }: Work): OpenFile {
  const index: v.InferOutput<typeof Index> = {
    version: VERSION,
    isPasted: origin.isPasted,
    files: files.map(({ name, isPrior }) => ({ name, isPrior })),
    question,
  };
  const members = Object.fromEntries(files.map(({ name, bytes }, i) => [memberOf(name, i), bytes]));
  const bytes = zipSync(
    { [INDEX]: strToU8(JSON.stringify(index, null, 2)), ...members },
    { level: 1 },
  );
  return { name: files[0].name.replace(/\.\w+$/, "") + WORK_ENDING, bytes: new Uint8Array(bytes) };
}

export function unpackWork({ name, bytes }: OpenFile): Work {
  let cause = "it is damaged, or no saved work";
  try {
    let unpacked = 0;
    const members = unzipSync(bytes, {
      filter: (x) => (unpacked += x.originalSize) <= MOST_UNPACKED_BYTES,
    });
    const stored = JSON.parse(strFromU8(members[INDEX]));
    if (stored.version > VERSION) cause = "a later version of this page saved it";
    const { isPasted, files, question } = v.parse(Index, stored);
    const withBytes = files.map((file, i) => ({
      ...file,
      bytes: members[memberOf(file.name, i)].slice(),
    }));
    return { origin: { isPasted }, files: withBytes, question };
  } catch {
    throw new Error(`${name} cannot be opened: ${cause}.`);
  }
}
