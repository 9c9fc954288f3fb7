// What the configuration is, and where its code lies.

import { ask, records } from '../api.js';
import { card, h, href, notice } from '../dom.js';
import { formatted, label, language } from '../labels.js';
import { grid, objectLink, tableOf } from '../table.js';
import { sunburst } from './sunburst.js';

/** @typedef {import('./sunburst.js').Branch} Branch */
/** @typedef {import('../api.js').Answer} Answer */

/** Stands for the objects that no subsystem lists. */
const OUTSIDE = '-';

/** @type {Promise<Answer> | undefined} */
let cached;

/**
 * `Subsystem.A.Subsystem.B` lies in `Subsystem.A`, and that in the top, whose name is empty.
 * @param {string} name
 * @returns {string}
 */
function parentOf(name) {
  return name.split('.').slice(0, -2).join('.');
}

/**
 * @param {Answer} answer
 * @returns {Map<string, Branch>}
 */
function subsystemTree(answer) {
  /** @type {(name: string, title: string, size: number) => [string, Branch]} */
  const branch = (name, title, size) => [name, { title, size, address: href('overview', { subsystem: name }), children: [] }];
  const tree = new Map([
    branch('', label('everything'), 0),
    ...(answer.outside_lines ? [branch(OUTSIDE, label('outside'), answer.outside_lines)] : []),
    ...records(answer.subsystems).map((row) => branch(row.name, row.title, row.lines)),
  ]);
  const deepestFirst = [...tree].slice(1).sort(([a], [b]) => b.length - a.length);
  for (const [name, child] of deepestFirst) {
    const parent = /** @type {Branch} */ (tree.get(parentOf(name)) ?? tree.get(''));
    parent.size += child.size;
    parent.children.push(child);
  }
  for (const each of tree.values()) each.children.sort((a, b) => b.size - a.size);
  return tree;
}

/**
 * @param {Answer} answer
 * @returns {HTMLElement[]}
 */
function heading(answer) {
  const [first, ...others] = records(answer.roots);
  const facts = [first.version, first.vendor, label('builtAt', new Date(answer.built_at).toLocaleString(language()))];
  /** @type {import('../labels.js').LabelKey[]} */
  const figures = ['objects', 'modules', 'methods', 'lines', 'calls', 'gaps'];
  return [
    h(
      'div',
      {},
      h('h1', {}, first.name),
      h('p', { class: 'quiet row' }, facts.filter(Boolean).join(' · '), others.map((root) => h('span', { class: 'badge' }, root.name))),
    ),
    h('div', { class: 'figures' }, figures.map((key) => h('div', { class: 'card' }, h('b', {}, formatted(answer[key])), label(key)))),
  ];
}

/**
 * @param {URLSearchParams} state
 * @returns {Promise<HTMLElement>}
 */
export async function overview(state) {
  const name = state.get('subsystem') ?? '';
  if (!name || !cached) cached = ask('overview');
  const [answer, content] = await Promise.all([cached, name ? ask('subsystem', { name }) : null]);
  const tree = subsystemTree(answer);
  const branch = tree.get(name);
  if (!branch) return notice(label('noMatch'));

  /** @type {Branch[]} */
  const own = (content ? records(content.objects) : []).map((row) => {
    return { title: row.synonym ?? row.object.split('.')[1], size: row.lines, address: href('object', { name: row.object }), children: [] };
  });
  const trail = [...tree].filter(([other]) => other === '' || `${name}.`.startsWith(`${other}.`));
  const links = trail.flatMap(([, each], at) => [at > 0 && ' › ', h('a', { href: each.address }, each.title)]);
  const focus = { ...branch, children: [...branch.children, ...own] };
  const picture = focus.size ? sunburst(focus, name ? href('overview', { subsystem: parentOf(name) }) : null) : notice(label('noCode'));
  const nested = branch.children.map((child) => [h('a', { href: child.address }, child.title), child.size]);
  return h(
    'div',
    { class: 'stack' },
    heading(answer),
    h(
      'div',
      { class: 'columns' },
      card(h('span', {}, links), picture, h('p', { class: 'quiet' }, label('sunburstHint'))),
      h(
        'div',
        { class: 'stack' },
        nested.length > 0 && card(label('subsystems'), grid([label('subsystem'), label('lines')], nested)),
        (content?.objects.total > 0 || !nested.length) &&
          card(
            label('objects'),
            content ? tableOf(content.objects, [[label('object'), (row) => objectLink(row.object)], [label('lines'), (row) => row.lines]]) : notice(label('noCode')),
          ),
      ),
    ),
  );
}
