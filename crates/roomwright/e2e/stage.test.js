import assert from "node:assert/strict";
import { scenario } from "./scenario.js";

const keyOf = ({ file, layer, section, index }) =>
  `file=${file}&layer=${layer ?? "root"}&section=${section}&index=${index}`;
const chest = (desk) => desk.list("Stage/Meadow", "--where", "name=TBox")[0];

async function open(desk) {
  desk.run("new", "stage", ".");
  const page = await desk.start();
  await desk.click("Stage/Meadow");
  return page;
}

scenario("an object is dragged, and edited by a named field", async (desk) => {
  await open(desk);
  const before = chest(desk);
  const from = await desk.point(keyOf(before));
  await desk.drag(from, { x: from.x + 40, y: from.y });
  await desk.button("1 changed file").waitFor();
  await desk.type("itemid", "4");
  await desk.click("1 changed file");
  await desk.sees(".differences", "itemid");
  await desk.click("Save 1 file");
  const after = chest(desk);
  assert(after.posx > before.posx);
  assert.deepEqual([after.posz, after.itemid], [before.posz, 4]);
});

scenario("a layer shows its own objects", async (desk) => {
  await open(desk);
  const objects = desk.list("Stage/Meadow").filter(({ layer }) => layer > 0);
  await desk.choose("Layer", "0");
  assert.equal(await desk.part(keyOf(objects[0])).count(), 0);
  await desk.choose("Layer", String(objects[0].layer));
  await desk.part(keyOf(objects[0])).waitFor();
});

scenario("a flag lists all that use it", async (desk) => {
  const page = await open(desk);
  const flag = desk
    .list("Stage/Meadow")
    .flatMap(({ flags }) => flags ?? [])
    .find((own, at, all) => all.indexOf(own) < at);
  await desk.click(flag);
  const uses = page.locator("details", { hasText: `Uses of ${flag}` }).locator(".item");
  assert.equal(await uses.count(), desk.list("Stage", "--all-sections", "--flag", flag).length);
  await uses.first().click();
  await desk.button(`All that use ${flag}`).first().waitFor();
});

scenario("an exit is followed to its entrance", async (desk) => {
  const page = await open(desk);
  await desk.click(/^→ Grotto/);
  await desk.click("Follow to Grotto");
  await desk.sees(".crumbs", "Stage/Grotto");
  await desk.field("entrance_id").waitFor();
  await page.goBack();
  await desk.sees(".crumbs", "Stage/Meadow");
});
