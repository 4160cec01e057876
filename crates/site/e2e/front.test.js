// The front page, where a player gets palaces.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { scenario } from "../../roomwright/e2e/scenario.js";
import { drop } from "./fixture.js";

async function downloaded(user, label) {
  const bytes = await user.download(() => user.click(label));
  await user.click("Close");
  return bytes;
}

function patchOfCommandLine(project, ...flags) {
  project.run("generate", ...flags, "-o", "set", "--force");
  return readFileSync(project.path("set/palaces.ips"));
}

scenario("each style gives the command line's bytes", async (user, project) => {
  await project.openFront(user.page);
  const styles = await user.field("Style").locator("option").allTextContents();
  assert(styles.length >= 8, String(styles));
  for (const [at, style] of styles.entries()) {
    const seed = String(2n ** 64n - 1n - BigInt(at));
    await user.choose("Style", style);
    await user.type("Seed", seed);
    const expected = patchOfCommandLine(project, "--seed", seed, "--style", style);
    assert(expected.equals(await downloaded(user, "IPS patch")), style);
  }
});

scenario("a link holds the seed and the options", async (user, project) => {
  await project.openFront(user.page);
  await user.choose("Style", "tower");
  await user.click("New palaces");
  await user.click("7");
  await user.sees(".frame svg", "Great Palace");
  const [link, { seed }] = [new URL(user.page.url()).hash, user.place];
  await user.page.goto("about:blank");
  await project.openFront(user.page, link);
  assert.equal(await user.value("Style"), "tower");
  assert(patchOfCommandLine(project, "--seed", seed, "--style", "tower").equals(await downloaded(user, "IPS patch")));
  project.run("convert", "set", "--to", "randomizer", "-o", "PalaceRooms.json");
  assert.equal(String(await downloaded(user, "For the Randomizer")), project.read("PalaceRooms.json"));
});

scenario("a wrong link says what is wrong, and can be mended", async (user, project) => {
  await project.openFront(user.page, "#seed=<b>many");
  await user.sees(".problem", "<b>many");
  assert(await user.button("IPS patch").isDisabled());
  await user.enter("Seed", "3");
  await user.sees(".frame svg", "Palace 1");
  assert.equal(await user.count(".problem"), 0);
});

scenario("a dropped file that is not the ROM is refused by name", async (user, project) => {
  project.write("other.nes", Buffer.alloc(0x40010));
  await project.openFront(user.page);
  await drop(user.page, project.path("other.nes"));
  await user.sees(".notice", "other.nes is not the expected ROM");
});

scenario("the page fits a phone, and shows the map", async (user, project) => {
  await user.page.setViewportSize({ width: 360, height: 640 });
  await project.openFront(user.page);
  assert.equal(await user.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), true);
  assert((await user.page.locator(".maker").boundingBox()).height > 300);
});
