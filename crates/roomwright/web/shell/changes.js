/** @import { Answers } from "schemas/studio-answers" */
/** @import { Studio } from "./studio.js" */
import { call, download } from "../lib/api.js";
import { actions, button, hint, spacer } from "../lib/controls.js";
import { dialog } from "../lib/dialog.js";
import { count, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";

/** @typedef {Answers["preview"]["files"][number]} FileChange */
/** @typedef {Answers["preview"]["documents"][number]} Summary */

const MOST_LINES = 2000;
/** @type {Record<string, string>} */
const LINE_KINDS = { "+": "added", "-": "removed", "@": "hunk" };

/**
 * Shows what Save will change.
 * @param {Studio} studio
 */
export async function showChanges(studio) {
  /** @type {Answers["preview"]} */
  const { files, documents } = await call("preview");
  /** @param {string} file */
  const discard = async (file) => {
    if (!confirm(`Discard the unsaved changes to ${file}? This cannot be undone.`)) return;
    box.close();
    await studio.act("discard", { file });
    if (studio.state.unsaved.length > 0) await showChanges(studio);
  };
  const saveNow = () => {
    box.close();
    return studio.save();
  };
  const save = button(`Save ${count(files.length, "file")}`, saveNow, { look: "primary" });
  save.disabled = files.length === 0 || files.some(({ conflict }) => conflict);
  const content = [documents.map(summary), files.map((change) => fileChange(change, discard))];
  const box = dialog(
    "What Save will change",
    h("div", "content changes", files.length > 0 ? content : hint("Everything is saved.")),
    h(
      "footer",
      null,
      button("Keep editing", () => box.close()),
      save,
    ),
  );
  save.focus();
}

/** @param {Summary} summary */
function summary({ path, differences }) {
  const lines = differences.slice(0, MOST_LINES).map(({ kind, subject, details }) =>
    h(
      "li",
      null,
      h("span", `badge ${kind}`, kind),
      h(
        "div",
        null,
        h("b", null, subject),
        details.map((detail) => h("p", null, detail)),
      ),
    ),
  );
  return lines.length > 0 && h("section", null, h("h3", null, path), h("ul", "differences", lines));
}

/**
 * @param {FileChange} change
 * @param {(file: string) => unknown} discard
 */
function fileChange({ file, kind, diff, conflict }, discard) {
  const lines = diff?.trimEnd().split("\n") ?? [];
  const keep = () => download(file.split("/").at(-1) ?? file, "download", { file });
  const warning =
    "Another program changed this file after you opened it, so it will not be overwritten. Download your version, then discard it here.";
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
    conflict && h("p", "conflict", icon("warning"), warning),
    diff &&
      h(
        "pre",
        "diff",
        lines.slice(0, MOST_LINES).map((line) => h("div", LINE_KINDS[line[0]] ?? "", line)),
      ),
    lines.length > MOST_LINES && hint(`and ${count(lines.length - MOST_LINES, "more line")}`),
  );
}
