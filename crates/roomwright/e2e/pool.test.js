import assert from "node:assert/strict";
import { scenario } from "./scenario.js";
import { LONG_HOLD } from "./user.js";

const [POOL, SEARCH] = ["pool.json", "Search, or pages<4"];

async function openNewRoom(user, project) {
  project.run("new", "pool", ".");
  await user.open(POOL);
  await user.answer("Add room", { Name: "Test hall" });
  await user.sees(".inspector h2", "Test hall");
}

const linesOf = (project, room = "Test hall") => project.list(POOL, `--room=${room}`, "--of=things").map(({ line }) => line);
const shown = (user, kind) => user.page.locator(".inspector .item span", { hasText: kind }).allTextContents();

async function drawBricks(user, from, to) {
  await user.click("Bricks");
  await user.drag(user.tile(...from), user.tile(...to));
  await user.click("Select");
}

scenario("the gallery's search and filters agree with list, and outlast Back", async (user, project) => {
  project.run("new", "pool", ".");
  project.run("set", POOL, "--room", "3", "author=Two Words");
  project.run("set", POOL, "--room", "4", "author=two words");
  await user.open(POOL);
  const total = project.list(POOL).length;
  const shows = (...conditions) => user.sees(".tally", new RegExp(`^${project.list(POOL, ...conditions).length} of ${total}`));
  for (const [typed, condition] of [["gatehouse", "name~gatehouse"], ["drop-zone=yes"], ['author="Two Words"', "author=Two Words"], ["palaceNumber = 7", "palaceNumber=7"]]) {
    await user.type(SEARCH, typed);
    await shows(condition ?? typed);
  }
  assert.equal(await user.count("[aria-label=Author] option", /two words/i), 1);
  await user.click("drop");
  await user.choose("Role", "role=normal");
  await user.click(user.page.locator(".card:visible").first());
  await user.type("Author", "Typed");
  const { room } = user.place;
  await user.back();
  await shows("palaceNumber=7", "exits=drop", "role=normal");
  await user.save();
  assert.deepEqual(project.list(POOL, "author=Typed").map(({ pool_index }) => String(pool_index)), [room]);
});

scenario("things are placed, dragged, resized and removed, and nothing else changes", async (user, project) => {
  await openNewRoom(user, project);
  const before = project.read(POOL);
  await drawBricks(user, [10, 9], [13, 10]);
  await user.drag(user.tile(11, 9), user.tile(21, 9));
  await user.sees(".subject p", "bricks 20,9 4x2");
  const { x, y } = await user.page.locator(".grip").boundingBox();
  await user.drag({ x: x + 2, y: y + 2 }, user.tile(25, 10));
  await user.press("ArrowRight", "ArrowRight", "b");
  await user.enter("Find a thing", "enemy bot");
  await user.clickAt(user.tile(40, 10));
  await user.clickAt(user.tile(44, 10));
  await user.press("Escape", "Delete", "Delete");
  await user.clickAt(user.tile(23, 9));
  await user.click("Duplicate");
  await user.click("Remove", { times: 2 });
  assert.equal(await user.count(".notice .error-icon"), 0);
  await user.click("Floors");
  await user.click("Open 1–9");
  await user.clickAt(user.tile(50, 5));
  await user.click("Objects");
  await user.click("Elevator");
  await user.sees(".canvas-hint", "pit through the ceiling");
  await user.save();
  const floors = ["floor 0 doorway", "floor 2 open 2-10", "bricks 22,9 6x2", "floor 50 open 1-9", "floor 62 doorway"];
  assert.deepEqual(linesOf(project), [...floors, "enemy bot 40,9"]);
  assert(project.read(POOL).startsWith(before.slice(0, before.lastIndexOf("}"))));
});

scenario("a rectangle of several commands stays one, and pasted copies move alone", async (user, project) => {
  await openNewRoom(user, project);
  await drawBricks(user, [10, 5], [13, 10]);
  await user.drag(user.tile(11, 7), user.tile(15, 6));
  await user.enter("Height", "4");
  assert.deepEqual(await shown(user, "bricks"), ["bricks 14,4 4x4"]);
  await drawBricks(user, [20, 9], [21, 10]);
  await user.page.keyboard.down("Shift");
  await user.drag(user.tile(12, 3), user.tile(23, 10));
  await user.page.keyboard.up("Shift");
  await user.sees(".selected h2", "2 things");
  await user.press("Control+c", "Control+v");
  await user.drag(user.tile(15, 5), user.tile(35, 5));
  const originals = ["bricks 14,4 4x4", "bricks 20,9 2x2"];
  assert.deepEqual(await shown(user, "bricks"), [...originals, "bricks 34,4 4x4", "bricks 40,9 2x2"]);
  await user.press("Delete", "Control+v", "Delete");
  assert.deepEqual(await shown(user, "bricks"), originals);
  await user.save();
  const stored = linesOf(project).filter((line) => line.startsWith("bricks"));
  assert.deepEqual(stored.sort(), ["bricks 14,4 4x2", "bricks 14,6 4x2", "bricks 20,9 2x2"]);
});

scenario("exits, requirements and halves are set, and a sensible room stays open", async (user, project) => {
  await openNewRoom(user, project);
  await user.click("up");
  await user.sees(".finding .error-icon");
  await user.press("Alt+1", "F8");
  await user.sees(".inspector h2", "Test hall");
  await user.click("up");
  await user.type("Requires", "FAIRY or JUMP");
  await user.click("Previous room", { hold: LONG_HOLD });
  assert.equal(await user.count(".inspector h2", "Test hall"), 0);
  await user.click("Next room");
  await user.answer("Split into two halves…", { "Second half": "Far side" });
  await user.click("Open the other half");
  await user.sees(".inspector h2", "Far side");
  await user.save();
  const [first] = project.list(POOL, "name=Test hall");
  assert.deepEqual([first.exits, first.requirements, first.linkedRoomName], [["left"], ["FAIRY", "JUMP"], "Far side"]);
  await user.click("Join");
  await user.sees(".inspector h2", "Test hall");
  await user.click("Remove the room");
  await user.sees(".notice", "Removed the room Test hall");
  assert.equal(await user.count(".problem"), 0);
  await user.click("Undo this");
  await user.sees(".inspector h2", "Test hall");
});

scenario("another palace is asked about if it would change the things", async (user, project) => {
  await openNewRoom(user, project);
  await drawBricks(user, [10, 9], [13, 10]);
  await user.press("b");
  await user.enter("Find a thing", "stalfos");
  await user.clickAt(user.tile(30, 9));
  await user.choose("Palace", "7");
  await user.sees("dialog li", /stalfos becomes/);
  await user.click("Cancel");
  assert.equal(await user.value("Palace"), "any");
});

scenario("Fix all mends the open room alone", async (user, project) => {
  project.run("new", "pool", ".");
  const rooms = JSON.parse(project.read(POOL));
  for (const room of rooms.slice(14, 16)) Object.assign(room, { hasDrop: true, requirements: ["JUMP", "JUMP"], elevatorScreen: 2 });
  project.write(POOL, JSON.stringify(rooms, null, 2));
  await user.open(POOL);
  await user.click("Shrine, east");
  await user.click(/^Fix all/);
  await user.sees(".notice", "Shrine, east");
  await user.save();
  const changed = JSON.parse(project.read(POOL)).filter((room, at) => JSON.stringify(room) !== JSON.stringify(rooms[at]));
  assert.deepEqual(changed.map(({ name }) => name), ["Shrine, east"]);
});
