// One ranked list of objects, methods and modules.

import { ask } from '../api.js';
import { card, h } from '../dom.js';
import { label } from '../labels.js';
import { codeLink, objectLink, place, tableOf } from '../table.js';

/**
 * @param {import('../api.js').Answer} row
 * @returns {import('../dom.js').Child}
 */
function link(row) {
  if (row.kind === 'object') return objectLink(row.full_name);
  return row.is_bsl ? codeLink(row.full_name, row.rel_path, row.kind === 'module' ? null : row.line) : h('span', {}, row.full_name, ' · ', place(row));
}

/**
 * @param {URLSearchParams} state
 * @returns {Promise<HTMLElement>}
 */
export async function search(state) {
  const query = state.get('q');
  if (!query) return h('h1', {}, label('search'));
  /** @type {import('../table.js').Column[]} */
  const columns = [
    [label('name'), link],
    [label('kind'), (row) => h('span', { class: 'badge' }, ['object', 'method', 'module'].includes(row.kind) ? label(row.kind) : row.kind)],
    [label('synonym'), (row) => row.synonym],
    [label('reason'), (row) => row.reason],
  ];
  const { found } = await ask('search', { query });
  return h('div', { class: 'stack' }, h('h1', {}, `${label('search')}: ${query}`), card(null, tableOf(found, columns, label('noMatch'))));
}
