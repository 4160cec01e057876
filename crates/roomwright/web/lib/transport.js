import { post } from "./connection.js";

/** The library refused a call, and says why. */
export class Refused extends Error {}

/** The library cannot be reached, or no longer knows this page. */
export class Disconnected extends Error {}

/**
 * Sends one call. Its answer is JSON or a file.
 * @param {string} name
 * @param {object} request
 * @returns {Promise<Response>}
 */
export async function send(name, request) {
  const response = await post(name, request);
  if (response.ok) return response;
  /** @type {{ error: string }} */
  const { error } = await response.json();
  if (response.status === 401) throw new Disconnected(`This page is not let in: ${error}.`);
  throw response.status === 503 ? new Disconnected(error) : new Refused(error);
}
