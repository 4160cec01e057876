/** Runs tasks one after another. */
export class Queue {
  /** The first one is running. @type {(() => Promise<unknown>)[]} */
  #tasks = [];
  /** Where new tasks go while a deferred action runs. @type {number | null} */
  #insertAt = null;

  get isBusy() {
    return this.#tasks.length > 0;
  }

  /**
   * @param {() => unknown} task
   * @returns {Promise<unknown>} The task's result.
   */
  add(task) {
    return new Promise((resolve, reject) => {
      const run = () => Promise.resolve().then(task).then(resolve, reject);
      this.#tasks.splice(this.#insertAt === null ? this.#tasks.length : this.#insertAt++, 0, run);
      if (this.#tasks.length === 1) void this.#drain();
    });
  }

  /**
   * Runs an action in its turn. The tasks that it adds take that turn, ahead of those that came later.
   * @param {() => unknown} act
   */
  defer(act) {
    return this.add(() => {
      this.#insertAt = 1;
      try {
        act();
      } finally {
        this.#insertAt = null;
      }
    });
  }

  async #drain() {
    for (; this.#tasks.length > 0; this.#tasks.shift()) await this.#tasks[0]();
  }
}
