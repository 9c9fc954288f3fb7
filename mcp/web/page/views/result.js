// The rows of the console's query, exactly as SQLite gives them.

import { current, remember } from '../address.js';
import { request } from '../api.js';
import { breakable, button, h } from '../dom.js';
import { later } from '../loading.js';
import { table } from '../table/table.js';
import { label } from '../words/language.js';
import { phrase } from '../words/phrases.js';

/** @typedef {null | string | {digits: string}} Cell */
/** @typedef {{columns: string[], rows: Cell[][], has_more: boolean, stopped: string | null}} Result */

const FIRST_ROWS = 1000;
const MOST_ROWS = 100_000;
/** Each request for more rows multiplies their number by this. */
const GROWTH = 10;

/**
 * @param {Cell} cell
 * @returns {import('../table/columns.js').Value}
 */
function valueOf(cell) {
  if (cell === null || typeof cell === 'string') return cell;
  return /^-?\d+$/.test(cell.digits) ? BigInt(cell.digits) : Number(cell.digits);
}

/**
 * @param {Cell} cell
 * @returns {import('../dom.js').Child}
 */
function shown(cell) {
  if (cell === null) return h('span', { class: 'quiet' }, 'NULL');
  return typeof cell === 'string' ? h('span', { class: 'verbatim' }, breakable(cell)) : cell.digits;
}

/**
 * @param {Result} answer
 * @returns {import('../table/columns.js').Column[]}
 */
function columnsOf({ columns, rows }) {
  return columns.map((title, at) => ({
    title,
    value: (row) => valueOf(row[at]),
    cell: (row) => shown(row[at]),
    isNumeric: rows.some((row) => row[at] !== null) && rows.every((row) => typeof row[at] !== 'string'),
  }));
}

/**
 * @param {string} query
 * @returns {HTMLElement}
 */
export function result(query) {
  const wanted = Math.max(Math.trunc(Number(current().state.get('rows'))) || 0, FIRST_ROWS);
  const more = () => {
    remember({ rows: wanted * GROWTH });
    place.replaceWith(result(query));
  };
  const place = later(async () => {
    /** @type {Result} */
    const answer = await request('console', { query, rows: wanted });
    const canGrow = answer.has_more && answer.rows.length === wanted && wanted < MOST_ROWS;
    return h(
      'div',
      {},
      answer.stopped && h('p', { class: 'problem', role: 'alert' }, label('stopped', answer.rows.length, phrase(answer.stopped))),
      answer.has_more && h('p', { class: 'quiet row' }, label('firstRows', answer.rows.length), canGrow && button(label('moreRows'), more, { id: 'more' })),
      table('result', answer.rows, columnsOf(answer), { empty: label('noRows') }),
    );
  });
  return place;
}
