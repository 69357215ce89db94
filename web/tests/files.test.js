// The page reads each saved file as the program does.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inProject, parseRows, runProgram, useSite } from "./page.js";

const { threshold: shownThreshold, page, act, save, view } = await useSite();
const fixture = (path) => inProject(`tests/fixtures/${path}`);

const CONTROLS = {
  encoding: (value) => page.selectOption("#encoding", value.replace("w", "W")),
  sheet: (value) => page.selectOption("#sheet", value),
  event: (value) => page.fill("#event", value),
  where: (value) => page.fill("#where", value),
  "risk-unit": (value) => page.selectOption("#risk-unit", value),
};

// Each front names options in its own way, so a message is compared up to the first of them.
const beforeOptions = (message) => message.replace(/^(Note|metabenefit): /, "").split(/--[a-z]/)[0];

const headings = (text) =>
  text.match(/[\d,]+ (studies|centres|study|centre), [\d,]+ patients, [\d,]+ with/g);

for (const { file, options } of parseRows(readFileSync(fixture("saved-files.csv"), "utf8"))) {
  test(`${file} ${options}`, async () => {
    const given = options
      .split(" ")
      .map((word) => word.split(/=(.*)/))
      .filter(([name]) => name in CONTROLS);
    await act(page.setInputFiles("#file", fixture(file)));
    for (const [name, value] of given) await act(CONTROLS[name](value));
    const threshold = (await page.isVisible("#risk")) ? await shownThreshold() : 0.2;
    const words = given.map(([name, value]) => `--${name}=${value}`);
    const program = runProgram("benefit", fixture(file), `--thresholds=${threshold}`, ...words);
    const said = program.stderr.trim().split("\n");
    if (program.status === 2) {
      const fault = await page.textContent("#fault");
      assert.ok(fault !== "" && fault.startsWith(beforeOptions(said.at(-1))), fault);
      assert.doesNotMatch(fault, /--[a-z]/);
      return;
    }
    const answer = await page.textContent("#answer");
    assert.ok(headings(program.stdout));
    // A ranking takes the place of many tests' own answers, which the report still has.
    const isRanked = (await page.locator("#compare input").count()) > 2;
    if (isRanked) await view("Net benefit");
    const own = isRanked ? await page.textContent("#further") : answer;
    if (isRanked) await view("Answer");
    assert.deepEqual(new Set(headings(own)), new Set(headings(program.stdout)));
    const name = file.split("/").at(-1);
    for (const note of said.filter((line) => line.includes(name)))
      assert.ok(answer.includes(beforeOptions(note)), note);
    assert.doesNotMatch(answer, /--[a-z]/);
  });
}

test("a report has the checksum of the file, and the options that read it", async () => {
  const path = fixture("awkward/latin-in-118.dta");
  await act(page.setInputFiles("#file", path));
  await act(CONTROLS.encoding("windows-1252"));
  const report = await save("Report");
  assert.ok(
    report.includes(`sha256:${createHash("sha256").update(readFileSync(path)).digest("hex")}`),
  );
  assert.match(report, /--encoding Windows-1252/);
  assert.match(report, /Ålder 2011/);
});
