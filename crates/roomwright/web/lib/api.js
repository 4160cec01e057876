/** @import { Answers } from "schemas/studio-answers" */
/** @import { Call } from "schemas/studio-calls" */
/** @import { Declarations, Pairs } from "./types.js" */
import { offerFile } from "./download.js";
import { send } from "./transport.js";

/** @typedef {{ [One in Call as keyof One]: One[keyof One] }} Requests */
/** @typedef {"open" | "change" | "undo" | "redo" | "save" | "discard" | "forget-originals"} StateCall */
/** @typedef {Answers & Record<StateCall, Answers["state"]> & Record<"list" | "list-after", unknown[]>} Replies */

/**
 * Makes one of the library's calls.
 * @template {keyof Replies} Name
 * @param {Name} name
 * @param {Requests[Name]} request
 * @returns {Promise<Replies[Name]>}
 */
export async function call(name, request) {
  return (await send(name, request)).json();
}

/**
 * Asks once for what never changes. A failure is not remembered.
 * @template Answer
 * @param {() => Promise<Answer>} ask
 */
function cached(ask) {
  /** @type {Answer | undefined} */
  let answer;
  return async () => (answer ??= await ask());
}

export const vocabulary = cached(() => call("vocabulary", {}));
export const declarations = cached(async () => /** @type {Declarations} */ (await call("declarations", {})));

/**
 * Makes a call that answers with a file.
 * @template {"download" | "palaces" | "patch" | "patched-rom"} Name
 * @param {string} fileName
 * @param {Name} name
 * @param {Requests[Name]} request
 */
export async function download(fileName, name, request) {
  offerFile(fileName, await (await send(name, request)).blob());
}

/**
 * Fields as `set` takes them. An empty value removes an optional field, and one that is undefined is left out.
 * @param {Record<string, unknown>} values
 * @returns {Pairs}
 */
export function pairs(values) {
  /** @param {unknown} value */
  const typed = (value) => {
    if (value === null || (Array.isArray(value) && value.length === 0)) return "";
    return typeof value === "object" ? JSON.stringify(value) : String(value);
  };
  return Object.entries(values).flatMap(([name, value]) => (value === undefined ? [] : [[name, typed(value)]]));
}

/**
 * Fields as operations take them.
 * @param {Record<string, unknown>} values
 */
export function assignments(values) {
  return pairs(values).map((pair) => pair.join("="));
}

/**
 * The conditions that a key of a picture stands for. An `&` may also be part of a name.
 * @param {string} key
 */
export function conditionsOf(key) {
  return key.split(/&(?=\w+=)/);
}

/**
 * The values in a key of a picture, by field.
 * @param {string} key
 * @returns {Record<string, string>}
 */
export function fieldsOf(key) {
  return Object.fromEntries(conditionsOf(key).map((condition) => condition.split(/=(.*)/s, 2)));
}

/**
 * Makes a slow task safe to ask for at any rate: while it runs, all further requests come to one more run.
 * @param {() => Promise<unknown>} task
 */
export function coalesced(task) {
  /** @type {Promise<unknown> | null} */
  let running = null;
  /** @type {Promise<unknown> | null} */
  let waiting = null;
  const run = () => {
    waiting = null;
    return (running = task().finally(() => (running = null)));
  };
  return () => waiting ?? (running ? (waiting = running.then(run, run)) : run());
}

/** Of answers that overtake one another, lets only that of the last question through. */
export class Latest {
  #asked = 0;

  /**
   * @template T
   * @param {Promise<T>} answer
   * @param {(answer: T) => unknown} use
   */
  async take(answer, use) {
    const turn = ++this.#asked;
    const value = await answer.catch((error) => {
      if (turn === this.#asked) throw error;
    });
    if (turn === this.#asked) await use(/** @type {T} */ (value));
  }
}
