import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { strFromU8, unzipSync } from "fflate";
import { launch } from "puppeteer-core";
import { inProject, native, PAGE } from "./page.js";

// Playwright drives only its own builds of Firefox.
test("the main job works in Firefox, from disk", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "metabenefit-"));
  const browser = await launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
    extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": folder },
    timeout: 180_000,
  });
  context.after(() => browser.close().finally(() => rmSync(folder, { recursive: true })));
  const page = await browser.newPage();
  page.setDefaultTimeout(180_000);
  const shows = (selector, words) =>
    page.waitForFunction(
      (where, wanted) =>
        document.querySelector("[aria-busy=false]") &&
        document.querySelector(where)?.textContent.includes(wanted),
      { polling: 100 },
      selector,
      words,
    );
  await page.goto(PAGE);
  await shows("#answer", "12 studies");
  await (await page.$("#file")).uploadFile(inProject("examples/fever.csv"));
  await shows("#answer", "11 studies");
  for (const [id, count] of Object.entries({
    positives: "30",
    tested: "100",
    diseased: "35",
    verified: "100",
  }))
    await page.type(`#${id}`, count);
  await shows("#verdicts", "in your setting");
  const { estimate, mcse } = native(
    "benefit",
    "examples/fever.csv",
    "--thresholds=0.2 --positive-rate=30/100 --prevalence=35/100",
  ).find((row) => row.quantity === "p_useful" && row.given === "local");
  const shown = await page.$eval("meter", (meter) => meter.value);
  assert.ok(Math.abs(shown - estimate) <= 4 * Math.hypot(mcse, Math.sqrt(0.25 / 4000)));

  await page.locator("button::-p-text(Report for Word)").click();
  await shows("#status", "Saved report.docx");
  const parts = await context.waitFor(() => unzipSync(readFileSync(join(folder, "report.docx"))), {
    timeout: 30_000,
  });
  assert.match(strFromU8(parts["word/document.xml"]), /Summary of findings.*sha256:/s);
  assert.ok(parts["word/media/figure1.png"].length > 50_000, "the figure is blank");
});
