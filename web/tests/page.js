// The built page in Chromium, opened from disk, and the native program to hold it against.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { after, afterEach } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const PAGE = pathToFileURL(inProject("build-web/site/index.html")).href;
export const DESKTOP = { viewport: { width: 1280, height: 900 } };
export const PHONE = { viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true };

export const linesOf = (name) =>
  readFileSync(inProject(`examples/${name}.csv`), "utf8")
    .trim()
    .split("\n");

/** The folds make their content only once they are open, and some hold further folds. */
async function unfold() {
  for (let fold; (fold = document.querySelector("details[id]:not([open]) > summary"));) {
    fold.click();
    await new Promise((next) => setTimeout(next));
  }
}

/** Opens the page for the tests of one file, none of which may cause a request or an error. */
export async function useSite({ device = DESKTOP, keepsFolds = false, address = PAGE } = {}) {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  });
  const context = await browser.newContext(device);
  const page = await context.newPage();
  page.setDefaultTimeout(Number(process.env.PATIENCE ?? 180_000));
  const [requests, errors] = [[], []];
  context.on("request", (request) => {
    if (!/^(blob|data):/.test(request.url()) && request.url() !== address)
      requests.push(request.url());
  });
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  after(() => browser.close());
  afterEach(() => {
    assert.deepEqual(requests, [], "a request left the page");
    assert.deepEqual(errors.splice(0), []);
  });

  async function act(action) {
    await action;
    await page.waitForSelector('#results[aria-busy="false"]', { state: "attached" });
    if (!keepsFolds) await page.evaluate(unfold);
  }
  await act(page.goto(address));
  const chances = () => page.$$eval("meter", (meters) => meters.map((meter) => meter.value));

  // The quick answer rests on at least 4,000 effective draws.
  async function expectChances(rows, given = "", skipped = 0) {
    const expected = rows.filter((row) => row.quantity === "p_useful" && row.given === given);
    const shown = (await chances()).slice(skipped);
    assert.equal(shown.length, expected.length);
    expected.forEach(({ estimate: p, mcse }, i) => {
      const error = Math.hypot(Math.sqrt((p * (1 - p)) / 4000), mcse);
      assert.ok(Math.abs(shown[i] - p) <= 4 * error, `${shown[i]} against ${p}`);
    });
  }

  async function save(name, encoding = "utf8") {
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("button", { name, exact: true }).click(),
    ]);
    await act();
    return readFileSync(await download.path(), encoding);
  }

  return {
    page,
    unfold: () => page.evaluate(unfold),
    text: (id) => page.textContent(`#${id}`),
    threshold: async () => Number(`${await page.inputValue("#risk")}e-2`),
    act,
    save,
    chances,
    expectChances,
    example: (name) => act(page.selectOption("#example", name)),
    view: (name) => act(page.getByRole("button", { name, exact: true }).click()),
    upload: (name, content) =>
      act(
        page.setInputFiles("#file", { name, mimeType: "text/csv", buffer: Buffer.from(content) }),
      ),
  };
}

export function parseRows(csv) {
  const [names, ...rows] = csv
    .trim()
    .split("\n")
    .map((line) =>
      line.split(/,(?=(?:[^"]*"[^"]*")*[^"]*$)/).map((cell) => cell.replace(/^"|"$/g, "")),
    );
  return rows.map((cells) => Object.fromEntries(names.map((name, i) => [name, cells[i]])));
}

/** In the file's folder, so that messages name it as the page does. */
export function runProgram(command, path, ...options) {
  const words = [command, basename(path), ...options];
  return spawnSync(inProject("build/metabenefit"), words, { cwd: dirname(path), encoding: "utf8" });
}

export function native(command, files, options) {
  const words = [
    command,
    ...[files].flat().map(inProject),
    ...options.split(" ").filter(Boolean),
    "--format=csv",
  ];
  const program = inProject("build/metabenefit");
  return parseRows(execFileSync(program, words, { encoding: "utf8", stdio: "pipe" }));
}
