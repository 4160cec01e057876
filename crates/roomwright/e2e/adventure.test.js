import assert from "node:assert/strict";
import { scenario } from "./scenario.js";

const [GARDEN, KITCHEN] = ["id=place:0:0.5,0.5,0.5", "id=place:0:1.5,0.5,0.5"];

function open(desk) {
  desk.run("new", "adventure", ".");
  return desk.start();
}

const pick = async (desk, room) => desk.drag(await desk.point(room, 0.5, 0.9));

scenario("the verdict follows a wall, and its undoing", async (desk) => {
  await open(desk);
  await desk.sees(".verdict", "Winnable");
  await pick(desk, GARDEN);
  await desk.choose("East", "wall");
  await desk.sees(".verdict", "Unwinnable");
  await desk.click("Undo");
  await desk.sees(".verdict", /^Winnable/);
});

scenario("rooms, doors and items are made, moved and saved", async (desk) => {
  const page = await open(desk);
  await pick(desk, KITCHEN);
  await page.locator("[data-direction=south]").click();
  await desk.type("Name", "orchard");
  await desk.sees(".inspector h2", "orchard");
  await desk.type("Short", "Pears hang low.");
  await desk.choose("North", "door");
  await desk.click("Item");
  await desk.type("Name", "ladder");
  await desk.sees(".inspector h2", "ladder");
  const ladder = await page.locator('.frame [data-tip="ladder"]').getAttribute("data-key");
  await desk.drag(await desk.point(ladder), await desk.point(KITCHEN, 0.5, 0.9));
  await desk.sees(".subject p", "in kitchen");
  await desk.save();
  assert.equal(desk.list(".", "--where", "name=orchard")[0].short, "Pears hang low.");
  assert.equal(desk.list(".", "--where", "coords=1.5,1,0.5")[0].type, "door");
  assert.deepEqual(desk.list(".", "--where", "name=ladder")[0].room, ["kitchen"]);
});

scenario("the game is played beside the map, and follows edits", async (desk) => {
  const page = await open(desk);
  await desk.click("Play");
  await desk.type("Command", "north");
  await desk.sees(".play", "Hollyhocks");
  await page.locator(".overlay.player rect").waitFor();
  await pick(desk, GARDEN);
  await desk.type("Short", "Nettles everywhere.");
  await desk.sees(".play", "Nettles everywhere.");
  await desk.click("Verdict");
  await desk.click("Play the winning route");
  await desk.sees(".play .badge", "Won");
});
