// What the configuration is, and where its code lies.

import { href } from '../address.js';
import { ask, records } from '../api.js';
import { card, h, heading, joined, notice, stack } from '../dom.js';
import { objectLink, rootBadge } from '../links.js';
import * as column from '../table/columns.js';
import { askForSections } from '../table/sections.js';
import { table } from '../table/table.js';
import { formatted, label, language } from '../words/language.js';
import { OUTSIDE, objectsCard } from './subsystem.js';
import { sunburst } from './sunburst.js';

/** @typedef {import('../api.js').Answer} Answer */
/** @typedef {import('./sunburst.js').Branch} Branch */
/** @typedef {Branch & {name: string, ownName: string, parent: string, objects: number | null}} Subsystem The top has the empty name. */

/** @type {Answer | undefined} Zooming needs no new figures. */
let known;

/**
 * @param {Answer} answer
 * @returns {Map<string, Subsystem>}
 */
function subsystemTree(answer) {
  const rows = [
    { name: '', title: label('everything'), lines: answer.lines },
    { name: OUTSIDE, title: label('outside'), lines: answer.outside_lines ?? 0, objects: answer.outside_objects },
    ...records(answer.subsystems),
  ];
  /** @type {(row: import('../api.js').Row) => Subsystem} */
  const subsystem = ({ name, title, lines, parent, objects }) => ({
    name,
    ownName: name === OUTSIDE ? '' : name.split('.').at(-1),
    parent: parent ?? '',
    objects: objects ?? null,
    title: title ?? name.split('.').at(-1),
    size: lines,
    address: href('overview', { subsystem: name }),
    children: [],
  });
  const tree = new Map(rows.map((row) => [row.name, subsystem(row)]));
  const largestFirst = [...tree.values()].slice(1);
  largestFirst.sort((a, b) => b.size - a.size);
  for (const child of largestFirst) (tree.get(child.parent) ?? tree.get(''))?.children.push(child);
  return tree;
}

/**
 * @param {Answer} answer
 * @returns {HTMLElement[]}
 */
function summary(answer) {
  const [first, ...others] = records(answer.roots);
  const facts = [first?.version, first?.vendor, label('builtAt', new Date(answer.built_at).toLocaleString(language()))];
  /** @type {import('../words/language.js').LabelKey[]} */
  const figures = ['objects', 'modules', 'methods', 'lines', 'calls', 'gaps'];
  return [
    heading(first?.name, facts.filter(Boolean).join(' · '), others.map((root) => rootBadge(root.name))),
    h('div', { class: 'figures' }, figures.map((key) => h('div', { class: 'card' }, h('b', {}, formatted(answer[key])), label(key)))),
  ];
}

/**
 * The subsystem's nested ones, and then the objects that it lists itself.
 * @param {Subsystem} branch
 * @param {import('../api.js').Table | undefined} objects The largest ones.
 * @returns {Branch}
 */
function withOwnObjects(branch, objects) {
  const own = records(objects).filter((row) => row.is_own);
  /** @type {(row: import('../api.js').Row) => Branch} */
  const leaf = (row) => ({ title: row.synonym ?? row.object.split('.')[1], size: row.lines, address: href('object', { name: row.object }), children: [] });
  return { ...branch, children: [...branch.children, ...own.map(leaf)] };
}

/**
 * @param {Subsystem} branch
 * @returns {HTMLElement}
 */
function nestedCard(branch) {
  const columns = [
    { ...column.text('subsystem', 'title'), cell: titleLink },
    column.text('name', 'ownName'),
    column.number('objects', 'objects'),
    column.number('lines', 'size'),
  ];
  return card(null, table('subsystems', branch.children, columns, { title: label('subsystems') }));
}

/**
 * @param {import('../api.js').Row} branch
 * @returns {HTMLElement}
 */
function titleLink(branch) {
  return h('a', { href: branch.address }, branch.title);
}

/**
 * @param {URLSearchParams} state
 * @returns {Promise<HTMLElement>}
 */
export async function overview(state) {
  const name = state.get('subsystem') ?? '';
  const [answer, content] = await Promise.all([name && known ? known : ask('overview'), name ? askForSections('subsystem', { name }) : null]);
  known = answer;
  const tree = subsystemTree(answer);
  const branch = tree.get(name);
  if (!branch) return notice(label('noMatch'));

  const trail = [...tree.values()].filter((other) => other.name === '' || `${name}.`.startsWith(`${other.name}.`));
  const outward = name ? href('overview', { subsystem: branch.parent }) : null;
  const picture = branch.size ? sunburst(withOwnObjects(branch, content?.answer.objects), outward) : notice(label('noCode'));
  const hint = h('p', { class: 'quiet' }, label('sunburstHint'), ' ', name !== OUTSIDE && objectLink(name, label('openCard')));
  return stack(
    summary(answer),
    h(
      'div',
      { class: 'columns' },
      card(joined(trail.map(titleLink), ' › '), picture, hint),
      stack(branch.children.length > 0 && nestedCard(branch), content && objectsCard(name, content.section)),
    ),
  );
}
