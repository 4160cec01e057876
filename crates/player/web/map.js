import { commandButton, element, part } from "./elements.js";

/** @typedef {{ command: string, step: [number, number] | null, door: string | null, leads_to: number | null }} Exit */
/** @typedef {{ name: string, column: number, row: number, is_here: boolean, exits: Exit[] }} Room */
/** @typedef {{ title: string, rooms: Room[] }} PlayerMap */

const SVG = "http://www.w3.org/2000/svg";
const LEGEND = "Choose a room to walk there. A yellow door is closed, and a red one is locked.";

/**
 * Shows the rooms that the player has seen, and the exits of the present one as buttons.
 * @param {PlayerMap} map
 */
export function showMap({ title, rooms }) {
  const list = element("ul", {}, ...rooms.map((room) => roomOnMap(room, rooms)));
  part("#map").replaceChildren(element("h2", {}, title), list, element("p", {}, LEGEND));
  const exits = rooms.find((room) => room.is_here)?.exits ?? [];
  part("#exits").replaceChildren(...exits.map(({ command }) => commandButton(command, command)));
  centreMap();
}

export function centreMap() {
  const [panel, here] = [part("#map"), document.querySelector("#map [aria-current]")];
  if (!here) return;
  const [outer, inner] = [panel.getBoundingClientRect(), here.getBoundingClientRect()];
  panel.scrollBy(
    inner.x + inner.width / 2 - (outer.x + outer.width / 2),
    inner.y + inner.height / 2 - (outer.y + outer.height / 2),
  );
}

/**
 * @param {Room} room
 * @param {Room[]} rooms
 */
function roomOnMap({ name, column, row, is_here, exits }, rooms) {
  const others = exits.filter(({ step }) => !step).map(({ command }) => command);
  const button = commandButton(others.length > 0 ? `${name} (${others.join(", ")})` : name, `go to ${name}`);
  button.ariaLabel = button.title = [name, ...exits.map((exit) => exitInWords(exit, rooms))].join(". ");
  if (is_here) button.ariaCurrent = "location";
  const item = element("li", {}, exitLines(exits), button);
  item.style.gridArea = `${row + 1} / ${column + 1}`;
  return item;
}

/**
 * @param {Exit} exit
 * @param {Room[]} rooms
 */
function exitInWords({ command, door, leads_to }, rooms) {
  return `${command}: ${leads_to === null ? "not explored" : rooms[leads_to].name}${door ? `, door ${door}` : ""}`;
}

/** @param {Exit[]} exits */
function exitLines(exits) {
  const picture = document.createElementNS(SVG, "svg");
  picture.ariaHidden = "true";
  for (const { step, door } of exits) {
    if (!step) continue;
    const line = picture.appendChild(document.createElementNS(SVG, "line"));
    const ends = { x1: 50, y1: 50, x2: 50 + 50 * step[0], y2: 50 + 50 * step[1] };
    for (const [name, percent] of Object.entries(ends)) line.setAttribute(name, `${percent}%`);
    if (door) line.classList.add(door);
  }
  return picture;
}
