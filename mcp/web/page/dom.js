// Building elements. Strings only ever become text nodes and attribute values, so nothing from a dump is markup.

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 * @returns {E}
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null && value !== undefined && value !== false) element.setAttribute(name, String(value));
  }
  for (const child of children.flat()) {
    if (child !== null && child !== undefined && child !== false) element.append(child instanceof Node ? child : String(child));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[T]}
 */
export function h(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 * @returns {SVGElement}
 */
export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/**
 * A long name that may wrap after its dots and slashes, and between its words.
 * @param {string} name
 * @returns {Child[]}
 */
export function breakable(name) {
  return name.split(/(?<=[./_])|(?<=\p{Ll})(?=\p{Lu})/u).flatMap((part) => [part, h('wbr', {})]);
}

/**
 * @param {string} text
 * @param {number} length
 * @returns {string}
 */
export function shortened(text, length) {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

/**
 * @param {Child} title
 * @param {...(Child | Child[])} children
 * @returns {HTMLElement}
 */
export function card(title, ...children) {
  return h('section', { class: 'card' }, title ? h('h2', {}, title) : null, ...children);
}

/**
 * @param {string} text
 * @returns {HTMLElement}
 */
export function notice(text) {
  return h('p', { class: 'notice' }, text);
}

/**
 * @param {...(Child | Child[])} children
 * @returns {HTMLElement}
 */
export function stack(...children) {
  return h('div', { class: 'stack' }, ...children);
}

/**
 * A view's title, over a line of facts and links.
 * @param {Child} title
 * @param {...(Child | Child[])} facts
 * @returns {HTMLElement}
 */
export function heading(title, ...facts) {
  return h('div', {}, h('h1', {}, title), h('p', { class: 'quiet row' }, ...facts));
}

/**
 * @param {Child} text
 * @param {string} [tone] A class that colours it.
 * @returns {HTMLElement}
 */
export function badge(text, tone = '') {
  return h('span', { class: `badge ${tone}` }, text);
}

/**
 * @param {string} text
 * @param {() => void} act
 * @param {Attributes} [attributes]
 * @returns {HTMLButtonElement}
 */
export function button(text, act, attributes = {}) {
  const element = h('button', { type: 'button', ...attributes }, text);
  element.addEventListener('click', act);
  return element;
}

/**
 * @param {Child[]} items
 * @param {string} separator
 * @returns {HTMLElement}
 */
export function joined(items, separator) {
  return h('span', {}, items.flatMap((item, at) => [at > 0 && separator, item]));
}
