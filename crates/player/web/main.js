// The site's builder joins these modules and the engine into one script, without the import lines.
/** @import { Turn } from "./story.js" */
import { Game, initSync } from "engines/player";
import { element, part } from "./elements.js";
import { centreMap, showMap } from "./map.js";
import { Story } from "./story.js";

const AUTOSAVE_VERSION = 1;
/** The engine as gzip. The builder fills it in. */
const ENGINE = "data:;base64,{{engine}}";
const MAX_SAVE_BYTES = 64 << 20;

const story = new Story();
const commandField = /** @type {HTMLInputElement} */ (part("#command"));
const saveField = /** @type {HTMLInputElement} */ (part("#save-file"));
/** Pages on one host share their storage, and so do all pages that are opened from disk. */
const storagePrefix = `roomwright/${document.title}/`;
const autosaveKey = `roomwright-autosave/${document.title}`;
/** @type {Game} */
let game;

/** @param {unknown} error */
function reasonOf(error) {
  return error instanceof Error ? error.message : String(error);
}

function newGame() {
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  return new Game(part("#game").textContent, seed, storagePrefix);
}

/** @param {Turn} turn */
function tell(turn) {
  story.add(turn);
  part("#status").textContent = game.status();
  showMap(JSON.parse(game.map()));
}

let hasStorage = true;

function autosave() {
  try {
    localStorage.setItem(
      autosaveKey,
      JSON.stringify({ version: AUTOSAVE_VERSION, save: game.save(), turns: story.turns }),
    );
  } catch {
    if (hasStorage) story.add(["", 'This browser does not keep your place. Use "Save to a file" in the menu.']);
    hasStorage = false;
  }
}

/** Returns whether there was a game to go on with. */
function resume() {
  let stored = null;
  try {
    stored = localStorage.getItem(autosaveKey);
    if (!stored) return false;
    /** @type {{ save: string, turns: Turn[] }} */
    const { save, turns } = JSON.parse(stored);
    game.restore(save);
    turns.forEach((turn) => story.add(turn));
    return true;
  } catch (error) {
    if (!stored) return false;
    // The next turn replaces the autosave, and an earlier release of the game can still use this one.
    localStorage.setItem(`${autosaveKey}/earlier`, stored);
    story.add(["", `Your last game cannot go on, because ${reasonOf(error)}.`]);
    return false;
  }
}

/** @param {string} command */
function run(command) {
  if (!command.trim()) return;
  tell([command, game.send(command)]);
  autosave();
  if (!game.hasQuit()) return;
  // A page cannot close itself, so the game stays ready.
  const save = game.save();
  game.free();
  (game = newGame()).restore(save);
  story.add(["", "You can close this page, or play on."]);
}

function downloadSave() {
  const href = URL.createObjectURL(new Blob([game.save()]));
  element("a", { href, download: `${document.title}.save` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function restoreChosenFile() {
  const file = saveField.files?.[0];
  if (!file) return;
  try {
    game.restore(await file.slice(0, MAX_SAVE_BYTES).text());
    tell(["", `Restored ${file.name}.\n\n${game.send("look")}`]);
    autosave();
  } catch (error) {
    story.add(["", `Cannot restore ${file.name}: ${reasonOf(error)}.`]);
  }
  saveField.value = "";
}

/** @param {boolean} isShown */
function setMapShown(isShown) {
  part("#map").hidden = !isShown;
  part("#toggle-map").ariaExpanded = String(isShown);
  centreMap();
}

/** The arrow keys bring back earlier commands. */
function addCommandHistory() {
  let stepsBack = 0;
  commandField.addEventListener("keydown", (event) => {
    const change = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!change) return void (stepsBack = 0);
    event.preventDefault();
    const commands = story.turns.map(([command]) => command).filter(Boolean);
    stepsBack = Math.max(0, Math.min(commands.length, stepsBack + change));
    commandField.value = commands[commands.length - stepsBack] ?? "";
  });
}

function addControls() {
  part("form").addEventListener("submit", (event) => {
    event.preventDefault();
    run(commandField.value);
    commandField.value = "";
  });
  addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    if (target.closest("#menu")) part("#menu").hidePopover();
    const group = target.closest("#map, #shortcuts");
    run(target.dataset.command ?? "");
    // The turn has replaced the pressed button, and the focus must not fall to the top of the page.
    if (!target.isConnected) group?.querySelector("button")?.focus({ preventScroll: true });
  });
  part("#toggle-map").addEventListener("click", () => setMapShown(Boolean(part("#map").hidden)));
  part("#download").addEventListener("click", downloadSave);
  part("#upload").addEventListener("click", () => saveField.click());
  saveField.addEventListener("change", restoreChosenFile);
  addCommandHistory();
}

async function start() {
  part("h1").textContent = document.title;
  const { body } = await fetch(ENGINE);
  const bytes = await new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  initSync({ module: await WebAssembly.compile(bytes) });
  game = newGame();
  if (resume()) {
    part("#status").textContent = game.status();
    showMap(JSON.parse(game.map()));
  } else tell(["", game.opening()]);
  addControls();
  setMapShown(matchMedia("(width >= 56rem)").matches);
  // On a phone, the keyboard would cover the opening text.
  if (matchMedia("(pointer: fine)").matches) commandField.focus();
}

start().catch((error) => story.add(["", `This game cannot start in this browser: ${reasonOf(error)}.`]));
