// Finding and making elements. Text only ever becomes text nodes, never markup.

/**
 * @template {Element} T
 * @param {string} selector @param {new () => T} type @param {ParentNode} [root]
 * @returns {T}
 */
export function findAs(selector, type, root = document) {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/** @param {string} selector @param {ParentNode} [root] */
export const find = (selector, root) => findAs(selector, HTMLElement, root);

/** @param {string} selector @param {ParentNode} [root] @returns {HTMLElement[]} */
export const findAll = (selector, root = document) => [
  .../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(selector)),
];

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {...(Node | string)} children
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** A copy of a template's one element. @param {string} selector */
export function instantiate(selector) {
  const { content } = findAs(selector, HTMLTemplateElement);
  return document.importNode(find("*", content), true);
}

/** Spares the browser a layout if the text is as it was. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} action */
export const buttonFor = (action) => findAs(`[data-action="${action}"]`, HTMLButtonElement);

/** @param {Event} event */
export function isTyping({ target }) {
  const fields = "input:not([type=checkbox], [type=range]), textarea, form select, dialog[open]";
  return target instanceof Element && target.closest(fields) !== null;
}
