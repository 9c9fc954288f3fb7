// What extensions intercept, with the code of both sides.

import { href, hrefWith } from '../address.js';
import { ask, records } from '../api.js';
import { differingLines } from '../difference.js';
import { badge, breakable, card, h, heading, notice, stack } from '../dom.js';
import { codeLink } from '../links.js';
import { later } from '../loading.js';
import { source } from '../source.js';
import * as column from '../table/columns.js';
import { table } from '../table/table.js';
import { label, local } from '../words/language.js';
import { localName, localTerm, russianEvent } from '../words/names.js';
import { phrase } from '../words/phrases.js';

/** @typedef {import('../api.js').Row} Row */
/** @typedef {import('../table/columns.js').Column} Column */

/**
 * @param {Row} row
 * @returns {string}
 */
function targetText(row) {
  return row.target_method ? localName(row.target_method) : local(row.event ?? '', russianEvent);
}

/**
 * What is intercepted, as a link to both sides.
 * @param {(state: {at: string}) => string} address
 * @returns {Column}
 */
function target(address) {
  return {
    ...column.object('method', 'target_method'),
    value: (row) => row.target_method ?? row.event,
    cell: (row) => h('a', { href: address({ at: row.address }) }, breakable(targetText(row))),
  };
}

/**
 * The columns for interceptions on a card or beside a method.
 * @returns {Column[]}
 */
export function interceptorColumns() {
  return [
    target((state) => href('interceptions', state)),
    column.terms('annotation', 'annotation'),
    column.method('interceptor', 'ext_method', 'ext_path', 'ext_line'),
  ];
}

/**
 * @param {Row} row
 * @returns {string}
 */
function whyNoBase(row) {
  if (!row.has_base) return label('noBase');
  return label(row.target_method ? 'noTarget' : 'noHandler');
}

/**
 * @param {Row} row
 * @returns {Promise<HTMLElement>}
 */
async function sides(row) {
  const places = [
    { title: label('base'), name: targetText(row), path: row.target_path, line: row.target_line, absence: whyNoBase(row) },
    { title: `${label('extension')} ${row.extension}`, name: localName(row.ext_method ?? ''), path: row.ext_path, line: row.ext_line, absence: label('noInterceptor') },
  ];
  const methods = await Promise.all(places.map(({ path, line }) => path && ask('code', { path, line })));
  const differing = row.problem && methods.every((method) => method?.body) ? differingLines(methods, Boolean(row.is_stale)) : [];
  const cards = places.map(({ title, name, path, line, absence }, at) => {
    const method = methods[at];
    const text = method?.body ? source(method.body.split('\n'), method.first_line, { differing: differing[at], links: method.links }) : notice(absence);
    return card(title, h('p', { class: 'quiet' }, codeLink(name, path, line)), h('div', { class: 'scroll' }, text));
  });
  const problem = row.problem && h('p', { class: 'problem' }, badge(label('broken'), 'error'), ' ', phrase(row.problem));
  return stack(problem, h('div', { class: 'columns wrapped' }, cards));
}

/**
 * @param {URLSearchParams} state
 * @returns {Promise<HTMLElement>}
 */
export async function interceptions(state) {
  const rows = records((await ask('interceptions/interceptions', { filter: state.get('filter') })).interceptions);
  const at = state.get('at');
  const chosen = at ? rows.find((row) => row.address === at) : (rows.find((row) => row.target_path) ?? rows[0]);
  const columns = [
    target(hrefWith),
    column.terms('annotation', 'annotation'),
    column.object('object', 'object'),
    column.text('extension', 'extension'),
    column.sentence('problem', 'problem'),
  ];
  return stack(
    heading(label('interceptions'), chosen && h('span', {}, targetText(chosen)), chosen && badge(localTerm(chosen.annotation))),
    chosen ? later(() => sides(chosen)) : at && notice(label('noMatch')),
    card(null, table('list', rows, columns, { title: label('allInterceptions'), empty: label('noInterceptions'), isCurrent: (row) => row === chosen })),
  );
}
