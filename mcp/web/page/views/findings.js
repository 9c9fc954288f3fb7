// What the checks found, in the whole index or in one object.

import { current, remember } from '../address.js';
import { request, rowsOf } from '../api.js';
import { badge, breakable, card, h, notice } from '../dom.js';
import { placeLink } from '../links.js';
import { group, later } from '../loading.js';
import * as column from '../table/columns.js';
import { table } from '../table/table.js';
import { formatted, label, local } from '../words/language.js';
import { localName } from '../words/names.js';
import { phrase } from '../words/phrases.js';

/** @typedef {import('../api.js').Row} Row */
/** @typedef {import('../table/columns.js').Column} Column */
/** @typedef {'error' | 'warning' | 'info' | 'undecided'} Severity */
/** @typedef {{object: string | null, with_vendor: boolean}} Scope */

/**
 * @typedef {object} Group The findings of one check.
 * @property {string} id
 * @property {Severity} severity
 * @property {string} means
 * @property {string} fix
 * @property {string} means_ru
 * @property {string} fix_ru
 * @property {number | null} standard
 * @property {boolean} is_own
 * @property {import('../api.js').Table} findings
 */

/** @typedef {{checks: number, skipped: string[], suppressed: number, not_ours: number, in_locked_code: number, caveats: string[]}} Summary */

/** @type {Severity[]} */
const SEVERITIES = ['error', 'warning', 'info', 'undecided'];

/**
 * A check of the project's own may have no Russian text.
 * @param {Group} check
 * @param {'means' | 'fix'} key
 * @returns {string}
 */
function explanation(check, key) {
  return local(check[key], (english) => check[`${key}_ru`] || english);
}

/** @returns {Column[]} */
function findingColumns() {
  /** @type {(step: Row) => HTMLElement} */
  const step = (each) => h('li', {}, breakable(localName(each.message)), ' ', placeLink(each));
  /** @type {(row: Row) => HTMLElement} */
  const cell = (row) =>
    h(
      'div',
      {},
      breakable(phrase(row.message)),
      row.source && h('code', {}, row.source),
      row.steps.length > 0 && h('ol', { class: 'steps' }, row.steps.map(step)),
    );
  return [{ ...column.sentence('message', 'message'), cell }, column.object('object', 'object'), column.place()];
}

/**
 * @param {object} wanted
 * @returns {Promise<import('../api.js').Rows>}
 */
async function allRows(wanted) {
  return rowsOf(await request('findings/rows', wanted));
}

/**
 * @param {Group} check
 * @param {Scope} scope
 * @returns {HTMLElement}
 */
function checkGroup(check, scope) {
  const id = check.severity === 'undecided' ? `${check.id}.undecided` : check.id;
  const [means, fix] = [explanation(check, 'means'), explanation(check, 'fix')];
  const summary = [
    h('b', {}, check.id),
    badge(`${label(check.severity)}: ${formatted(check.findings.total)}`, check.severity),
    check.is_own && badge(label('ownCheck')),
    h('span', { class: 'quiet' }, ` ${means.split('. ')[0]}`),
  ];
  const whole = () => allRows({ ...scope, check: check.id, severity: check.severity });
  return group(id, summary, async () =>
    h(
      'div',
      {},
      h('p', {}, means, check.standard && ` ${label('standard', String(check.standard))}`),
      fix && h('p', { class: 'fix' }, h('b', {}, `${label('fix')}: `), fix),
      table(id, rowsOf(check.findings), findingColumns(), { whole }),
    ),
  );
}

/**
 * One table of every check's findings, to filter them all at once.
 * @param {Scope} scope
 * @returns {HTMLElement}
 */
function allGroup(scope) {
  /** @type {(row: Row) => string} */
  const severity = (row) => label(row.severity);
  const columns = [...findingColumns(), column.text('check', 'check_id'), { title: label('severity'), value: severity, cell: severity }];
  return group('all', [h('b', {}, label('allFindings'))], async () => table('all', await allRows(scope), columns));
}

/**
 * What was left out, and what did not run.
 * @param {Summary} summary
 * @returns {string[]}
 */
function caveats(summary) {
  return [
    summary.suppressed > 0 && label('suppressed', summary.suppressed),
    summary.not_ours > 0 && label('notOurs', summary.not_ours),
    summary.skipped.length > 0 && label('skipped', summary.skipped.join(', ')),
    ...summary.caveats.map(phrase),
  ].filter((text) => text !== false);
}

/**
 * @param {Scope} scope
 * @param {(summary: Summary) => void} onSummary
 * @returns {Promise<HTMLElement>}
 */
async function findings(scope, onSummary) {
  /** @type {Group[]} */
  const groups = await request('findings', scope);
  /** @type {Summary} */
  const summary = await request('findings/summary', scope);
  onSummary(summary);
  groups.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || a.id.localeCompare(b.id));
  /** @type {(severity: Severity) => number} */
  const count = (severity) => groups.filter((each) => each.severity === severity).reduce((sum, each) => sum + each.findings.total, 0);
  const totals = SEVERITIES.map((severity) => badge(`${label(severity)}: ${formatted(count(severity))}`, count(severity) > 0 ? severity : ''));
  return h(
    'div',
    {},
    h('p', { class: 'row totals' }, label('checksRun', summary.checks), totals),
    groups.length > 0 ? groups.map((check) => checkGroup(check, scope)) : notice(label(scope.object ? 'noObjectFindings' : 'noFindings')),
    groups.length > 1 && allGroup(scope),
    (scope.object ? [label('objectFindingsCaveat')] : caveats(summary)).map((text) => h('p', { class: 'quiet caveat' }, text)),
  );
}

/**
 * @param {string | null} object A top-level object, or null for the whole index.
 * @returns {HTMLElement}
 */
export function findingsCard(object) {
  const vendor = h('input', { type: 'checkbox', id: 'vendor', checked: current().state.has('vendor') });
  const vendorText = h('span', {});
  const vendorSwitch = h('label', { class: 'quiet', hidden: true }, vendor, ' ', vendorText);
  /** @type {(summary: Summary) => void} */
  const offerVendor = (summary) => {
    vendorText.textContent = label('withVendor', summary.in_locked_code);
    vendorSwitch.hidden = summary.in_locked_code === 0;
  };
  const load = () => later(() => findings({ object, with_vendor: vendor.checked }, offerVendor), label('checking'));
  const content = h('div', { id: 'findings' }, load());
  vendor.addEventListener('change', () => {
    remember({ vendor: vendor.checked ? 1 : null });
    content.replaceChildren(load());
  });
  return card(label('findings'), vendorSwitch, content);
}
