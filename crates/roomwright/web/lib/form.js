// Controls for any value that a JSON Schema declares.
/** @import { Choice } from "./controls.js" */
/** @import { Child } from "./dom.js" */
/** @import { Path, PathChange } from "./values.js" */
/** @import { Schema } from "./types.js" */
import { actions, button, field, input, labelled, select, tick } from "./controls.js";
import { h, keyed } from "./dom.js";
import { inWords } from "./text.js";
import { descriptionsOf, isObject, listOf } from "./values.js";

const USUAL_FIELDS = ["type", "name", "about", "text"];
/** An object in a list shows all its fields if it has no more than these. */
const MOST_UNFOLDED = 6;
const USUAL_DESCRIPTIONS = ["short", "look", "location", "read", "death"];

/**
 * @typedef {object} Form
 * @property {(...changes: PathChange[]) => unknown} put Changes values together. Null removes one.
 * @property {(...changes: PathChange[]) => unknown} [hold] The same, for a change that is not complete yet.
 * @property {Record<string, Schema>} [definitions] What `$ref` refers to.
 * @property {(kinds: string[]) => string[] | undefined} [names] All that a reference can name, unless it can be a new name.
 * @property {(name: string, schema: Schema) => Choice[] | undefined} [offers] Suggestions for a text.
 * @property {{ map: string, coords: string, name: string }[]} [rooms]
 */

/**
 * The schemas that a value may follow.
 * @param {Schema} schema
 * @param {Form} form
 * @returns {Schema[]}
 */
function alternatives(schema, form) {
  if (schema.$ref) return [form.definitions?.[schema.$ref.split("/").at(-1) ?? ""] ?? {}];
  const inner = schema.properties ? undefined : (schema.anyOf ?? schema.oneOf);
  return inner ? inner.flatMap((own) => alternatives(own, form)) : [schema];
}

/** @type {(schema: Schema, type: string) => boolean} */
const hasType = (schema, type) => [schema.type].flat().includes(type);

/** @param {Schema[]} schemas */
function choicesOf(schemas) {
  const all = schemas.flatMap((schema) => schema.enum ?? schema.const ?? []).filter((choice) => choice !== null);
  return [...new Set(all.map(String))];
}

/**
 * An object's variant decides which fields it has. It is its `type`, the list that it is in, or the field that it has.
 * @param {Schema} schema
 * @param {Record<string, unknown>} object
 * @param {Path} path
 */
function variantOf({ properties = {} }, object, path) {
  if (properties.type) return object.type ? String(object.type).trim().toLowerCase() : undefined;
  const variants = new Set(Object.values(properties).flatMap((schema) => schema["x-variants"] ?? []));
  return [String(path.at(-2)), ...Object.keys(object)].find((name) => variants.has(name));
}

/**
 * Chooses the one field that makes an object what it is, such as a trigger's cause. The other variants' fields go.
 * @param {Schema} schema
 * @param {Record<string, unknown>} object
 * @param {Form} form
 * @param {Path} path
 */
function variantPicker({ properties = {}, "x-one-of": names = [] }, object, form, path) {
  /** @param {string} chosen */
  const choose = (chosen) => {
    const foreign = Object.keys(object).filter((name) => properties[name]?.["x-variants"]?.includes(chosen) === false);
    /** @type {PathChange[]} */
    const changes = [
      ...foreign.map((name) => /** @type {PathChange} */ ([[...path, name], null])),
      [[...path, chosen], blank(properties[chosen])],
    ];
    return (hasType(properties[chosen], "boolean") ? form.put : (form.hold ?? form.put))(...changes);
  };
  const choices = names.map((name) => /** @type {Choice} */ ([name, inWords(name)]));
  return labelled("Kind", select("Kind", choices, names.find((name) => name in object) ?? "", choose));
}

/** @param {Schema} schema */
const blank = (schema) => (hasType(schema, "boolean") ? true : schema.items ? [] : "");

/**
 * A control for each field of an object. Inside a list, the empty fields wait behind one line.
 * @param {Schema} schema
 * @param {Record<string, unknown>} object
 * @param {Form} form
 * @param {{ path?: Path, without?: string[] }} [options]
 * @returns {Child[]}
 */
export function fields(schema, object, form, { path = [], without = [] } = {}) {
  const properties = schema.properties ?? {};
  const variant = variantOf(schema, object, path);
  const oneOf = schema["x-one-of"] ?? [];
  const picker = oneOf.length > 0 && (!variant || oneOf.includes(variant)) && variantPicker(schema, object, form, path);
  const hasPicker = (/** @type {string} */ name) => form.rooms && properties[name.replace(/^map/, "coords")];
  const shown = Object.entries(properties).filter(([name, own]) => {
    const applies =
      name in object || (variant ? (own["x-variants"]?.includes(variant) ?? true) : !oneOf.includes(name));
    const isInPicker = /^map\d?$/.test(name) && hasPicker(name);
    return applies && !own.readOnly && !isInPicker && ![...without, "$schema"].includes(name);
  });
  /** @param {[string, Schema]} property */
  const draw = ([name, own]) =>
    keyed(
      name,
      form.rooms && own["x-text"] === "coordinates"
        ? roomPicker(own, object, form, [...path, name], name.replace(/^coords/, "map") in properties)
        : control(inWords(name), own, object[name], form, [...path, name]),
    );
  if (!path.some((step) => typeof step === "number")) return [picker, shown.map(draw)];
  // The two groups depend on the schema alone, so that a field does not move while it is filled in.
  const isFew = shown.length <= MOST_UNFOLDED;
  const isUsual = (/** @type {[string, Schema]} */ [name, own]) =>
    isFew || USUAL_FIELDS.includes(name) || name === variant || own["x-required"] || own["x-text"] === "descriptions";
  const rest = shown.filter((property) => !isUsual(property));
  const filled = rest.filter(([name]) => name in object).length;
  return [picker, shown.filter(isUsual).map(draw), rest.length > 0 && folded("More fields", filled, rest.map(draw))];
}

/**
 * Fields behind one line.
 * @param {string} label
 * @param {number} filled How many of them have a value.
 * @param {Child[]} content
 */
export function folded(label, filled, ...content) {
  const summary = h("summary", null, label, filled > 0 && h("span", "badge", filled));
  return h("details", { key: label, class: "nested", "aria-label": label }, summary, h("div", "content", ...content));
}

/**
 * Coordinates, chosen as a room. They change together with the object's map, if it has one.
 * @param {Schema} schema
 * @param {Record<string, unknown>} object
 * @param {Form} form
 * @param {Path} path
 * @param {boolean} hasMap
 */
function roomPicker({ description: help }, object, { rooms = [], put }, path, hasMap) {
  const name = String(path.at(-1));
  const isPosition = name.startsWith("coords") && hasMap;
  const mapKey = isPosition ? name.replace("coords", "map") : "map";
  const own = rooms.filter(({ map }) => isPosition || !object.map || map === object.map);
  /** @type {(map: unknown, coords: unknown) => string} */
  const address = (map, coords) => (coords ? `${String(coords).split(",").map(Number)} ${isPosition ? map : ""}` : "");
  /** @type {Choice[]} */
  const choices = own.map(({ map, coords, name }) => [address(map, coords), `${name} (${map} ${coords})`]);
  /** @param {string} chosen */
  const choose = (chosen) => {
    const room = own.find(({ map, coords }) => address(map, coords) === chosen);
    /** @type {PathChange[]} */
    const changes = [[path, room?.coords ?? null]];
    if (isPosition) changes.push([path.with(-1, mapKey), room?.map ?? null]);
    // Someone who stays in one room has that room as the corners of their range.
    const corners = ["start", "end"].filter((corner) => address(0, object[corner]) === address(0, object[name]));
    if (isPosition && object[name] && corners.length === 2)
      changes.push(
        ...corners.map((corner) => /** @type {PathChange} */ ([path.with(-1, corner), room?.coords ?? null])),
      );
    return put(...changes);
  };
  const label = isPosition ? name.replace("coords", "Room ").trim() : inWords(name);
  return labelled(label, select(label, [["", "None"], ...choices], address(object[mapKey], object[name]), choose), {
    help,
  });
}

/**
 * The control for one value, with its name.
 * @param {string} label
 * @param {Schema} schema
 * @param {unknown} value
 * @param {Form} form
 * @param {Path} path
 * @returns {Child}
 */
export function control(label, schema, value, form, path) {
  const [schemas, help] = [alternatives(schema, form), schema.description];
  const [asList, asObject] = [schemas.find((own) => own.items), schemas.find((own) => own.properties)];
  if (schema["x-text"] === "prose") return paragraphs(label, schema, value, form, path);
  if (schema["x-text"] === "descriptions") return descriptions(value, form, path);
  if (asList?.items)
    return listControl(
      label,
      { "x-refers-to": schema["x-refers-to"], "x-required": true, ...asList.items },
      help,
      value,
      form,
      path,
    );
  if (asObject && (isObject(value) || !schemas.some((own) => hasType(own, "string")))) {
    const object = isObject(value) ? value : {};
    const remove = button(`Remove ${label.toLowerCase()}`, () => form.put([path, null]), {
      icon: "trash",
      look: "small",
    });
    const content = [fields(asObject, object, form, { path }), isObject(value) && actions(remove)];
    return folded(label, Object.keys(object).length, content);
  }
  if (schemas.some((own) => hasType(own, "boolean"))) {
    const isOn =
      String(value ?? schema["x-default"])
        .trim()
        .toLowerCase() === "true";
    return tick(label, isOn, (on) => form.put([path, on]), help);
  }
  return labelled(label, scalar(label, schema, value, form, path), { help });
}

/**
 * A text, a number, one of some choices, or a reference.
 * @param {string} label
 * @param {Schema} schema
 * @param {unknown} value
 * @param {Form} form
 * @param {Path} path
 * @param {string} [empty] What stands for no value.
 */
function scalar(label, schema, value, form, path, empty = schema["x-default"]) {
  const schemas = alternatives(schema, form);
  const isNumber = schemas.some(
    (own) => hasType(own, "number") || hasType(own, "integer") || typeof own.enum?.[0] === "number",
  );
  /** @param {string} text */
  const put = (text) =>
    form.put([path, text.trim() === "" ? null : isNumber && !isNaN(Number(text)) ? Number(text) : text]);
  const names = schema["x-refers-to"] && form.names?.(schema["x-refers-to"]);
  const choices = names ? [...(schema["x-words"] ?? []), ...names] : choicesOf(schemas);
  const text = typeof value === "object" && value ? JSON.stringify(value) : String(value ?? "");
  const name = String(path.findLast((step) => typeof step === "string"));
  const canBeEmpty = text === "" || !schema["x-required"];
  return names || choices.length > 0
    ? select(label, [...(canBeEmpty ? [/** @type {Choice} */ (["", empty ?? "None"])] : []), ...choices], text, put)
    : input(label, text, put, { offers: form.offers?.(name, schema), placeholder: empty ?? schema.title });
}

/**
 * A text for the player. A file has it as one text, or as a list of paragraphs.
 * @param {string} label
 * @param {Schema} schema
 * @param {unknown} value
 * @param {Form} form
 * @param {Path} path
 */
function paragraphs(label, { description: help }, value, form, path) {
  /** @param {string} text */
  const put = (text) => {
    const parts = text.trim().split(/\n\s*\n/);
    const isList = Array.isArray(value) || (parts.length > 1 && !String(value).includes("\n\n"));
    return form.put([path, text.trim() === "" ? null : isList ? parts : text]);
  };
  return field(label, listOf(value).join("\n\n"), put, { paragraphs: true, help });
}

/**
 * @param {unknown} value
 * @param {Form} form
 * @param {Path} path
 */
function descriptions(value, form, path) {
  const texts = descriptionsOf(value);
  const isNested = path.length > 1;
  return [...new Set([...USUAL_DESCRIPTIONS.slice(0, isNested ? 4 : undefined), ...texts.keys()])].map((key) =>
    field(inWords(key), texts.get(key), (text) => form.put([[...path, key], text || null]), { long: true }),
  );
}

/**
 * The least that a new object needs, as far as its schema has values for that.
 * @param {Schema} schema
 * @param {string} [list] The field that will hold it.
 */
export function starter({ properties = {}, anyOf = [], "x-one-of": oneOf = [] }, list = "") {
  const isDecided = Object.values(properties).some((own) => own["x-variants"]?.includes(list));
  if (oneOf.length > 0 && !isDecided) return { [oneOf[0]]: blank(properties[oneOf[0]]) };
  const needed = anyOf.find(({ required }) => required?.includes("type"))?.required ?? [];
  const first = (/** @type {Schema} */ own) => own.enum?.[0] ?? (own["x-default"] && JSON.parse(own["x-default"]));
  const values = needed.map((name) => /** @type {[string, unknown]} */ ([name, first(properties[name])]));
  return Object.fromEntries(values.filter(([, value]) => value !== undefined));
}

/**
 * A line for each item, and an empty one that adds an item.
 * @param {string} label
 * @param {Schema} schema Of an item.
 * @param {string | undefined} help
 * @param {unknown} value
 * @param {Form} form
 * @param {Path} path
 */
function listControl(label, schema, help, value, form, path) {
  const [items, schemas] = [listOf(value), alternatives(schema, form)];
  const objects = schemas.filter((own) => own.properties);
  const takesScalars = objects.length < schemas.length;
  /** @type {(item: unknown, at: number) => Child} */
  const line = (item, at) => {
    const [name, own] = [`${label} ${at + 1}`, [...path, at]];
    const remove = button(`Remove ${name.toLowerCase()}`, () => form.put([own, null]), { icon: "trash", bare: true });
    if (!isObject(item)) {
      const isNew = at === items.length;
      return h(
        "div",
        { key: at, class: "line" },
        scalar(name, schema, item, form, own, isNew ? "Add…" : undefined),
        !isNew && remove,
      );
    }
    const fits = (/** @type {Schema} */ { properties = {} }) => Object.keys(item).every((key) => key in properties);
    const content = fields(objects.find(fits) ?? objects[0] ?? {}, item, form, { path: own });
    const title = [item.name, item.about, item.preset].find((text) => typeof text === "string");
    const header = h("div", "line", h("b", "spacer", title ?? name), remove);
    return h("fieldset", { key: at, "aria-label": name }, header, content);
  };
  const adders = objects.map((object, at) => {
    const add = () => (form.hold ?? form.put)([[...path, items.length], starter(object, String(path.at(-1)))]);
    return button(`New in ${label.toLowerCase()}${at > 0 ? ` (${at + 1})` : ""}`, add, {
      icon: "plus",
      look: "small",
      hint: object.description,
    });
  });
  const lines = [...items, ...(takesScalars ? [undefined] : [])].map(line);
  const content = h("div", "lines", lines, adders.length > 0 && actions(adders));
  return labelled(label, content, { help, long: objects.length > 0 });
}
