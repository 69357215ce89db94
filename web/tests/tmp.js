import { openSite, inProject } from "./page.js";
const site = await openSite();
const { page, settled } = site;
const time = async (name, id, value, ev) =>
  console.log(
    name,
    await page.evaluate(
      ([id, value, ev]) =>
        new Promise((r) => {
          const t = performance.now();
          const el = document.getElementById("results");
          const o = new MutationObserver(() => {
            if (el.ariaBusy == "false") {
              o.disconnect();
              requestAnimationFrame(() => r(Math.round(performance.now() - t)));
            }
          });
          o.observe(el, { attributes: true });
          const f = document.getElementById(id);
          f.value = value;
          f.dispatchEvent(new Event(ev));
        }),
      [id, value, ev],
    ),
  );
await page.screenshot({ path: "/tmp/x/desk.png" });
await page.screenshot({ path: "/tmp/x/deskfull.png", fullPage: true });
await time("fever fit", "example", "fever", "change");
await time("centor fit", "example", "centor", "change");
for (const v of [8, 9, 10, 11, 7]) await time("count", "positives", v, "input");
for (const v of [8, 10, 9]) await time("threshold", "threshold", v, "input");
await page.setViewportSize({ width: 375, height: 700 });
await page.screenshot({ path: "/tmp/x/phone.png", fullPage: true });
await page.setViewportSize({ width: 1280, height: 900 });
for (const n of ["shared-strings", "inline-strings"]) {
  await page.setInputFiles("#file", inProject(`tests/fixtures/files/${n}.xlsx`));
  await settled();
  console.log(n, await page.textContent("#fault"), await page.textContent("#verdicts"));
  await page.screenshot({ path: `/tmp/x/${n}.png` });
}
await site.close();
