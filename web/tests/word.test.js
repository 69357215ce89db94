import assert from "node:assert/strict";
import { test } from "node:test";
import { strFromU8, unzipSync } from "fflate";
import { useSite } from "./page.js";

const { page, act, example, save, view } = await useSite();

test("the findings take the user's certainty, on the page and in the Word file", async () => {
  await example("fever");
  await act(page.fill("#certainty", "sensitivity=low; specificity=high"));
  await act(page.check("#greyscale"));
  assert.match(await page.textContent("#command"), /specificity=high.* --greyscale -o/);
  await view("Findings");
  assert.match(await page.textContent("#further"), /Low ⊕⊕○○.*High ⊕⊕⊕⊕/s);

  const parts = unzipSync(await save("Report for Word", null));
  assert.match(strFromU8(parts["word/document.xml"]), /Summary of findings.*Low ⊕⊕○○/s);
  const picture = Buffer.from(parts["word/media/figure1.png"]);
  assert.ok(picture.readUInt32BE(16) > 1200, "too few pixels for print");
  assert.ok(picture.length > 50_000, "the figure is blank");
});
