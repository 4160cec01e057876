import assert from "node:assert/strict";
import { scenario } from "./scenario.js";

const FLOOR = "Dungeon/grotto_0.txt";
const key = (x, y) => `name=grotto_0&x=${x}&y=${y}`;
const cell = (desk, at) => desk.list(FLOOR, "--where", `cell=${at}`)[0];

function open(desk) {
  desk.run("new", "minimap", ".");
  return desk.start();
}

scenario("a stroke paints joined rooms, and is undone as one", async (desk) => {
  await open(desk);
  await desk.click("Rooms");
  await desk.drag(await desk.point(key(2, 0)), await desk.point(key(4, 0)));
  await desk.press("Control+z");
  await desk.button("All saved").waitFor();
  await desk.press("Control+y", "o");
  await desk.drag(await desk.point(key(3, 0), 0.5, 0.9));
  await desk.save();
  assert.deepEqual([cell(desk, "3,0").open, cell(desk, "4,0").open], ["ESW", "SW"]);
});

scenario("an erased icon is found missing, and comes back by its fix or with the game's key", async (desk) => {
  await open(desk);
  const before = desk.read(FLOOR);
  const erase = async () => {
    await desk.click("Erase");
    await desk.drag(await desk.point(key(2, 0)));
    await desk.sees(".finding", "grotto_boss");
  };
  await erase();
  await desk.press("Escape", "F8");
  await desk.sees(".inspector h2", "Cell 2,0");
  await desk.button("Use grotto_boss").waitFor();
  await desk.click("Fix");
  await desk.button("All saved").waitFor();
  await erase();
  await desk.click("Boss");
  await desk.drag(await desk.point(key(2, 0)));
  await desk.button("All saved").waitFor();
  assert.equal(desk.read(FLOOR), before);
});

scenario("a state is previewed", async (desk) => {
  const page = await open(desk);
  await desk.click("Preview");
  const icons = page.locator('.frame use[href^="#minimap-icon"]');
  const before = await icons.count();
  await desk.field("The compass").uncheck();
  await desk.idle();
  assert(before > (await icons.count()));
  await desk.field("grotto_wall").check();
  await desk.idle();
  assert.equal(await desk.part(key(2, 3)).locator("use").first().getAttribute("href"), "#minimap-tile-19");
});
