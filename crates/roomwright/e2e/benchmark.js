// Times the studio in Chromium, on copies of a pool and a stage's folder: npm run bench POOL STAGE
import { cpSync } from "node:fs";
import { basename } from "node:path";
import { Desk, launch } from "./support.js";

const [EDITS, FRAMES] = [30, 120];
const [pool, stage] = process.argv.slice(2);
if (!stage) throw new Error("name a pool's file and a stage's folder");

function report(name, times) {
  const at = (share) => times.toSorted((one, other) => one - other)[Math.floor(share * (times.length - 1))].toFixed(1);
  console.log(`${name}: least ${at(0)} ms, median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, of ${times.length}`);
}

/** Runs in the page: from an arrow key to the new findings in the page, and to the new picture. */
async function timeEdits(edits) {
  const changed = (selector) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => (observer.disconnect(), resolve(performance.now())));
      observer.observe(document.querySelector(selector), { childList: true });
    });
  const times = { findings: [], picture: [] };
  for (let edit = 0; edit < edits; edit++) {
    const [start, ends] = [performance.now(), Promise.all([changed(".findings ul"), changed(".frame")])];
    document.body.dispatchEvent(
      new KeyboardEvent("keydown", { key: edit % 2 ? "ArrowLeft" : "ArrowRight", bubbles: true }),
    );
    const [findings, picture] = await ends;
    times.findings.push(findings - start);
    times.picture.push(picture - start);
    await new Promise((resolve) => setTimeout(resolve, 150));
  }
  return times;
}

/** Runs in the page: the time between frames while the gallery scrolls or the picture zooms. */
async function timeFrames([kind, frames]) {
  const [gallery, frame] = [document.querySelector(".gallery"), document.querySelector(".frame")];
  const [times, nextFrame] = [[], () => new Promise(requestAnimationFrame)];
  for (let step = 0, last = await nextFrame(); step < frames; step++) {
    if (kind === "scroll") gallery.scrollTop += 40;
    else frame.dispatchEvent(new WheelEvent("wheel", { deltaY: step % 80 < 40 ? -4 : 4, clientX: 700, clientY: 400 }));
    const now = await nextFrame();
    times.push(now - last);
    last = now;
  }
  return times;
}

/** The main thread's own time does not depend on the graphics card, or on what else the machine is doing. */
async function frames(page, name, kind) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () =>
    (await session.send("Performance.getMetrics")).metrics.find((one) => one.name === "TaskDuration").value;
  const before = await busy();
  report(`${name}, between frames`, await page.evaluate(timeFrames, [kind, FRAMES]));
  console.log(`${name}, main thread: ${((1000 * ((await busy()) - before)) / FRAMES).toFixed(1)} ms a frame`);
}

async function edits(page, name) {
  const { findings, picture } = await page.evaluate(timeEdits, EDITS);
  report(`${name}, key to findings`, findings);
  report(`${name}, key to picture`, picture);
}

const browser = await launch();
const desk = new Desk(browser);
try {
  for (const path of [pool, stage]) cpSync(path, desk.path(basename(path)), { recursive: true });
  const page = await desk.start();
  await page.reload();
  await page.locator(".card img[src]").first().waitFor();
  report(`Gallery of ${await page.locator(".card").count()} rooms, load to first pictures`, [
    await page.evaluate(() => performance.now()),
  ]);
  await frames(page, "Gallery, scrolling", "scroll");
  await desk.type("Search, or pages<4", "holds=bricks role=normal enabled=true");
  await desk.sees(".bar small", " of ");
  await page.locator(".card:visible").first().click();
  await desk.click(/^bricks/);
  await edits(page, "Room");

  await desk.click(basename(stage));
  const name = `Stage of ${await page.locator(".marker").count()} markers`;
  await frames(page, `${name}, zooming`, "zoom");
  await page.locator(".found .item").first().click();
  await desk.field("posx").waitFor();
  await edits(page, name);
} finally {
  await desk.close();
  await browser.close();
}
