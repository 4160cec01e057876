import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { scenario } from "./scenario.js";

async function openPool(desk) {
  desk.run("new", "pool", ".");
  return desk.start(desk.path("pool.json"));
}

async function addRoom(desk) {
  await desk.click("Add room");
  await desk.type("Name", "Test hall");
  await desk.sees(".inspector h2", "Test hall");
}

const linesOf = (desk) => desk.list("pool.json", "--room", "Test hall", "--of", "things").map(({ line }) => line);

scenario("the gallery's search and filters agree with list", async (desk) => {
  const page = await openPool(desk);
  const total = desk.list("pool.json").length;
  const shows = (...conditions) => {
    const { length } = desk.list("pool.json", ...conditions.flatMap((condition) => ["--where", condition]));
    return page.getByText(`${length} of ${total} rooms`).waitFor();
  };
  await desk.type("Search, or pages<4", "gatehouse");
  await shows("name~gatehouse");
  await desk.type("Search, or pages<4", "palaceNumber=7");
  await shows("palaceNumber=7");
  await desk.click("drop");
  await shows("palaceNumber=7", "exits=drop");
  await desk.choose("Role", "normal");
  await shows("palaceNumber=7", "exits=drop", "role=normal");
});

scenario("things are placed, dragged, resized and removed, and nothing else changes", async (desk) => {
  const page = await openPool(desk);
  const before = desk.read("pool.json");
  await addRoom(desk);
  await desk.click("Bricks");
  await desk.drag(await desk.tile(10, 9), await desk.tile(13, 10));
  await desk.press("Escape");
  await desk.drag(await desk.tile(11, 9), await desk.tile(21, 9));
  await desk.sees(".subject p", "bricks 20,9 4x2");
  const { x, y } = await page.locator(".grip").boundingBox();
  await desk.drag({ x: x + 3, y: y + 3 }, await desk.tile(25, 10));
  await desk.press("ArrowRight", "ArrowRight", "b");
  await desk.type("Find a thing", "enemy bot");
  await desk.drag(await desk.tile(40, 9));
  await desk.drag(await desk.tile(44, 9));
  await desk.press("Escape", "Delete");
  await desk.click("Floors");
  await desk.click("Open 1–9");
  await desk.drag(await desk.tile(50, 5));
  await desk.save();
  assert.deepEqual(linesOf(desk), [
    "floor 0 doorway",
    "floor 2 open 2-10",
    "bricks 22,9 6x2",
    "floor 50 open 1-9",
    "floor 62 doorway",
    "enemy bot 40,9",
  ]);
  assert(desk.read("pool.json").startsWith(before.slice(0, before.lastIndexOf("}"))));
});

scenario("several things move as one, and are pasted into another room", async (desk) => {
  const page = await openPool(desk);
  await addRoom(desk);
  await desk.click("Bricks");
  await desk.drag(await desk.tile(10, 5), await desk.tile(13, 10));
  await desk.press("Escape", "Escape");
  await page.keyboard.down("Shift");
  await desk.drag(await desk.tile(8, 4), await desk.tile(15, 10));
  await page.keyboard.up("Shift");
  await desk.sees(".inspector h2", "3 things");
  await desk.drag(await desk.tile(11, 7), await desk.tile(11, 5));
  await desk.press("Control+c", "PageUp");
  await page.locator(".subject h2", { hasNotText: "things" }).waitFor();
  await desk.press("Control+v");
  await desk.save();
  const moved = ["bricks 10,3 4x2", "bricks 10,5 4x2", "bricks 10,7 4x2"];
  assert.deepEqual(
    linesOf(desk)
      .filter((line) => line.startsWith("bricks"))
      .sort(),
    moved,
  );
  assert.equal(
    desk.list(
      "pool.json",
      "--room",
      String(desk.list("pool.json").length - 2),
      "--where",
      "kind=bricks",
      "--where",
      "x=10",
      "--where",
      "width=4",
    ).length,
    3,
  );
});

scenario("exits, requirements and the other half are set, and findings follow", async (desk) => {
  const page = await openPool(desk);
  await addRoom(desk);
  await desk.click("up");
  await page.locator(".finding .error-icon").first().waitFor();
  await desk.press("Alt+1", "F8");
  await desk.sees(".inspector h2", "Test hall");
  await desk.click("up");
  await desk.button("0 errors").waitFor();
  await desk.type("Requires", "FAIRY or JUMP");
  await desk.click("Split into two halves…");
  await desk.type("Second half", "Far side");
  await desk.click("Open the other half");
  await desk.sees(".inspector h2", "Far side");
  await desk.save();
  const [first] = desk.list("pool.json", "--room", "Test hall");
  assert.deepEqual([first.exits, first.requirements, first.linkedRoomName], [["left"], ["FAIRY", "JUMP"], "Far side"]);
});

scenario("palaces re-roll, dim, walk and download as the command line makes them", async (desk) => {
  const page = await openPool(desk);
  await desk.click("Palaces");
  await desk.choose("Style", "tower");
  await desk.type("Seed", "42");
  await desk.sees(".subject p", "Seed 42, tower");
  desk.run("generate", "pool.json", "--seed", "42", "--style", "tower", "-o", "made");
  assert.equal(String(await desk.download("Set")), desk.read("made/palaces.json"));
  await desk.click("7");
  await desk.sees(".subject h2", "Palace 7");
  await desk.click("None");
  await page.locator('.frame [data-key] > [opacity="0.22"]').first().waitFor();
  await desk.press(".", ".");
  await desk.sees(".inspector", "Step 2 of");
  await desk.click("Re-roll");
  await page.locator(".subject p", { hasNotText: "Seed 42," }).waitFor();
  await desk.choose("Style", "reconstructed");
  await desk.type("Seed", "1");
  assert.equal(String((await desk.download("IPS")).subarray(0, 5)), "PATCH");
});

scenario("a saved set's trap is walked into", async (desk) => {
  const sets = desk
    .run("generate", "--seed", "1", "--count", "20", "--drops", "anything-goes", "--blockers-anywhere", "--jsonl")
    .trim()
    .split("\n");
  writeFileSync(
    desk.path("set.json"),
    sets.find((line) => /"traps":\[\{/.test(line)),
  );
  const trapped = desk
    .run("solve", "set.json", "--json")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .find(({ traps }) => traps.length > 0);
  const page = await desk.start();
  await desk.click(String(trapped.number));
  await page.locator(".trap").first().click();
  await desk.sees(".inspector", `Step 1 of ${trapped.traps[0].route.length} into a trap`);
});

scenario("statistics are plotted", async (desk) => {
  const page = await openPool(desk);
  await desk.click("Statistics");
  await desk.choose("Sample", "100");
  await desk.sees(".statistics h2", /^100 sets/);
  await page.locator(".statistics img").first().waitFor();
});
