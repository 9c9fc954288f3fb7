// One ranked list of objects, methods and modules.

import { h, stack } from '../dom.js';
import { codeLink, objectLink } from '../links.js';
import * as column from '../table/columns.js';
import { askForSections } from '../table/sections.js';
import { label } from '../words/language.js';
import { localName } from '../words/names.js';

/**
 * @param {import('../api.js').Row} row
 * @returns {import('../dom.js').Child}
 */
function link(row) {
  if (row.kind === 'object') return objectLink(row.full_name);
  return codeLink(localName(row.full_name), row.rel_path, row.kind === 'module' ? null : row.line);
}

/**
 * @param {URLSearchParams} state
 * @returns {Promise<HTMLElement>}
 */
export async function search(state) {
  const query = state.get('q');
  if (!query) return h('h1', {}, label('search'));
  const { section } = await askForSections('search', { query });
  const columns = [
    { ...column.object('name', 'full_name'), cell: link },
    column.terms('kind', 'kind'),
    column.text('description', 'summary'),
    column.terms('reason', 'reason'),
  ];
  return stack(h('h1', {}, `${label('search')}: ${query}`), section('found', columns, { empty: label('noMatch') }));
}
