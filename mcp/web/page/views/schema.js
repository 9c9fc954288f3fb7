// The tables, functions and views that the console can read, with their columns.

import { ask, records } from '../api.js';
import { h } from '../dom.js';
import { group } from '../loading.js';

/** @returns {Promise<HTMLElement>} */
export async function schema() {
  /** @type {Map<string, import('../api.js').Row[]>} */
  const relations = new Map();
  for (const row of records((await ask('columns')).columns)) relations.set(row.relation, [...(relations.get(row.relation) ?? []), row]);
  const groups = [...relations].map(([relation, columns]) => {
    const names = columns.map((column) => h('div', { class: 'quiet column', title: column.description }, column.name));
    return group(relation.split('(')[0], [h('span', { title: columns[0].purpose }, relation)], async () => h('div', {}, names));
  });
  return h('div', { class: 'scroll schema' }, groups);
}
