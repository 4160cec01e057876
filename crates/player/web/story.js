import { element, part } from "./elements.js";

/** @typedef {[command: string, reply: string]} Turn The command is empty for what the page says by itself. */

/** Older turns leave the page, so that a long game stays quick. */
const MAX_TURNS_SHOWN = 300;

/** The line that names a room. Its status is left out, because the page's header has it. */
const ROOM_LINE = /^== (.*?) ==(?: {2}\[.*\])?$\n?/m;

/** The text so far. A screen reader reads each turn as it is added. */
export class Story {
  /** @type {Turn[]} */
  turns = [];
  #log = part("#story");

  /** @param {Turn} turn */
  add(turn) {
    const [command, reply] = turn;
    const parts = reply.split(ROOM_LINE).map((text, at) => (at % 2 ? [element("h2", {}, text)] : paragraphs(text)));
    const block = element("div", {}, ...parts.flat());
    if (command) block.prepend(element("p", { className: "command" }, command));
    this.#log.append(block);
    if (this.turns.push(turn) > MAX_TURNS_SHOWN) {
      this.turns.shift();
      this.#log.querySelector("div")?.remove();
    }
    // A long reply is read from its start.
    this.#log.scrollTop = block.offsetTop - 12;
  }
}

/** @param {string} text */
function paragraphs(text) {
  return text.split(/\n{2,}/).flatMap((own) => (own.trim() ? paragraph(own) : []));
}

/** @param {string} text */
function paragraph(text) {
  const hasColumns = /\S {2,}\S.*\n.*\S {2,}\S|[[<] *\d+[>\]]/.test(text) && !/[.!?] {2}\S/.test(text);
  return element("p", { className: hasColumns ? "columns" : "" }, text.trimEnd());
}
