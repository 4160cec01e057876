import { element, part } from "./elements.js";

/** @typedef {[command: string, reply: string]} Turn The command is empty for what the page says by itself. */

/** Older turns leave the page, so that a long game stays quick. */
const MAX_TURNS_SHOWN = 300;

/** The text so far. A screen reader reads each turn as it is added. */
export class Story {
  /** @type {Turn[]} */
  turns = [];
  #log = part("#story");

  /** @param {Turn} turn */
  add(turn) {
    const [command, reply] = turn;
    const paragraphs = reply.split(/\n{2,}/).filter((text) => text.trim());
    const block = element("div", {}, ...paragraphs.map(paragraph));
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
function paragraph(text) {
  const hasColumns = /\S {2,}\S.*\n.*\S {2,}\S|[[<] *\d+[>\]]/.test(text) && !/[.!?] {2}\S/.test(text);
  return element("p", { className: hasColumns ? "columns" : "" }, text.trimEnd());
}
