// The answer on the page is always to the question on the page.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { inProject, linesOf, native, parseRows, runProgram, useSite } from "./page.js";

const {
  threshold,
  save,
  text: textOf,
  page,
  act,
  example,
  upload,
  chances,
  expectChances,
} = await useSite();
const slide = (key) => act(page.press("#threshold", key));

test("files chosen or dropped together are all used", async () => {
  const [header, ...studies] = linesOf("centor");
  const parts = ["a.csv", "b.csv", "c.csv"].map((name, i) => ({
    name,
    text: [header, ...studies.slice(4 * i, 4 * i + 4)].join("\n"),
  }));
  const expected = native("benefit", "examples/centor.csv", "--thresholds=0.2");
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
  await act(page.fill("#where", "era=late"));
  assert.match(await page.textContent("#answer"), /7 studies/);
});

test("after Cancel there is no verdict, and a button starts the fit again", async () => {
  await example("simulated-centres");
  await page.fill("#seed", "2");
  await act(page.click("#cancel"));
  assert.deepEqual(await chances(), []);
  assert.equal(await textOf("command"), "");
  await act(page.getByRole("button", { name: "Start again" }).click());
  assert.equal((await chances()).length, 3);
  assert.match(await textOf("command"), /--seed 2/);
});

test("a download that is asked for during a fit comes, for the question as it was", async () => {
  await example("fever");
  await page.fill("#seed", "7");
  const report = page.waitForEvent("download");
  await page.getByRole("button", { name: "Report", exact: true }).click();
  assert.match(await textOf("status"), /Preparing report.html/);
  await page.fill("#seed", "8");
  const saved = await (await report).createReadStream();
  assert.match((await saved.toArray()).join(""), /--seed 7/);
  await act();
  assert.match(await textOf("status"), /Saved report.html, for the question as it was/);

  await page.fill("#ess", "900000");
  await page.getByRole("button", { name: "Report for Word" }).click();
  await act(page.click("#cancel"));
  assert.match(await textOf("status"), /report.docx was not saved/);
});

test("editing a cell keeps the local counts and the studies left out", async () => {
  const cells = linesOf("centor").join("\n");
  await act(page.fill("#paste", cells));
  await page.fill("#diseased", "5");
  await act(page.fill("#verified", "45"));
  await act(page.getByRole("checkbox", { name: "Fine 2012" }).uncheck());
  const expectKept = async () => {
    assert.match(await textOf("command"), /--without "Fine 2012" .*--prevalence 5\/45/);
    assert.match(await textOf("answer"), /11 studies/);
  };
  await act(page.fill("#paste", cells.replace("40,73", "40,-73")));
  assert.equal(await page.inputValue("#diseased"), "5");
  await act(page.locator(".faulty").fill("7300"));
  await expectKept();
  assert.match(await page.textContent(".notes"), /1 cell was typed over on the page \(row 3/);
  const rows = parseRows(await save("Results as CSV"));
  const { estimate } = rows.find(
    (x) => x.quantity === "included_patients" && linesOf("centor")[2].startsWith(x.study),
  );
  assert.ok(estimate > 7300);
  await act(page.fill("#paste", cells));
  await act(page.getByRole("button", { name: "Undo my changes" }).click());
  await expectKept();
  assert.doesNotMatch(await textOf("answer"), /typed over/);
});

test("a column that is set to not used stays so", async () => {
  await example("simulated-centres");
  const role = page.getByLabel("Role of risk_clinical");
  await act(role.selectOption({ label: "not used" }));
  assert.equal(await role.inputValue(), "ignore");
  assert.equal((await chances()).length, 1);
  await act(role.selectOption({ label: "as read" }));
  assert.equal(await role.inputValue(), "risk");
});

test("nothing of one file carries over to the next", async () => {
  await example("centor");
  await act(page.selectOption("#encoding", "Shift_JIS"));
  await act(page.selectOption("#prior", "wishart"));
  await act(page.fill("#risk", "55"));
  await upload("next.csv", linesOf("fever").join("\n"));
  assert.equal(await threshold(), 0.2);
  assert.doesNotMatch(await textOf("command"), /encoding|prior|positive-rate|prevalence/);
});

test("a risk model is answered at 1%, and at any threshold that is typed", async () => {
  const file = "examples/simulated-centres.csv";
  await example("simulated-centres");
  await act(page.selectOption("#test", "risk_full"));
  await slide("Home");
  assert.equal(await threshold(), 0.01);
  for (const typed of ["30", "0,7", "33"]) {
    await act(page.fill("#risk", typed));
    const meant = Number(`${typed.replace(",", ".")}e-2`);
    assert.equal(await page.inputValue("#risk"), typed);
    await expectChances(native("benefit", file, `--risk=risk_full --thresholds=${meant}`));
  }
  assert.equal(await textOf("needless"), "2 people");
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
  await act(page.locator("#design").getByLabel("type B").selectOption("case-control"));
  await act(page.locator("#design").getByLabel("missing").selectOption("cohort"));
  await expectAnswer(/--design "type B=case-control" --design missing=cohort/);

  await act(page.setInputFiles("#file", inProject("tests/fixtures/awkward/weighted.csv")));
  assert.match(
    await page.textContent("#fault"),
    /the role “not used” for column "sampling_weight"/,
  );
  await act(page.getByLabel("Role of sampling_weight").selectOption("ignore"));
  await expectAnswer(/--ignore sampling_weight/);
});

test("headings between the studies can be given a role", async () => {
  const [header, ...studies] = linesOf("centor");
  await upload(
    "headed.csv",
    [header, "Adults", ...studies.slice(0, 6), "Children", ...studies.slice(6)].join("\n"),
  );
  await act(page.getByLabel("Role of heading").selectOption("test"));
  assert.deepEqual((await page.locator("#test option").allTextContents()).slice(1), [
    "Adults",
    "Children",
  ]);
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
