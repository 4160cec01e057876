import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Desk, launch } from "./support.js";

const browser = await launch();
after(() => browser.close());

/** A test with a desk of its own, which also fails if the page throws. */
export function scenario(name, body) {
  test(name, async () => {
    const desk = new Desk(browser);
    try {
      await body(desk);
      assert.deepEqual(desk.faults, []);
    } catch (error) {
      console.error("The page said:", await desk.page?.locator(".notice, .problem").allTextContents(), desk.faults);
      throw error;
    } finally {
      await desk.close();
    }
  });
}
