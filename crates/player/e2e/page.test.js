// A game as one page, opened from the disk. The program must have the web engine.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { scenario } from "../../roomwright/e2e/scenario.js";

async function publish(user, project) {
  project.run("convert", "game", "--to", "html", "-o", "game.html");
  await user.page.goto(String(pathToFileURL(project.path("game.html"))));
  await user.sees("#story p");
}

/** Types a command, and gives the reply. */
async function say({ page }, command) {
  await page.getByLabel("Your command").fill(command);
  await page.keyboard.press("Enter");
  return (await page.locator("#story > div:last-child > p:not(.command)").allTextContents()).join(" ");
}

async function choose(user, item) {
  await user.button("Menu").click();
  await user.button(item).click();
}

/** The pages of all tests share the storage of the disk, where games are told apart by their titles. */
function newGame(project, title) {
  project.run("new", "adventure", "game");
  project.run("set", "game", "--table", "game", `title=${title}`);
  return project
    .read("game/walkthrough.txt")
    .split("\n")
    .filter((line) => line && !line.startsWith("#"));
}

const here = (user) => user.page.locator("#map [aria-current]").textContent();
const words = (text) => text.replace(/\s+/g, " ").trim();

scenario("the page plays to the end with the command line's words, and asks for nothing", async (user, project) => {
  const commands = newGame(project, "To the end");
  const transcript = words(project.feed(commands.join("\n"), "play", "game", "--expect-win").replace(/^== .*/gm, ""));
  const asked = [];
  user.page.on("request", (request) => asked.push(request.url().split(":")[0]));
  await publish(user, project);
  for (const command of commands) {
    const reply = words(await say(user, command));
    assert(reply && transcript.includes(reply), `${command}: ${reply}`);
  }
  assert.deepEqual(
    asked.filter((scheme) => scheme !== "data"),
    ["file"],
  );
});

scenario("a phone's player walks, asks for a hint and undoes by touch alone", async (user, project) => {
  newGame(project, "By touch");
  await user.page.setViewportSize({ width: 360, height: 640 });
  await publish(user, project);
  const start = await here(user);
  await user.button("Hint").click();
  await user.sees("#story .command + p");
  await user.page.locator("#exits button").first().click();
  assert.notEqual(await here(user), start);
  await user.button("Undo").click();
  assert.equal(await here(user), start);
  await user.button("Map").click();
  assert(await user.page.locator("#map [aria-current]").isVisible());
  assert(await user.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});

scenario(
  "a game goes on after a reload, and from a saved file that the command line reads too",
  async (user, project) => {
    newGame(project, "Saved");
    await publish(user, project);
    const start = await here(user);
    await user.page.locator("#exits button").first().click();
    const next = await here(user);
    await user.page.reload();
    assert.equal(await here(user), next);
    project.write("place.save", await user.download(() => choose(user, "Save to a file")));
    assert(project.feed("look", "play", "game", "--restore", "place.save").includes(next.replace(/ \(.*/, "")));

    await user.page.evaluate(() => localStorage.clear());
    await user.page.reload();
    assert.equal(await here(user), start);
    await user.page.locator("#save-file").setInputFiles(project.path("place.save"));
    await user.sees("#story", "Restored place.save");
    assert.equal(await here(user), next);
  },
);

scenario("an author's text stays text", async (user, project) => {
  const markup = `</title></script><!--<img src=x onerror="window.ran=1">{{game}}{{title}}`;
  newGame(project, markup);
  project.run("set", "game", "--where", "kind=place", `short=${markup}`, `look=${markup}`);
  await publish(user, project);
  assert.equal(await user.page.title(), markup);
  assert((await say(user, "look")).includes("<img src=x"));
  assert.equal(await user.count("img"), 0);
  assert.equal(await user.page.evaluate(() => window.ran), undefined);
});

scenario("a screen reader finds the story as a log, and the map in words", async (user, project) => {
  newGame(project, "Read aloud");
  await publish(user, project);
  const tree = await user.page.locator("body").ariaSnapshot();
  for (const line of [
    /heading "Read aloud"/,
    /log "The story"/,
    /heading "lane"/,
    /textbox "Your command"/,
    /button ".*: not explored/,
  ]) {
    assert.match(tree, line);
  }
  assert.doesNotMatch(tree, /- (button|textbox|img)$/m);
});

scenario("Publish in the studio gives the command line's page", async (user, project) => {
  newGame(project, "Published");
  await user.open();
  project.run("convert", "game", "--to", "html", "-o", "game.html");
  assert(String(await user.download(() => user.click("Publish"))) === project.read("game.html"));
});
