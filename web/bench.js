// Times the built page on one file, and prints milliseconds as JSON.
// Usage: node bench.js FILE [CONTROL=VALUE...]
import { URL } from "node:url";
import { chromium } from "playwright-core";

const [file, ...choices] = process.argv.slice(2);
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
});
const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
page.setDefaultTimeout(120_000);
const idle = () => page.waitForSelector('#results[aria-busy="false"]', { state: "attached" });

/** From the last input event to the frame that shows the page at rest. */
async function timed(action) {
  await action;
  await idle();
  await page.waitForFunction(() => globalThis.clock.ended > globalThis.clock.began);
  const fault = await page.textContent("#fault");
  if (fault) throw new Error(fault);
  return page.evaluate(() => Math.round(globalThis.clock.ended - globalThis.clock.began));
}

function startClock() {
  const { performance, MutationObserver, requestAnimationFrame } = globalThis;
  const clock = (globalThis.clock = { began: 0, ended: 0 });
  for (const event of ["input", "click"])
    document.addEventListener(event, () => (clock.began = performance.now()), true);
  const results = document.querySelector("#results");
  new MutationObserver(() => {
    if (results.ariaBusy === "false")
      requestAnimationFrame(() => (clock.ended = performance.now()));
  }).observe(results, { attributeFilter: ["aria-busy"] });
}

/** A fold makes its controls only once it is open. */
async function setFolds(open) {
  const others = `details[id]${open ? ":not([open])" : "[open]"}:not(#results *) > summary`;
  const folds = page.locator(others);
  while (await folds.count()) await folds.last().click();
}

async function choose(key, value) {
  const control = page.locator(`#${key}`);
  if (await control.evaluate((x) => x.tagName === "SELECT")) return control.selectOption(value);
  const box = control.getByRole("checkbox", { name: value, exact: true });
  if (await box.count()) return box.check();
  return page.locator(`input#${key}, #${key} input`).first().fill(value);
}

async function median(values, action) {
  const times = [];
  for (const value of values) times.push(await timed(action(String(value))));
  return times.toSorted((a, b) => a - b)[times.length >> 1];
}

await page.goto(new URL("../build-web/site/index.html", import.meta.url).href);
await idle();
await page.evaluate(startClock);
const times = { first: await timed(page.setInputFiles("#file", file)) };
await setFolds(true);
for (const choice of choices) times.first = await timed(choose(...choice.split("=")));
await setFolds(false);
times.report = await timed(page.getByRole("button", { name: "Report", exact: true }).click());
await page.getByText("More files, and the code").click();
times.command = await page.textContent("#command");
await page.getByText("More files, and the code").click();
times.threshold = await median([3, 4, 5, 6, 5], (step) => page.fill("#threshold", step));
await page.fill("#verified", "200");
await idle();
await timed(page.fill("#diseased", "40"));
times.local = await median([42, 44, 46, 48, 50], (count) => page.fill("#diseased", count));
process.stdout.write(JSON.stringify(times));
await browser.close();
