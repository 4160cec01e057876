// Times the studio in Chromium, on copies of a pool and of a folder of stages: npm run bench POOL STAGES STAGE
import { cpSync } from "node:fs";
import { Project, launch } from "./fixture.js";
import { report } from "./timing.js";
import { User } from "./user.js";

const [EDITS, FRAMES] = [30, 120];
const [pool, stages, stage] = process.argv.slice(2);
if (!stage) throw new Error("name a pool's file, a folder of stages, and one stage in it");

/**
 * Runs in the page: from an arrow key to the end of the first frame in which a field has its new value, and to the end
 * of the checks. The picture is painted in that frame too.
 */
async function timeEdits([edits, label]) {
  const value = () => document.querySelector(`.inspector input[aria-label=${label}]`).value;
  const nextTask = () => new Promise((resolve) => setTimeout(resolve));
  const until = (test) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => test() && (observer.disconnect(), resolve()));
      observer.observe(document.body, { attributes: true, childList: true, characterData: true, subtree: true });
    });
  const times = { picture: [], findings: [] };
  for (let edit = 0; edit < edits; edit++) {
    const [before, start, key] = [value(), performance.now(), edit % 2 ? "ArrowLeft" : "ArrowRight"];
    const checked = until(() => document.body.ariaBusy === "false").then(() => performance.now());
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    await until(() => value() !== before);
    await new Promise(requestAnimationFrame);
    await nextTask();
    times.picture.push(performance.now() - start);
    times.findings.push((await checked) - start);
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
async function withBusyTime(page, name, count, work) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () =>
    (await session.send("Performance.getMetrics")).metrics.find((one) => one.name === "TaskDuration").value;
  const before = await busy();
  await work();
  console.log(`${name}, main thread: ${((1000 * ((await busy()) - before)) / count).toFixed(1)} ms each`);
}

const frames = (page, name, kind) =>
  withBusyTime(page, name, FRAMES, async () =>
    report(`${name}, between frames`, await page.evaluate(timeFrames, [kind, FRAMES])),
  );

const edits = (page, name, label) =>
  withBusyTime(page, name, EDITS, async () => {
    const { findings, picture } = await page.evaluate(timeEdits, [EDITS, label]);
    report(`${name}, key to picture`, picture);
    report(`${name}, key to findings`, findings);
  });

const [browser, project] = [await launch(), new Project()];
try {
  cpSync(pool, project.path("pool.json"));
  cpSync(stages, project.path("Stage"), { recursive: true });
  const user = await User.create(browser, project);
  const { page } = user;
  await user.open();
  await user.sees(".card img[src]");
  await frames(page, `Gallery of ${await user.count(".card")} rooms, scrolling`, "scroll");
  await user.type("Search, or pages<4", "holds=bricks role=normal enabled=true");
  await user.click(page.locator(".card:visible").first());
  await user.click(/^bricks/);
  await edits(page, "Room", "Column");

  await user.click(`Stage/${stage}`);
  const name = `${stage} (${await page.locator(".subject p").textContent()})`;
  await frames(page, `${name}, zooming`, "zoom");
  await user.click(page.locator(".entries .item").first());
  await edits(page, name, "posx");
} finally {
  await browser.close();
  await project.close();
}
