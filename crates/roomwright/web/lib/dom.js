/** @import { ComponentChildren, JSX } from "preact" */
import { Component, Fragment, h as node } from "../vendor/preact/preact.js";

export { Component, h as component, render } from "../vendor/preact/preact.js";

/** @typedef {ComponentChildren} Child */

/**
 * Describes an element. Text is always text, never markup.
 * @template {keyof JSX.IntrinsicElements} Tag
 * @param {Tag} tag
 * @param {JSX.IntrinsicElements[Tag] | string | null} [attributes] A string is its classes.
 * @param {Child[]} children
 * @returns {Child}
 */
export function h(tag, attributes, ...children) {
  const given = typeof attributes === "string" ? { class: attributes } : attributes;
  return node(/** @type {string} */ (tag), /** @type {object} */ (given), ...children);
}

/**
 * Content that belongs to one record. With another key it is made anew, so nothing typed in it can carry over.
 * @param {string | number} key
 * @param {Child[]} children
 * @returns {Child}
 */
export function keyed(key, ...children) {
  return node(Fragment, { key }, ...children);
}

/** @extends {Component<{ inputs: unknown[], draw: () => Child }, {}>} */
class Memo extends Component {
  /** @param {{ inputs: unknown[] }} next */
  shouldComponentUpdate({ inputs }) {
    return inputs.some((input, at) => input !== this.props.inputs[at]);
  }

  render() {
    return this.props.draw();
  }
}

/**
 * Content that is drawn again only when one of its inputs is another.
 * @param {string | number} key
 * @param {unknown[]} inputs
 * @param {() => Child} draw
 * @returns {Child}
 */
export function memo(key, inputs, draw) {
  return node(Memo, { key, inputs, draw });
}

/**
 * A place for an element that is managed by hand, such as a picture.
 * @param {HTMLElement} element
 */
export function mounted(element) {
  /** @param {HTMLDivElement | null} slot */
  const ref = (slot) => void (slot && slot.firstChild !== element && slot.replaceChildren(element));
  return h("div", { class: "slot", ref });
}

/**
 * Makes an element of a picture.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {Node[]} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string} markup A picture that the library drew. */
export function parseSvg(markup) {
  return /** @type {SVGSVGElement} */ (new DOMParser().parseFromString(markup, "image/svg+xml").querySelector("svg"));
}

/**
 * Whether typing goes into it.
 * @param {unknown} element
 * @returns {element is HTMLInputElement | HTMLTextAreaElement}
 */
export function isTextual(element) {
  return element instanceof HTMLTextAreaElement || (element instanceof HTMLInputElement && element.type !== "checkbox");
}
