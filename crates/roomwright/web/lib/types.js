// The types from `schemas/` are generated from the Rust types, by `npm run types`.
/** @import { Answers } from "schemas/studio-answers" */
/** @import * as Calls from "schemas/studio-calls" */

/** @typedef {Record<string, any>} Row A row of `list`, by its format's own field names. */
/** @typedef {[name: string, value: string][]} Pairs */
/** @typedef {{ x: number, y: number }} Point */
/** @typedef {Answers["draw"][number]} Picture */
/** @typedef {Answers["state"]} State */
/** @typedef {State["documents"][number]} Listing */
/** @typedef {Row & Answers["findings"][number]} Finding */
/** @typedef {Calls.ScopedAction} Action One step of an edit. */
/** @typedef {Calls.Query} Query */
/** @typedef {Calls.AdventureOperation} AdventureOperation */
/** @typedef {Calls.MinimapOperation} MinimapOperation */

/**
 * @typedef {object} Shortcut
 * @property {string[]} keys Such as `Ctrl+Z`, `Shift+ArrowUp` or `B`.
 * @property {string} label
 * @property {(event: KeyboardEvent) => unknown} run
 */

/**
 * @typedef {object} Editor What the shell shows for one document.
 * @property {HTMLElement} toolbar
 * @property {HTMLElement} view
 * @property {HTMLElement} inspector
 * @property {Shortcut[]} shortcuts
 * @property {() => Promise<void>} refresh Shows the document as it is now.
 * @property {(finding: Finding) => Promise<boolean>} reveal Goes to a finding, if it has a place in the picture.
 * @property {(finding: Finding) => boolean} [isInView] Whether a finding is about the part that is open.
 * @property {(findings: Finding[]) => void} [checked] Hears of new findings.
 * @property {string | null} [checkedPath] What to check in place of the document.
 */

export {};
