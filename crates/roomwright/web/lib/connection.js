// The only module that knows how a call reaches the library: here, through the server of `roomwright studio`.
// The static site has its own in this place, with the same exports.

const STOPPED = "The studio has stopped. Run `roomwright studio` on this folder again; it has your earlier edits.";

const given = new URLSearchParams(location.hash.slice(1)).get("token");
if (given) {
  // Out of the address, the token stays out of bookmarks and screenshots.
  localStorage.setItem("token", given);
  history.replaceState(null, "", location.pathname);
}

/**
 * The page that opens other folders, if there is one.
 * @type {string | null}
 */
export const frontPage = null;

/**
 * What the user must know about the last Save, if it did more than write the files in place.
 * @type {string}
 */
export const saveNote = "";

/**
 * Sends one call. The status 503 says that no later call can succeed either.
 * @param {string} name
 * @param {object} request
 */
export function post(name, request) {
  const headers = { Authorization: `Bearer ${localStorage.getItem("token")}` };
  const body = JSON.stringify({ [name]: request });
  // An edit that leaving the page commits must still arrive. Browsers allow that only for small requests.
  const keepalive = name === "change" && body.length < 16_000;
  return fetch("api", { method: "POST", headers, body, keepalive }).catch(() =>
    Response.json({ error: STOPPED }, { status: 503 }),
  );
}
