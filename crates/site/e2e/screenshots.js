// Takes the manual's pictures of the front page and of a game's page: npm run screenshots:site
import { pathToFileURL } from "node:url";
import { User } from "../../roomwright/e2e/user.js";
import { Project, launch } from "./fixture.js";

const [browser, project] = [await launch(), new Project()];
try {
  const user = await User.create(browser, project, { viewport: { width: 1440, height: 900 } });
  const { page } = user;
  await project.openFront(page, "#seed=1&palace=2");
  await page.waitForTimeout(1000);
  await page.screenshot({ path: "docs/images/site.png" });

  project.run("new", "adventure", "game");
  project.run("convert", "game", "--to", "html", "-o", "game.html");
  await page.setViewportSize({ width: 1100, height: 640 });
  await page.goto(String(pathToFileURL(project.path("game.html"))));
  await user.sees("#story p");
  const commands = project.read("game/walkthrough.txt").match(/^[^#\n].*/gm);
  for (const command of commands.slice(0, 5)) {
    await page.getByLabel("Your command").fill(command);
    await page.keyboard.press("Enter");
  }
  await page.waitForTimeout(1000);
  await page.screenshot({ path: "docs/images/game-page.png" });
} finally {
  await browser.close();
  await project.close();
}
