/**
 * Hands a file to the browser.
 * @param {string} name
 * @param {Blob} content
 */
export function offerFile(name, content) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
