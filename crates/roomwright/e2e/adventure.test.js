import assert from "node:assert/strict";
import { scenario } from "./scenario.js";

const [GARDEN, KITCHEN] = ["id=place:0:0.5,0.5,0.5", "id=place:0:1.5,0.5,0.5"];

function open(user, project) {
  project.run("new", "adventure", ".");
  return user.open();
}

const pick = (user, room) => user.clickAt(user.point(room, 0.5, 0.9));

scenario("the verdict follows a wall, and its undoing", async (user, project) => {
  await open(user, project);
  await pick(user, GARDEN);
  await user.choose("East", "wall");
  await user.sees(".verdict", "Unwinnable");
  await user.click("Undo");
  await user.sees(".verdict", /^Winnable/);
});

scenario("rooms, doors and items are made, moved and saved", async (user, project) => {
  await open(user, project);
  await pick(user, KITCHEN);
  await user.choose("South", "door");
  await user.click("Edit the south side");
  await user.tick("Locked");
  assert(await user.field("Locked").isChecked());
  await user.type("Code", "cottage");
  await pick(user, KITCHEN);
  await user.answer(user.page.locator("[data-direction=south]"), { Name: "orchard" });
  await user.type("Short", "Pears hang low.");
  await user.answer("Item", { Name: "ladder" });
  const ladder = await user.page.locator('.frame [data-tip="ladder"]').getAttribute("data-key");
  await user.drag(user.point(ladder), user.point(KITCHEN, 0.5, 0.9));
  await user.sees(".subject p", "in kitchen");
  await user.type("Look", "Nine rungs.");
  await pick(user, GARDEN);
  await user.save();
  assert.equal(project.list(".", "name=orchard")[0].short, "Pears hang low.");
  const [{ type, locked, code }] = project.list(".", "coords=1.5,1,0.5");
  assert.deepEqual([type, locked, code], ["door", true, "cottage"]);
  const [{ room, look }] = project.list(".", "name=ladder");
  assert.deepEqual([room, look], [["kitchen"], "Nine rungs."]);
});

scenario("paragraphs stay, a goal gets items again, and a map moves over", async (user, project) => {
  project.run("new", "adventure", ".");
  project.write("game.json", JSON.stringify({ ...JSON.parse(project.read("game.json")), intro: ["One.", "Two."] }));
  await user.open("Settings");
  await user.type("Intro", `${await user.value("Intro")} Three.`);
  await user.unfold("Goal");
  await user.click("Remove items 1");
  await user.choose(["Goal", "Items 1"], "apple");
  await pick(user, GARDEN);
  await user.answer("Add a room west", { Name: "shed" });
  await user.sees(".inspector h2", "shed");
  await user.save();
  const { intro, goal } = JSON.parse(project.read("game.json"));
  assert.deepEqual([intro, goal.items, goal.coords], [["One.", "Two. Three."], ["apple"], "1.5,1.5,0.5"]);
});

scenario("the game is played beside the map, follows edits, and writes files", async (user, project) => {
  await open(user, project);
  await user.click("Play");
  await user.enter("Command", "transcript notes.txt");
  await user.enter("Command", "north");
  await pick(user, GARDEN);
  await user.enter("Short", "Nettles everywhere.");
  await user.sees(".play", "Nettles everywhere.");
  assert.match(String(await user.download(() => user.click("notes.txt"))), /Nettles/);
  assert.match(String(await user.download(() => user.enter("Command", "save"))), /The Cottage/);
  await user.enter("Command", "quit");
  await user.enter("Command", "inventory");
  await user.sees(".play .typed + p", /carry/);
  await user.click("Verdict");
  await user.click("Play the winning route");
  await user.sees(".play .badge", "Won");
});

scenario("the built-in game opens at its first room, and Play marks it", async (user) => {
  await user.openExamples();
  await user.click("the-late-post");
  const level = await user.value("Level");
  await user.click("Play");
  await user.sees(".overlay.player rect");
  assert.equal(await user.value("Level"), level);
});
