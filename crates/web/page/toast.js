// Passing notes and errors.

import { Refusal } from "./api.js";
import { find, make } from "./dom.js";
import { sentence } from "./format.js";

const MAX_TOASTS = 3;

/** @param {HTMLElement} element @param {number} milliseconds */
function show(element, milliseconds) {
  const tray = find("#toasts");
  const others = [...tray.children].filter((other) => other.textContent !== element.textContent);
  tray.replaceChildren(...others.slice(1 - MAX_TOASTS), element);
  element.onclick = () => element.remove();
  setTimeout(() => element.remove(), milliseconds);
}

/** @param {string} text */
export function toast(text) {
  show(make("div", { className: "toast" }, sentence(text)), 2500 + 40 * text.length);
}

/** The cause, the place and the way out. @param {unknown} error @returns {HTMLElement[]} */
export function explain(error) {
  const message = error instanceof Error ? error.message : String(error);
  const parts = [make("strong", {}, sentence(message))];
  if (!(error instanceof Refusal)) return parts;
  if (error.place) {
    const characters = [...error.place.excerpt];
    const [culprit = " ", ...after] = characters.splice(error.place.caret);
    const excerpt = make(
      "code",
      {},
      characters.join(""),
      make("mark", {}, culprit),
      after.join(""),
    );
    parts.push(make("small", {}, error.place.label), excerpt);
  }
  if (error.help) parts.push(make("small", {}, sentence(error.help)));
  return parts;
}

/** @param {unknown} error */
export function report(error) {
  show(make("div", { className: "toast problem", role: "alert" }, ...explain(error)), 12000);
}
