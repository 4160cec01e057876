// The only module that knows how a call reaches the library.

const given = new URLSearchParams(location.hash.slice(1)).get("token");
if (given) {
  // Out of the address, the token stays out of bookmarks and screenshots.
  localStorage.setItem("token", given);
  history.replaceState(null, "", location.pathname);
}

/** The library refused a call, and says why. */
export class Refused extends Error {}

/** The server cannot be reached, or no longer knows this page. */
export class Disconnected extends Error {}

/**
 * Sends one call. Its answer is JSON or a file.
 * @param {string} name
 * @param {object} request
 * @returns {Promise<Response>}
 */
export async function send(name, request) {
  const headers = { Authorization: `Bearer ${localStorage.getItem("token")}` };
  const body = JSON.stringify({ [name]: request });
  // An edit that leaving the page commits must still arrive. Browsers allow that only for small requests.
  const keepalive = name === "change" && body.length < 16_000;
  const response = await fetch("/api", { method: "POST", headers, body, keepalive }).catch(() => {
    throw new Disconnected("The studio has stopped. Run `roomwright studio` on this folder again; it has your earlier edits.");
  });
  if (response.ok) return response;
  /** @type {{ error: string }} */
  const { error } = await response.json();
  throw response.status === 401 ? new Disconnected(`This page is not let in: ${error}.`) : new Refused(error);
}
