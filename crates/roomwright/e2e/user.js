import { readFileSync } from "node:fs";

/** How long a mouse button is held, in milliseconds. Answers arrive meanwhile, and the page is drawn again. */
const HOLD = 30;
export const LONG_HOLD = 150;

/** Uses the page as a person does, on a laptop's screen. Each action ends once the page is no longer busy. */
export class User {
  /** What the page threw or its content security policy refused. */
  faults = [];

  static async create(browser, project, options = {}) {
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, colorScheme: "dark", ...options });
    return new User(page, project);
  }

  constructor(page, project) {
    this.page = page;
    this.project = project;
    page.setDefaultTimeout(15_000);
    page.on("pageerror", (error) => this.faults.push(error.stack));
    page.on("console", (message) => /Content Security Policy/.test(message.text()) && this.faults.push(message.text()));
  }

  /** Opens the project, and in it a document. */
  async open(document) {
    await this.project.open(this.page);
    await this.idle();
    if (document) await this.click(document);
  }

  async openExamples() {
    await this.project.open(this.page, null);
    await this.idle();
  }

  async idle() {
    const wait = async () => {
      do await new Promise((resolve) => setTimeout(resolve, 8));
      while (document.body?.ariaBusy !== "false");
    };
    await this.page.evaluate(wait);
  }

  /** What the page's address says of the place. */
  get place() {
    return Object.fromEntries(new URLSearchParams(new URL(this.page.url()).hash.slice(1)));
  }

  /** An open dialog hides the rest of the page. */
  #reachable() {
    return this.page.locator("dialog[open], body:not(:has(dialog[open]))");
  }

  button(name, within = this.#reachable()) {
    return within.getByRole("button", { name, exact: typeof name === "string" }).first();
  }

  /** Names before the last are those of the groups that the field is in. */
  field(...names) {
    const within = names.slice(0, -1).reduce((outer, name) => outer.getByLabel(name, { exact: true }), this.#reachable());
    return within.locator(`:is(input, select, textarea)[aria-label=${JSON.stringify(names.at(-1))}]`).first();
  }

  value(...names) {
    return this.field(...names).inputValue();
  }

  /** Waits until something that a selector matches has the text. */
  sees(selector, hasText) {
    return this.page.locator(selector, { hasText }).first().waitFor({ state: "attached" });
  }

  count(selector, hasText) {
    return this.page.locator(selector, { hasText }).count();
  }

  /** Clicks a button, by its name or its locator. */
  async click(target, { hold = HOLD, times = 1 } = {}) {
    await (target.click ? target : this.button(target)).click({ delay: hold, clickCount: times });
    await this.idle();
  }

  unfold(title, within = this.#reachable()) {
    return this.click(within.locator("summary", { hasText: title }).first());
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.idle();
  }

  /** Types into a field and stays in it. Whatever comes next has to commit the text. */
  async type(names, text) {
    await this.field(...[names].flat()).fill(text);
    await this.idle();
  }

  async enter(names, text) {
    await this.type(names, text);
    await this.press("Enter");
  }

  async choose(names, option) {
    await this.field(...[names].flat()).focus();
    await this.idle();
    await this.field(...[names].flat()).selectOption(option);
    await this.idle();
  }

  tick(...names) {
    return this.click(this.field(...names));
  }

  /** Opens a dialog, fills it in and confirms it. */
  async answer(opener, answers = {}) {
    await this.click(opener);
    for (const [name, text] of Object.entries(answers)) {
      const isChoice = await this.field(name).evaluate(({ localName }) => localName === "select");
      await (isChoice ? this.choose(name, text) : this.type(name, text));
    }
    await this.click(this.page.locator("dialog[open] .primary"));
  }

  async back() {
    await this.page.goBack();
    await this.idle();
  }

  /** Comes back to the window from another program. */
  async returnToWindow() {
    await this.page.evaluate(() => dispatchEvent(new Event("focus")));
    await this.idle();
  }

  async save() {
    await this.click("Save");
    await this.button("All saved").waitFor();
  }

  /** The bytes of the file that an action downloads. */
  async download(act) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), act()]);
    return readFileSync(await file.path());
  }

  part(key) {
    return this.page.locator(`.frame [data-key="${key}"]`).first();
  }

  /** A point of a part of the picture, in parts of its width and height. */
  async point(key, right = 0.5, down = 0.5) {
    const { x, y, width, height } = await this.part(key).evaluate((part) => part.getBoundingClientRect().toJSON());
    return { x: x + width * right, y: y + height * down };
  }

  #project(selector, x, y) {
    const onScreen = (part, [x, y]) => new DOMPoint(x, y).matrixTransform(part.getScreenCTM()).toJSON();
    return this.page.locator(selector).first().evaluate(onScreen, [x, y]);
  }

  /** The middle of a tile in the room editor. */
  tile(x, y) {
    return this.#project(".frame g[data-key]", x * 8 + 4, y * 8 + 4);
  }

  /** Where a stage's plan has an entry. */
  marker({ posx, posz }) {
    return this.#project(".frame svg", posx, posz);
  }

  /** Presses at the first point, and lets go at the last. */
  async drag(...points) {
    const [[from, ...others], { mouse }] = [await Promise.all(points), this.page];
    await mouse.move(from.x, from.y);
    await mouse.down();
    await this.page.waitForTimeout(HOLD);
    for (const { x, y } of others) await mouse.move(x, y, { steps: 3 });
    await mouse.up();
    await this.idle();
  }

  clickAt(point) {
    return this.drag(point);
  }
}
