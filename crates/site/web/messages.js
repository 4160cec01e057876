// What a page and its worker say to each other.

/**
 * @typedef {object} Question
 * @property {string} name The call's name.
 * @property {object} request
 * @property {string} [editId] Set for an edit, so that one which is sent again is made only once.
 */

/**
 * @typedef {object} Answer
 * @property {number} status An HTTP status.
 * @property {Uint8Array<ArrayBuffer> | string} body
 * @property {Download} [download] What Save could not write in place.
 */

/**
 * @typedef {object} Download
 * @property {File} [file]
 * @property {string[]} removed The files that the user must delete by hand.
 */

export {};
