/** @import { Answers } from "schemas/studio-answers" */
/** @import { Listing, Picture, Shortcut } from "../../lib/types.js" */
/** @import { Studio } from "../../shell/studio.js" */
import { Latest, call } from "../../lib/api.js";
import { heading, hint, list, panel, search, section, select } from "../../lib/controls.js";
import { h, memo, parseSvg } from "../../lib/dom.js";
import { recall } from "../../lib/place.js";
import { count, matches, messageOf, prose } from "../../lib/text.js";
import { GeneratorOptions } from "../palaces/options.js";
import { nameOf } from "./rooms.js";

const SAMPLES = [100, 1000, 10_000];

/** What `stats` says of the pool. */
export class Statistics {
  #studio;
  #path;
  #open;
  #options;
  #asking = new Latest();
  /** Or, until they are known, what to say instead. @type {Answers["statistics"] | string} */
  #stats = "";
  #typed = "";
  /** @type {Shortcut[]} */
  shortcuts = [];

  /**
   * @param {Studio} studio
   * @param {Listing} listing
   * @param {(index: number) => unknown} open
   */
  constructor(studio, { path }, open) {
    this.#studio = studio;
    this.#path = path;
    this.#open = open;
    this.#options = new GeneratorOptions(studio);
  }

  dispose() {}

  get #sets() {
    return SAMPLES.find((sets) => String(sets) === recall("sets")) ?? SAMPLES[1];
  }

  async refresh() {
    await this.#options.load(this.#path);
    this.#stats = `Generating ${count(this.#sets, "set")}…`;
    // A large sample takes seconds, and nothing else should wait for it.
    const answer = call("statistics", { path: this.#path, options: this.#options.given, count: this.#sets });
    void this.#asking.take(answer.catch(messageOf), (stats) => ((this.#stats = stats), this.#studio.update()));
  }

  render() {
    const stats = this.#stats;
    const samples = SAMPLES.map((sets) => /** @type {[string, string]} */ ([String(sets), count(sets, "set")]));
    return {
      toolbar: select("Sample", samples, String(this.#sets), (sets) => this.#studio.turnTo({ sets })),
      view: h(
        "div",
        "statistics scrolls",
        memo("report", [stats], () => (typeof stats === "string" ? h("p", null, prose(stats)) : report(stats))),
      ),
      inspector: panel(
        "statistics",
        heading("Statistics", "Of sets generated with these options"),
        this.#options.render(),
        typeof stats !== "string" && this.#usage(stats.rooms),
      ),
    };
  }

  /** @param {Answers["statistics"]["rooms"]} rooms */
  #usage(rooms) {
    const found = rooms
      .filter((room) => matches(nameOf(room), this.#typed))
      .sort((one, other) => other.uses - one.uses);
    const lines = found.map((room) => ({
      key: room.pool_index,
      text: nameOf(room),
      aside: room.why_never ? `never: ${room.why_never}` : count(room.uses, "use"),
      open: () => this.#open(room.pool_index),
    }));
    const narrow = (/** @type {string} */ typed) => ((this.#typed = typed), this.#studio.update());
    return section("Use of each room", [
      search("Find a room", this.#typed, narrow, () => lines[0]?.open()),
      list("Rooms by use", lines),
    ]);
  }
}

/** @param {Answers["statistics"]} stats */
function report({ headline, pictures, text, warnings }) {
  return [
    h("h2", null, headline),
    warnings.map((warning) => hint(prose(warning))),
    pictures.map(figure),
    h("pre", null, text),
  ];
}

/** @param {Picture} picture */
function figure({ title, caption, svg }) {
  const plot = h("div", { ref: (slot) => slot?.replaceChildren(parseSvg(svg)) });
  return h("figure", null, h("figcaption", null, h("h3", null, title), hint(caption)), plot);
}
