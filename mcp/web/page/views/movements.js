// Documents, and the registers that they write.

import { ask, records } from '../api.js';
import { card, h, href, later, notice, searchBox, shortened, svg } from '../dom.js';
import { label } from '../labels.js';
import { cutNote, objectLink, place, tableOf } from '../table.js';

/** @typedef {{document: string, register: string, is_declared: number}} Link */

const WIDTH = 1100;
const BOX = 400;
const STEP = 30;
/** Without a focus, each side shows only this many of its busiest nodes. */
const MOST_NODES = 30;
/** Past this many links, only those of one node are drawn: the last one pointed at, or the first. */
const MOST_LINKS = 60;

/**
 * The names on one side with their numbers of links, busiest first.
 * @param {Link[]} links
 * @param {'document' | 'register'} side
 * @returns {[string, number][]}
 */
function ranked(links, side) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const link of links) counts.set(link[side], (counts.get(link[side]) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || a[0].localeCompare(b[0]));
}

/**
 * @param {Link[]} links
 * @param {[string, number][][]} sides
 * @param {string | null} focus
 * @returns {SVGElement}
 */
function diagram(links, sides, focus) {
  const height = Math.max(...sides.map((side) => side.length)) * STEP;
  /** @type {(side: unknown[], at: number) => number} */
  const middle = (side, at) => Math.min((height - side.length * STEP) / 2, 6 * STEP) + (at + 0.5) * STEP;
  const [left, right] = sides.map((side) => new Map(side.map(([name], at) => [name, middle(side, at)])));
  const curves = links.filter((link) => left.has(link.document) && right.has(link.register)).map((link) => {
    const [from, to] = [left.get(link.document), right.get(link.register)];
    const d = `M${BOX} ${from}C${WIDTH / 2} ${from} ${WIDTH / 2} ${to} ${WIDTH - BOX} ${to}`;
    return { link, path: svg('path', { d, class: !link.is_declared && 'undeclared' }) };
  });
  const isDense = !focus && curves.length > MOST_LINKS;
  /** @type {(name: string) => void} */
  const light = (name) => curves.forEach(({ link, path }) => path.classList.toggle('lit', [link.document, link.register].includes(name)));
  const nodes = sides.flatMap((side, column) =>
    side.map(([name, count], at) => {
      const [x, y] = [column * (WIDTH - BOX), middle(side, at)];
      const node = svg(
        'a',
        { href: href('movements', { focus: name }), class: name === focus && 'current' },
        svg('title', {}, name),
        svg('rect', { x: x + 1, y: y - 12, width: BOX - 2, height: 24, rx: 5 }),
        svg('text', { x: x + 10, y }, shortened(name.split('.')[1], 40)),
        (!focus || name === focus) && svg('text', { x: x + BOX - 10, y, class: 'count' }, count),
      );
      for (const event of ['mouseenter', 'focus']) node.addEventListener(event, () => light(name));
      for (const event of isDense ? [] : ['mouseleave', 'blur']) node.addEventListener(event, () => light(''));
      return node;
    }),
  );
  if (isDense) light(sides[0][0][0]);
  return svg('svg', { class: isDense ? 'flows dense' : 'flows', viewBox: `0 0 ${WIDTH} ${height}` }, curves.map(({ path }) => path), nodes);
}

/**
 * @param {string} name
 * @returns {Promise<HTMLElement>}
 */
async function writingLines(name) {
  return tableOf((await ask('writes', { name })).lines, [
    [label('register'), (row) => objectLink(row.register)],
    [label('method'), (row) => row.method],
    [label('place'), place],
  ]);
}

/**
 * @param {URLSearchParams} state
 * @returns {Promise<HTMLElement>}
 */
export async function movements(state) {
  const [focus, filter] = [state.get('focus'), state.get('filter')];
  const table = (await ask('flows', { focus, filter })).links;
  const links = /** @type {Link[]} */ (records(table));
  const all = [ranked(links, 'document'), ranked(links, 'register')];
  const sides = all.map((side) => (focus ? side : side.slice(0, MOST_NODES)));
  /** @type {(key: 'documents' | 'registers', at: number) => string} */
  const caption = (key, at) =>
    sides[at].length < all[at].length ? `${label(key)}. ${label('shown', sides[at].length, all[at].length)}` : label(key);
  return h(
    'div',
    { class: 'stack' },
    h('div', {}, h('h1', {}, focus ?? label('movements')), h('p', { class: 'quiet' }, label('flowsHint'))),
    h(
      'div',
      { class: 'row' },
      searchBox({ placeholder: label('filterHint'), value: filter }, (text) => href('movements', { filter: text })),
      (focus || filter) && h('a', { href: href('movements') }, label('showAll')),
      focus && h('a', { href: href('object', { name: focus }) }, label('openCard')),
    ),
    links.length
      ? card(null, h('p', { class: 'quiet captions' }, h('span', {}, caption('documents', 0)), h('span', {}, caption('registers', 1))), diagram(links, sides, focus), cutNote(table))
      : card(null, notice(label(focus || filter ? 'noMatch' : 'noMovements'))),
    focus && card(label('writingLines'), later(writingLines(focus))),
  );
}
