import assert from "node:assert/strict";
import { test } from "node:test";
import { native, useSite } from "./page.js";

const FILE = "examples/simulated-reference.csv";
const { text, page, act, example, expectChances, view } = await useSite();

/** The program's rows at the page's threshold, under the options that the page shows. */
async function rowsAsShown() {
  const options = (await text("command")).replace(/^.*\.csv| -o .*$|'| --tipping/g, "");
  const focus = options.match(/--focus (\S+)/)[1];
  return native("benefit", FILE, options).filter((row) => row.threshold === focus);
}

test("each kind of reference has its boxes, and the verdict is for the true condition", async () => {
  await example("simulated-reference");
  const culture = page.locator("#reference-sensitivity").getByLabel("culture");
  assert.equal(await culture.inputValue(), "55%:80%");
  assert.ok(await culture.isVisible());
  await expectChances(await rowsAsShown());
  assert.match(await text("answer"), /if the reference is perfect/);
  await act(culture.fill(""));
  assert.match(await text("fault"), /"culture".* has no stated accuracy/);
  await act(culture.fill("60%:75%"));
});

test("local counts need their kind of reference", async () => {
  await page.fill("#diseased", "6");
  await act(page.fill("#verified", "80"));
  assert.match(await text("fault"), /Your kind of reference/);
  await act(page.selectOption("#local-reference", "culture"));
  await expectChances(await rowsAsShown(), "local");
});

test("another table forgets the reference, and the tipping point needs none stated", async () => {
  await example("fever");
  assert.doesNotMatch(await text("command"), /reference/);
  await act(page.check("#tipping"));
  await view("Reference");
  assert.ok(await page.locator("#further [data-name=tipping-point]").isVisible());
  assert.match(await text("further"), /with a perfect reference, the verdict/);
});
