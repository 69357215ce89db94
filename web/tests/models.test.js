// The page's table of each model is that of the program's report,
// in cases that R and Python are held to as well.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inProject, native, parseRows, useSite } from "./page.js";

const { page, act, save, text } = await useSite();
const CASES = [
  "best",
  "audit",
  "marker",
  "joint",
  "rivals",
  "network",
  "direct",
  "follow-up",
  "weights",
  "published",
  "reference",
];
const role = (name) => (column) =>
  page.getByLabel(`Role of ${column}`, { exact: true }).selectOption(name);
const box = (key, name) => page.locator(`#${key}`).getByLabel(name, { exact: true });

async function fillPositives(value, fill) {
  const [, name, counts] = value.match(/^(?:(.*)=)?(.*)$/);
  await act(fill(counts));
  if (name) await page.selectOption("#audited", name);
}

/** As a user gives each option that has no box or list of the same name. */
const WAYS = {
  thresholds: async (value) => {
    await page.fill("#thresholds", value);
    await page.fill("#risk", String(100 * value.split(",")[0]));
  },
  risk: async (name) => (await page.isVisible("#test")) && page.selectOption("#test", name),
  marker: role("marker"),
  time: role("time"),
  weight: role("weight"),
  covariate: (name) => box("covariate", name).check(),
  direct: () => page.check("#direct"),
  at: (value) => box("at", "cut-offs").fill(value.replace("cutoff=", "")),
  harm: (value) => box("harm", value.split("=")[0]).fill(value.split("=")[1]),
  table: (value) => fillPositives(value, (counts) => page.fill("#table", counts)),
  "positive-rate": (value) =>
    fillPositives(value, async (counts) => {
      await page.fill("#positives", counts.split("/")[0]);
      await page.fill("#tested", counts.split("/")[1]);
    }),
  compare: async (value) => {
    for (const label of await page.locator("#compare label").all())
      await label.setChecked(
        value === "all" || value.split(",").includes(await label.textContent()),
      );
  },
};

async function give(key, value) {
  if (key in WAYS) return WAYS[key](value);
  const tag = await page.$eval(`#${key}`, (control) => control.tagName);
  if (tag === "SELECT") return page.selectOption(`#${key}`, value);
  for (const input of await page.locator(`input#${key}, #${key} input`).all())
    await input.fill(value);
}

const keyOf = (row) =>
  ["quantity", "test", "threshold", "scope", "study", "given"].map((x) => row[x]).join();

const cases = parseRows(readFileSync(inProject("tests/packages/cases.csv"), "utf8"));
for (const { name, file, options } of cases.filter((x) => CASES.includes(x.name))) {
  test(name, async () => {
    const words = options.split(" ");
    await act(page.setInputFiles("#file", inProject(`examples/${file}`)));
    // The file cannot be read without some, and the others shorten each fit on the way.
    const rank = (word) =>
      ["time", "horizon", "event", "ess", "weight", "risk", "thresholds"].indexOf(
        word.split("=")[0],
      ) >>> 0;
    for (const word of words.toSorted((a, b) => rank(a) - rank(b)))
      await act(give(...word.split(/=(.*)/)));
    assert.equal(await text("fault"), "");
    const ours = new Map(parseRows(await save("Results as CSV")).map((row) => [keyOf(row), row]));
    const flags = words.map((word) => `--${word.replace("=true", "")}`).join(" ");
    const focus = (await text("command")).match(/--focus \S+|$/)[0];
    const thresholds = options.includes("thresholds")
      ? ""
      : (await text("command")).match(/--thresholds \S+|$/)[0];
    const expected = native("report", `examples/${file}`, `${flags} ${focus} ${thresholds}`);
    assert.equal(ours.size, new Set(expected.map(keyOf)).size);
    assert.ok(expected.length > 20);
    for (const row of expected) {
      const own = ours.get(keyOf(row));
      assert.ok(own, `the page lacks ${keyOf(row)}`);
      if (row.estimate === own.estimate) continue;
      // WebAssembly rounds otherwise, so a chain may take another course.
      const allowed =
        row.mcse === ""
          ? 1e-3 * (1 + Math.abs(row.estimate))
          : 5 * Math.hypot(row.mcse, own.mcse) + 1e-7;
      assert.ok(
        Math.abs(own.estimate - row.estimate) <= allowed,
        `${keyOf(row)}: ${own.estimate} against ${row.estimate} ± ${row.mcse}`,
      );
    }
  });
}
