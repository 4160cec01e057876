/** @import { Pairs } from "./types.js" */

const given = new URLSearchParams(location.hash.slice(1)).get("token");
if (given) {
  // Out of the address, the token stays out of bookmarks and screenshots.
  localStorage.setItem("token", given);
  history.replaceState(null, "", location.pathname);
}

/** The server cannot be reached, or no longer knows this page. */
export class Disconnected extends Error {}

/**
 * @param {string} name
 * @param {object} request
 */
async function post(name, request) {
  const headers = { Authorization: `Bearer ${localStorage.getItem("token")}` };
  const response = await fetch("/api", { method: "POST", headers, body: JSON.stringify({ [name]: request }) }).catch(
    () => {
      throw new Disconnected(
        "The studio has stopped. Unsaved work is kept: run `roomwright studio` on this folder again.",
      );
    },
  );
  if (response.ok) return response;
  const { error } = await response.json();
  throw response.status === 401 ? new Disconnected(`This page is not let in: ${error}.`) : new Error(error);
}

/**
 * Makes one of the server's calls.
 * @param {string} name
 * @param {object} [request]
 * @returns {Promise<any>}
 */
export async function call(name, request = {}) {
  return (await post(name, request)).json();
}

/**
 * Makes a call that answers with a file, and hands that to the browser.
 * @param {string} fileName
 * @param {string} name
 * @param {object} request
 */
export async function download(fileName, name, request) {
  const href = URL.createObjectURL(await (await post(name, request)).blob());
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Fields as the server takes them. Those that are null, undefined or left out are not given.
 * @param {Record<string, unknown>} values
 * @returns {Pairs}
 */
export function pairs(values) {
  const present = Object.entries(values).filter(([, value]) => value !== null && value !== undefined);
  return present.map(([name, value]) => [name, String(value)]);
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
