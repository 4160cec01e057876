// A short visit with the other browser engine, which cannot write to the disk. Playwright drives only its own Firefox.
import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { launch } from "puppeteer-core";
import { findProgram } from "../../roomwright/e2e/fixture.js";
import { Project } from "./fixture.js";

const OFFSET = 'input[aria-label="From the left"]';

test("Firefox makes a patch, keeps an edit, and plays a game's page", async (context) => {
  const project = new Project();
  const browser = await launch({
    browser: "firefox",
    executablePath: findProgram("firefox-esr", "firefox"),
    defaultViewport: { width: 1366, height: 768 },
    extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": project.folder },
  });
  context.after(() => browser.close().then(() => project.close()));
  const [page, faults] = [await browser.newPage(), []];
  page.on("pageerror", (error) => faults.push(error));
  const idle = () => page.waitForSelector("body[aria-busy=false]");

  await page.goto(`${await project.address()}#seed=1`);
  await idle();
  await page.locator('button[aria-label="IPS patch"]').click();
  await page.waitForSelector("dialog[open]");
  project.run("generate", "--seed", "1", "-o", "set");
  const patch = project.path("palaces-1.ips");
  for (let tries = 0; tries < 100 && !statSync(patch, { throwIfNoEntry: false })?.size; tries++) await setTimeout(100);
  assert(readFileSync(patch).equals(readFileSync(project.path("set/palaces.ips"))));

  await page.goto(`${await project.address()}studio.html`);
  await page.locator(".files .item::-p-text(grotto_0)").click();
  await page.locator(OFFSET).fill("12");
  await page.keyboard.press("Enter");
  await page.waitForSelector("::-p-text(1 changed file)");
  await page.reload();
  await idle();
  assert.equal(await page.$eval(OFFSET, ({ value }) => value), "12");

  project.run("new", "adventure", "game");
  project.run("convert", "game", "--to", "html", "-o", "game.html");
  await page.goto(String(pathToFileURL(project.path("game.html"))));
  await page.waitForSelector("#story p");
  await page.locator("button::-p-text(Inventory)").click();
  await page.waitForSelector("#story .command::-p-text(inventory)");
  assert.deepEqual(faults, []);
});
