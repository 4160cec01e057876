import { Refused } from "./transport.js";

let handles = 0;

/**
 * One record, for as long as it exists. Files number their records by position, so an edit or an undo renumbers them.
 * Selections and fields hold a handle, and ask for the row only when their edit's turn has come.
 * @template Row
 */
export class Handle {
  id = ++handles;
  isGone = false;

  /** @param {Row} row */
  constructor(row) {
    /** The record as it is now or, if it is gone, as it last was. */
    this.row = row;
  }

  /** The row, for an edit. */
  get existing() {
    if (this.isGone) throw new Refused("The edit was not made, because what it was for no longer exists.");
    return this.row;
  }
}

/**
 * Recognises the records of a table from one listing to the next.
 * @template Row
 */
export class Tracker {
  #signatures;
  /** In the order of the rows. @type {Handle<Row>[]} */
  all = [];
  /** Those that the last listing brought. @type {Handle<Row>[]} */
  added = [];

  /** @param {((row: Row) => unknown)[]} signatures What a record is recognised by, from the surest to the least sure. */
  constructor(...signatures) {
    this.#signatures = signatures;
  }

  /** @param {Row[]} rows */
  update(rows) {
    /** @type {(Handle<Row> | undefined)[]} */
    const found = [];
    let unmatched = this.all.filter(({ isGone }) => !isGone);
    for (const signature of this.#signatures) {
      const candidates = Map.groupBy(unmatched, ({ row }) => signature(row));
      if (candidates.size > 0) rows.forEach((row, at) => (found[at] ??= candidates.get(signature(row))?.shift()));
      unmatched = [...candidates.values()].flat();
    }
    for (const handle of unmatched) handle.isGone = true;
    this.all = rows.map((row, at) => Object.assign(found[at] ?? new Handle(row), { row }));
    this.added = this.all.filter((_, at) => !found[at]);
  }

  /** @param {(row: Row) => boolean} test */
  find(test) {
    return this.all.find(({ row }) => test(row));
  }

  /** @param {(row: Row) => boolean} test */
  filter(test) {
    return this.all.filter(({ row }) => test(row));
  }
}
