// A short visit with the other browser engine, which cannot write to the disk.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { firefox } from "playwright-core";
import { findProgram } from "../../roomwright/e2e/fixture.js";
import { User } from "../../roomwright/e2e/user.js";
import { Project } from "./fixture.js";

/** This Firefox cannot emulate media features. */
const NO_EMULATION = { colorScheme: null, reducedMotion: null, forcedColors: null, contrast: null };

test("Firefox makes a patch, keeps an edit, and plays a game's page", async (context) => {
  const browser = await firefox.launch({
    channel: "moz-firefox",
    executablePath: findProgram("firefox-esr", "firefox"),
  });
  const project = new Project();
  context.after(() => Promise.all([browser.close(), project.close()]));
  const user = await User.create(browser, project, NO_EMULATION);

  await project.openFront(user.page, "#seed=1");
  project.run("generate", "--seed", "1", "-o", "set");
  assert(readFileSync(project.path("set/palaces.ips")).equals(await user.download(() => user.click("IPS patch"))));

  await user.openExamples();
  await user.click(/grotto/);
  await user.enter("From the left", "12");
  await user.page.reload();
  assert.equal(await user.value("From the left"), "12");

  project.run("new", "adventure", "game");
  project.run("convert", "game", "--to", "html", "-o", "game.html");
  await user.page.goto(String(pathToFileURL(project.path("game.html"))));
  await user.sees("#story p");
  await user.button("Inventory").click();
  await user.sees("#story .command", "inventory");
  assert.deepEqual(user.faults, []);
});
