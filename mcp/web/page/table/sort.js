// Rows in the order of a column, as the reader sees it.

import { language } from '../words/language.js';

/** @typedef {import('../api.js').Row} Row */
/** @typedef {import('./columns.js').Value} Value */

const COLLATOR = new Intl.Collator('ru', { numeric: true });

/**
 * Empty values first, then numbers, then text, as in SQL.
 * @param {Value} value
 * @returns {number}
 */
function rank(value) {
  if (value === null || value === undefined) return 0;
  return typeof value === 'string' ? 2 : 1;
}

/**
 * @param {Value} a
 * @param {Value} b
 * @returns {number}
 */
function compare(a, b) {
  if (typeof a === 'string' && typeof b === 'string') return COLLATOR.compare(a, b);
  return rank(a) - rank(b) || Number((a ?? 0) > (b ?? 0)) - Number((a ?? 0) < (b ?? 0));
}

/**
 * @param {Row[]} rows
 * @param {import('./columns.js').Column} column
 * @param {number} direction 1 to ascend, -1 to descend.
 * @returns {Row[]}
 */
export function sorted(rows, column, direction) {
  const translate = language() === 'ru' ? column.russian : undefined;
  const keyed = rows.map((row) => {
    const value = column.value(row);
    return { row, key: translate && typeof value === 'string' ? translate(value) : value };
  });
  keyed.sort((a, b) => direction * compare(a.key, b.key));
  return keyed.map(({ row }) => row);
}
