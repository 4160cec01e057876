// Other programs that write the studio's files.
import assert from "node:assert/strict";
import { scenario } from "./scenario.js";

const FLOOR = "Dungeon/grotto_0.txt";

async function openMinimap(user, project) {
  project.run("new", "minimap", ".");
  await user.open();
  return project.read(FLOOR);
}

scenario("a change on disk under an unsaved edit is told on return, and not overwritten", async (user, project) => {
  const before = await openMinimap(user, project);
  await user.enter("From the left", "12");
  project.write(FLOOR, before.replace("24", "26"));
  await user.returnToWindow();
  await user.sees("main > .conflict", FLOOR);
  await user.press("Control+z", "Control+y");
  assert.equal(await user.value("From the left"), "12");
  await user.press("Control+s");
  await user.sees("dialog .conflict", "will not be overwritten");
  assert.deepEqual(await user.page.locator(".diff :is(.added, .removed)").allTextContents(), ["-14", "+12"]);
  assert.equal(String(await user.download(() => user.click("Download"))), before.replace("14", "12"));
  user.page.once("dialog", (question) => question.accept());
  await user.click("Discard");
  assert.equal(await user.value("From the top"), "26");
  assert.equal(project.read(FLOOR), before.replace("24", "26"));
});

scenario("the selection stays when another program removes an earlier object", async (user, project) => {
  project.run("new", "stage", ".");
  await user.open("Stage/Meadow");
  await user.click(/^Soil/);
  project.run("edit", "Stage/Meadow", "--where", "name=PushBlk", "remove");
  await user.returnToWindow();
  assert.equal(await user.count(".entries .item", "PushBlk"), 0);
  await user.type("posy", "77");
  await user.save();
  assert.deepEqual(project.list("Stage", "posy=77").map(({ name }) => name), ["Soil"]);
});
