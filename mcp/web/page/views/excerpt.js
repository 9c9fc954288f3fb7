// A file's text, some hundreds of lines at a time.

import { href, hrefWith } from '../address.js';
import { request } from '../api.js';
import { card, h, notice } from '../dom.js';
import { later } from '../loading.js';
import { source } from '../source.js';
import { label } from '../words/language.js';

const SHOWN_LINES = 400;
const LINES_ABOVE_MARK = 100;

/**
 * @param {string} text
 * @param {string} path
 * @param {number} line
 * @returns {HTMLElement}
 */
export function excerptLink(text, path, line) {
  return h('a', { href: href('code', { path, from: line }) }, text);
}

/**
 * @param {number} first
 * @param {number} count
 * @param {number} total
 * @returns {HTMLElement}
 */
function wayOn(first, count, total) {
  /** @type {(text: string, from: number) => HTMLElement} */
  const link = (text, from) => h('a', { href: hrefWith({ from: Math.max(from, 1), line: null }) }, text);
  return h(
    'p',
    { class: 'quiet row' },
    count > 0 && h('span', {}, label('lineRange', first, first + count - 1, total)),
    first > 1 && link(label('earlier'), Math.min(first, total) - SHOWN_LINES),
    first + count <= total && link(label('further'), first + count),
  );
}

/**
 * @param {string} path
 * @param {URLSearchParams} state Its `line` is marked, and the text starts at its `from`, or somewhat above that line.
 * @param {Promise<import('../source.js').Options>} comingOptions The text is asked for without waiting for them.
 * @returns {HTMLElement}
 */
export function excerpt(path, state, comingOptions) {
  const [marked, from] = ['line', 'from'].map((key) => Math.trunc(Number(state.get(key))) || 0);
  const first = Math.max(from || marked - LINES_ABOVE_MARK, 1);
  const load = async () => {
    /** @type {[{lines: string[], total: number}, import('../source.js').Options]} */
    const [{ lines, total }, options] = await Promise.all([request('excerpt', { path, first_line: first, count: SHOWN_LINES }), comingOptions]);
    const isPart = lines.length < total;
    const text = lines.length > 0 ? source(lines, first, { ...options, marked, address: { from: first } }) : notice(label('noText'));
    return h('div', {}, isPart && wayOn(first, lines.length, total), text, isPart && wayOn(first, lines.length, total));
  };
  return card(null, later(load));
}
