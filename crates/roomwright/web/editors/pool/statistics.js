/** @import { Listing, Picture, Shortcut } from "../../lib/types.js" */
/** @import { GeneratorOptions } from "../palaces/options.js" */
import { Latest, call } from "../../lib/api.js";
import { heading, hint, select } from "../../lib/controls.js";
import { count, fill, h, prose } from "../../lib/dom.js";
import { messageOf } from "../../shell/notices.js";
import { image } from "./pictures.js";

const SAMPLES = [100, 1000, 10_000];

/** What `stats` says of the pool. */
export class Statistics {
  #path;
  #options;
  #sets = SAMPLES[1];
  #asking = new Latest();
  toolbar = select(
    "Sample",
    SAMPLES.map((sets) => [String(sets), count(sets, "set")]),
    String(this.#sets),
    (sets) => {
      this.#sets = Number(sets);
      return this.refresh();
    },
  );
  view = h("div", "statistics scrolls");
  inspector = h("div", "scrolls");
  /** @type {Shortcut[]} */
  shortcuts = [];

  /**
   * @param {Listing} listing
   * @param {GeneratorOptions} options
   */
  constructor({ path }, options) {
    this.#path = path;
    this.#options = options;
  }

  async refresh() {
    fill(
      this.inspector,
      heading("Statistics", "Of sets generated with these options"),
      await this.#options.form(() => this.refresh()),
    );
    fill(this.view, hint(`Generating ${count(this.#sets, "set")}…`));
    // A large sample takes seconds, and nothing else should wait for it.
    const answer = call("statistics", { path: this.#path, options: this.#options.given, count: this.#sets });
    this.#asking
      .take(answer, (stats) => this.#show(stats))
      .catch((error) => fill(this.view, h("p", null, prose(messageOf(error)))));
  }

  /** @param {{ headline: string, pictures: Picture[], text: string, warnings: string[] }} stats */
  #show({ headline, pictures, text, warnings }) {
    const figures = pictures.map(({ title, caption, svg }) =>
      h("figure", null, image(svg, h("img", { alt: `${title}. ${caption}` }))),
    );
    fill(
      this.view,
      h("h2", null, headline),
      warnings.map((warning) => hint(prose(warning))),
      figures,
      h("pre", null, text),
    );
  }
}
