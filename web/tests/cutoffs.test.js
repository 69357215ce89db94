import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inProject, native, useSite } from "./page.js";

const { page, act, example, view, upload, chances, expectChances } = await useSite();
const FILE = "examples/simulated-cutoffs.csv";

const bestShown = async () =>
  Number((await page.textContent("#verdicts")).match(/best cut-off is ([\d.]+\d)/)[1]);

/** Net benefit is flat around its peak, so a quick simulation may land a step or two away. */
async function expectBest(options, given = "") {
  const best = native("benefit", FILE, options).find(
    (row) => row.quantity === "best_cutoff" && row.scope !== "summary" && row.given === given,
  );
  const shown = await bestShown();
  assert.ok(Math.abs(shown / best.estimate - 1) < 0.08, `${shown} against ${best.estimate}`);
}

test("the best cut-off follows the threshold and the counts", async () => {
  assert.equal(await page.locator("#at, #customary, #audit-cutoff, #direction, #curve").count(), 0);
  await example("simulated-cutoffs");
  await expectBest("--thresholds=0.1");
  assert.ok(await page.locator("#answer [data-name=benefit-by-cutoff]").isVisible());
  for (let i = 0; i < 3; i++) await page.press("#threshold", "ArrowRight");
  await act();
  await expectBest("--thresholds=0.2");

  await page.fill("#positives", "10");
  await act(page.fill("#tested", "100"));
  assert.match(await page.textContent("#fault"), /“Your positives' cut-off”/);
  await act(page.getByLabel("Your positives' cut-off").fill("50"));
  await expectBest("--thresholds=0.2 --positive-rate=10/100 --audit-cutoff=50", "local");
});

test("named and customary cut-offs reach the answer, the code and the report", async () => {
  await page.locator("#at").getByLabel("cut-offs").fill("25, 60");
  await act(page.getByLabel("Customary cut-off").fill("40"));
  assert.equal((await chances()).length, 3);
  assert.match(await page.textContent("#answer"), /customary cut-off, 40,/);
  assert.match(await page.textContent("#command"), /--at "cutoff=25, 60" --customary 40/);
  assert.match(await page.textContent("#r-code"), /audit_cutoff = "50"/);
  await view("Cut-offs");
  assert.ok(await page.locator("#further [data-name=best-cutoff]").isVisible());
  await view("Diagnostics");
  assert.ok(await page.locator("#further [data-name=fitted-counts]").isVisible());
  await view("Answer");
});

test("the controls go with the table that they were for", async () => {
  await example("fever");
  assert.equal(await page.locator("#at, #customary, #audit-cutoff, #direction").count(), 0);
  assert.ok(await page.locator("#cutoffs-section").isHidden());
  assert.doesNotMatch(await page.textContent("#command"), /cutoff|customary/);
});

test("a risk model can be fitted jointly, or read as a marker", async () => {
  const patients = "examples/simulated-centres.csv";
  await upload("patients.csv", readFileSync(inProject(patients)));
  await act(page.getByLabel("Decision curve").and(page.locator("select")).selectOption("joint"));
  const thresholds = (await page.textContent("#command")).match(/--thresholds (\S+)/)[1];
  const joint = native("benefit", patients, `--curve=joint --thresholds=${thresholds}`);
  await expectChances(joint.filter((row) => row.threshold === "0.2"));

  await act(page.getByLabel("Role of risk_full").selectOption("marker"));
  assert.match(await page.textContent("#verdicts"), /risk_full: The best cut-off is 0\.\d/);
  assert.match(await page.textContent("#command"), /--marker risk_full/);
  assert.doesNotMatch(await page.textContent("#command"), /--risk|--curve/);
});
