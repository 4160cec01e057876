// Whole adventures, built from nothing with the page's controls alone.
import assert from "node:assert/strict";
import { scenario } from "./scenario.js";

const GAME = "new-adventure";

async function startGame(user, project) {
  project.write("notes.txt", "");
  await user.open();
  await user.answer("New…", { Kind: "empty-adventure" });
}

/** Opens a record from the lists. */
async function show(user, shelf, name) {
  await user.click("Game");
  await user.click(shelf);
  await user.click(user.button(new RegExp(`^${name}`), user.page.locator("[aria-label=Records]")));
}

/** Sets fields in the order given, inside some groups. True ticks a box, and no text is confirmed with Enter. */
async function fill(user, values, ...groups) {
  for (const [name, value] of Object.entries(values)) {
    const names = [...groups, name];
    if (value === true) await user.tick(...names);
    else await user.fill(names, value);
  }
}

/** Adds an object to a list, and fills it in. */
async function addTo(user, list, values, number = 1) {
  await user.click(`New in ${list.toLowerCase()}`);
  await fill(user, values, `${list} ${number}`);
}

async function addItem(user, room, name, values = {}) {
  await show(user, "Rooms", room);
  await user.answer("Item", { Name: name });
  await fill(user, values);
}

async function addTrigger(user, values, more = async () => {}) {
  await user.click("Game");
  await user.click("Trigger");
  await fill(user, values);
  await more();
  await user.click("OK");
  assert.equal(await user.count("dialog[open]"), 0);
}

async function win(user, project) {
  await user.save();
  await user.button("0 errors").waitFor();
  await user.sees(".verdict[aria-busy=false]", /^Winnable/);
  await user.click("Verdict");
  await user.click("Play the winning route");
  await user.sees(".play .badge", "Won");
  return project.rows("solve", GAME)[0].commands.join(", ");
}

scenario("a game with a key, a weapon, a dialogue and a phase is built from nothing", async (user, project) => {
  await startGame(user, project);
  await show(user, "Rooms", "first room");
  await user.answer("Add a room east", { Name: "vault" });
  await user.choose("West", "door");
  await user.click("Edit the west side");
  await fill(user, { Locked: true, Code: "iron" });
  await addItem(user, "first room", "salve", { Type: "health", Health: "0.5" });

  await show(user, "Rooms", "first room");
  await user.answer("Character", { Name: "smith" });
  await addTo(user, "Items", { Name: "iron key", Type: "key", Code: "iron" });
  await addTo(user, "Dialogue", { About: "vault", Text: "Take my key." });
  await user.unfold("More fields", user.page.getByLabel("Dialogue 1"));
  await fill(user, { "Gives 1": "iron key" }, "Dialogue 1");

  await addItem(user, "vault", "club", { Type: "weapon", Damage: "1" });
  await show(user, "Rooms", "vault");
  await user.answer("Character", { Name: "rat" });
  await addTrigger(user, { Kind: "defeat", Defeat: "rat" }, () => addTo(user, "Reveals", { Name: "ring" }));

  await user.click("Game");
  await user.answer("Phase", { Name: "The ring" });
  await user.unfold("Endpoint");
  await user.choose(["Endpoint", "Room"], { index: 1 });
  await fill(user, { "Items 1": "ring" }, "Endpoint");
  assert.match(await win(user, project), /vault.*rat.*ring/);
  assert.equal(project.list(GAME, "name=salve")[0].health, 0.5);
});

scenario(
  "a game with light, containers, counters, verbs, timers and endings is built from nothing",
  async (user, project) => {
    await startGame(user, project);
    await user.click("Settings");
    await addTo(user, "Counters", { Name: "pulls", Max: "2" });
    await addTo(user, "Endings", { Name: "rescued", Won: true, Text: "A boat comes." });
    await addItem(user, "first room", "crate", { Fixed: true, Holds: "in" });
    await addItem(user, "first room", "lamp", { Light: "off", In: "crate" });
    await addItem(user, "first room", "gloves", { Wearable: true });
    await show(user, "Rooms", "first room");
    await user.answer("Add a room up", { Name: "belfry" });
    await user.tick("Dark");
    await addItem(user, "belfry", "rope", { Fixed: true });

    await addTrigger(
      user,
      { Kind: "verbs", "Verbs 1": "pull", Noun: "rope", Text: "The bell rings.", Repeat: true },
      async () => {
        await addTo(user, "If", { Kind: "item", Item: "gloves", Is: "worn" });
        await addTo(user, "Then", { Kind: "count", Count: "pulls" });
      },
    );
    await addTrigger(user, { Kind: "leave", Leave: "belfry", "Sets 1": "heard", Score: "5" }, () =>
      addTo(user, "If", { Kind: "counter", Counter: "pulls", "At least": "2" }),
    );
    await addTrigger(user, { Kind: "turns", Turns: "2", Since: "heard", Ends: "rescued" });
    await addTo(user, "Unless", { Kind: "dark" });
    const route = await win(user, project);
    for (const step of [/lamp/, /wear/, /pull.*pull/]) assert.match(route, step);
    assert.deepEqual(project.list(GAME, "kind=trigger", "ends=rescued")[0].unless, [{ dark: true }]);
  },
);
