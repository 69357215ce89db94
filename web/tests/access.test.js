// For screen readers, fingers and the dark.
import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { PHONE, useSite } from "./page.js";

const desktop = await useSite({ keepsFolds: true });
const phone = await useSite({ device: PHONE });

async function expectAccessible({ page }) {
  await page.evaluate(axe.source);
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(() => globalThis.axe.run());
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${colorScheme} ${id}: ${nodes[0].html.slice(0, 200)}`),
      [],
    );
  }
}

test("the first screen has few controls, and a faulty cell opens the table", async () => {
  const { page, upload } = desktop;
  assert.equal(await page.locator("#controls :is(input, select, textarea)").count(), 9);
  await expectAccessible(desktop);
  await upload("bad.csv", "study,tp,fp,fn,tn\nA,9,8,1,20\nB,7,four,3,25\n");
  assert.ok(await page.locator(".faulty").isVisible());
  await expectAccessible(desktop);
});

test("every control and view passes the accessibility check", async () => {
  for (const [name, view] of [
    ["simulated-network", "Answer"],
    ["simulated-reference", "Findings"],
    ["simulated-validations", "Diagnostics"],
  ]) {
    await desktop.example(name);
    await desktop.unfold();
    await desktop.view(view);
    await expectAccessible(desktop);
  }
});

test("the dark theme follows the system", async () => {
  const { page } = desktop;
  const lightness = () =>
    page.$eval("body", (body) =>
      Number(globalThis.getComputedStyle(body).backgroundColor.match(/\d+/)),
    );
  assert.ok((await lightness()) > 240);
  await page.emulateMedia({ colorScheme: "dark" });
  assert.ok((await lightness()) < 40);
});

test("on a phone the verdict stays in sight while the counts are typed", async () => {
  const { page, act } = phone;
  // What a keyboard leaves of the screen.
  await page.setViewportSize({ width: 375, height: 380 });
  await page.fill("#diseased", "44");
  await act(page.fill("#positives", "70"));
  for (const id of ["#pinned", "#positives"]) {
    const { y, height } = await page.locator(id).boundingBox();
    assert.ok(y >= 0 && y + height <= 380, id);
  }
  assert.ok(
    (await page.textContent("#pinned")).startsWith(await page.textContent(".verdict strong")),
  );
});

test("on a phone every control is 44 px, and nothing spills over the width", async () => {
  const { page, example } = phone;
  for (const name of ["centor", "simulated-network", "simulated-validations"]) {
    await example(name);
    const small = await page.$$eval("input, select, textarea, button, summary, a", (controls) =>
      controls
        .filter((x) => x.checkVisibility() && Math.min(x.offsetWidth, x.offsetHeight) < 44)
        .map((x) => x.outerHTML.slice(0, 100)),
    );
    assert.deepEqual(small, []);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
  }
  await expectAccessible(phone);
});
