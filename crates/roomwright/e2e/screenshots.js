// Takes the manual's pictures from the built-in examples: npm run screenshots [FOLDER]
import { join } from "node:path";
import { Desk, launch } from "./support.js";

const browser = await launch();
const desk = new Desk(browser);
try {
  const page = await desk.start(null);
  const shoot = async (name) => {
    await page.mouse.move(700, 20);
    await page.waitForTimeout(1500);
    await page.screenshot({ path: join(process.argv[2] ?? "docs/images", `studio-${name}.png`) });
  };
  await shoot("gallery");

  await desk.type("Search, or pages<4", "holds=lava holds=bricks palaceNumber=null role=normal");
  await desk.sees(".bar small", " of ");
  await page.locator(".card:visible").nth(1).click();
  await desk.idle();
  await desk.click("Bricks");
  await desk.drag(await desk.tile(44, 3), await desk.tile(46, 10));
  await desk.press("Escape");
  await shoot("room");
  await desk.click("1 changed file");
  await shoot("changes");
  await desk.press("Escape", "Control+z", "Alt+3");
  await desk.press("2");
  await desk.press(...".".repeat(7));
  await shoot("palace");

  await desk.click("the-late-post");
  await desk.click("Play");
  await desk.sees(".verdict", "Winnable");
  await desk.type("Command", "south");
  await page.locator(".frame").focus();
  await desk.press("ArrowRight");
  await shoot("adventure");

  await desk.click("skyward/Stage/Meadow");
  await desk.type("Find an object", "TBox");
  await desk.field("itemid").waitFor();
  await desk.field("Find an object").fill("");
  await shoot("stage");

  await desk.click("Light or dark");
  await desk.click("minimaps/Dungeon/grotto_0.txt");
  await desk.click("Erase");
  await desk.drag(await desk.point("name=grotto_0&x=2&y=0"));
  await desk.click("Select");
  await shoot("minimap");
} finally {
  await desk.close();
  await browser.close();
}
