/** @import { WrittenObject } from "schemas/studio-answers" */
/** @import { PathChange } from "../../lib/values.js" */
/** @import { Studio } from "../../shell/studio.js" */
/** @import { GameRecord } from "./game.js" */
import { call, pairs } from "../../lib/api.js";
import { Refused } from "../../lib/transport.js";
import { changedFields, withChanges } from "../../lib/values.js";

/** @type {(one: PathChange, other: PathChange) => boolean} */
const isSameField = ([[one]], [[other]]) => one === other;

/**
 * One record's object, as its form shows it. Some fields are valid only together, such as a key's type and code. So a
 * change that is refused waits here, marked as not applied, and is sent again with the next one.
 */
export class RecordForm {
  #studio;
  #path;
  record;
  /** Null for a record that no object defines. @type {WrittenObject | null} */
  written = null;
  /** @type {PathChange[]} */
  waiting = [];
  /** Why the waiting changes were refused. */
  reason = "";
  #isSending = false;

  /**
   * @param {Studio} studio
   * @param {string} path
   * @param {GameRecord} record
   */
  constructor(studio, path, record) {
    this.#studio = studio;
    this.#path = path;
    this.record = record;
  }

  async refresh() {
    const before = JSON.stringify(this.written);
    this.written = await call("object", { path: this.#path, id: this.record.row.id }).catch((error) => {
      if (error instanceof Refused) return null;
      throw error;
    });
    // After an undo, their positions in lists could mean other items.
    if (!this.#isSending && JSON.stringify(this.written) !== before) this.waiting = [];
  }

  /** With the waiting changes. */
  get object() {
    return withChanges(this.written?.fields ?? {}, this.waiting);
  }

  discard() {
    return this.#studio.inTurn(() => (this.waiting = []));
  }

  /** @param {PathChange[]} changes */
  hold = (...changes) => this.#studio.inTurn(() => ([this.waiting, this.reason] = [[...this.waiting, ...changes], ""]));

  /** @param {PathChange[]} changes */
  put = (...changes) =>
    this.#studio.inTurn(async () => {
      const [earlier, all] = [this.waiting, [...this.waiting, ...changes]];
      const reason = await this.#send(all);
      const isSeparate =
        earlier.length > 0 && !changes.some((change) => earlier.some((other) => isSameField(change, other)));
      if (!reason) this.waiting = [];
      else if (!isSeparate || (await this.#send(changes))) [this.waiting, this.reason] = [all, reason];
    });

  /**
   * Returns why the changes were refused, if they were.
   * @param {PathChange[]} changes
   */
  async #send(changes) {
    const { id, name } = this.record.existing;
    const set = pairs(changedFields(this.written?.fields ?? {}, changes));
    this.#isSending = true;
    try {
      const taken = () => void (this.waiting = this.waiting.filter((change) => !changes.includes(change)));
      await this.#studio.apply(`Change ${name}`, [{ set, where: [`id=${id}`] }], { path: this.#path, taken });
      return "";
    } catch (error) {
      if (error instanceof Refused) return error.message;
      throw error;
    } finally {
      this.#isSending = false;
    }
  }
}
