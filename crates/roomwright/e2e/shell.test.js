import assert from "node:assert/strict";
import { scenario } from "./scenario.js";
import { LONG_HOLD } from "./user.js";

const FLOOR = "Dungeon/grotto_0.txt";

scenario("every example opens and is clean", async (user) => {
  await user.openExamples();
  assert.equal(await user.count(".files h3"), 5);
  for (const file of await user.page.locator(".files .item").all()) {
    await user.click(file);
    await user.sees(".frame svg, .card img[src]");
    await user.button("0 errors").waitFor();
  }
});

scenario("typed text is listed, saved by a held click, and undone past the save", async (user, project) => {
  project.run("new", "minimap", ".");
  const before = project.read(FLOOR);
  await user.open();
  await user.type("From the left", "12");
  await user.press("Control+Shift+s");
  await user.sees(".diff .added", "+12");
  await user.sees(".diff .removed", "-14");
  await user.click("Keep editing");
  await user.type("From the left", "10");
  await user.click("Save", { hold: LONG_HOLD });
  await user.button("All saved").waitFor();
  assert.equal(project.read(FLOOR), before.replace("14", "10"));
  await user.click("Undo", { times: 2 });
  assert.equal(await user.value("From the left"), "14");
  await user.save();
  assert.equal(project.read(FLOOR), before);
});

scenario("a refused value is not shown as kept, and Tab goes on to the next field", async (user, project) => {
  project.run("new", "minimap", ".");
  await user.open();
  await user.type("From the left", "banana");
  await user.press("Tab");
  await user.sees(".notice", "banana");
  assert.equal(await user.value("From the left"), "14");
  await user.type("From the left", "12");
  await user.press("Tab");
  assert.equal(await user.page.evaluate(() => document.activeElement.ariaLabel), "From the top");
  await user.page.reload();
  assert.equal(await user.value("From the left"), "12");
});

scenario("a refused dialog stays open with what was typed", async (user, project) => {
  project.run("new", "stage", ".");
  await user.open("Stage/Meadow");
  await user.answer("Add", { Actor: "Tubo", Layer: "many" });
  await user.sees("dialog .refusal", "many");
  assert.equal(await user.value("Actor"), "Tubo");
  await user.enter("Layer", "1");
  await user.sees(".subject p", "layer 1");
});

scenario("an unreadable file is mended at its line", async (user, project) => {
  project.write("my-rooms.rooms", 'room "Hall"\n  exits left rihgt\n');
  await user.open();
  await user.sees(".problem", "rihgt");
  await user.press("F8");
  await user.enter("Line 2", "  exits left right");
  await user.button("Hall").waitFor();
});

scenario("names and descriptions stay text", async (user, project) => {
  const markup = `<img src=x onerror="document.title='run'"></text><b id=injected>&amp;`;
  project.run("new", "adventure", "game");
  project.run("set", "game", "--where", "name=garden", "--where", "kind=place", `name=${markup}`, `short=${markup}`);
  project.run("new", "pool", "pool");
  project.run("set", "pool/pool.json", "--room", "0", `name=${markup}`, "exits=left");
  await user.open("pool/pool.json");
  await user.sees(".card b", markup);
  await user.sees(".finding b", markup);
  await user.click("game");
  await user.click("Play");
  await user.enter("Command", "north");
  await user.sees(".play", markup);
  await user.clickAt(user.point("id=place:0:0.5,0.5,0.5", 0.5, 0.9));
  await user.sees(".inspector h2", markup);
  assert.equal(await user.count("#injected, img[src=x]"), 0);
});

scenario("the keyboard finds files and panels, zooms, and lists its keys; Back keeps the zoom", async (user) => {
  await user.openExamples();
  await user.press("Control+p");
  await user.enter("Find a file", "grotto_0");
  await user.sees(".crumbs", "grotto_0.txt");
  await user.press("F6", "F6", "F6", "+");
  await user.sees(".frame.zoomed");
  await user.click("the-late-post");
  await user.back();
  await user.sees(".frame.zoomed");
  const colour = () => user.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const dark = await colour();
  await user.press("Shift+T");
  assert.notEqual(await colour(), dark);
  await user.press("?");
  await user.sees("dialog li", /^PanArrows/);
});

scenario("each new project gets a folder of its own", async (user, project) => {
  project.write("notes.txt", "");
  await user.open();
  await user.sees(".problem", "Nothing to open");
  await user.answer("New…", { Kind: "adventure" });
  await user.sees(".verdict", "Winnable");
  await user.answer("New…", { Kind: "minimap" });
  await user.save();
  assert.match(project.run("solve", "new-adventure"), /winnable/i);
  assert.equal(project.list("new-minimap", "--of=floors").length, 1);
});
