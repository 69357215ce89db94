// The main job, from a server. The other tests open the page from disk.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { preview } from "vite";
import { inProject, native, parseRows, useSite } from "./page.js";

const server = await preview({ root: inProject("web"), preview: { port: 0 }, logLevel: "warn" });
after(() => server.close());
const { page, act, example, view, upload, save, chances, expectChances } = await useSite({
  address: server.resolvedUrls.local[0],
});
const centor = readFileSync(inProject("examples/centor.csv"), "utf8");

test("Centor: the local answer follows the counts", async () => {
  const local = (rate) =>
    native(
      "benefit",
      "examples/centor.csv",
      `--thresholds=0.2 --prevalence=5/45 --positive-rate=${rate}`,
    );
  await expectChances(local("7/83"), "local");
  await act(page.fill("#positives", "40"));
  await expectChances(local("40/83"), "local");
  assert.match(await page.textContent("#command"), /--positive-rate 40\/83/);
  assert.match(await page.textContent("#r-code"), /positive_rate = "40\/83"/);
  assert.ok(
    await page.locator("[data-name=applicable-region] title", { hasText: "Fine 2012" }).count(),
  );

  await act(page.fill("#positives", "400"));
  assert.match(await page.textContent("#fault"), /^“Positive tests”/);
  assert.deepEqual(await chances(), []);
});

test("fever: keyboard, switches and downloads", async () => {
  await example("fever");
  await expectChances(native("benefit", "examples/fever.csv", "--thresholds=0.5"));
  await act(page.press("#threshold", "Home"));
  assert.equal(await page.textContent("#needless"), "99 people");
  assert.match(await page.textContent("#verdicts"), /unlikely to help/);

  await act(page.getByRole("checkbox", { name: "Brennan" }).uncheck());
  assert.match(await page.textContent("#answer"), /10 studies/);
  const rows = parseRows(await save("Results as CSV"));
  const key = ({ quantity, threshold, scope, given }) => [quantity, threshold, scope, given].join();
  const expected = native(
    "benefit",
    "examples/fever.csv",
    "--without=Brennan --thresholds=0.2,0.5",
  );
  const simulated = expected.filter((row) => row.scope === "summary" && Number(row.mcse) > 0);
  assert.ok(simulated.length > 15);
  for (const row of simulated) {
    const ours = rows.find((other) => key(other) === key(row));
    assert.ok(
      Math.abs(ours.estimate - row.estimate) <= 5 * Math.hypot(ours.mcse, row.mcse),
      key(row),
    );
  }
  assert.match(await save("Report"), /<h2>Methods/);
  await view("Accuracy");
  assert.ok(await page.locator("#further [data-name=summary-roc]").isVisible());
  await view("Answer");
});

test("patients: two models, cancelled and then validated", async () => {
  await example("simulated-centres");
  assert.match(await page.textContent(".verdict"), /^risk_full .* Among 2 models/);
  const each = native("benefit", "examples/simulated-centres.csv", "--thresholds=0.1");
  await expectChances(each, "", 1);
  await page.getByRole("button", { name: "Validation" }).click();
  await act(page.getByRole("button", { name: "Cancel" }).click());
  assert.match(await page.textContent("#results"), /Cancelled/);
  await view("Validation");
  assert.match(await page.textContent("#further"), /c-statistic/i);
  await view("Comparison");
  assert.match(await page.textContent("#further"), /paired by patient/);
  await view("Answer");
});

test("a bad file is marked at its cell and gets no verdict", async () => {
  await upload("bad.csv", centor.replace("40,73", "40,-73"));
  assert.match(await page.textContent("#fault"), /row 3/);
  assert.equal(await page.inputValue(".faulty"), "-73");
  assert.deepEqual(await chances(), []);
});

test("pasted cells with an unknown column can be corrected", async () => {
  await act(page.fill("#paste", centor.replaceAll(",", "\t").replace("tp", "hits")));
  assert.deepEqual(await chances(), []);
  await act(page.getByLabel("Role of hits").selectOption("tp"));
  assert.match(await page.textContent("#answer"), /12 studies/);
});

test("a label that holds markup stays text", async () => {
  const markup = "<img src=x class=planted>";
  const text = centor.replace("Fine 2012", markup).replace(/\n(?=.)/g, `\n${markup},`);
  await upload("labels.csv", `test,${text}`);
  await page.fill("#positives", "7");
  await act(page.fill("#tested", "83"));
  assert.ok((await page.textContent("#verdicts")).includes(markup));
  assert.ok((await page.textContent("#without")).includes(markup));
  assert.equal(await page.locator(".planted").count(), 0);
});

test("a label that looks like an option stays as it is", async () => {
  await upload("labels.csv", `${centor}--sheet,0,0,0,0\n`);
  assert.match(await page.textContent(".notes"), /"--sheet"/);
});
