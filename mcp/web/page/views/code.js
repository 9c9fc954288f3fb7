// A method's source with its callers and callees, or a module's outline.

import { ask, records } from '../api.js';
import { card, h, href, notice } from '../dom.js';
import { label } from '../labels.js';
import { source } from '../source.js';
import { codeLink, cutNote, objectLink, tableOf } from '../table.js';

/** @typedef {import('../api.js').Answer} Answer */

/**
 * @param {'callers' | 'callees' | 'entries'} key
 * @param {import('../api.js').Table} table
 * @param {(row: Answer) => import('../dom.js').Child[]} item
 * @param {...import('../dom.js').Child} rest
 * @returns {HTMLElement}
 */
function listCard(key, table, item, ...rest) {
  const title = h('span', {}, label(key), ' ', h('span', { class: 'badge' }, table.total));
  return card(title, h('ul', { class: 'list neighbours' }, records(table).map((row) => h('li', {}, item(row)))), cutNote(table), rest);
}

/**
 * @param {Answer} answer
 * @returns {HTMLElement}
 */
function neighbours({ callers, callees, entries, namesakes }) {
  /** @type {(row: Answer) => import('../dom.js').Child[]} */
  const call = (row) => [
    codeLink(row.method ?? label('moduleBody'), row.rel_path, row.line),
    row.kind !== 'direct' && h('small', {}, row.kind),
  ];
  return h(
    'div',
    { class: 'stack' },
    entries.total > 0 && listCard('entries', entries, (row) => [row.event, h('small', {}, `${row.kind} · ${row.bound_by}`)]),
    listCard(
      'callers',
      callers,
      call,
      !callers.total && notice(label('noCallers')),
      namesakes > 0 && h('p', { class: 'quiet' }, label('namesakes', namesakes)),
    ),
    listCard('callees', callees, call, !callees.total && notice(label('noCallees'))),
  );
}

/**
 * @param {Answer} answer
 * @param {string} path
 * @param {number} marked
 * @returns {HTMLElement}
 */
function method(answer, path, marked) {
  const links = new Map(records(answer.links).map((row) => [`${row.at}:${row.name}`, href('code', { path: row.rel_path, line: row.line })]));
  const badges = [answer.directive, answer.is_export && label('exported'), answer.is_deprecated && label('deprecated')];
  return h(
    'div',
    { class: 'stack' },
    h(
      'div',
      {},
      h('h1', {}, answer.name),
      h('p', { class: 'quiet row' }, codeLink(answer.module, path, null), badges.filter(Boolean).map((text) => h('span', { class: 'badge' }, text))),
    ),
    h(
      'div',
      { class: 'columns aside-right' },
      h(
        'div',
        { class: 'stack' },
        answer.doc && card(null, h('details', {}, h('summary', {}, answer.doc.split('\n')[0]), h('pre', { class: 'doc' }, answer.doc))),
        card(null, source(answer.body, answer.first_line, { marked, links })),
      ),
      neighbours(answer),
    ),
  );
}

/**
 * @param {URLSearchParams} state
 * @returns {Promise<HTMLElement>}
 */
export async function code(state) {
  const [path, line] = [state.get('path') ?? '', state.get('line')];
  const answer = await ask('code', { path, line });
  if (answer.body) return method(answer, path, Number(line));
  const outline = tableOf(answer.outline, [
    [label('method'), (row) => codeLink(row.name, path, row.line)],
    [label('kind'), (row) => [row.directive, row.is_export && label('exported')].filter(Boolean).join(', ')],
    [label('lines'), (row) => row.lines],
    [label('callers'), (row) => row.caller_count],
  ], answer.gaps ?? label('noCode'));
  const title = h('div', {}, h('h1', {}, answer.module), h('p', { class: 'quiet row' }, line ? `${path}:${line}` : path, objectLink(answer.object)));
  const around = answer.around ? records(answer.around) : [];
  const excerpt = around.length > 0 && card(null, source(around.map((row) => row.text).join('\n'), around[0].line, { marked: Number(line) }));
  return h('div', { class: 'stack' }, title, excerpt, card(null, outline));
}
