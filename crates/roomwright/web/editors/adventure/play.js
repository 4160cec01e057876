/** @import { Answers } from "schemas/studio-answers" */
/** @import { Studio } from "../../shell/studio.js" */
import { call } from "../../lib/api.js";
import { button, spacer } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { offerFile } from "../../lib/download.js";
import { messageOf, prose } from "../../lib/text.js";

/** Characters wander the same way in every replay. */
const SEED = 1;

/** The game beside its map. The commands so far are played again after each edit. */
export class Play {
  #studio;
  #path;
  #moved;
  isOpen = false;
  /** @type {string[]} */
  #lines = [];
  /** The saved games and transcripts from before these commands. @type {Record<string, string>} */
  #files = {};
  /** Or why the game cannot be played. @type {Answers["play"] | string} */
  #played = "";
  #recalled = 0;

  /**
   * @param {Studio} studio
   * @param {string} path
   * @param {(room: string) => unknown} moved Hears the id of the player's room after each command.
   */
  constructor(studio, path, moved) {
    this.#studio = studio;
    this.#path = path;
    this.#moved = moved;
  }

  get #game() {
    return typeof this.#played === "string" ? undefined : this.#played;
  }

  /** The id of the player's room. */
  get room() {
    return this.#game?.room;
  }

  switch() {
    return this.isOpen ? this.#studio.inTurn(() => (this.isOpen = false)) : this.#run(() => this.#lines);
  }

  /** @param {string[]} lines Commands to play from the start. */
  start(lines) {
    return this.#run(() => this.#anew(lines));
  }

  /** @param {string[]} lines */
  #anew(lines) {
    this.#files = this.#game?.files ?? this.#files;
    return lines;
  }

  async replay() {
    if (this.isOpen)
      this.#played = await call("play", { path: this.#path, seed: SEED, lines: this.#lines, files: this.#files }).catch(
        messageOf,
      );
  }

  /** @param {() => string[]} lines */
  async #run(lines) {
    await this.#studio.inTurn(async () => {
      [this.#lines, this.isOpen] = [lines(), true];
      this.#recalled = this.#lines.length;
      await this.replay();
    });
    if (this.room) this.#moved(this.room);
    if (this.#lines.length > 0)
      document.querySelector(".play [role=log] > :last-child")?.scrollIntoView({ block: "nearest" });
    /** @type {HTMLElement | null} */ (document.querySelector(".play > input"))?.focus();
  }

  /** @param {string} line */
  async #send(line) {
    const before = this.#game?.files ?? {};
    await this.#run(() => (this.#game?.quit ? this.#anew([line]) : [...this.#lines, line]));
    // A transcript grows with each command, and waits for its button.
    const saved = /^save\b/i.test(line) ? Object.entries(this.#game?.files ?? {}) : [];
    for (const [name, text] of saved)
      if (!(before[name] && text.startsWith(before[name]))) offerFile(name, new Blob([text]));
  }

  /** @param {KeyboardEvent & { currentTarget: HTMLInputElement }} event */
  #pressed(event) {
    const [{ key, currentTarget: field }, typed] = [event, event.currentTarget.value.trim()];
    if (key === "Enter" && typed) {
      field.value = "";
      void this.#send(typed);
    } else if (key === "ArrowUp" || key === "ArrowDown") {
      event.preventDefault();
      this.#recalled = Math.min(Math.max(this.#recalled + (key === "ArrowUp" ? -1 : 1), 0), this.#lines.length);
      field.value = this.#lines[this.#recalled] ?? "";
    }
  }

  #openSavedGame() {
    const picker = Object.assign(document.createElement("input"), { type: "file" });
    picker.onchange = async () => {
      const [file] = picker.files ?? [];
      const text = await file.text();
      await this.#run(
        () => (this.#anew([]), (this.#files = { ...this.#files, [file.name]: text }), [`restore ${file.name}`]),
      );
    };
    picker.click();
  }

  render() {
    if (!this.isOpen) return null;
    const [game, look] = [this.#game, "quiet small"];
    const turns = game?.replies.map((reply, turn) => {
      const line = this.#lines[turn] ?? "";
      return [h("p", "typed", line), h("p", /^\s*(map|m)\s*$/i.test(line) ? "chart" : "", reply.trim())];
    });
    const files = Object.entries(game?.files ?? {}).map(([name, text]) =>
      button(name, () => offerFile(name, new Blob([text])), {
        icon: "download",
        look: "small",
        hint: "Download this file",
      }),
    );
    return h(
      "section",
      { class: "play", "aria-label": "Play" },
      h(
        "div",
        "bar",
        button("Take back", () => this.#run(() => this.#lines.slice(0, -1)), { look }),
        button("Restart", () => this.start([]), { look }),
        spacer(),
        button("Restore…", () => this.#openSavedGame(), { look, hint: "Open a saved game" }),
      ),
      h(
        "div",
        { class: "scrolls", role: "log" },
        h("p", null, game ? game.opening.trim() : prose(`The game cannot be played as it is: ${this.#played}`)),
        turns,
        game?.quit && h("p", "hint", "The game has ended. The next command starts it again."),
      ),
      h("div", "actions", files),
      h("p", "hint status", game?.won && h("span", "badge winnable", "Won"), ` ${game?.status ?? ""}`),
      h("input", {
        "aria-label": "Command",
        placeholder: "look, north, take lamp, help…",
        spellcheck: false,
        onKeyDown: (event) => this.#pressed(event),
      }),
    );
  }
}
