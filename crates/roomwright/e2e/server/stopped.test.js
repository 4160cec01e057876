// What only a local studio meets.
import assert from "node:assert/strict";
import { scenario } from "../scenario.js";

const FLOOR = "Dungeon/grotto_0.txt";

scenario("an edit without a server is not made, and earlier ones are kept", async (user, project) => {
  project.run("new", "minimap", ".");
  const before = project.read(FLOOR);
  await user.open();
  await user.enter("From the left", "12");
  await project.stop();
  await user.enter("From the left", "10");
  await user.sees(".notice", "This was not done. The studio has stopped");
  assert.equal(await user.value("From the left"), "12");
  await user.open();
  assert.equal(project.read(FLOOR), before);
  await user.save();
  assert.equal(project.read(FLOOR), before.replace("14", "12"));
});
