import assert from "node:assert/strict";
import { test } from "node:test";
import { native, useSite } from "./page.js";

const FILE = "examples/simulated-network.csv";
const { expectChances, text, page, act, chances, example, upload, view } = await useSite();

/** The page's one verdict is the program's, when that is given the options that the page shows. */
async function expectLeader(name, given = "") {
  assert.match(await text("verdicts"), new RegExp(`^${name} `));
  const options = (await text("command")).replace(/^.*\.csv| -o .*$|'/g, "");
  const focus = options.match(/--focus (\S+)/)[1];
  const rows = native(
    "benefit",
    FILE,
    options.includes("--compare") ? options : `${options} --compare=all`,
  );
  const { estimate: p, mcse } = rows.find(
    (row) =>
      row.quantity === "p_best" &&
      row.test === name &&
      row.given === given &&
      row.threshold === focus,
  );
  const shown = await chances();
  assert.equal(shown.length, 1);
  const error = Math.hypot(Math.sqrt((p * (1 - p)) / 4000), mcse);
  assert.ok(Math.abs(shown[0] - p) <= 4 * error, `${shown[0]} against ${p}`);
}

test("several tests are ranked unasked, and the ranking follows the threshold", async () => {
  await example("simulated-network");
  await expectLeader("Ultrasound");
  assert.match(await page.textContent("#answer tbody tr"), /^Ultrasound/);
  assert.ok(await page.locator("#answer [data-name=comparison]").isVisible());
  await act(page.fill("#threshold", "4"));
  assert.match(await text("verdicts"), /^Marker /);
  await act(page.fill("#threshold", "9"));
});

test("local positives need their test, and a harm counts against its own", async () => {
  await page.fill("#positives", "240");
  await act(page.fill("#tested", "400"));
  assert.match(await text("fault"), /belong to one test/);
  assert.deepEqual(await chances(), []);
  await act(page.selectOption("#audited", "Marker"));
  await act(page.locator("#harm").getByLabel("Ultrasound").fill("0.03"));
  await expectLeader("Marker", "local");
  assert.match(
    await text("r-code"),
    /harm = "Ultrasound=0.03",\s+positive_rate = "Marker=240\/400"/,
  );
});

test("another table forgets those, and tests can be chosen", async () => {
  await example("centor");
  assert.ok(await page.locator("#tests-section").isHidden());
  await example("simulated-network");
  assert.doesNotMatch(await text("command"), /--harm/);
  for (const name of ["Rapid test", "Symptoms"])
    await page.locator("#compare").getByLabel(name).uncheck();
  await act(page.check("#direct"));
  assert.match(await text("command"), /--compare Marker,Ultrasound,X-ray --direct /);
  await expectLeader("Ultrasound");
  await view("Comparison");
  for (const name of ["network", "joint-roc", "best-choice"])
    assert.ok(await page.locator(`#further [data-name=${name}]`).isVisible(), name);
  await view("Answer");
});

test("one test is picked from a list, and the positives of another do not pass for its own", async () => {
  await example("simulated-network");
  await act(page.selectOption("#test", "Marker"));
  await page.fill("#positives", "180");
  await act(page.fill("#tested", "400"));
  await expectChances(
    native("benefit", FILE, "--where=test=Marker --thresholds=0.2 --positive-rate=180/400"),
    "local",
  );
  await act(page.selectOption("#test", "X-ray"));
  assert.match(await text("verdicts"), /^X-ray: .* in a new setting/);
});

test("the names of tests stay text", async () => {
  const rows = [1, 2, 3, 4].flatMap((i) =>
    ['"<b>A, one</b>"', "B=2", "C"].map(
      (name, k) => `S${i},${name},${40 - 5 * k + i},${20 + 9 * i},${10 + 5 * k - i},${200 - i}`,
    ),
  );
  await upload("odd.csv", ["study,test,tp,fp,fn,tn", ...rows].join("\n"));
  await page.locator("#compare").getByLabel("C", { exact: true }).uncheck();
  await act(page.locator("#harm").getByLabel("B=2").fill("0.01"));
  assert.match(await text("verdicts"), /^<b>A, one<\/b> /);
  assert.equal(await page.locator("#output b, #tests-section b").count(), 0);
});
