/** @import { Listing } from "../../lib/types.js" */
import { Latest, call } from "../../lib/api.js";
import { button, spacer } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { messageOf } from "../../shell/notices.js";

/** Characters wander the same way in every replay. */
const SEED = 1;

/** The game beside its map. The commands so far are played again after each edit. */
export class Play {
  #path;
  #moved;
  #transcript = h("div", { className: "scrolls", role: "log" });
  #status = h("p", "hint status");
  command = h("input", { ariaLabel: "Command", placeholder: "look, north, take lamp, help…", spellcheck: false });
  element = h(
    "section",
    { className: "play", ariaLabel: "Play" },
    h(
      "div",
      "bar",
      h("h2", null, "Play"),
      spacer(),
      button("Take back", () => this.run(this.#lines.slice(0, -1)), { look: "quiet small" }),
      button("Restart", () => this.run([]), { look: "quiet small" }),
    ),
    this.#transcript,
    this.#status,
    this.command,
  );
  /** @type {string[]} */
  #lines = [];
  #recalled = 0;
  #playing = new Latest();
  /** The id of the player's room. @type {string | null} */
  room = null;

  /**
   * @param {Listing} listing
   * @param {(hasMoved: boolean) => unknown} moved
   */
  constructor({ path }, moved) {
    this.#path = path;
    this.#moved = moved;
    this.command.onkeydown = (event) => {
      const typed = this.command.value.trim();
      if (event.key === "Enter" && typed) {
        this.command.value = "";
        this.run([...this.#lines, typed]);
      } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
        event.preventDefault();
        this.#recalled = Math.min(Math.max(this.#recalled + (event.key === "ArrowUp" ? -1 : 1), 0), this.#lines.length);
        this.command.value = this.#lines[this.#recalled] ?? "";
      }
    };
  }

  /** @param {string[]} [lines] */
  async run(lines = this.#lines) {
    const isNew = lines !== this.#lines;
    [this.#lines, this.#recalled] = [lines, lines.length];
    try {
      await this.#playing.take(
        call("play", { path: this.#path, seed: SEED, lines }),
        ({ opening, replies, status, won, room }) => {
          const turns = lines.map((line, turn) => [
            h("p", "typed", line),
            h("p", /^\s*(map|m)\s*$/i.test(line) ? "chart" : "", replies[turn].trim()),
          ]);
          fill(this.#transcript, h("p", null, opening.trim()), ...turns);
          if (lines.length > 0) this.#transcript.scrollTop = this.#transcript.scrollHeight;
          fill(this.#status, won && h("span", "badge winnable", "Won"), ` ${status}`);
          this.room = room;
          return this.#moved(isNew);
        },
      );
    } catch (error) {
      fill(this.#transcript, h("p", null, `The game cannot be played as it is: ${messageOf(error)}`));
    }
  }
}
