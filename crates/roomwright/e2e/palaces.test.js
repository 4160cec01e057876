import assert from "node:assert/strict";
import { scenario } from "./scenario.js";

async function open(user, project, page) {
  project.run("new", "pool", ".");
  await user.open("pool.json");
  await user.click(page);
}

scenario("a set is the command line's, with options for each palace and any seed", async (user, project) => {
  const [seed, rooms] = ["18446744073709551615", ["Overpass", "Party wall"]];
  await open(user, project, "Palaces");
  await user.choose("Style", "tower");
  await user.unfold("Style by palace");
  await user.choose("Style 2", "sequential");
  await user.unfold("More options");
  for (const [at, room] of rooms.entries()) await user.enter(`Include ${at + 1}`, room);
  await user.type("Seed", seed);
  const set = await user.download(() => user.click("Set"));
  const styles = "tower,sequential,tower,tower,tower,tower,tower";
  project.run("generate", "pool.json", "--seed", seed, "--style", styles, ...rooms.map((room) => `--include=${room}`), "-o", "made");
  assert.equal(String(set), project.read("made/palaces.json"));
  await user.click("Re-roll");
  assert.notEqual(await user.value("Seed"), seed);
});

scenario("the verdict follows the abilities, and a patch comes with its warnings", async (user, project) => {
  await open(user, project, "Palaces");
  await user.click("7");
  await user.press(".", ".");
  await user.sees(".inspector", "Step 2 of");
  await user.click("None");
  await user.sees(".subject .badge", "unwinnable");
  await user.unfold("More options");
  await user.choose("Drops", "anything-goes");
  await user.tick("Blockers anywhere");
  const patch = await user.download(() => user.click("IPS"));
  assert.equal(String(patch.subarray(0, 5)), "PATCH");
  await user.sees("dialog[aria-label='Before you play this patch'] li");
});

scenario("a saved set's trap is walked into", async (user, project) => {
  const options = ["--seed", "1", "--count", "20", "--drops", "anything-goes", "--blockers-anywhere", "--jsonl"];
  const sets = project.run("generate", ...options).split("\n");
  project.write("set.json", sets.find((line) => /"traps":\[\{/.test(line)));
  const trapped = project.rows("solve", "set.json").find(({ traps }) => traps.length > 0);
  await user.open(String(trapped.number));
  await user.click(user.page.locator(".trap").first());
  await user.sees(".inspector", `Step 1 of ${trapped.traps[0].route.length} into a trap`);
});

scenario("statistics have titles, and lead to each room", async (user, project) => {
  project.run("new", "pool", ".");
  await user.open("pool.json");
  await user.page.evaluate(() => (location.hash += "&view=statistics&sets=100"));
  await user.sees(".statistics h2", /^100 sets/);
  await user.sees(".statistics figure:has(svg) h3", /\w/);
  await user.type("Find a room", "Gatehouse");
  await user.click(/^Gatehouse \d+ uses/);
  await user.sees(".inspector h2", "Gatehouse");
});
