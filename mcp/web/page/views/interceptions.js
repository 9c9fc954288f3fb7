// What extensions intercept, with the code of both sides.

import { ask, records } from '../api.js';
import { breakable, card, h, href, later, notice, searchBox } from '../dom.js';
import { label } from '../labels.js';
import { source } from '../source.js';
import { codeLink, cutNote } from '../table.js';

/**
 * @param {string} title
 * @param {string | null} name
 * @param {string | null} path
 * @param {number} line
 * @param {import('../labels.js').LabelKey} whenAbsent
 * @returns {HTMLElement}
 */
function side(title, name, path, line, whenAbsent = 'noTarget') {
  if (!path) return card(title, h('p', { class: 'quiet' }, name), notice(label(whenAbsent)));
  const code = ask('code', { path, line }).then((method) => source(method.body, method.first_line));
  return card(title, h('p', { class: 'quiet' }, codeLink(name ?? path, path, line)), later(code));
}

/**
 * @param {URLSearchParams} state
 * @returns {Promise<HTMLElement>}
 */
export async function interceptions(state) {
  const filter = state.get('filter');
  const table = (await ask('interceptions', { filter })).interceptions;
  const rows = records(table);
  const title = h('h1', {}, label('interceptions'));
  if (!rows.length && !filter) return h('div', { class: 'stack' }, title, card(null, notice(label('noInterceptions'))));

  const chosen = rows.find((row) => row.address === state.get('at')) ?? rows.find((row) => row.target_path) ?? rows[0];
  const items = rows.map((row) =>
    h(
      'li',
      { class: row === chosen && 'current' },
      h('a', { href: href('interceptions', { filter, at: row.address }) }, breakable((row.target_method ?? row.ext_method)?.split('.').at(-1) ?? row.event)),
      ' ',
      h('span', { class: row.has_base && row.target_method && !row.target_path ? 'badge error' : 'badge' }, row.annotation),
      h('small', {}, `${row.object} · ${row.extension}`),
    ),
  );
  const list = h(
    'div',
    { class: 'stack' },
    searchBox({ placeholder: label('filterHint'), value: filter }, (text) => href('interceptions', { filter: text })),
    h('ul', { class: 'list scroll' }, items),
    cutNote(table),
  );
  const absence = chosen?.has_base ? (chosen.target_method ? 'noTarget' : 'noHandler') : 'noBase';
  const sides = chosen
    ? h(
        'div',
        { class: 'columns wrapped' },
        side(label('base'), chosen.target_method ?? chosen.event, chosen.target_path, chosen.target_line, absence),
        side(`${label('extension')} ${chosen.extension}`, chosen.ext_method, chosen.ext_path, chosen.ext_line),
      )
    : notice(label('noMatch'));
  return h('div', { class: 'stack' }, title, h('div', { class: 'columns aside-left' }, card(null, list), sides));
}
