/** @import { Answers } from "schemas/studio-answers" */
/** @import { Studio } from "./studio.js" */
import { call, download } from "../lib/api.js";
import { actions, button, hint, spacer } from "../lib/controls.js";
import { dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { count } from "../lib/text.js";

/** @typedef {Answers["preview"]["files"][number]} FileChange */
/** @typedef {Answers["preview"]["documents"][number]} Summary */

const MOST_LINES = 2000;
/** @type {Record<string, string>} */
const LINE_KINDS = { "+": "added", "-": "removed", "@": "hunk" };
const CONFLICT =
  "Another program changed this file after you opened it, so it will not be overwritten. Download your version, then discard it here.";

/**
 * Shows what Save will change, after the edits that are under way.
 * @param {Studio} studio
 * @returns {Promise<boolean>}
 */
export function showChanges(studio) {
  return studio.inTurn(async () => {
    const { files, documents } = await call("preview", {});
    if (document.querySelector("dialog[open] .changes")) return;
    dialog("What Save will change", ({ close }) => {
      /** @param {string} file */
      const discard = async (file) => {
        if (!confirm(`Discard the unsaved changes to ${file}? This cannot be undone.`)) return;
        close();
        await studio.inTurn(() => studio.settle(call("discard", { file })));
        if (studio.state.unsaved.length > 0) await showChanges(studio);
      };
      const disabled = files.length === 0 || files.some(({ conflict }) => conflict);
      const save = button(`Save ${count(files.length, "file")}`, () => (close(), studio.save()), {
        look: "primary",
        disabled,
      });
      const content = [documents.map(summary), files.map((change) => fileChange(change, discard))];
      return [
        h("div", "content changes", files.length > 0 ? content : hint("Everything is saved.")),
        h("footer", null, button("Keep editing", close), save),
      ];
    });
  });
}

/** @param {Summary} summary */
function summary({ path, differences }) {
  const lines = differences.slice(0, MOST_LINES).map(({ kind, subject, details }) => {
    const text = h(
      "div",
      null,
      h("b", null, subject),
      details.map((detail) => h("p", null, detail)),
    );
    return h("li", null, h("span", `badge ${kind}`, kind), text);
  });
  return lines.length > 0 && h("section", null, h("h3", null, path), h("ul", "differences", lines));
}

/**
 * @param {FileChange} change
 * @param {(file: string) => unknown} discard
 */
function fileChange({ file, kind, diff, conflict }, discard) {
  const lines = diff?.trimEnd().split("\n") ?? [];
  const keep = () => download(file.split("/").at(-1) ?? file, "download", { file });
  return h(
    "section",
    "file-change",
    actions(
      h("code", null, file),
      h("span", `badge ${kind}`, kind),
      spacer(),
      kind !== "removed" && button("Download", keep, { icon: "download", look: "small" }),
      button("Discard", () => discard(file), { icon: "trash", look: "small" }),
    ),
    conflict && h("p", "conflict", icon("warning"), CONFLICT),
    diff &&
      h(
        "pre",
        "diff",
        lines.slice(0, MOST_LINES).map((line) => h("div", LINE_KINDS[line[0]] ?? "", line)),
      ),
    lines.length > MOST_LINES && hint(`and ${count(lines.length - MOST_LINES, "more line")}`),
  );
}
