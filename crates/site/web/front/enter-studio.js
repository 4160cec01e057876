import { moveTo } from "../../../roomwright/web/lib/place.js";
import { connect } from "../connection.js";

/** @param {string} id */
export const studioAddress = (id) => `studio.html?project=${id}`;

/**
 * Turns the front page into the studio. After a real navigation, the browser would ask again for permission to read
 * the files that the user has just chosen.
 * @param {string} id The project's.
 */
export async function enterStudio(id) {
  const front = location.pathname;
  addEventListener("popstate", (event) => {
    if (location.pathname !== front) return;
    event.stopImmediatePropagation();
    location.reload();
  });
  document.body.ariaBusy = "true";
  for (const part of document.querySelectorAll("[data-front-only]")) part.remove();
  history.pushState(null, "", studioAddress(id));
  moveTo("");
  await connect(id);
  await import("../../../roomwright/web/main.js");
}
