/** @import { Finding, Listing, Row, Shortcut } from "../../lib/types.js" */
/** @import { Studio } from "../../shell/studio.js" */
/** @import { GeneratorOptions } from "./options.js" */
import { call, download, fieldsOf } from "../../lib/api.js";
import { Canvas } from "../../lib/canvas.js";
import { actions, button, field, group, heading, hint, labelled, section, spacer, tick } from "../../lib/controls.js";
import { count, fill, h, inWords, prose } from "../../lib/dom.js";
import { recall, remember } from "../../lib/place.js";
import { messageOf } from "../../shell/notices.js";
import { vocabulary } from "./options.js";

const NUMBERS = [1, 2, 3, 4, 5, 6, 7];
/** Stepping from the whole map zooms in until a room has this many pixels. */
const LEGIBLE_WIDTH = 270;

/** One palace of a set: a saved one, or that which a pool and a seed give. */
export class PalaceView {
  #studio;
  #path;
  #pool;
  #canvas = new Canvas({ isHeavy: true });
  toolbar = h("div", "bar");
  view = this.#canvas.element;
  inspector = h("div", "scrolls");
  /** What `solve` says. @type {Row | null} */
  #evidence = null;
  /** @type {Row[]} */
  #rooms = [];
  #problem = "";
  /** The route or trap being walked, and how far. @type {{ route: number[], at: number }} */
  #walk = { route: [], at: -1 };
  /** @type {number | null} */
  #selected = null;

  /** @type {Shortcut[]} */
  shortcuts = [
    { keys: NUMBERS.map(String), label: "Palace", run: ({ key }) => this.#turnTo({ palace: key }) },
    {
      keys: [".", ","],
      label: "Step on or back",
      run: ({ key }) => this.#step(this.#walk.route, this.#walk.at + (key === "." ? 1 : -1)),
    },
  ];

  /**
   * @param {Studio} studio
   * @param {Listing} listing
   * @param {{ options: GeneratorOptions, openRoom: (index: number) => unknown }} [pool] Given when the listing is a pool.
   */
  constructor(studio, { path }, pool) {
    this.#studio = studio;
    this.#path = path;
    this.#pool = pool;
    if (pool) {
      this.toolbar.className = "slot";
      this.shortcuts.push({ keys: ["R"], label: "Re-roll", run: () => this.#reroll() });
    }
    this.#canvas.frame.addEventListener("click", (event) => {
      const key = this.#canvas.keyAt(event);
      return this.#select(key ? Number(fieldsOf(key).room) : null);
    });
  }

  get #number() {
    return Number(recall("palace") ?? 1);
  }

  get #seed() {
    return Number(recall("seed") ?? 1);
  }

  get #target() {
    return { path: this.#path, generate: this.#pool && { seed: this.#seed, options: this.#pool.options.given } };
  }

  /** @param {number | null} room */
  #keyOf(room) {
    return `palace=${this.#number}&room=${room}`;
  }

  /** @param {Record<string, string | number | null>} place */
  #turnTo(place) {
    remember(place);
    return this.#studio.redraw();
  }

  #reroll() {
    return this.#turnTo({ seed: Math.floor(Math.random() * 1e9) });
  }

  async refresh() {
    /** @type {(verb: string, more?: object) => Promise<any>} */
    const run = (verb, more) =>
      call(verb, { ...this.#target, options: { palaces: { palace: [this.#number], ...more } } });
    const subject = JSON.stringify([this.#target, this.#number]);
    try {
      const [[picture], [{ evidence }], rooms] = await Promise.all([
        run("draw", { abilities: recall("abilities")?.split(",") }),
        run("solve"),
        run("list"),
      ]);
      if (JSON.stringify(evidence) !== JSON.stringify(this.#evidence))
        [this.#walk, this.#selected] = [{ route: evidence.route, at: -1 }, null];
      [this.#evidence, this.#rooms, this.#problem] = [evidence, rooms, ""];
      this.#canvas.show(picture.svg, subject);
    } catch (error) {
      // Options that cannot be met are mended in the inspector, so it has to stay.
      if (!this.#pool) throw error;
      [this.#evidence, this.#problem] = [null, messageOf(error)];
      this.#canvas.clear();
    }
    await this.#render();
  }

  async #render() {
    const { route, at } = this.#walk;
    this.#canvas.outline("trail", ...route.slice(0, at + 1).map((room) => this.#keyOf(room)));
    this.#canvas.outline("selection", this.#keyOf(this.#selected));
    this.#canvas.hint = this.#problem || "Click a room. The keys . and , step along the route.";
    const name = `palaces-${this.#evidence?.seed}`;
    fill(
      this.toolbar,
      group(
        "Palace",
        NUMBERS.map((palace) =>
          button(String(palace), () => this.#turnTo({ palace }), { pressed: palace === this.#number }),
        ),
      ),
      this.#pool && button("Re-roll", () => this.#reroll(), { icon: "dice", hint: "R" }),
      spacer(),
      button("Set", () => download(`${name}.json`, "palaces", this.#target), {
        icon: "download",
        hint: "The seven palaces as JSON",
      }),
      button("IPS", () => download(`${name}.ips`, "patch", this.#target), {
        icon: "download",
        hint: "A patch for the US ROM, to play the set in an emulator",
      }),
    );
    const [{ abilities }, form] = await Promise.all([
      vocabulary(),
      this.#pool?.options.form(() => this.#studio.redraw()),
    ]);
    const evidence = this.#evidence;
    const seed = field("Seed", this.#seed, (typed) => this.#turnTo({ seed: Math.abs(Math.trunc(Number(typed))) }), {
      number: true,
    });
    form?.[0].querySelector(".content")?.prepend(seed);
    fill(
      this.inspector,
      evidence
        ? heading(
            `Palace ${this.#number}`,
            evidence.why ?? `Seed ${evidence.seed}, ${this.#rooms[0]?.style}`,
            h("span", `badge ${evidence.verdict}`, evidence.verdict),
          )
        : heading("No palace", this.#problem),
      form,
      evidence && [this.#abilities(abilities), this.#route(evidence), this.#room(), this.#traps(evidence.traps)],
    );
  }

  /** @param {string[]} all */
  #abilities(all) {
    const held = recall("abilities")?.split(",") ?? all;
    /** @param {string[]} chosen */
    const hold = (chosen) =>
      this.#turnTo({ abilities: chosen.length === all.length ? null : chosen.join(",") || "none" });
    const ticks = all.map((name) =>
      tick(inWords(name), held.includes(name), (on) =>
        hold(all.filter((own) => (own === name ? on : held.includes(own)))),
      ),
    );
    return section("Abilities", [
      h("div", "ticks", ticks),
      actions(
        button("All", () => hold(all), { look: "small" }),
        button("None", () => hold([]), { look: "small" }),
      ),
    ]);
  }

  /** @param {Row} evidence */
  #route({ route: winning, keys }) {
    const { route, at } = this.#walk;
    const isTrap = String(route) !== String(winning);
    const steps = route.map((room, step) =>
      button(String(room), () => this.#step(route, step), {
        look: "small",
        pressed: step === at,
        hint: this.#rooms[room]?.name,
      }),
    );
    return section("Route", [
      actions(
        button("Step back", () => this.#step(route, at - 1), { icon: "previous", bare: true, disabled: at <= 0 }),
        h(
          "span",
          null,
          at < 0 ? count(route.length, "step") : `Step ${at + 1} of ${route.length}`,
          isTrap && " into a trap",
        ),
        button("Step on", () => this.#step(route, at + 1), {
          icon: "next",
          bare: true,
          disabled: at + 1 >= route.length,
        }),
        isTrap && button("Back to the winning route", () => this.#step(winning, 0), { look: "small" }),
      ),
      h("div", "steps", steps),
      hint(`${count(keys.keys, "key")} for ${count(keys.doors, "door")}: `, prose(keys.why ?? "enough, in any order")),
    ]);
  }

  /** @param {Row[]} traps */
  #traps(traps) {
    /** @param {Row} trap */
    const enter = async ({ abilities, route }) => {
      await this.#turnTo({ abilities: abilities.join(",") || "none" });
      await this.#step(route, 0);
    };
    const lines = traps.map((trap) =>
      h(
        "button",
        {
          className: "trap",
          ariaCurrent: String(String(trap.route) === String(this.#walk.route)),
          onclick: () => void enter(trap),
        },
        prose(trap.why),
      ),
    );
    return section("Traps", lines.length > 0 ? lines : [hint("None, under any set of abilities.")], {
      badge: traps.length,
    });
  }

  #room() {
    const room = this.#rooms.find((row) => row.room === this.#selected);
    const facts =
      room &&
      Object.entries({
        Name: room.name,
        Author: room.author,
        Role: room.role,
        Requires: room.requirements,
        Mirrored: room.mirrored && "yes",
      });
    const pool = this.#pool;
    return (
      facts &&
      section("Selected room", [
        facts.filter(([, value]) => value).map(([label, value]) => labelled(label, value)),
        pool &&
          room.pool_index !== null &&
          actions(button("Edit this room", () => pool.openRoom(room.pool_index), { icon: "brush" })),
      ])
    );
  }

  /**
   * @param {number[]} route
   * @param {number} at
   */
  #step(route, at) {
    if (route[at] === undefined) return;
    this.#walk = { route, at };
    const width = this.#canvas.part(this.#keyOf(route[at]))?.getBoundingClientRect().width ?? Infinity;
    if (this.#canvas.view.zoom === 1 && width < LEGIBLE_WIDTH) this.#canvas.view.zoomBy(LEGIBLE_WIDTH / width);
    this.#canvas.follow(this.#keyOf(route[at]));
    return this.#select(route[at]);
  }

  /** @param {number | null} room */
  #select(room) {
    this.#selected = room;
    return this.#render();
  }

  /** @param {Finding} finding */
  async reveal({ palace, room }) {
    if (palace === undefined) return false;
    await this.#turnTo({ palace });
    this.#canvas.reveal(this.#keyOf(room));
    await this.#select(room ?? null);
    return true;
  }
}
