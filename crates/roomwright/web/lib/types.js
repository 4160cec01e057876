// The types from `schemas/` are generated from the Rust types, by `npm run types`.
/** @import { Answers } from "schemas/studio-answers" */
/** @import * as Calls from "schemas/studio-calls" */
/** @import { Rows } from "schemas/rows" */
/** @import { Child } from "./dom.js" */

/**
 * A row of `list`. The schemas do not say which fields every row has, so the page tests those that a row may lack.
 * @template {keyof Rows} Table
 * @typedef {Required<Rows[Table]>} Row
 */

/** @typedef {[name: string, value: string][]} Pairs */
/** @typedef {{ x: number, y: number }} Point */
/** @typedef {Answers["draw"][number]} Picture */
/** @typedef {Answers["state"]} State */
/** @typedef {State["documents"][number]} Listing */
/** @typedef {Calls.ScopedAction} Action One step of an edit. */
/** @typedef {Calls.Query} Query */
/** @typedef {Calls.AdventureOperation} AdventureOperation */
/** @typedef {Calls.MinimapOperation} MinimapOperation */
/** @typedef {Calls.PoolOperation} PoolOperation */
/** @typedef {Calls.StageOperation} StageOperation */

/**
 * Where a finding is, in its format's terms.
 * @typedef {Partial<Record<"pool_index" | "palace" | "x" | "y" | "index", number>
 *   & Record<"room" | "layer", number | null> & Record<"stage" | "section", string>>} FindingPlace
 */
/** @typedef {Answers["findings"][number] & FindingPlace} Finding */

/**
 * The part of JSON Schema that forms use. The keys with `x-` are an adventure's: what kind of text a field holds, what it
 * names, the words that may stand for a name, the fields of which an object has exactly one, the variants of its object
 * that have a field, whether those need it, and its default.
 * @typedef {Partial<{
 *   type: string | string[], enum: unknown[], const: unknown, anyOf: Schema[], oneOf: Schema[], $ref: string,
 *   items: Schema, properties: Record<string, Schema>, required: string[], readOnly: boolean, title: string,
 *   description: string, verbs: string[], "x-text": string, "x-refers-to": string[], "x-words": string[], "x-one-of": string[],
 *   "x-variants": string[],
 *   "x-required": boolean, "x-default": string,
 * }>} Schema
 */
/** @typedef {Record<keyof Answers["declarations"], Record<string, Schema>>} Declarations */

/**
 * @typedef {object} Shortcut
 * @property {string[]} keys Such as `Ctrl+Z`, `Shift+ArrowUp` or `B`.
 * @property {string} label
 * @property {(event: KeyboardEvent) => unknown} run
 */

/**
 * @typedef {object} Page The three panels for a document, or for one aspect of it.
 * @property {() => Promise<void>} refresh Loads the document as it is now, at the place that the address names.
 * @property {() => { toolbar: Child, view: Child, inspector: Child }} render
 * @property {() => void} [paint] Marks the picture, after each render.
 * @property {() => void} dispose
 * @property {Shortcut[]} shortcuts
 */

/**
 * @typedef {object} Checked
 * @property {(finding: Finding) => Promise<boolean>} reveal Goes to a finding, if it has a place in the picture.
 * @property {(finding: Finding) => boolean} [isInView] Whether a finding is about the part that is open.
 * @property {{ query: Query, originals?: string }} [checked] What to check in place of the document.
 */

/** @typedef {Page & Checked} Editor What the shell shows for one document. */

export {};
