// A method's source with its callers and callees, a module with its outline, or any other file.

import { badge, card, h, heading, stack } from '../dom.js';
import { codeLink, objectLink, rootBadge } from '../links.js';
import { group } from '../loading.js';
import { source } from '../source.js';
import * as column from '../table/columns.js';
import { askForSections } from '../table/sections.js';
import { label } from '../words/language.js';
import { localName, localTerm } from '../words/names.js';
import { phrase } from '../words/phrases.js';
import { excerpt, excerptLink } from './excerpt.js';
import { interceptorColumns } from './interceptions.js';

/** @typedef {import('../api.js').Answer} Answer */
/** @typedef {import('../table/sections.js').Section} Section */
/** @typedef {import('../table/columns.js').Column} Column */

/** @returns {Column} */
function neighbour() {
  const method = column.method('method', 'method');
  return { ...method, cell: (row) => h('span', {}, method.cell(row), row.kind && row.kind !== 'direct' && h('small', {}, localTerm(row.kind))) };
}

/**
 * @param {Answer} answer
 * @param {Section} section
 * @returns {import('../dom.js').Child[]}
 */
function neighbours(answer, section) {
  return [
    section('callers', [neighbour(), column.number('calls', 'sites')], { empty: label('noCallers'), caveat: label('callersCaveat') }),
    answer.entries.total > 0 && section('entries', [column.terms('kind', 'kind'), column.event(), column.method('boundBy', 'bound_by')]),
    section('possibleCallers', [neighbour()], { caveat: label('possibleCallersCaveat') }),
    section('callees', [neighbour()], { empty: label('noCallees') }),
  ];
}

/**
 * @param {Answer} answer
 * @param {Section} section
 * @param {number} marked
 * @returns {HTMLElement}
 */
function method(answer, section, marked) {
  const marks = [answer.directive, answer.is_export && label('exported'), answer.is_deprecated && label('deprecated')];
  const isInterceptor = answer.interceptions?.rows.every((/** @type {unknown[]} */ row) => row.at(-1));
  const description = async () => h('pre', { class: 'doc' }, answer.doc);
  const main = stack(
    section('interceptions', interceptorColumns(), { title: label(isInterceptor ? 'intercepts' : 'intercepted') }),
    answer.doc && card(null, group('doc', [answer.doc.split('\n')[0]], description)),
    card(null, source(answer.body.split('\n'), answer.first_line, { marked, links: answer.links, address: {} })),
  );
  return stack(
    heading(
      answer.name,
      codeLink(localName(answer.module), answer.path),
      objectLink(answer.object, label('openCard')),
      rootBadge(answer.root),
      marks.filter(Boolean).map((text) => badge(text)),
    ),
    h('div', { class: 'columns aside-right' }, main, h('div', { class: 'stack aside scroll' }, neighbours(answer, section))),
  );
}

/**
 * @param {string} path
 * @returns {Column[]}
 */
function outlineColumns(path) {
  /** @type {(row: Answer) => HTMLElement} */
  const cell = (row) =>
    h(
      'span',
      {},
      codeLink(row.name, path, row.line),
      row.is_intercepted ? badge(label('isIntercepted'), 'warning') : null,
      h('small', {}, [row.directive, row.is_export && label('exported')].filter(Boolean).join(', ')),
    );
  return [{ ...column.text('method', 'name'), cell }, column.number('lines', 'lines'), column.number('callerCount', 'caller_count')];
}

/**
 * @param {Answer} answer
 * @param {Section} section
 * @param {HTMLElement} text
 * @returns {HTMLElement}
 */
function module(answer, section, text) {
  const hasBody = answer.body_line > 1 && answer.body_line <= answer.lines;
  return stack(
    heading(
      localName(answer.module),
      h('span', {}, answer.path),
      objectLink(answer.object, label('openCard')),
      rootBadge(answer.root),
      hasBody && excerptLink(label('toBody'), answer.path, answer.body_line),
    ),
    h(
      'div',
      { class: 'columns aside-right' },
      answer.lines === undefined ? card(null, phrase(answer.gaps ?? label('noCode'))) : text,
      h('div', { class: 'aside scroll' }, section('outline', outlineColumns(answer.path), { caveat: answer.gaps && phrase(answer.gaps) })),
    ),
  );
}

/**
 * With `from`, the address asks for the file's text from that line on, even if `line` is in a method.
 * @param {URLSearchParams} state
 * @returns {Promise<HTMLElement>}
 */
export async function code(state) {
  const line = state.has('from') ? null : state.get('line');
  const path = state.get('path');
  const asking = askForSections('code', { path, method: state.get('method'), line });
  /** @type {(file: string) => HTMLElement} */
  const textOf = (file) => excerpt(file, state, asking.then(({ answer }) => ({ links: answer.links, isPlain: !answer.module })));
  // With no line, the view is of the whole file, so its text need not wait for the outline.
  const earlyText = path && !line ? textOf(path) : null;
  const { answer, section } = await asking;
  if (answer.body) return method(answer, section, Number(line));
  const text = earlyText ?? textOf(answer.path);
  return answer.module ? module(answer, section, text) : stack(heading(answer.path, objectLink(answer.object)), text);
}
