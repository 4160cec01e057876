import assert from "node:assert/strict";
import { appendFileSync, writeFileSync } from "node:fs";
import { scenario } from "./scenario.js";

const FLOOR = "Dungeon/grotto_0.txt";

async function openMinimap(desk) {
  desk.run("new", "minimap", ".");
  await desk.start();
  return desk.read(FLOOR);
}

scenario("without a path, every example opens and is clean", async (desk) => {
  const page = await desk.start(null);
  const files = page.locator(".files .item");
  assert.equal(await page.locator(".files h3").count(), 5);
  for (const file of await files.all()) {
    await file.click();
    await desk.idle();
    await page.locator(".frame svg, .card img[src]").first().waitFor();
    await desk.button("0 errors").waitFor();
  }
});

scenario("undo and redo work across a save, and Save's changes are shown first", async (desk) => {
  const before = await openMinimap(desk);
  await desk.type("From the left", "12");
  await desk.click("1 changed file");
  await desk.sees(".diff .added", "+12");
  await desk.sees(".diff .removed", "-14");
  assert.equal(desk.read(FLOOR), before);
  await desk.click("Save 1 file");
  assert.equal(desk.read(FLOOR), before.replace("14", "12"));
  await desk.press("Control+z");
  assert.equal(await desk.field("From the left").inputValue(), "14");
  await desk.press("Control+y");
  await desk.button("All saved").waitFor();
  await desk.press("Control+z");
  await desk.save();
  assert.equal(desk.read(FLOOR), before);
});

scenario("unsaved work survives a reload and a killed server", async (desk) => {
  const before = await openMinimap(desk);
  await desk.type("From the left", "12");
  await desk.page.reload();
  assert.equal(await desk.field("From the left").inputValue(), "12");
  await desk.stop();
  await desk.type("From the left", "10");
  await desk.sees(".notice", "The studio has stopped");
  await desk.start();
  assert.equal(await desk.field("From the left").inputValue(), "12");
  assert.equal(desk.read(FLOOR), before);
  await desk.save();
  assert.equal(desk.read(FLOOR), before.replace("14", "12"));
});

scenario("a file that changed on disk is not overwritten", async (desk) => {
  const before = await openMinimap(desk);
  await desk.type("From the left", "12");
  appendFileSync(desk.path(FLOOR), "\n");
  await desk.press("Control+s");
  await desk.sees(".conflict", "will not be overwritten");
  assert.equal(String(await desk.download("Download")), before.replace("14", "12"));
  desk.page.once("dialog", (question) => question.accept());
  await desk.click("Discard");
  await desk.button("All saved").waitFor();
  assert.equal(desk.read(FLOOR), `${before}\n`);
});

scenario("an unreadable file is mended at its line", async (desk) => {
  desk.run("new", "pool", ".");
  writeFileSync(desk.path("my-rooms.rooms"), 'room "Hall"\n  exits left rihgt\n');
  await desk.start(desk.path("my-rooms.rooms"));
  await desk.sees(".problem", "rihgt");
  await desk.press("F8");
  await desk.type("Line 2", "  exits left right");
  await desk.button("Hall").waitFor();
});

scenario("names and descriptions stay text", async (desk) => {
  const markup = `<img src=x onerror="document.title='run'"></text><b id=injected>&amp;`;
  desk.run("new", "adventure", "game");
  desk.run("set", "game", "--where", "name=garden", "--where", "kind=place", `name=${markup}`, `short=${markup}`);
  desk.run("new", "pool", "pool");
  desk.run("set", "pool/pool.json", "--room", "0", `name=${markup}`, "exits=left");
  const page = await desk.start(desk.folder);
  await desk.click("pool/pool.json");
  await desk.sees(".card b", markup);
  await desk.sees(".finding b", markup);
  await desk.click("game");
  await desk.click("Play");
  await desk.type("Command", "north");
  await desk.sees(".play", markup);
  await desk.drag(await desk.point("id=place:0:0.5,0.5,0.5", 0.5, 0.9));
  await desk.sees(".inspector h2", markup);
  assert.equal(await page.locator("#injected, img[src=x]").count(), 0);
});

scenario("the keyboard finds files, zooms, switches the theme and lists its keys", async (desk) => {
  const page = await desk.start(null);
  await desk.press("Control+p");
  await desk.type("Find a file", "grotto_0");
  await desk.sees(".crumbs", "grotto_0.txt");
  await page.locator(".frame").focus();
  await desk.press("+");
  await page.locator(".frame.zoomed").waitFor();
  const colour = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const dark = await colour();
  await desk.press("Shift+T");
  await page.reload();
  await desk.idle();
  assert.notEqual(await colour(), dark);
  await desk.press("?");
  await desk.sees("dialog", "Paint rooms on the way");
});

scenario("an empty folder starts from an example", async (desk) => {
  await desk.start();
  await desk.sees(".problem", "Nothing to open");
  await desk.click("New…");
  await desk.choose("Kind", "adventure");
  await desk.type("Folder", "tale");
  await desk.sees(".verdict", "Winnable");
  await desk.save();
  assert.match(desk.run("solve", "tale"), /winnable/i);
});
