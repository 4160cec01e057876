/** @import { Child } from "./dom.js" */
import { Component, component } from "./dom.js";

/** Commits the field that is being typed in. @type {(() => void) | null} */
let finishTyping = null;

/** Every way of leaving a field calls this before it does anything else. */
export function commitTyping() {
  finishTyping?.();
}

/**
 * @template Value
 * @typedef {object} Editing
 * @property {Value} shown
 * @property {(value: Value) => void} type Holds a value until the field is left.
 * @property {(value: Value) => void} send Commits a value at once.
 * @property {() => void} cancel
 */

/**
 * @template Value
 * @typedef {{ value: Value, commit: (value: Value) => unknown, draw: (editing: Editing<Value>) => Child }} Props
 */

/**
 * A control's value from the first key to the library's answer. After that it shows the record's value again, so it never
 * keeps one that was refused.
 * @template Value
 * @extends {Component<Props<Value>, {}>}
 */
class Editable extends Component {
  /** With the `commit` that was on screen when the typing began. @type {Omit<Props<Value>, "draw"> | null} */
  #typed = null;
  /** @type {{ value: Value } | null} */
  #sent = null;

  #finish = () => {
    const typed = this.#typed;
    this.#cancel();
    if (typed && typed.value !== (this.#sent ?? this.props).value) void this.#send(typed);
  };

  #cancel = () => {
    this.#typed = null;
    if (finishTyping === this.#finish) finishTyping = null;
    this.forceUpdate();
  };

  /** @param {Omit<Props<Value>, "draw">} edit */
  async #send({ value, commit }) {
    const sent = (this.#sent = { value });
    try {
      await commit(value);
    } finally {
      if (this.#sent === sent) this.#sent = null;
      this.forceUpdate();
    }
  }

  componentWillUnmount() {
    if (this.#typed) this.#finish();
  }

  render() {
    const { commit, draw } = this.props;
    return draw({
      shown: (this.#typed ?? this.#sent ?? this.props).value,
      type: (value) => {
        if (finishTyping !== this.#finish) commitTyping();
        this.#typed = { value, commit: this.#typed?.commit ?? commit };
        finishTyping = this.#finish;
        this.forceUpdate();
      },
      send: (value) => void this.#send({ value, commit }),
      cancel: this.#cancel,
    });
  }
}

/**
 * @template Value
 * @param {Value} value
 * @param {(value: Value) => unknown} commit
 * @param {(editing: Editing<Value>) => Child} draw
 * @returns {Child}
 */
export function editable(value, commit, draw) {
  return component(/** @type {typeof Editable<Value>} */ (Editable), { value, commit, draw });
}
