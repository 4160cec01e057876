import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { scenario } from "./scenario.js";

const FLOOR = "Dungeon/grotto_0.txt";
const at = (user, x, y, { floor = 0, down } = {}) => user.point(`name=grotto_${floor}&x=${x}&y=${y}`, 0.5, down);
const cell = (project, name, floor = FLOOR) => project.list(floor, `cell=${name}`)[0];

function open(user, project) {
  project.run("new", "minimap", ".");
  return user.open();
}

scenario("a stroke paints joined rooms, and is undone as one", async (user, project) => {
  await open(user, project);
  await user.click("Rooms");
  await user.drag(at(user, 2, 0), at(user, 4, 0));
  await user.click("Undo");
  await user.button("All saved").waitFor();
  await user.press("Control+y", "o");
  await user.clickAt(at(user, 3, 0, { down: 0.9 }));
  await user.click("Erase");
  await user.clickAt(at(user, 2, 4));
  await user.click("Select");
  await user.clickAt(at(user, 0, 1));
  await user.type("Key", "typed_key");
  await user.clickAt(at(user, 3, 2));
  await user.save();
  const [first, second, arrow, left, clicked] = ["3,0", "4,0", "2,4", "0,1", "3,2"].map((name) => cell(project, name));
  assert.deepEqual([first.open, second.open, arrow.kind], ["ESW", "SW", "filler"]);
  assert.deepEqual([left.key, clicked.key], ["typed_key", "grotto_key"]);
});

scenario("an erased icon is found missing, and comes back by its fix or with the game's key", async (user, project) => {
  await open(user, project);
  const erase = async () => {
    await user.click("Erase");
    await user.clickAt(at(user, 2, 0));
    await user.sees(".finding", "grotto_boss");
  };
  await erase();
  await user.press("Escape", "F8");
  await user.sees(".inspector h2", "Cell 2,0");
  await user.button("Use grotto_boss").waitFor();
  await user.click("Fix", { times: 2 });
  await user.button("All saved").waitFor();
  assert.equal(await user.count(".notice .error-icon"), 0);
  await erase();
  await user.click("Boss");
  await user.clickAt(at(user, 2, 0));
  await user.button("All saved").waitFor();
});

scenario("a new floor is the one that is painted, and the preview has every floor's keys", async (user, project) => {
  await open(user, project);
  const cells = project.list(FLOOR, "--of=cells");
  await user.click("Add a floor");
  await user.click("Rooms");
  await user.drag(at(user, 0, 1, { floor: 1 }), at(user, 1, 1, { floor: 1 }));
  await user.save();
  assert.equal(cell(project, "0,1", "Dungeon/grotto_1.txt").open, "E");
  assert.deepEqual(project.list(FLOOR, "--of=cells"), cells);

  await user.click("Preview");
  await user.tick("grotto_wall");
  assert.equal(await user.part("name=grotto_0&x=2&y=3").locator("use").first().getAttribute("href"), "#minimap-tile-19");
  const icons = await user.count('.frame use[href^="#minimap-icon"]');
  await user.tick("The compass");
  assert(icons > (await user.count('.frame use[href^="#minimap-icon"]')));
  await user.clickAt(at(user, 1, 1, { floor: 1 }));
  await user.click("Undo");
  assert.equal(await user.count(".problem"), 0);
});

scenario("in a game with mods, every edit goes to the mod", async (user, project) => {
  project.run("new", "minimap", "Game/Data");
  cpSync(project.path("Game/Data/scripts.zScript"), project.path("Game/Mods/scripts.zScript"));
  const before = project.snapshot();
  await user.open();
  await user.click("Rooms");
  await user.drag(at(user, 2, 0), at(user, 4, 0));
  await user.sees(".crumbs", `Game/Mods/${FLOOR}`);
  await user.click("Add a floor");
  await user.sees(".crumbs", "Game/Mods/Dungeon/grotto_1.txt");
  await user.save();
  assert.equal(project.read(`Game/Data/${FLOOR}`), before[`Game/Data/${FLOOR}`]);
  assert.equal(cell(project, "3,0", `Game/Mods/${FLOOR}`).open, "EW");
  await user.click("Undo", { times: 2 });
  await user.sees(".crumbs", `Game/Data/${FLOOR}`);
  await user.save();
  assert.deepEqual(project.snapshot(), before);
});
