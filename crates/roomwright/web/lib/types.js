/** @typedef {Record<string, any>} Row A row of `list`, by its format's own field names. */
/** @typedef {[name: string, value: string][]} Pairs */
/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ name: string, title: string, caption: string, svg: string }} Picture */
/** @typedef {{ path: string, name: string, kind: string, context: string | null, unsaved: boolean }} Listing */
/** @typedef {{ label: string, place: string }} Step */

/**
 * @typedef {object} State The opened folder, as the server has it.
 * @property {string} folder
 * @property {string} name
 * @property {Listing[]} documents
 * @property {string | null} first
 * @property {string[]} unsaved
 * @property {Step | null} undo
 * @property {Step | null} redo
 * @property {boolean} [changed] Whether the opened document changed on disk.
 */

/**
 * A line of `check --json`.
 * @typedef {Row & { code: string, severity: string, file: string, subject: string, message: string }} Finding
 */

/**
 * @typedef {object} Action One verb of an edit.
 * @property {Pairs} [set]
 * @property {string[]} [edit] An operation and its arguments.
 * @property {Finding | null} [fix]
 * @property {{ file: string, number: number, old: string, new: string }} [line]
 * @property {string} [new]
 * @property {string[]} [where]
 * @property {Pairs} [settings]
 */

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
