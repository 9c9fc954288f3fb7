// The kinds of columns. Each knows its value, that value's Russian spelling, and how to show it.

import { breakable, h } from '../dom.js';
import { codeLink, objectLink, placeLink, placeText, typeLinks } from '../links.js';
import { formatted, label, local } from '../words/language.js';
import { localName, objectOfType, ownersOf, russianEvent, russianName, russianTerm, russianType } from '../words/names.js';
import { phrase, russianPhrase } from '../words/phrases.js';

/** @typedef {import('../api.js').Row} Row */
/** @typedef {import('../dom.js').Child} Child */
/** @typedef {import('../words/language.js').LabelKey} LabelKey */
/** @typedef {string | number | bigint | null | undefined} Value */

/**
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => Value} value What rows are sorted and filtered by.
 * @property {(row: Row) => Child} cell
 * @property {(value: string) => string} [russian]
 * @property {(value: string) => string[]} [objects] The objects whose synonyms a filter also looks in.
 * @property {boolean} [isNumeric]
 */

/** Between the items of a list in one cell. */
const COMMA = /, ?/;

/**
 * @param {LabelKey} title
 * @param {string} key
 * @returns {Column}
 */
export function text(title, key) {
  return { title: label(title), value: (row) => row[key], cell: (row) => h('span', {}, breakable(row[key] ?? '')) };
}

/**
 * @param {LabelKey} title
 * @param {string} key
 * @returns {Column}
 */
export function number(title, key) {
  return { title: label(title), value: (row) => row[key], cell: (row) => formatted(row[key] ?? ''), isNumeric: true };
}

/**
 * @param {LabelKey} title
 * @param {string} key
 * @returns {Column}
 */
export function flag(title, key) {
  /** @type {(row: Row) => string} */
  const word = (row) => label(row[key] ? 'yes' : 'no');
  return { title: label(title), value: word, cell: word };
}

/**
 * Fixed words, such as kinds or rights, with commas between them.
 * @param {LabelKey} title
 * @param {string} key
 * @param {(word: string) => string} [translate]
 * @returns {Column}
 */
export function terms(title, key, translate = russianTerm) {
  /** @type {(words: string) => string} */
  const russian = (words) => words.split(COMMA).map(translate).join(', ');
  /** @type {(row: Row) => Child} */
  const cell = (row) => h('span', {}, breakable(local((row[key] ?? '').split(COMMA).join(', '), russian)));
  return { title: label(title), value: (row) => row[key], russian, cell };
}

/** @returns {Column} */
export function event() {
  return terms('event', 'event', russianEvent);
}

/**
 * A sentence that the engine wrote.
 * @param {LabelKey} title
 * @param {string} key
 * @returns {Column}
 */
export function sentence(title, key) {
  return { ...text(title, key), russian: russianPhrase, cell: (row) => h('span', {}, breakable(phrase(row[key] ?? ''))) };
}

/**
 * A full name that leads to its card.
 * @param {LabelKey} title
 * @param {string} key
 * @returns {Column}
 */
export function object(title, key) {
  return { title: label(title), value: (row) => row[key], russian: russianName, objects: ownersOf, cell: (row) => objectLink(row[key]) };
}

/**
 * A full name that leads to a line.
 * @param {LabelKey} title
 * @param {string} key
 * @param {string} [pathKey]
 * @param {string} [lineKey]
 * @returns {Column}
 */
export function method(title, key, pathKey = 'rel_path', lineKey = 'line') {
  return { ...object(title, key), cell: (row) => codeLink(localName(row[key] ?? label('moduleBody')), row[pathKey], row[lineKey]) };
}

/**
 * @param {LabelKey} title
 * @param {string} key
 * @returns {Column}
 */
export function types(title, key) {
  return {
    ...terms(title, key, russianType),
    objects: (list) => list.split(COMMA).flatMap((type) => objectOfType(type) ?? []),
    cell: (row) => typeLinks(row[key] ?? ''),
  };
}

/** @returns {Column} */
export function place() {
  return { title: label('place'), value: placeText, cell: placeLink };
}
