// Times the static site and a game's page in Chromium: npm run bench:site POOL
import { cpSync, readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { report } from "../../roomwright/e2e/timing.js";
import { Project, SITE, launch } from "./fixture.js";

const [VISITS, CALLS] = [10, 50];
/** A modest home connection: 20 Mbit/s, and 40 ms for a round trip. */
const NETWORK = { offline: false, latency: 40, downloadThroughput: 20e6 / 8, uploadThroughput: 20e6 / 8 };
const [pool] = process.argv.slice(2);
if (!pool) throw new Error("name a pool's file");

const megabytes = (bytes) => `${(bytes / 1e6).toFixed(2)} MB`;

/** Runs in the page: the time of each call, from the page to the worker and back. */
async function timeCalls([name, requests]) {
  const { send } = await import("./roomwright/web/lib/transport.js");
  const times = [];
  for (const request of requests) {
    const start = performance.now();
    await (await send(name, request)).arrayBuffer();
    times.push(performance.now() - start);
  }
  return times;
}

/** The time from the start of a navigation until the page shows something. */
async function timeVisit(page, address, selector) {
  await page.goto("about:blank");
  await page.goto(address, { waitUntil: "commit" });
  const shown = await page.waitForFunction((own) => document.querySelector(own) && performance.now(), selector);
  return shown.jsonValue();
}

/** A new browser has nothing cached. */
async function withBrowser(task) {
  const [browser, project] = [await launch(), Object.assign(new Project(), { compresses: true })];
  try {
    return await task(await browser.newPage(), project);
  } finally {
    await browser.close();
    await project.close();
  }
}

const files = readdirSync(SITE, { recursive: true })
  .map((name) => join(SITE, name))
  .filter((path) => statSync(path).isFile());
const total = files.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0);
console.log(`The site: ${files.length} files, ${megabytes(total)} as gzip`);

for (const [name, network] of [
  ["on loopback", null],
  ["at 20 Mbit/s", NETWORK],
]) {
  const times = [];
  for (let visit = 0; visit <= VISITS; visit++) {
    await withBrowser(async (page, project) => {
      if (network) await (await page.context().newCDPSession(page)).send("Network.emulateNetworkConditions", network);
      times.push(await timeVisit(page, `${await project.address()}#seed=${visit}`, ".frame svg"));
    });
  }
  // In the first visit, the host compresses its files.
  report(`First visit to the first map, ${name}`, times.slice(1));
}

await withBrowser(async (page, project) => {
  const seeds = Array.from({ length: CALLS }, (_, seed) => String(seed));
  const sets = (path) => seeds.map((seed) => ({ path, generate: { seed, options: [] } }));
  await project.openFront(page);
  report("A set from the built-in pool", await page.evaluate(timeCalls, ["palaces", sets("zelda2/pool.json")]));
  report("The same as a patch", await page.evaluate(timeCalls, ["patch", sets("zelda2/pool.json")]));

  cpSync(pool, project.path("pool.json"));
  await project.open(page);
  await page.locator("body[aria-busy=false]").waitFor();
  report("A set from the given pool", await page.evaluate(timeCalls, ["palaces", sets("pool.json")]));
  const checks = seeds.map(() => ({ query: { path: "pool.json" } }));
  report("A check of the given pool", await page.evaluate(timeCalls, ["findings", checks]));

  project.run("new", "adventure", "game");
  project.run("convert", "game", "--to", "html", "-o", "game.html");
  console.log(`A game's page: ${megabytes(statSync(project.path("game.html")).size)}`);
  const times = [];
  while (times.length < VISITS)
    times.push(await timeVisit(page, String(pathToFileURL(project.path("game.html"))), "#story p"));
  report("A game's page to its first text", times);
});
