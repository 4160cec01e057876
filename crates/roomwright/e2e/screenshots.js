// Takes the manual's pictures from the built-in examples: npm run screenshots [FOLDER]
import { join } from "node:path";
import { Project, launch } from "./fixture.js";
import { User } from "./user.js";

const [browser, project] = [await launch(), new Project()];
try {
  const user = await User.create(browser, project, { viewport: { width: 1440, height: 900 } });
  const { page } = user;
  const shoot = async (name) => {
    await page.mouse.move(700, 20);
    await page.waitForTimeout(1500);
    await page.screenshot({ path: join(process.argv[2] ?? "docs/images", `studio-${name}.png`) });
  };
  await user.openExamples();
  await shoot("gallery");

  await user.type("Search, or pages<4", "holds=lava holds=bricks palaceNumber=null role=normal");
  await user.click(page.locator(".card:visible").nth(1));
  await user.click("Bricks");
  await user.drag(user.tile(44, 3), user.tile(46, 10));
  await user.press("Escape");
  await shoot("room");
  await user.click("1 changed file");
  await shoot("changes");
  await user.press("Escape");
  await user.press("Control+z", "Alt+3");
  await user.press("2", ...".".repeat(7));
  await shoot("palace");

  await user.click("the-late-post");
  await user.click("Play");
  await user.sees(".verdict", "Winnable");
  await user.enter("Command", "south");
  await page.locator(".frame").focus();
  await user.press("ArrowRight");
  await shoot("adventure");

  await user.click("skyward/Stage/Meadow");
  await user.click(/^TBox/);
  await shoot("stage");

  await user.click("Light or dark");
  await user.click("minimaps/Dungeon/grotto_0.txt");
  await user.click("Erase");
  await user.clickAt(user.point("name=grotto_0&x=2&y=0"));
  await user.click("Select");
  await shoot("minimap");
} finally {
  await browser.close();
  await project.close();
}
