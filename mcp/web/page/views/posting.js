// How one document is posted, or who writes one register.

import { href } from '../address.js';
import { ask, records } from '../api.js';
import { badge, breakable, card, h, heading, joined, stack } from '../dom.js';
import { objectLink } from '../links.js';
import * as column from '../table/columns.js';
import { table } from '../table/table.js';
import { label } from '../words/language.js';
import { localName, localTerm } from '../words/names.js';
import { phrase } from '../words/phrases.js';
import { diagram } from './diagram.js';

/** @typedef {import('../api.js').Row} Row */
/** @typedef {import('../table/columns.js').Column} Column */

/**
 * @param {string} spot A method's full name, and perhaps a colon and a line.
 * @returns {HTMLElement}
 */
function spotLink(spot) {
  const [method, line] = spot.split(':');
  const parts = spot.split('.');
  // The module of a document or a register is plain from its row; a common module is not.
  const text = parts.length > 2 ? (parts.at(-1) ?? '') : spot;
  return h('a', { href: href('code', { method, line }), title: localName(spot) }, breakable(text));
}

/**
 * One method and line, or a path of them.
 * @param {import('../words/language.js').LabelKey} title
 * @param {string} key
 * @param {(row: Row) => import('../dom.js').Child} [remark]
 * @returns {Column}
 */
function spots(title, key, remark) {
  /** @type {(row: Row) => import('../dom.js').Child} */
  const cell = (row) => row[key] && h('span', {}, joined(row[key].split(' > ').map(spotLink), ' › '), remark?.(row));
  return { ...column.text(title, key), cell };
}

/** @returns {Column} */
function path() {
  return spots('path', 'path_text', (row) => row.confidence < 1 && h('small', {}, label('confidence', row.confidence), ' ', phrase(row.reason ?? '')));
}

/**
 * @param {Row} row
 * @returns {import('../dom.js').Child}
 */
function apart(row) {
  return row.runs_in && badge(localTerm(row.runs_in));
}

/**
 * Each pair that is declared or written, once.
 * @param {Row[]} registers
 * @param {Row[]} lines
 * @returns {import('./diagram.js').Link[]}
 */
function linksOf(registers, lines) {
  const links = new Map();
  for (const { document, register, is_declared, is_posting = 1 } of [...registers, ...lines]) {
    const pair = `${document} ${register}`;
    if (document && !links.has(pair)) links.set(pair, { document, register, is_declared, is_posting });
  }
  return [...links.values()];
}

/**
 * @param {string} name
 * @returns {Promise<HTMLElement>}
 */
export async function posting(name) {
  const answer = await ask('writes', { name });
  const registers = records(answer.registers);
  const lines = records(answer.lines);
  const reached = lines.filter((row) => row.hop !== null);
  const unreached = lines.filter((row) => row.hop === null);
  const links = linksOf(registers, reached);

  const other = answer.is_document ? column.object('register', 'register') : column.object('document', 'document');
  const stateWord = column.terms('state', 'state');
  /** @type {Column} */
  const state = { ...stateWord, cell: (row) => h('span', {}, stateWord.cell(row), !row.is_declared && badge(label('notDeclared'), 'error'), apart(row)) };
  const writer = spots('writer', 'writer', (row) => row.loader && h('small', {}, `${label('loader')}: `, spotLink(row.loader)));
  const line = column.method('method', 'method');
  /** @type {Column[]} */
  const lineColumns = [
    other,
    { ...line, cell: (row) => h('span', {}, line.cell(row), `:${row.line}`, apart(row)) },
    column.flag('throughMovements', 'is_posting'),
    column.flag('isDeclared', 'is_declared'),
  ];
  /** @type {(id: 'writingLines' | 'unreachedLines', rows: Row[], columns: Column[], caveat?: string) => HTMLElement} */
  const linesCard = (id, rows, columns, caveat) =>
    card(null, table(id, { rows, total: rows.length + answer.lines.total - lines.length }, columns, { title: label(id), caveat }));
  return stack(
    heading(localName(answer.full_name), objectLink(answer.full_name, label('openCard')), h('a', { href: href('movements') }, label('showAll'))),
    card(
      null,
      table('registers', { rows: registers, total: answer.registers.total }, [other, state, spots('query', 'query'), writer, path()], {
        title: label(answer.is_document ? 'posting' : 'documents'),
        empty: label('noneDeclared'),
        caveat: label('postingCaveat'),
      }),
    ),
    linesCard('writingLines', reached, [...lineColumns, path()]),
    linesCard('unreachedLines', unreached, lineColumns, label('unreachedCaveat')),
    links.length > 0 && card(null, diagram(links, answer.full_name)),
  );
}
