/** @import { Query } from "../../../roomwright/web/lib/types.js" */
import { GeneratorOptions } from "../../../roomwright/web/editors/palaces/options.js";
import { call, download } from "../../../roomwright/web/lib/api.js";
import { Canvas } from "../../../roomwright/web/lib/canvas.js";
import { actions, button, field, group, hint, spacer } from "../../../roomwright/web/lib/controls.js";
import { dialog } from "../../../roomwright/web/lib/dialog.js";
import { h } from "../../../roomwright/web/lib/dom.js";
import { offerFile } from "../../../roomwright/web/lib/download.js";
import { complain, tell } from "../../../roomwright/web/lib/notices.js";
import { moveTo, recall, remember } from "../../../roomwright/web/lib/place.js";
import { messageOf, prose } from "../../../roomwright/web/lib/text.js";
import { Refused } from "../../../roomwright/web/lib/transport.js";
import { chooseFiles } from "../open-project.js";

/** The built-in pool, among the examples. */
const POOL = "zelda2/pool.json";
/** The styles that the built-in pool cannot make. */
const NEED_ORIGINAL_ROOMS = ["vanilla", "shuffled"];
const PALACES = [1, 2, 3, 4, 5, 6, 7];
/** Far above any NES game. */
const MAX_ROM_BYTES = 4 << 20;

const randomSeed = () => Math.floor(Math.random() * 1e9);

/**
 * @param {string} title
 * @param {string[]} lines
 * @param {"ol" | "ul"} kind
 */
function showList(title, lines, kind) {
  const items = lines.map((line) => h("li", null, prose(line)));
  dialog(title, () => h(kind, "content explanation advice", items));
}

/** Seven palaces from the seed and options in the page's address, and the ways to play them. */
export class PalaceMaker {
  #update;
  #options = new GeneratorOptions(this, NEED_ORIGINAL_ROOMS);
  #canvas = new Canvas({ isHeavy: true });
  #problem = "";
  #isReady = false;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {() => void} update Draws the page again. */
  constructor(update) {
    this.#update = update;
  }

  /** @returns {Query} */
  get #set() {
    return { path: POOL, generate: { seed: recall("seed") ?? "", options: this.#options.given } };
  }

  get #palace() {
    return PALACES.find((number) => String(number) === recall("palace")) ?? 1;
  }

  /**
   * Runs a task after the earlier ones, so that a download is of the palaces that were asked for last.
   * @param {() => unknown} task
   */
  inTurn(task) {
    const done = this.#queue.then(task).catch(complain);
    this.#queue = done;
    document.body.ariaBusy = "true";
    return done.then(() => {
      if (this.#queue === done) document.body.ariaBusy = "false";
    });
  }

  /** @param {Record<string, string | number | null>} place */
  turnTo(place) {
    return this.inTurn(() => (remember(place), this.load()));
  }

  followLink() {
    const address = location.hash.slice(1);
    return this.inTurn(() => (moveTo(address), this.load()));
  }

  async load() {
    if (!recall("seed")) remember({ seed: randomSeed() });
    await this.#options.load(POOL);
    try {
      const [picture] = await call("draw", { ...this.#set, options: { palaces: { palace: [this.#palace] } } });
      this.#canvas.show(picture.svg, JSON.stringify([this.#set, this.#palace]));
      this.#problem = "";
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.#problem = messageOf(error);
      this.#canvas.clear();
    }
    this.#isReady = true;
    this.#update();
  }

  /** @param {File} rom */
  patchRom(rom) {
    return this.inTurn(async () => {
      if (rom.size > MAX_ROM_BYTES) throw new Error(`${rom.name} is too large to be a ROM of Zelda II.`);
      const request = { query: this.#set, name: rom.name, rom: [...new Uint8Array(await rom.arrayBuffer())] };
      await download(`seed-${recall("seed")}.nes`, "patched-rom", request);
      await this.#showHowToPlay("Open the new file in an NES emulator, and start a new game.");
    });
  }

  async #chooseRom() {
    const [rom] = await chooseFiles({ accept: ".nes" });
    if (rom) await this.patchRom(rom);
  }

  async #downloadPatch() {
    await download(`palaces-${recall("seed")}.ips`, "patch", this.#set);
    await this.#showHowToPlay(
      "Apply the patch to your US ROM of Zelda II with any IPS patcher.",
      "Open the result in an NES emulator, and start a new game.",
    );
  }

  /** @param {string[]} steps */
  async #showHowToPlay(...steps) {
    showList("How to play", [...steps, ...(await call("patch-notes", this.#set))], "ul");
  }

  async #downloadForRandomizer() {
    const out = "PalaceRooms.json";
    const { text, steps } = await call("convert", { query: this.#set, to: "randomizer", out });
    offerFile(out, new Blob([text]));
    showList("How to play in the Randomizer", steps, "ol");
  }

  async #copyLink() {
    await navigator.clipboard.writeText(location.href);
    tell("Copied. This link gives the same palaces to everybody.", "check");
  }

  render() {
    const disabled = !this.#isReady || this.#problem !== "";
    /** @type {(label: string, task: () => unknown) => ReturnType<typeof button>} */
    const offer = (label, task) => button(label, () => this.inTurn(task), { icon: "download", disabled });
    const palaces = PALACES.map((palace) =>
      button(String(palace), () => this.turnTo({ palace }), { pressed: palace === this.#palace }),
    );
    const seed = field("Seed", recall("seed"), (typed) => this.turnTo({ seed: typed.trim() || null }));
    const problem = this.#problem && h("div", { class: "problem", role: "alert" }, h("p", null, prose(this.#problem)));
    return [
      h("h2", null, "Play seven new Zelda II palaces"),
      h("p", null, "With the default options, each is proven: you can finish it on its own keys, and it has no trap."),
      actions(
        button("Patch my ROM", () => this.#chooseRom(), { icon: "play", look: "primary", disabled }),
        offer("IPS patch", () => this.#downloadPatch()),
        offer("For the Randomizer", () => this.#downloadForRandomizer()),
        hint("You can also drop your US ROM of Zelda II on this page."),
      ),
      h(
        "div",
        "maker",
        h(
          "div",
          "bar",
          button("New palaces", () => this.turnTo({ seed: randomSeed() }), { icon: "dice" }),
          navigator.clipboard && button("Copy link", () => this.#copyLink(), { icon: "copy" }),
          spacer(),
          group("Palace", palaces),
        ),
        h("div", "stage", this.#canvas.render("Scroll to zoom, and drag to move."), problem),
        h("div", "inspector", h("div", "scrolls", this.#isReady && this.#options.render(seed))),
      ),
    ];
  }
}
