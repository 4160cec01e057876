/** @import { Answer, Question } from "./messages.js" */

/** The engine in a worker, which answers questions in the order that they are asked. */
export class WorkerClient {
  #worker;
  /** @type {((answer: Answer) => void)[]} */
  #waiting = [];
  /** @type {Answer | undefined} */
  #lastWord;

  /** @param {string} project Without one, the engine has the examples and stores nothing. */
  constructor(project = "") {
    this.#worker = new Worker(new URL("worker/main.js", import.meta.url), { type: "module", name: project });
    this.#worker.onmessage = ({ data }) => this.#waiting.shift()?.(data);
    this.#worker.onerror = () => this.stop("the engine did not load; reload the page, in a current browser");
  }

  /**
   * @param {Question} question
   * @returns {Promise<Answer>}
   */
  async ask(question) {
    if (this.#lastWord) return this.#lastWord;
    this.#worker.postMessage(question);
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  /** @param {string} error The answer to every question from now on. */
  stop(error) {
    const answer = (this.#lastWord = { status: 503, body: JSON.stringify({ error }) });
    this.#worker.terminate();
    for (const resolve of this.#waiting.splice(0)) resolve(answer);
  }
}

/** @type {Promise<unknown> | undefined} */
let registration;

/**
 * Keeps the site for use without a network. Browsers allow that only on HTTPS and on localhost.
 * Call it once the engine has loaded, or the two downloads slow each other down.
 */
export function keepForOffline() {
  registration ??= navigator.serviceWorker?.register("offline.js").catch(() => {});
}
