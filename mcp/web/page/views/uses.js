// Where an object or an element is used.

import { href } from '../address.js';
import { h, heading, stack } from '../dom.js';
import { codeLink, objectLink } from '../links.js';
import * as column from '../table/columns.js';
import { askForSections } from '../table/sections.js';
import { formatted, label } from '../words/language.js';
import { localName } from '../words/names.js';

/** @typedef {import('../table/columns.js').Column} Column */

/**
 * @param {string} name What is used.
 * @returns {Column[]}
 */
function placeColumns(name) {
  const element = column.text('element', 'element');
  /** @type {(row: import('../api.js').Row) => string} */
  const elementName = (row) => localName(`${name}.${row.element}`).slice(localName(name).length + 1);
  return [
    column.method('usedIn', 'used_in'),
    { ...column.number('line', 'line'), cell: (row) => codeLink(String(row.line ?? ''), row.rel_path, row.line) },
    { ...element, value: (row) => row.element && elementName(row), cell: (row) => row.element && element.cell({ element: elementName(row) }) },
    {
      ...column.terms('kind', 'kind'),
      value: (row) => [row.kind, row.access === 'write' && 'write', !row.is_certain && 'possible'].filter(Boolean).join(','),
      cell(row) {
        return column.terms('kind', 'kind').cell({ kind: this.value(row) });
      },
    },
  ];
}

/**
 * A count that leads to the lines which it counts.
 * @param {string} name
 * @param {'certain' | 'possible'} key
 * @returns {Column}
 */
function countOfPlaces(name, key) {
  return { ...column.number(key, key), cell: (row) => row[key] && h('a', { href: href('uses', { name, by: row.referrer, root: row.root }) }, formatted(row[key])) };
}

/**
 * The cards of uses on an object's own.
 * @param {string} name
 * @returns {Promise<HTMLElement>}
 */
export async function usesOf(name) {
  const { answer, section } = await askForSections('uses', { name });
  const isUsed = answer.places.total > 0;
  const counts = [column.number('certain', 'certain'), column.number('possible', 'possible'), column.number('writes', 'writes')];
  const users = [column.object('object', 'referrer'), column.terms('kind', 'kinds'), countOfPlaces(name, 'certain'), countOfPlaces(name, 'possible')];
  return stack(
    isUsed &&
      section('kinds', [column.terms('kind', 'kind'), ...counts], {
        title: label('usesByKind'),
        caveat: answer.calling_modules > 0 && label('callingModules', answer.calling_modules),
      }),
    section('usedBy', users, { empty: label('noUses'), caveat: label('usesCaveat') }),
    isUsed && section('places', placeColumns(name)),
    section('namesakes', [column.text('name', 'name'), column.place()], { caveat: label('namesakesCaveat') }),
    section('indirect', [column.method('usedIn', 'used_in'), column.object('through', 'through')]),
  );
}

/**
 * The lines in which one object uses another.
 * @param {URLSearchParams} state
 * @returns {Promise<HTMLElement>}
 */
export async function uses(state) {
  const name = state.get('name') ?? '';
  const by = state.get('by');
  const { section } = await askForSections('uses', { name, by, root: state.get('root') });
  return stack(
    heading(label('places'), objectLink(name), by && h('span', {}, `${label('usedIn')}: `, objectLink(by))),
    section('places', [...placeColumns(name), column.place()], { title: '', empty: label('noUses'), caveat: label('usesCaveat') }),
  );
}
