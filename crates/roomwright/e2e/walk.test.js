// A seeded random walk over each editor's controls. ROOMWRIGHT_WALK=SEED,STEPS tries another or a longer one.
import assert from "node:assert/strict";
import { scenario } from "./scenario.js";

const [SEED, STEPS] = (process.env.ROOMWRIGHT_WALK ?? "1,40").split(",").map(Number);
const CONTROLS = ":is(main, .inspector) :is(button, summary, select, input, textarea):not(:disabled):visible";
const KEYS = ["Delete", "ArrowRight", "ArrowDown", "Control+d", "Control+z", "Control+y", "Escape", "F8", "Tab"];
const TEXTS = ["", "3", "-1", "two words", '"<&'];
/** These wait for the generator, or for a file to be chosen. */
const AVOIDED = ["Palaces", "Statistics", "Restore…"];
/** How many nodes and listeners the page may gain, as a share. */
const SLACK = 0.1;

const where = (key) => key.split("&");

/**
 * For each editor: what opens a record, a field of it with the row's name for that field, and the conditions that select
 * the record on screen.
 */
const EDITORS = {
  pool: {
    document: "pool.json",
    prepare: (project) => project.write("pool.json", JSON.stringify(JSON.parse(project.read("pool.json")).slice(12, 20), null, 2)),
    home: ["Rooms", "Clear filters"],
    records: ".card:visible",
    field: ["Author", "author"],
    onScreen: ({ room }) => [`pool_index=${room}`],
  },
  minimap: {
    document: "Dungeon/grotto_0.txt",
    home: ["Select"],
    records: "[aria-label=Keys] .item",
    field: ["Key", "key"],
    onScreen: (_, titles) => [`cell=${titles.at(-1).replace("Cell ", "")}`],
  },
  adventure: {
    document: ".",
    home: ["Game", "Rooms"],
    records: "[aria-label=Records] .item",
    field: ["Read", "read"],
    onScreen: ({ id }) => [`id=${id}`],
  },
  stage: {
    document: "Stage/Meadow",
    home: ["Objects"],
    records: ".entries .item",
    field: ["posy", "posy"],
    onScreen: ({ key }) => where(key),
  },
};

class Walk {
  #state;
  checkedEdits = 0;
  log = [];

  constructor(user, project, editor, seed) {
    Object.assign(this, { user, project, editor, page: user.page });
    this.#state = seed;
  }

  #below(limit) {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.#state / 2 ** 32) * limit);
  }

  #pick(choices) {
    return choices[this.#below(choices.length)];
  }

  /** Any of the elements that a selector matches, scrolled into view, with its middle. */
  async #any(selector) {
    const all = this.page.locator(selector);
    const count = await all.count();
    if (count === 0) return undefined;
    const locator = all.nth(this.#below(count));
    const describe = (element) => {
      element.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = element.getBoundingClientRect();
      const [name, tag, type, options] = [element.ariaLabel ?? element.textContent, element.localName, element.type, element.options?.length];
      return { name, tag, type, options, x: x + width / 2, y: y + height / 2 };
    };
    return { locator, ...(await locator.evaluate(describe)) };
  }

  async #clickAt({ name, x, y }, clickCount = this.#pick([1, 1, 1, 2])) {
    this.log.push(`click ${name} ${clickCount}`);
    await this.page.mouse.click(x, y, { delay: this.#pick([0, 40, 150]) / clickCount, clickCount });
  }

  async #use(selector) {
    const control = await this.#any(selector);
    if (!control || AVOIDED.includes(control.name)) return;
    if (control.tag === "select") {
      this.log.push(`choose ${control.name}`);
      await control.locator.focus();
      await this.page.keyboard.press(this.#pick(["ArrowDown", "ArrowUp", "End"]));
    } else if (["text", "textarea"].includes(control.type)) {
      this.log.push(`type ${control.name}`);
      await this.#clickAt(control, 3);
      await this.page.keyboard.insertText(this.#pick(TEXTS));
    } else await this.#clickAt(control);
  }

  async #dragInPicture() {
    const box = await this.page.locator(".stage").boundingBox();
    const point = () => ({ x: box.x + box.width * (0.2 + this.#below(60) / 100), y: box.y + box.height * (0.15 + this.#below(45) / 100) });
    this.log.push("drag");
    await this.user.drag(point(), ...this.#pick([[], [point()]]));
  }

  async #press(key) {
    this.log.push(key);
    await this.page.keyboard.press(key);
  }

  /** Never back out of the studio. */
  async #back() {
    this.log.push("back");
    if (await this.page.evaluate(() => navigation.canGoBack)) await this.page.goBack();
  }

  async #closeDialogs(tries = 2) {
    await this.user.idle();
    for (let turn = 0; (await this.user.count("dialog[open]")) > 0; turn++) {
      if (turn < tries) await this.#use("dialog[open] :is(input, select, .primary):visible");
      await this.#press(turn < tries ? "Enter" : "Escape");
      await this.user.idle();
    }
  }

  async goHome() {
    const file = this.page.locator(`.files [aria-label="${this.editor.document}"]`);
    if ((await file.count()) > 0) await this.user.click(file);
    for (const name of this.editor.home) if (await this.user.button(name).isVisible()) await this.user.click(name);
  }

  /** Types a unique value, leaves the field in any way, and asks the command line where the value went. */
  async #checkedEdit() {
    const [{ user, project }, { records, field, onScreen }] = [this, this.editor];
    await this.goHome();
    const record = await this.#any(records);
    if (record) await this.#clickAt(record, 1);
    await user.idle();
    if (!(await user.field(field[0]).isVisible())) return;
    const [{ doc }, value] = [user.place, String(7001 + this.checkedEdits++)];
    const meant = onScreen(user.place, await this.page.locator(".subject h2").allTextContents());
    this.log.push(`enter ${value} in ${meant}`);
    await user.field(field[0]).fill(value);
    const click = async (selector) => this.#clickAt((await this.#any(selector)) ?? (await this.#any(".top h1 + p")), 1);
    const ways = [() => this.#press("F8"), () => this.#press("Tab"), () => this.#back(), () => click(".files .item"), () => click(".inspector .item:visible"), () => click("[aria-label='Next room'], [aria-label=Game], [aria-label='Zoom in']")];
    await this.#pick(ways)();
    await this.#closeDialogs(0);
    await user.save();
    const reached = project.list(doc, `${field[1]}=${value}`);
    assert.equal(reached.length, 1);
    assert.deepEqual(reached, project.list(doc, ...meant));
  }

  async step(number) {
    const use = () => this.#use(CONTROLS);
    const moves = [use, use, use, use, () => this.#dragInPicture(), () => this.#press(this.#pick(KEYS)), () => this.#back()];
    await (number % 10 === 0 ? this.#checkedEdit() : this.#pick(moves.slice(0, this.#pick([6, 6, 7])))());
    await this.#closeDialogs();
  }

  /** With the nodes that have left the page and are still held. */
  async size() {
    await this.goHome();
    const session = await this.page.context().newCDPSession(this.page);
    await this.page.mouse.move(1, 1);
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    for (let round = 0; round < 2; round++) await session.send("HeapProfiler.collectGarbage");
    const { nodes, jsEventListeners } = await session.send("Memory.getDOMCounters");
    return nodes + jsEventListeners;
  }
}

for (const [kind, editor] of Object.entries(EDITORS)) {
  scenario(`a random walk in the ${kind} editor edits what is on screen, and can be undone`, async (user, project) => {
    project.run("new", kind, ".");
    editor.prepare?.(project);
    const [before, walk] = [project.snapshot(), new Walk(user, project, editor, SEED)];
    await user.open();
    try {
      for (let number = 0; number < STEPS; number++) await walk.step(number);
      assert(walk.checkedEdits > 0);
      await user.click("Undo");
      while ((await user.count(".top [aria-label=Undo].idle")) === 0) await user.press("Control+z");
      await user.save();
      assert.deepEqual(project.snapshot(), before);
    } catch (error) {
      console.error(walk.log.slice(-15).join("\n"));
      throw error;
    }
  });
}

scenario("the page's size stays flat while editors are opened, and left by Back", async (user, project) => {
  const documents = Object.entries(EDITORS).map(([kind, { document, prepare }]) => {
    project.run("new", kind, ".");
    prepare?.(project);
    return document;
  });
  await user.open();
  const walk = new Walk(user, project, EDITORS.stage, SEED);
  const round = async () => {
    for (const document of documents) await user.click(document);
    for (let left = documents.length; left > 0; left--) await user.back();
    return walk.size();
  };
  const first = await round();
  await round();
  const last = await round();
  assert(last < first * (1 + SLACK), `${first} nodes and listeners became ${last}`);
});
