// An object's card.

import { ask } from '../api.js';
import { breakable, card, h, href } from '../dom.js';
import { label } from '../labels.js';
import { codeLink, objectLink, tableOf } from '../table.js';

/** @typedef {import('../table.js').Column} Column */

/**
 * @param {URLSearchParams} state
 * @returns {Promise<HTMLElement>}
 */
export async function object(state) {
  const answer = await ask('card', { name: state.get('name') });
  /** @type {(key: import('../labels.js').LabelKey, ...columns: Column[]) => import('../dom.js').Child} */
  const part = (key, ...columns) => answer[key] && card(label(key), tableOf(answer[key], columns));
  /** @type {Column} */
  const element = [label('name'), (row) => h('a', { href: href('object', { name: row.full_name }) }, breakable(row.name))];
  /** @type {Column} */
  const synonym = [label('synonym'), (row) => row.synonym];
  const own = [
    part('attributes', element, synonym, [label('type'), (row) => h('span', {}, breakable(row.type_text ?? ''))]),
    part('modules', [label('name'), (row) => codeLink(row.name, row.rel_path, null)], [label('lines'), (row) => row.lines]),
    part('elements', element, [label('kind'), (row) => row.kind], synonym),
  ];
  const around = [
    part('movements', [label('document'), (row) => objectLink(row.document)], [label('register'), (row) => objectLink(row.register)]),
    part(
      'usedBy',
      [label('object'), (row) => objectLink(row.referrer)],
      [label('kind'), (row) => row.kinds],
      [label('certain'), (row) => row.certain],
      [label('possible'), (row) => row.possible],
    ),
    part('rights', [label('role'), (row) => objectLink(row.role)], [label('rights'), (row) => row.rights]),
  ];
  return h(
    'div',
    { class: 'stack' },
    h(
      'div',
      {},
      h('h1', {}, answer.synonym ?? answer.name),
      h('p', { class: 'quiet row' }, answer.full_name, h('span', { class: 'badge' }, answer.roots), objectLink(answer.parent)),
    ),
    h('div', { class: 'columns' }, [own, around].filter((parts) => parts.some(Boolean)).map((parts) => h('div', { class: 'stack' }, parts))),
  );
}
