// The built site in Chromium, and the native program to hold it against.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { preview } from "vite";

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export async function openSite() {
  const server = await preview({ root: inProject("web"), preview: { port: 0 }, logLevel: "warn" });
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  });
  const context = await browser.newContext({ viewport: { width: 1280, height: 900 } });
  const page = await context.newPage();
  page.setDefaultTimeout(180_000);
  const site = {
    page,
    requests: [],
    errors: [],
    settled: () => page.waitForSelector('#results[aria-busy="false"]', { state: "attached" }),
    close: () => Promise.all([browser.close(), server.close()]),
  };
  context.on("request", (request) => {
    if (!/^(blob|data):/.test(request.url())) site.requests.push(request.url());
  });
  page.on("pageerror", (error) => site.errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && site.errors.push(message.text()));
  site.origin = server.resolvedUrls.local[0];
  await page.goto(site.origin);
  site.atLoad = site.requests.splice(0);
  await site.settled();
  return site;
}

export function parseRows(csv) {
  const [names, ...rows] = csv
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  return rows.map((cells) => Object.fromEntries(names.map((name, i) => [name, cells[i]])));
}

export function native(command, file, options) {
  const words = [command, inProject(file), ...options.split(" ").filter(Boolean), "--format=csv"];
  const program = inProject("build/metabenefit");
  return parseRows(execFileSync(program, words, { encoding: "utf8", stdio: "pipe" }));
}
