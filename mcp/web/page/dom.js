// Building elements. Strings only ever become text nodes and attribute values, so nothing from a dump is markup.

import { label } from './labels.js';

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
 * The address of a view. All of a view's state is in it, so it can be shared.
 * @param {string} view
 * @param {Attributes} [state]
 * @returns {string}
 */
export function href(view, state = {}) {
  const given = Object.entries(state).filter(([, value]) => value !== null && value !== undefined && value !== '');
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return `#/${view}${query ? `?${query}` : ''}`;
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
 * @param {unknown} error
 * @returns {HTMLElement}
 */
export function failure(error) {
  return h('p', { class: 'notice error', role: 'alert' }, error instanceof Error ? error.message : String(error));
}

/**
 * A place that says "loading" until its content, or the error, arrives.
 * @param {Promise<Child>} content
 * @returns {HTMLElement}
 */
export function later(content) {
  const place = h('div', { 'aria-busy': true }, notice(label('loading')));
  content.catch(failure).then((child) => place.replaceWith(h('div', {}, child)));
  return place;
}

/**
 * A text box that goes to an address on Enter.
 * @param {Attributes} attributes
 * @param {(text: string) => string} address
 * @returns {HTMLFormElement}
 */
export function searchBox(attributes, address) {
  const input = h('input', { type: 'search', 'aria-label': attributes.placeholder, ...attributes });
  const form = h('form', { role: 'search' }, input);
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    location.hash = address(input.value.trim());
  });
  return form;
}
