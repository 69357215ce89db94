import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inProject, native, parseRows, runProgram, useSite } from "./page.js";

const FOLLOW_UP = "examples/simulated-follow-up.csv";
const REVIEW = "examples/simulated-validations.csv";
const { text, page, act, chances, example, expectChances, save, upload, view } = await useSite();
const isShown = (selector) => page.locator(selector).first().isVisible();
const patients = readFileSync(inProject(FOLLOW_UP), "utf8").trim().split("\n");
const oneModel = patients.map((line) => line.replace(/,[^,]*$/, ""));

/** Nothing here is simulated, so the page's table holds the program's own numbers. */
async function expectTable(expected) {
  const key = (row) =>
    ["quantity", "test", "threshold", "scope", "study", "given"].map((x) => row[x]).join();
  const ours = new Map(parseRows(await save("Results as CSV")).map((row) => [key(row), row]));
  assert.ok(expected.length > 20);
  for (const row of expected) {
    for (const column of ["estimate", "lower", "upper"]) {
      const gap = Math.abs(ours.get(key(row))?.[column] - row[column]);
      assert.ok(gap <= 1e-5 * Math.max(1, Math.abs(row[column])), `${column} of ${key(row)}`);
    }
  }
}

test("the messages lead from a file with follow-up to its answer", async () => {
  assert.ok(!(await isShown("#horizon")));
  await upload("cohort.csv", oneModel.join("\n"));
  assert.match(await text("fault"), /“Horizon”.*the role “follow-up time” for column "years"/);
  await act(page.getByLabel("Role of years").selectOption("time"));
  await act(page.locator("#horizon").fill("5"));
  assert.match(await text("fault"), /“Event”/);
  await act(page.fill("#event", "1"));
  assert.equal(await text("fault"), "");
  assert.match(await page.textContent(".notes"), /Censoring is taken as unrelated/);
  assert.doesNotMatch(await text("answer"), / --\w/);
  await expectChances(
    native("benefit", FOLLOW_UP, "--horizon=5 --event=1 --risk=risk_full --thresholds=0.2"),
  );
  assert.match(await text("command"), /--time years .*--horizon 5/);
  await view("Validation");
  assert.match(await text("further"), /Brier score/);
  assert.ok(await isShown("#further [data-name=calibration]"));
  await view("Answer");
});

test("a Cox model's predictor, weights and imputed copies have their controls", async () => {
  const rows = oneModel.slice(1, 481).map((line) => line.split(","));
  const copies = [1, 2].flatMap((copy) =>
    rows.map(([centre, years, status, risk], i) =>
      [
        centre,
        years,
        +(status === "1"),
        Math.log(Math.log(1.0001 - risk) / Math.log(0.8)),
        1 + (i % 2),
        copy,
      ].join(),
    ),
  );
  await upload("cox.csv", ["centre,years,status,lp,a,b", ...copies].join("\n"));
  await act(page.getByLabel("Role of a", { exact: true }).selectOption("weight"));
  await act(page.getByLabel("Role of b", { exact: true }).selectOption("imputation"));
  await act(page.getByLabel("Role of years").selectOption("time"));
  await act(page.fill("#horizon", "5"));
  assert.match(await text("fault"), /“Baseline survival”/);
  await act(page.fill("#baseline-survival", "0.8"));
  assert.match(await text("answer"), /480 patients/);
  assert.match(await text("command"), /--weight a --imputation b /);
});

test("the example brings its horizon, and one of its centres gets a curve and no verdict", async () => {
  await example("simulated-follow-up");
  assert.equal(await page.inputValue("#horizon"), "5");
  assert.equal((await chances()).length, 3);
  await act(page.fill("#where", "centre=Centre A"));
  assert.deepEqual(await chances(), []);
  assert.match(await text("answer"), /tells nothing of other settings/);
  assert.ok(await isShown("#answer [data-name=decision-curve]"));
  for (const id of ["#threshold", "#positives"]) assert.ok(!(await isShown(id)), id);
  const options = ["--horizon=5", "--event=1", "--where=centre=Centre A", "--format=csv"];
  const rows = parseRows(runProgram("benefit", inProject(FOLLOW_UP), ...options).stdout);
  await expectTable(rows.filter(({ quantity }) => quantity === "net_benefit"));
});

test("published validations are pooled in place of net benefit", async () => {
  await view("Net benefit");
  await example("simulated-validations");
  assert.match(await text("answer"), /In 16 studies, the c-statistic/);
  assert.ok(await isShown("#answer [data-name=forest-c-statistic]"));
  for (const id of ["#threshold", "#positives", "#prior", "#views :text('Net benefit')"])
    assert.ok(!(await isShown(id)), id);
  await expectTable(native("validate", REVIEW, ""));
  await act(page.getByLabel("Pooling").selectOption("reml"));
  await expectTable(native("validate", REVIEW, "--pooling=reml"));
  await page.setViewportSize({ width: 375, height: 700 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
  await page.setViewportSize({ width: 1280, height: 900 });
});

test("risk groups are validated, and the next table has its threshold again", async () => {
  const groups = runProgram(
    "counts",
    inProject(FOLLOW_UP),
    "--validation",
    "--horizon=5",
    "--event=1",
  );
  await upload("groups.csv", groups.stdout);
  assert.match(await text("answer"), /12 centres.*C-statistic/s);
  assert.ok(await isShown("#answer [data-name^=forest-discrimination]"));
  assert.ok(!(await isShown("#pooling")));
  await example("fever");
  assert.ok(await isShown("#threshold"));
  assert.equal((await chances()).length, 1);
});
