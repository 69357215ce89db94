// Saved work, and the files with which hospitals share their results.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { inProject, linesOf, runProgram, useSite } from "./page.js";

const { page, act, chances, example, save, text, upload } = await useSite();
const STORED = inProject("tests/fixtures/stored/work-1.metabenefit");

test("saved work opens with its files, its question and the same answer", async () => {
  await act(page.setInputFiles("#file", inProject("examples/fever.csv")));
  await act(
    page.setInputFiles("#prior-file", {
      name: "earlier.csv",
      mimeType: "text/csv",
      buffer: await save("Posterior as a prior file", null),
    }),
  );
  await page.getByLabel("Row 2, tp").fill("100");
  await page.getByRole("checkbox", { name: "Brennan" }).uncheck();
  await page.fill("#positives", "20");
  await page.fill("#tested", "90");
  await act(page.fill("#risk", "37"));
  const shown = async () => [await chances(), await text("command"), await text("answer")];
  const before = await shown();
  assert.match(before[1], /--without Brennan --prior earlier.csv .*20\/90 --focus 0.37/);
  const saved = await save("Save my work", null);
  await example("centor");
  await upload("fever.metabenefit", saved);
  assert.deepEqual(await shown(), before);
});

test("work of the first format opens whole", async () => {
  await act(page.setInputFiles("#file", STORED));
  assert.match(
    await text("command"),
    /report clinics.csv --column tp=hits --without Brennan --prior earlier.csv .*--positive-rate 20\/90 --prevalence 30\/100 --focus 0.37/,
  );
  assert.equal(await page.getByLabel("Row 3, fp").inputValue(), "12");
  assert.equal((await chances()).length, 1);
});

test("a file that is not saved work leaves the open work as it is", async () => {
  await example("centor");
  const members = unzipSync(readFileSync(STORED));
  const later = strToU8(strFromU8(members["work.json"]).replace('"version": 1', '"version": 2'));
  for (const [content, cause] of [
    ["tp,fp", /damaged/],
    [zipSync({ ...members, "work.json": later }), /later version/],
  ]) {
    await upload("x.metabenefit", content);
    assert.match(await text("status"), cause);
    assert.match(await text("answer"), /12 studies/);
  }
});

test("a hospital names its columns and its centre, and gets the program's counts", async () => {
  const file = inProject("examples/simulated-centres.csv");
  const rows = linesOf("simulated-centres").filter((line) => line.startsWith("Centre A,"));
  await upload(
    "ours.csv",
    ["dx,v2", ...rows.map((line) => line.split(",").slice(1, 3))].join("\n"),
  );
  assert.match(await text("fault"), /If a row is a patient.*the role “patient's outcome”/);
  await act(page.getByLabel("Role of dx").selectOption("outcome"));
  await act(page.getByLabel("Role of v2").selectOption("risk"));
  await act(page.fill("#centre-name", "Centre A"));
  const expected = (...options) =>
    runProgram(
      "counts",
      file,
      "--where=centre=Centre A",
      "--risk=risk_full",
      ...options,
    ).stdout.replaceAll("risk_full", "v2");
  assert.equal(await save("Counts"), expected());
  await act(page.fill("#smallest-cell", "8"));
  assert.equal(await save("Risk groups"), expected("--validation", "--smallest-cell=8"));
  await save("Save my work");
  assert.match(await text("status"), /holds the patients' rows/);
});

test("the workbook and the figures are whole files", async () => {
  await example("fever");
  await upload("results.xlsx", await save("Results for Excel", null));
  assert.deepEqual((await page.locator("#sheet option").allTextContents()).slice(1), [
    "Summary",
    "Results",
  ]);
  await example("fever");
  const figures = unzipSync(await save("Figures as SVG and PNG", null));
  assert.match(strFromU8(figures["decision-curve.svg"]), /^<svg/);
  assert.ok(figures["decision-curve.png"].length > 50_000);
});
