import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { User } from "./user.js";

const { Project, launch } = await import(process.env.ROOMWRIGHT_SITE ? "../../site/e2e/fixture.js" : "./fixture.js");
const browser = await launch();
after(() => browser.close());

/**
 * A test with a project and a page of its own, which also fails if the page throws.
 * If ROOMWRIGHT_SCREENSHOTS names a folder, each test leaves its last screen there.
 */
export function scenario(name, body) {
  test(name, async () => {
    const project = new Project();
    const user = await User.create(browser, project);
    try {
      await body(user, project);
      assert.deepEqual(user.faults, []);
    } catch (error) {
      const said = await user.page.locator(".notice, .problem, .refusal, .conflict").allTextContents();
      console.error("The page said:", said, user.faults);
      throw error;
    } finally {
      const folder = process.env.ROOMWRIGHT_SCREENSHOTS;
      if (folder) await user.page.screenshot({ path: join(folder, `${name.replace(/\W+/g, "-").slice(0, 40)}.png`) });
      await user.page.close();
      await project.close();
    }
  });
}
