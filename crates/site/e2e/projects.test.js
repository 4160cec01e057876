// What only the site meets: the browser's storage, tabs, downloads, and no network.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { scenario } from "../../roomwright/e2e/scenario.js";
import { User } from "../../roomwright/e2e/user.js";
import { Project, launch } from "./fixture.js";

const FLOOR = "Dungeon/grotto_0.txt";

/** Opens files as a browser does that cannot write to the disk. */
async function openCopies(user, project, label, path) {
  await user.page.addInitScript(() => delete window.showDirectoryPicker);
  await project.openFront(user.page);
  const [chooser] = await Promise.all([user.page.waitForEvent("filechooser"), user.button(label).click()]);
  await chooser.setFiles(path);
  await user.page.waitForURL(/studio\.html/);
  await user.idle();
}

scenario("the site works without a network, and the host never hears of a file", async (user, project) => {
  project.run("new", "minimap", ".");
  await project.openFront(user.page);
  await user.page.waitForFunction(() => navigator.serviceWorker.controller);
  const address = await project.address();
  const asked = [];
  user.page.context().on("request", (request) => asked.push(request));
  await project.stop();
  project.address = async () => address;

  await project.openFront(user.page, "?again#seed=1");
  await user.sees(".frame svg", "Palace 1");
  await user.open();
  await user.type("From the left", "12");
  await user.save();
  assert.match(project.read(FLOOR), /^12/m);
  const isPlain = (request) =>
    request.method() === "GET" && /^(blob:|chrome)/.test(request.url().replace(address, "blob:"));
  assert.deepEqual(
    asked.filter((request) => !isPlain(request)).map((request) => request.url()),
    [],
  );
});

test("a dropped folder opens without a further question, and Back leads to the front page", async (context) => {
  const [browser, project] = [await launch({}), new Project()];
  context.after(() => Promise.all([browser.close(), project.close()]));
  const user = await User.create(browser, project);
  project.run("new", "minimap", ".");
  await user.open();
  assert.equal(await user.value("From the left"), "14");
  await user.page.goBack();
  await user.sees(".projects .item", "project");
  assert.deepEqual(user.faults, []);
});

scenario("a folder that is opened again has its unsaved work, until it is removed", async (user, project) => {
  project.run("new", "minimap", ".");
  const before = project.read(FLOOR);
  await user.open();
  await user.enter("From the left", "12");
  await user.open();
  assert.equal(await user.value("From the left"), "12");

  await user.page.getByRole("link", { name: "Roomwright" }).click();
  await user.sees(".projects .item", "unsaved work");
  await user.click("Remove project");
  await user.sees("dialog", "unsaved work is lost");
  await user.click("Remove");
  await user.page.locator(".projects .item").waitFor({ state: "detached" });
  await user.open();
  assert.equal(await user.value("From the left"), "14");
  assert.equal(project.read(FLOOR), before);
});

scenario("a second tab takes a project over with its unsaved work", async (user, project) => {
  project.run("new", "minimap", ".");
  await user.open();
  await user.enter("From the left", "12");
  const second = await user.page.context().newPage();
  await second.goto(user.page.url());
  assert.equal(await second.getByLabel("From the left").inputValue(), "12");
  await user.enter("From the left", "10");
  await user.sees(".notice", "open in another tab");
  await second.close();
});

scenario("without access to the disk, Save downloads a folder's changed files", async (user, project) => {
  project.run("new", "minimap", ".");
  const before = project.read(FLOOR);
  await openCopies(user, project, "Open a folder", project.folder);
  await user.type("From the left", "12");
  project.write("changes.zip", await user.download(() => user.save()));
  await user.sees(".notice", "project-changes.zip");
  const unzip = (...words) => String(execFileSync("unzip", words, { cwd: project.folder }));
  assert.equal(unzip("-Z1", "changes.zip"), `${FLOOR}\n`);
  assert.equal(unzip("-p", "changes.zip", FLOOR), before.replace("14", "12"));
  assert.equal(project.read(FLOOR), before);
  await user.page.reload();
  assert.equal(await user.value("From the left"), "12");
});

scenario("without access to the disk, a single file is downloaded as itself", async (user, project) => {
  project.run("new", "minimap", ".");
  await openCopies(user, project, "Open files", project.path(FLOOR));
  await user.type("From the left", "12");
  assert.equal(String(await user.download(() => user.save())), project.read(FLOOR).replace("14", "12"));
});
