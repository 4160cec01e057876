import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { scenario } from "./scenario.js";
import { LONG_HOLD } from "./user.js";

const named = (project, name) => project.list("Stage/Meadow", `name=${name}`);

function open(user, project) {
  project.run("new", "stage", ".");
  return user.open("Stage/Meadow");
}

scenario("an object is dragged, and typed text stays with its object", async (user, project) => {
  await open(user, project);
  const [[chest], [soil]] = [named(project, "TBox"), named(project, "Soil")];
  const [from, elsewhere] = [await user.marker(chest), await user.marker(soil)];
  await user.drag(from, { x: from.x - 60, y: from.y });
  assert.deepEqual(await user.marker(soil), elsewhere);
  await user.type("posy", "11");
  await user.clickAt(elsewhere);
  await user.type("posy", "22");
  await user.click("Duplicate", { hold: LONG_HOLD });
  await user.type("posy", "33");
  await user.click("Stage/Grotto");
  await user.save();
  const heights = project.list("Stage", "posy>0").map(({ name, posy }) => `${name} ${posy}`);
  assert.deepEqual(heights, ["TBox 11", "Soil 22", "Soil 33"]);
  const [moved] = named(project, "TBox");
  assert(moved.posx < chest.posx && moved.posz === chest.posz);
});

scenario("the arrow keys go through results, and an undo keeps the selection", async (user, project) => {
  await open(user, project);
  await user.type("Find an object", "Tubo");
  await user.click(/^Tubo 0xFC04/);
  await user.press("ArrowDown");
  await user.sees(".subject h2", "Tubo 0xFC05");
  await user.button("All saved").waitFor();
  await user.press("ArrowUp", "Delete", "Delete");
  await user.click(/^Tubo 0xFC05/);
  await user.click("Undo");
  await user.sees(".subject h2", "Tubo 0xFC05");
  await user.button("All saved").waitFor();
  assert.equal(await user.count(".notice .error-icon"), 0);
  for (const [typed, found] of [["0xFC01", "TBox"], ["entrance 1", "entrance 1"], ["grotto", "ScChang"]]) {
    await user.type("Find an object", typed);
    await user.sees(".entries .item", found);
  }
});

scenario("any actor is added beside the selection, and gets a free flag", async (user, project) => {
  project.run("new", "stage", ".");
  project.run("set", "Stage/Meadow", "--where", "name=SwWall", "posy=250");
  await user.open("Stage/Meadow");
  await user.click(/^SwWall/);
  await user.answer("Add", { Actor: "Barrel" });
  await user.answer("Pick a free flag for scenefid");
  await user.save();
  const [{ layer, posy, scenefid }] = named(project, "Barrel");
  assert.deepEqual([layer, posy], [1, 250]);
  assert.deepEqual(project.list("Stage/Meadow", `--flag=${scenefid}`).map(({ name }) => name), ["Barrel"]);
});

scenario("an exit is added, and followed to its entrance", async (user, project) => {
  await open(user, project);
  await user.answer("Exit", { "To stage": "Grotto", "To room": "0", "To entrance": "0" });
  await user.button("0 errors").waitFor();
  await user.click("Follow to Grotto");
  await user.sees(".crumbs", "Stage/Grotto");
  assert.equal(await user.value("entrance_id"), "0");
  await user.back();
  await user.sees(".subject h2", "ScChang");
  await user.save();
  assert.deepEqual(named(project, "ScChang").map(({ scen_link }) => scen_link), [0, 1]);
});

scenario("a layer shows its own objects, and a flag all that use it", async (user, project) => {
  await open(user, project);
  await user.choose("Layer", "2");
  assert.deepEqual([await user.count(".entries .item", "NpcKyu"), await user.count(".entries .item", "NpcTke")], [1, 0]);
  await user.click(/^TBox/);
  await user.click(/^All that use .*scene 4/);
  await user.click(user.page.locator(".entries .item", { hasText: "PushBlk" }));
  await user.sees(".subject h2", "PushBlk");
});

scenario("a clash of flags stays after a save, and against the game's originals", async (user, project) => {
  project.run("new", "stage", ".");
  cpSync(project.path("Stage"), project.path("Original"), { recursive: true });
  await user.open("Stage/Meadow");
  await user.click(/^Soil/);
  await user.type("scenefid", "5");
  await user.save();
  const clash = user.page.locator(".finding", { hasText: "Tubo" });
  assert.doesNotMatch(await clash.textContent(), /--|the option/);
  await user.click("Checks…");
  await user.click("Take the saved files as the originals");
  assert.equal(await clash.count(), 0);
  await user.enter("Originals", "Original");
  await clash.waitFor();
  await user.answer("Checks…", { "Known 1": "flags.yaml" });
  await user.enter("scenefid", "0x2 01");
  await user.sees(".finding", "reserved");
});

scenario("a damaged stage is named, and the checks of the others go on", async (user, project) => {
  project.run("new", "stage", ".");
  project.write("Stage/Grotto/Grotto_stg_l0.arc.LZ", "\x11damaged");
  await user.open("Stage/Meadow");
  await user.click(/^Soil/);
  await user.enter("scenefid", "5");
  await user.sees(".finding", "Tubo");
  assert.equal(await user.count(".finding", "Grotto_stg_l0"), 0);
  await user.click(/elsewhere$/);
  await user.sees(".finding", "Grotto_stg_l0");
});
