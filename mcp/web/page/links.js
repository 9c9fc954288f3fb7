// Links to objects, types and lines.

import { href } from './address.js';
import { badge, breakable, h, joined } from './dom.js';
import { isAddedRoot } from './words/glossary.js';
import { localName, localType, objectOfType } from './words/names.js';

/** @typedef {import('./dom.js').Child} Child */

/**
 * @param {string | null | undefined} name
 * @param {string} [text]
 * @returns {Child}
 */
export function objectLink(name, text) {
  return name && h('a', { href: href('object', { name }) }, breakable(text ?? localName(name)));
}

/**
 * A link to any file at a line.
 * @param {string} text
 * @param {string | null | undefined} path Without one, the text stays plain.
 * @param {number | null} [line]
 * @returns {HTMLElement}
 */
export function codeLink(text, path, line) {
  return h(path ? 'a' : 'span', { href: path && href('code', { path, line }) }, breakable(text));
}

/**
 * @param {import('./api.js').Row} row
 * @returns {string}
 */
export function placeText({ rel_path: path, line }) {
  return line ? `${path}:${line}` : (path ?? '');
}

/**
 * @param {import('./api.js').Row} row
 * @returns {HTMLElement}
 */
export function placeLink(row) {
  return codeLink(placeText(row), row.rel_path, row.line);
}

/**
 * @param {string} types With commas between them.
 * @returns {HTMLElement}
 */
export function typeLinks(types) {
  /** @type {(type: string) => Child} */
  const link = (type) => objectLink(objectOfType(type), localType(type)) ?? localType(type);
  return joined(types.split(/, ?/).map(link), ', ');
}

/**
 * Names the extension or the other root that a row comes from. The main configuration needs no mark.
 * @param {string | null | undefined} root
 * @returns {Child}
 */
export function rootBadge(root) {
  return root && isAddedRoot(root) && badge(root, 'root');
}
