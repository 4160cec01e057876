/** @import { Pairs } from "../../lib/types.js" */
import { call } from "../../lib/api.js";
import { actions, button, field, labelled, section, select, tick } from "../../lib/controls.js";
import { inWords } from "../../lib/dom.js";
import { recall, remember } from "../../lib/place.js";

/** @typedef {{ name: string, value: string | null, help: string, choices: string[], usual: unknown }} Option */

/** @typedef {{ options: Option[], fields: Record<string, { description: string }>, abilities: string[] }} Vocabulary */

/** @type {Promise<Vocabulary> | undefined} */
let asked;

/**
 * The generator's options, a room's fields and the abilities, as the library names them.
 * @returns {Promise<Vocabulary>}
 */
export function vocabulary() {
  asked ??= call("vocabulary");
  return asked;
}

/** The options shown before the rest are unfolded. */
const FOREMOST = ["style", "lengths", "drops", "keys", "fit-rom"];
/** Those that take a number or a list as readily as one name. */
const TYPED = ["lengths", "groups", "maybe-groups", "dark-link-distance"];

/** The options that the user gave the generator. They live in the address. */
export class GeneratorOptions {
  /** @returns {Pairs} */
  get given() {
    return [...new URLSearchParams(recall("options") ?? "")];
  }

  /** @param {() => unknown} changed */
  async form(changed) {
    const { options } = await vocabulary();
    const given = new Map(this.given);
    const commit = () => {
      remember({ options: String(new URLSearchParams([...given])) || null });
      return changed();
    };
    /** @param {Option} option */
    const control = ({ name, value, help, choices, usual }) => {
      const [label, plain] = [inWords(name).replace("rom", "ROM"), String(usual ?? "")];
      /** @param {string | boolean} typed */
      const set = (typed) => {
        if (["", plain].includes(String(typed))) given.delete(name);
        else given.set(name, String(typed));
        return commit();
      };
      if (value === null) return tick(label, (given.get(name) ?? plain) === "true", set, help);
      if (choices.length > 0 && !TYPED.includes(name))
        return labelled(label, select(label, choices, given.get(name) ?? plain, set), help);
      return field(label, given.get(name), set, { offers: choices, placeholder: plain, help });
    };
    const reset = button("Reset all", () => (given.clear(), commit()), { disabled: given.size === 0 });
    return [
      section("Options", options.filter(({ name }) => FOREMOST.includes(name)).map(control)),
      section("More options", [options.filter(({ name }) => !FOREMOST.includes(name)).map(control), actions(reset)], {
        open: false,
      }),
    ];
  }
}
