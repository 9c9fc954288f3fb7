// An object's card.

import { href } from '../address.js';
import { records } from '../api.js';
import { badge, breakable, h, heading, stack } from '../dom.js';
import { codeLink, objectLink, placeLink, rootBadge, typeLinks } from '../links.js';
import { later } from '../loading.js';
import * as column from '../table/columns.js';
import { askForSections } from '../table/sections.js';
import { glossary } from '../words/glossary.js';
import { label, local } from '../words/language.js';
import { localName, localTerm, russianDataPath, russianEvent, russianName, russianProperty, russianValue } from '../words/names.js';
import { findingsCard } from './findings.js';
import { gapColumns } from './gaps.js';
import { interceptorColumns } from './interceptions.js';
import { subsystemObjects } from './subsystem.js';
import { usesOf } from './uses.js';

/** @typedef {import('../api.js').Row} Row */
/** @typedef {import('../dom.js').Child} Child */
/** @typedef {import('../table/columns.js').Column} Column */
/** @typedef {import('../table/sections.js').Section} Section */
/** @typedef {import('../words/language.js').LabelKey} LabelKey */

const TYPE_PROPERTIES = ['Type', 'CommandParameterType'];
/** The properties whose values an author writes, and which are therefore never translated. */
const FREE_TEXT = /^(Comment|Description|Key|Mask|Namespace|RootURL|Template|ProcedureName|ToolTip|Explanation|Synonym\..*|.*InDataSource)$/;

/**
 * An element's short name. A standard attribute has a Russian one.
 * @returns {Column}
 */
function elementName() {
  /** @type {(row: Row) => string} */
  const russian = (row) => (row.kind === 'StandardAttribute' ? row.name.replace(/\w+$/, russianName(row.full_name).split('.').at(-1)) : row.name);
  return {
    title: label('name'),
    value: (row) => `${local(row.name, () => russian(row))} ${row.name} ${russian(row)}`,
    cell: (row) => objectLink(row.full_name, local(row.name, () => russian(row))),
  };
}

/**
 * A field's types, with the length of a string and the digits of a number.
 * @param {string} key
 * @returns {Column}
 */
function fieldType(key) {
  const types = column.types('type', key);
  /** @type {(row: Row) => string} */
  const sizes = (row) => [row.length === 0 ? '∞' : row.length, row.precision && `${row.precision}.${row.scale ?? 0}`].filter(Boolean).join(', ');
  return { ...types, cell: (row) => h('span', {}, types.cell(row), sizes(row) && h('span', { class: 'quiet' }, ` (${sizes(row)})`)) };
}

/**
 * A property's value: a link if it names an object.
 * @returns {Column}
 */
function propertyValue() {
  /** @type {(value: string) => boolean} */
  const isName = (value) => /^\w+(\.[\p{L}\d_]+)+$/u.test(value) && value.split('.').length % 2 === 0 && glossary.kinds.has(value.split('.')[0]);
  /** @type {(row: Row) => Child} */
  const cell = ({ property, value }) => {
    if (TYPE_PROPERTIES.includes(property)) return typeLinks(value);
    if (FREE_TEXT.test(property)) return h('span', {}, breakable(value));
    return isName(value) ? objectLink(value) : h('span', {}, breakable(local(value, property === 'Event' ? russianEvent : russianValue)));
  };
  return { ...column.object('value', 'value'), russian: russianValue, cell };
}

/**
 * What is granted, with what is special about it on lines of their own.
 * @returns {Column}
 */
function rights() {
  /** @type {LabelKey[]} */
  const remarks = ['by_default', 'restricted', 'denied'];
  const granted = column.terms('rights', 'rights');
  /** @type {(row: Row, key: LabelKey) => Child} */
  const remark = (row, key) => row[key] && h('small', {}, label(key), row[key] !== row.rights && [': ', column.terms(key, key).cell(row)]);
  return { ...granted, cell: (row) => h('span', {}, granted.cell(row), remarks.map((key) => remark(row, key))) };
}

/**
 * A handler that leads to its method, or says that there is none.
 * @returns {Column}
 */
function handler() {
  const method = column.method('handler', 'handler', 'method_path', 'method_line');
  return { ...method, cell: (row) => h('span', {}, method.cell(row), row.is_missing ? badge(label('noMethod'), 'error') : null) };
}

/**
 * The line in the XML, for a table that has no room for whole paths.
 * @returns {Column}
 */
function xmlLine() {
  return { ...column.number('line', 'line'), cell: (row) => codeLink(String(row.line ?? '…'), row.rel_path, row.line) };
}

/**
 * What the object is made of.
 * @param {Section} section
 * @returns {Child[]}
 */
function parts(section) {
  const synonym = column.text('synonym', 'synonym');
  const kind = column.terms('kind', 'kind');
  const formElement = [column.text('name', 'name'), kind, column.types('type', 'type_text'), column.terms('dataPath', 'data_path', russianDataPath), xmlLine()];
  return [
    section('types', [fieldType('type'), xmlLine()]),
    section('sources', [column.types('type', 'type'), column.object('through', 'defined_type'), xmlLine()]),
    section('attributes', [elementName(), synonym, fieldType('type_text')]),
    section('content', [column.object('object', 'object'), xmlLine()]),
    section('elements', [elementName(), kind, synonym]),
    section('formElements', formElement, { caveat: label('formElementsCaveat') }),
    section('modules', [column.method('name', 'name'), column.number('lines', 'lines')], { empty: label('noCode') }),
    section('handlers', [handler(), column.text('item', 'item'), column.event(), xmlLine()]),
  ];
}

/**
 * What else bears on the object.
 * @param {Section} section
 * @returns {Child[]}
 */
function relations(section) {
  return [
    section('interceptions', interceptorColumns()),
    section('movements', [column.object('document', 'document'), column.object('register', 'register')], {
      title: label('declaredMovements'),
      caveat: label('declaredCaveat'),
    }),
    section('subscriptions', [column.object('name', 'full_name'), column.event(), handler()]),
    section('options', [column.object('name', 'option'), column.object('object', 'object')]),
    section('subsystems', [column.object('subsystem', 'subsystem')], { empty: label('inNoSubsystem') }),
  ];
}

/**
 * @param {import('../api.js').Answer} answer
 * @returns {HTMLElement}
 */
function title(answer) {
  const name = answer.full_name;
  return heading(
    answer.synonym ?? localName(name).split('.').at(-1),
    h('span', {}, localName(name)),
    answer.support && badge(localTerm(answer.support)),
    answer.parent && h('span', {}, `${label('partOf')} `, objectLink(answer.parent)),
    answer.movements && h('a', { href: href('movements', { focus: name }) }, label(answer.kind === 'Document' ? 'posting' : 'writers')),
    answer.kind === 'Subsystem' && h('a', { href: href('overview', { subsystem: name }) }, label('onOverview')),
    records(answer.definitions).map((row) => h('span', {}, placeLink(row), rootBadge(row.root))),
  );
}

/**
 * @param {URLSearchParams} state
 * @returns {Promise<HTMLElement>}
 */
export async function object(state) {
  const { answer, section } = await askForSections('card', { name: state.get('name'), used_by: false });
  const name = answer.full_name;
  const holder = answer.is_role ? column.object('object', 'object') : column.object('role', 'role');
  const rightsCaveat = answer.kind === 'Configuration' ? 'configurationRightsCaveat' : 'rightsCaveat';
  const own = [
    answer.kind === 'Subsystem' && later(() => subsystemObjects(name)),
    ...parts(section),
    section('rights', [holder, rights(), xmlLine()], { empty: label('noRights'), caveat: label(rightsCaveat) }),
    section('properties', [column.terms('property', 'property', russianProperty), propertyValue()]),
  ];
  const around = [...relations(section), later(() => usesOf(name))];
  return stack(
    title(answer),
    section('gaps', gapColumns(), { caveat: label('cardGapsCaveat') }),
    h('div', { class: 'columns' }, stack(own), stack(around)),
    answer.has_findings ? findingsCard(name) : null,
  );
}
