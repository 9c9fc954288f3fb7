// Tables, and the links that fill them.

import { records } from './api.js';
import { breakable, h, href, notice } from './dom.js';
import { formatted, label } from './labels.js';

/** @typedef {import('./api.js').Table} Table */
/** @typedef {import('./api.js').Answer} Row */
/** @typedef {import('./dom.js').Child} Child */
/** @typedef {[title: string, cell: (row: Row) => Child]} Column */

/**
 * Says so when a table holds only some of its rows.
 * @param {{rows: unknown[], total: number}} table
 * @returns {Child}
 */
export function cutNote({ rows, total }) {
  return rows.length < total && h('p', { class: 'quiet' }, label('shown', rows.length, total));
}

/**
 * @param {string[]} titles
 * @param {Child[][]} rows
 * @param {(value: number) => string} showNumber
 * @returns {HTMLElement}
 */
export function grid(titles, rows, showNumber = formatted) {
  /** @type {(at: number) => string | null} */
  const alignment = (at) => (rows.some((row) => typeof row[at] === 'number') ? 'number' : null);
  const classes = titles.map((_, at) => alignment(at));
  /** @type {(cell: Child, at: number) => HTMLElement} */
  const td = (cell, at) => h('td', { class: classes[at] }, typeof cell === 'number' ? showNumber(cell) : typeof cell === 'string' ? breakable(cell) : cell);
  const head = h('thead', {}, h('tr', {}, titles.map((title, at) => h('th', { class: classes[at] }, title))));
  return h('div', { class: 'scroll', tabindex: 0 }, h('table', {}, head, h('tbody', {}, rows.map((row) => h('tr', {}, row.map(td))))));
}

/**
 * @param {Table} table
 * @param {Column[]} columns
 * @param {string} [whenEmpty]
 * @returns {HTMLElement}
 */
export function tableOf(table, columns, whenEmpty = label('noRows')) {
  if (table.total === 0) return notice(whenEmpty);
  const rows = records(table).map((row) => columns.map(([, cell]) => cell(row)));
  return h('div', {}, grid(columns.map(([title]) => title), rows), cutNote(table));
}

/**
 * @param {string | null} name
 * @returns {Child}
 */
export function objectLink(name) {
  return name && h('a', { href: href('object', { name }) }, breakable(name));
}

/**
 * A link to the code at a line.
 * @param {string} text
 * @param {string} path
 * @param {number | null} line
 * @returns {HTMLElement}
 */
export function codeLink(text, path, line) {
  return h('a', { href: href('code', { path, line }) }, breakable(text));
}

/**
 * A row's address, as a link if it is in a module.
 * @param {Row} row
 * @returns {Child}
 */
export function place({ rel_path: path, line }) {
  const text = line ? `${path}:${line}` : path;
  return path && (/\.(bsl|os|txt|bin|oform)$/i.test(path) ? codeLink(text, path, line) : h('span', {}, breakable(text)));
}
