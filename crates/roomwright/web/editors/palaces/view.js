/** @import { PalaceEvidence, PalaceTrap } from "schemas/studio-answers" */
/** @import { Finding, Listing, Query, Row, Shortcut } from "../../lib/types.js" */
/** @import { Studio } from "../../shell/studio.js" */
import { call, download, fieldsOf, vocabulary } from "../../lib/api.js";
import { Canvas } from "../../lib/canvas.js";
import {
  actions,
  button,
  field,
  group,
  heading,
  hint,
  labelled,
  panel,
  section,
  spacer,
  tick,
} from "../../lib/controls.js";
import { dialog } from "../../lib/dialog.js";
import { h } from "../../lib/dom.js";
import { recall, remember } from "../../lib/place.js";
import { count, inWords, messageOf, prose } from "../../lib/text.js";
import { Refused } from "../../lib/transport.js";
import { GeneratorOptions } from "./options.js";

const NUMBERS = [1, 2, 3, 4, 5, 6, 7];
/** Stepping from the whole map zooms in until a room has this many pixels. */
const LEGIBLE_WIDTH = 270;

/** One palace of a set: a saved one, or that which a pool and a seed give. */
export class PalaceView {
  #studio;
  #path;
  #openRoom;
  #options;
  #canvas = new Canvas({ isHeavy: true });
  /** @type {string[]} */
  #abilities = [];
  /** What `solve` says. @type {PalaceEvidence | null} */
  #evidence = null;
  /** @type {Row<"palaces rooms">[]} */
  #rooms = [];
  #problem = "";
  /** The route or trap being walked, and how far. @type {{ route: number[], at: number }} */
  #walk = { route: [], at: -1 };
  /** @type {number | null} */
  #selected = null;

  /** @type {Shortcut[]} */
  shortcuts = [
    { keys: NUMBERS.map(String), label: "Palace", run: ({ key }) => this.#studio.turnTo({ palace: key }) },
    {
      keys: [".", ","],
      label: "Step on or back",
      run: ({ key }) => this.#studio.inTurn(() => this.#step(this.#walk.route, this.#walk.at + (key === "." ? 1 : -1))),
    },
  ];

  /**
   * @param {Studio} studio
   * @param {Listing} listing
   * @param {(index: number) => unknown} [openRoom] Given when the listing is a pool.
   */
  constructor(studio, { path }, openRoom) {
    this.#studio = studio;
    this.#path = path;
    this.#openRoom = openRoom;
    this.#options = openRoom && new GeneratorOptions(studio);
    if (openRoom) this.shortcuts.push({ keys: ["R"], label: "Re-roll", run: () => this.#reroll() });
    this.#canvas.onClick((press) => {
      const room = fieldsOf(this.#canvas.keyAt(press) ?? "").room;
      return () => this.#select(room ? Number(room) : null);
    });
  }

  dispose() {
    this.#canvas.dispose();
  }

  get #number() {
    return Number(recall("palace") ?? 1);
  }

  get #seed() {
    return recall("seed") ?? "1";
  }

  /** @returns {Query} */
  get #target() {
    return { path: this.#path, generate: this.#options && { seed: this.#seed, options: this.#options.given } };
  }

  /** @param {number | null | undefined} room */
  #keyOf(room) {
    return `palace=${this.#number}&room=${room}`;
  }

  #reroll() {
    return this.#studio.turnTo({ seed: Math.floor(Math.random() * 1e9) });
  }

  async refresh() {
    [{ abilities: this.#abilities }] = await Promise.all([vocabulary(), this.#options?.load(this.#path)]);
    const query = {
      ...this.#target,
      options: { palaces: { palace: [this.#number], abilities: recall("abilities")?.split(",") } },
    };
    try {
      const [[picture], [solution], rooms] = await Promise.all([
        call("draw", query),
        call("solve", query),
        this.#studio.list("palaces rooms", [], query),
      ]);
      const evidence = /** @type {PalaceEvidence} */ (solution.evidence);
      if (JSON.stringify(evidence) !== JSON.stringify(this.#evidence))
        [this.#walk, this.#selected] = [{ route: evidence.route, at: -1 }, null];
      [this.#evidence, this.#rooms, this.#problem] = [evidence, rooms, ""];
      this.#canvas.show(picture.svg, JSON.stringify([this.#target, this.#number]));
    } catch (error) {
      // Options that cannot be met are mended in the inspector, so it has to stay.
      if (!this.#options || !(error instanceof Refused)) throw error;
      [this.#evidence, this.#problem] = [null, messageOf(error)];
      this.#canvas.clear();
    }
  }

  render() {
    const [evidence, studio] = [this.#evidence, this.#studio];
    const palaces = NUMBERS.map((palace) =>
      button(String(palace), () => studio.turnTo({ palace }), { pressed: palace === this.#number }),
    );
    const seed = field("Seed", this.#seed, (typed) => studio.turnTo({ seed: typed.trim() || null }));
    const verdict = evidence && h("span", `badge ${evidence.verdict}`, evidence.verdict);
    return {
      toolbar: [
        group("Palace", palaces),
        this.#options && button("Re-roll", () => this.#reroll(), { icon: "dice", hint: "R" }),
        spacer(),
        button("Set", () => this.#download("palaces"), { icon: "download", hint: "The seven palaces as JSON" }),
        button("IPS", () => this.#download("patch"), {
          icon: "download",
          hint: "A patch for the US ROM, to play the set in an emulator",
        }),
      ],
      view: [
        this.#canvas.render("Click a room. The keys . and , step along the route."),
        this.#problem && h("div", "problem", h("h2", null, "No palace"), h("p", null, prose(this.#problem))),
      ],
      inspector: panel(
        "palace",
        heading(
          `Palace ${this.#number}`,
          evidence ? `Seed ${this.#seedShown}, ${this.#rooms[0]?.style}` : "Not generated",
          verdict,
        ),
        this.#options?.render(seed),
        this.#abilityTicks(),
        evidence && [this.#route(evidence), this.#room(), this.#traps(evidence.traps)],
      ),
    };
  }

  /** A saved set's seed comes as a number, which is exact only up to 2^53. */
  get #seedShown() {
    const seed = this.#evidence?.seed;
    return this.#options ? this.#seed : Number.isSafeInteger(seed) ? String(seed) : "large";
  }

  paint() {
    const { route, at } = this.#walk;
    this.#canvas.outline("trail", ...route.slice(0, at + 1).map((room) => this.#keyOf(room)));
    this.#canvas.outline("selection", this.#keyOf(this.#selected));
  }

  /** @param {"palaces" | "patch"} what */
  #download(what) {
    return this.#studio.inTurn(async () => {
      await download(`palaces-${this.#seedShown}.${what === "patch" ? "ips" : "json"}`, what, this.#target);
      const notes = what === "patch" ? await call("patch-notes", this.#target) : [];
      if (notes.length > 0)
        dialog("Before you play this patch", () =>
          h(
            "ul",
            "content explanation",
            notes.map((note) => h("li", null, prose(note))),
          ),
        );
    });
  }

  #abilityTicks() {
    const all = this.#abilities;
    const held = () => recall("abilities")?.split(",") ?? all;
    /** @param {() => string[]} choose */
    const hold = (choose) =>
      this.#studio.inTurn(() => {
        remember({ abilities: choose().length === all.length ? null : choose().join(",") || "none" });
        return this.#studio.load();
      });
    const ticks = all.map((name) =>
      tick(inWords(name), held().includes(name), (on) =>
        hold(() => all.filter((own) => (own === name ? on : held().includes(own)))),
      ),
    );
    const extremes = [
      button("All", () => hold(() => all), { look: "small" }),
      button("None", () => hold(() => []), { look: "small" }),
    ];
    return section("Abilities", [h("div", "ticks", ticks), actions(extremes)]);
  }

  /** @param {PalaceEvidence} evidence */
  #route({ route: winning, keys, why }) {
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
      why && h("p", "refusal", prose(why)),
      actions(
        button("Step back", () => this.#step(route, at - 1), { icon: "previous", bare: true }),
        button("Step on", () => this.#step(route, at + 1), { icon: "next", bare: true }),
        h(
          "span",
          null,
          at < 0 ? count(route.length, "step") : `Step ${at + 1} of ${route.length}`,
          isTrap && " into a trap",
        ),
        isTrap && button("Back to the winning route", () => this.#step(winning, 0), { look: "small" }),
      ),
      h("div", "steps", steps),
      hint(`${count(keys.keys, "key")} for ${count(keys.doors, "door")}: `, prose(keys.why ?? "enough, in any order")),
    ]);
  }

  /** @param {PalaceTrap[]} traps */
  #traps(traps) {
    /** @param {PalaceTrap} trap */
    const enter = async ({ abilities, route }) => {
      await this.#studio.turnTo({ abilities: abilities.join(",") || "none" });
      this.#step(route, 0);
    };
    const lines = traps.map((trap) =>
      h(
        "button",
        {
          class: "trap",
          "aria-current": String(trap.route) === String(this.#walk.route),
          onClick: () => void enter(trap),
        },
        prose(trap.why),
      ),
    );
    return section("Traps", lines.length > 0 ? lines : [hint("None.")], { badge: traps.length });
  }

  #room() {
    const room = this.#rooms.find((row) => row.room === this.#selected);
    if (!room) return null;
    const facts = {
      Name: room.name,
      Author: room.author,
      Role: room.role,
      Requires: room.requirements,
      Mirrored: room.mirrored && "yes",
    };
    const open = this.#openRoom;
    return section("Selected room", [
      Object.entries(facts).map(([label, value]) => value && labelled(label, value)),
      open && actions(button("Edit this room", () => open(room.pool_index), { icon: "brush" })),
    ]);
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
    this.#select(route[at]);
  }

  /** @param {number | null} room */
  #select(room) {
    this.#selected = room;
    this.#studio.update();
  }

  /** @param {Finding} finding */
  async reveal({ palace, room }) {
    if (palace === undefined) return false;
    await this.#studio.turnTo({ palace });
    this.#canvas.reveal(this.#keyOf(room));
    this.#select(room ?? null);
    return true;
  }
}
