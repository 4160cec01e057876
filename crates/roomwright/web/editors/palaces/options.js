/** @import { Answers } from "schemas/studio-answers" */
/** @import { Choice } from "../../lib/controls.js" */
/** @import { Child } from "../../lib/dom.js" */
/** @import { Pairs, Row } from "../../lib/types.js" */
import { call, vocabulary } from "../../lib/api.js";
import { actions, button, field, labelled, section, select, tick } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { control, folded } from "../../lib/form.js";
import { recall, remember } from "../../lib/place.js";
import { inWords } from "../../lib/text.js";
import { listOf, withChanges } from "../../lib/values.js";

/** @typedef {Answers["vocabulary"]["options"][number]} Option */
/**
 * The page that shows the palaces.
 * @typedef {object} Owner
 * @property {(task: () => unknown) => unknown} inTurn
 * @property {(place: Record<string, string | number | null>) => unknown} turnTo
 * @property {() => unknown} load
 */

/** The options shown before the rest are unfolded. */
const FOREMOST = ["style", "lengths", "drops", "keys", "fit-rom"];
/** Those that take a number as readily as a name. */
const TYPED = ["lengths", "dark-link-distance"];

/** @param {string} text */
const itemsOf = (text) =>
  text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);

/** The options that the user gave the generator. They live in the address. */
export class GeneratorOptions {
  #owner;
  #withheld;
  /** @type {Option[]} */
  #all = [];
  /** @type {string[]} */
  #rooms = [];

  /**
   * @param {Owner} owner
   * @param {string[]} [withheld] Choices that are not offered.
   */
  constructor(owner, withheld = []) {
    this.#owner = owner;
    this.#withheld = withheld;
  }

  /** @param {string} path The pool's. */
  async load(path) {
    this.#all = (await vocabulary()).options;
    if (this.#rooms.length > 0) return;
    const rooms = /** @type {Row<"pool rooms">[]} */ (await call("list", { path, table: "rooms" }));
    this.#rooms = rooms.map(({ name }) => name).filter(Boolean);
  }

  /** @returns {Pairs} */
  get given() {
    return [...new URLSearchParams(recall("options") ?? "")];
  }

  /**
   * An option's values: those that were given, or else its default.
   * @param {Option} option
   */
  #valuesOf({ name, usual, list, palaces }) {
    const given = this.given.flatMap(([own, text]) => (own === name ? [text] : []));
    return given.length === 0 ? itemsOf(usual) : list || palaces === 0 ? given.filter(Boolean) : itemsOf(given.join());
  }

  /**
   * @param {Option} option
   * @param {(values: string[]) => string[]} change No values stand for the default, unless the option is a list.
   */
  #set(option, change) {
    return this.#owner.inTurn(() => {
      const values = change(this.#valuesOf(option));
      const isUsual = String(values) === String(itemsOf(option.usual)) || (values.length === 0 && !option.list);
      const texts = isUsual ? [] : option.list && values.length > 0 ? values : [values.join()];
      const given = [
        ...this.given.filter(([name]) => name !== option.name),
        ...texts.map((text) => [option.name, text]),
      ];
      remember({ options: String(new URLSearchParams(given)) || null });
      return this.#owner.load();
    });
  }

  /** @param {Child} [first] A control above the options. */
  render(first) {
    /** @param {boolean} isForemost */
    const controls = (isForemost) =>
      this.#all.filter(({ name }) => FOREMOST.includes(name) === isForemost).map((option) => this.#control(option));
    const reset = button("Reset all", () => this.#owner.turnTo({ options: null }));
    return [
      section("Options", [first, controls(true)]),
      section("More options", [controls(false), actions(reset)], { open: false }),
    ];
  }

  /** @param {Option} option */
  #control(option) {
    const { name, help, palaces, usual } = option;
    const choices = option.choices.filter((choice) => !this.#withheld.includes(choice));
    const [label, values] = [inWords(name), this.#valuesOf(option)];
    if (option.value === null)
      return tick(label, values[0] === "true", (on) => this.#set(option, () => [String(on)]), help);
    if (option.list) return this.#listControl(option, label, values);
    const isTyped = choices.length === 0 || TYPED.includes(name);
    /** @type {(value: string) => Choice[]} */
    const unlisted = (value) => {
      if (palaces === 0) return choices.includes(usual) ? [] : [[usual, usual || "Automatic"]];
      return choices.includes(value) ? [] : [[value, "Each its own"]];
    };
    /** @type {(own: string, value: string, commit: (text: string) => unknown) => Child} */
    const one = (own, value, commit) =>
      isTyped
        ? field(own, value, commit, { offers: choices, placeholder: usual, help })
        : labelled(own, select(own, [...unlisted(value), ...choices], value, commit), { help });
    const forAll = one(label, values.join(), (text) => this.#set(option, () => itemsOf(text)));
    if (palaces === 0) return forAll;
    // Two values are for palaces 1 to 6, and for the Great Palace.
    const spread = (/** @type {string[]} */ all) =>
      Array.from({ length: palaces }, (_, at) =>
        all.length === palaces ? all[at] : at < 6 ? all[0] : all[all.length - 1],
      );
    const each = spread(values).map((value, at) =>
      one(`${label} ${at + 1}`, value, (text) =>
        this.#set(option, (now) => spread(now).with(at, text.trim() || spread(itemsOf(usual))[at])),
      ),
    );
    return [forAll, folded(`${label} by palace`, 0, each)];
  }

  /**
   * @param {Option} option
   * @param {string} label
   * @param {string[]} values
   */
  #listControl(option, label, values) {
    const { name, help, choices } = option;
    if (choices.length > 0) {
      const ticks = choices.map((choice) =>
        tick(choice, values.includes(choice), (on) =>
          this.#set(option, (now) => choices.filter((own) => (own === choice ? on : now.includes(own)))),
        ),
      );
      return labelled(label, h("div", { class: "lines", role: "group", "aria-label": label }, ticks), { help });
    }
    return control(
      label,
      { description: help, items: { type: "string" } },
      values,
      {
        offers: () => (name === "include" ? this.#rooms : undefined),
        put: (...changes) =>
          this.#set(option, (now) => listOf(withChanges({ values: now }, changes).values).map(String)),
      },
      ["values"],
    );
  }
}
