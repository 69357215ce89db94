// The answer on the page is always to the question on the page.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { inProject, native, parseRows, runProgram, useSite } from "./page.js";

const { page, act, example, upload, chances, expectChances } = await useSite();
const linesOf = (name) =>
  readFileSync(inProject(`examples/${name}.csv`), "utf8")
    .trim()
    .split("\n");
const slide = (key) => act(page.press("#threshold", key));
const threshold = async () => parseFloat(await page.textContent("#risk")) / 100;

test("files chosen or dropped together are all used", async () => {
  const [header, ...studies] = linesOf("centor");
  const parts = ["a.csv", "b.csv", "c.csv"].map((name, i) => ({
    name,
    text: [header, ...studies.slice(4 * i, 4 * i + 4)].join("\n"),
  }));
  const expected = native("benefit", "examples/centor.csv", `--thresholds=${await threshold()}`);
  const choose = () =>
    page.setInputFiles(
      "#file",
      parts.map(({ name, text }) => ({ name, mimeType: "text/csv", buffer: Buffer.from(text) })),
    );
  const drop = () =>
    page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const { name, text } of files) dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, parts);
  for (const give of [choose, drop]) {
    await upload("none.csv", "");
    await act(give());
    assert.match(await page.textContent("#answer"), /12 studies/);
    await expectChances(expected);
    assert.match(await page.textContent("#command"), /report a.csv b.csv c.csv /);
    assert.match(await page.textContent("#r-code"), /c\("a.csv", "b.csv", "c.csv"\)/);
  }
});

test("a pasted table replaces the one before", async () => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  for (const name of ["centor", "fever"]) {
    const text = linesOf(name).join("\n").replaceAll(",", "\t") + "\n";
    await page.evaluate((cells) => navigator.clipboard.writeText(cells), text);
    await act(page.press("#paste", "Control+V"));
    assert.equal(await page.inputValue("#paste"), text);
  }
  assert.match(await page.textContent("#answer"), /11 studies/);
  await example("centor");
  assert.equal(await page.inputValue("#paste"), "");
});

test("a filter counts as it is typed", async () => {
  const [header, ...studies] = linesOf("centor");
  const rows = studies.map((line, i) => `${line},${i < 5 ? "early" : "late"}`);
  await upload("eras.csv", [`${header},era`, ...rows].join("\n"));
  await page.evaluate(() => (document.getElementById("reading").open = true));
  await act(page.fill("#where", "era=late"));
  assert.match(await page.textContent("#answer"), /7 studies/);
});

test("after Cancel while a file is read, only that file gets a verdict", async () => {
  const [header, ...patients] = linesOf("simulated-centres");
  const large = header + `\n${patients.join("\n")}`.repeat(40);
  const cancelAtOnce = (id, type) =>
    page.evaluate(
      ([control, event]) => {
        const cancel = () => setTimeout(() => document.getElementById("cancel").click());
        document.getElementById(control).addEventListener(event, cancel, { once: true });
      },
      [id, type],
    );
  const expectRestart = async (verdicts) => {
    await page.getByText("Cancelled.").waitFor();
    assert.deepEqual(await chances(), []);
    await page.press("#threshold", "ArrowLeft");
    assert.deepEqual(await chances(), []);
    await act();
    assert.equal((await chances()).length, verdicts);
  };
  await cancelAtOnce("file", "change");
  await upload("large.csv", large);
  await expectRestart(3);
  await cancelAtOnce("event", "input");
  await act(page.fill("#event", "1"));
  await expectRestart(3);
  assert.match(await page.textContent("#command"), /large.csv .*--event 1/);
});

test("a risk model's positives belong to the threshold at which they were entered", async () => {
  const oneModel = linesOf("simulated-centres").map((line) => line.replace(/,[^,]*$/, ""));
  await upload("model.csv", oneModel.join("\n"));
  await page.fill("#positives", "40");
  await act(page.fill("#tested", "100"));
  const entered = await chances();
  assert.match(await page.textContent("#command"), /--positive-rate 40\/100/);
  await slide("ArrowRight");
  assert.equal(await page.inputValue("#positives"), "");
  assert.match(await page.textContent("#verdicts"), /in a new setting/);
  assert.doesNotMatch(await page.textContent("#command"), /--positive-rate/);
  await slide("ArrowLeft");
  assert.equal(await page.inputValue("#positives"), "40");
  assert.deepEqual(await chances(), entered);
});

test("a rare condition has thresholds below 1%", async () => {
  await example("mammography");
  await slide("Home");
  await slide("ArrowRight");
  assert.ok((await threshold()) < 0.01);
  await expectChances(
    native("benefit", "examples/mammography.csv", `--thresholds=${await threshold()}`),
  );
});

test("each refusal of a reading has its way out on the page", async () => {
  const [header, ...studies] = linesOf("centor");
  const expectAnswer = async (option) => {
    assert.equal(await page.textContent("#fault"), "");
    assert.match(await page.textContent("#command"), option);
  };
  await upload("twice.csv", [header, ...studies, ...studies].join("\n"));
  assert.match(await page.textContent("#fault"), /add “[^”]+: separate”/);
  await act(page.selectOption("#repeats", "separate"));
  await expectAnswer(/--repeats separate/);

  const designs = studies.map((line, i) => `${line},${["type B", "type B", ""][i] ?? "cohort"}`);
  await upload("designs.csv", [`${header},design`, ...designs].join("\n"));
  assert.match(await page.textContent("#fault"), /“[^”]+: type B=cohort”/);
  await act(page.getByLabel("“type B” means").selectOption("case-control"));
  await act(page.getByLabel("“missing” means").selectOption("cohort"));
  await expectAnswer(/--design "type B=case-control" --design missing=cohort/);

  await act(page.setInputFiles("#file", inProject("tests/fixtures/awkward/weighted.csv")));
  assert.match(await page.textContent("#fault"), /the role “ignore” for column "sampling_weight"/);
  await act(page.getByLabel("Role of sampling_weight").selectOption("ignore"));
  await expectAnswer(/--ignore sampling_weight/);
});

test("case-control studies alone are answered at the user's prevalence", async (context) => {
  const [header, ...studies] = linesOf("centor");
  const folder = mkdtempSync(join(tmpdir(), "metabenefit-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "case-control.csv");
  writeFileSync(path, [`${header},design`, ...studies.map((x) => `${x},case-control`)].join("\n"));
  await act(page.setInputFiles("#file", path));
  assert.match(await page.textContent("#fault"), /prevalence/);
  await page.fill("#verified", "45");
  for (const diseased of ["2", "12"]) {
    await act(page.fill("#diseased", diseased));
    const options = [`--thresholds=${await threshold()}`, `--prevalence=${diseased}/45`];
    const { stdout } = runProgram("benefit", path, ...options, "--format=csv");
    await expectChances(parseRows(stdout), "local");
  }
});
