// Documents on the left, registers on the right, and a curve for each link.

import { href } from '../address.js';
import { h, shortened, svg } from '../dom.js';
import { label } from '../words/language.js';
import { localName } from '../words/names.js';

/** @typedef {import('../api.js').Row} Link A `document` and a `register`, with `is_declared` and `is_posting`. */

const WIDTH = 1100;
const BOX = 400;
const STEP = 30;
/** Each side shows only this many of its busiest nodes. */
const MOST_NODES = 30;
/** Past this many links, only those of one node are drawn: the last one pointed at, or the first. */
const MOST_LINKS = 60;

/**
 * The names on one side with their numbers of links, busiest first, and otherwise in the order of the links.
 * @param {Link[]} links
 * @param {'document' | 'register'} side
 * @returns {[string, number][]}
 */
function ranked(links, side) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const link of links) counts.set(link[side], (counts.get(link[side]) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

/**
 * @param {Link[]} links
 * @param {[string, number][][]} sides
 * @param {string | null} focus
 * @returns {SVGElement}
 */
function drawing(links, sides, focus) {
  const height = Math.max(...sides.map((side) => side.length)) * STEP;
  /** @type {(side: unknown[], at: number) => number} */
  const middle = (side, at) => Math.min((height - side.length * STEP) / 2, 6 * STEP) + (at + 0.5) * STEP;
  const [left, right] = sides.map((side) => new Map(side.map(([name], at) => [name, middle(side, at)])));
  const curves = links.filter((link) => left.has(link.document) && right.has(link.register)).map((link) => {
    const [from, to] = [left.get(link.document), right.get(link.register)];
    const d = `M${BOX} ${from}C${WIDTH / 2} ${from} ${WIDTH / 2} ${to} ${WIDTH - BOX} ${to}`;
    return { link, path: svg('path', { d, class: !link.is_declared && (link.is_posting ? 'undeclared' : 'record-set') }) };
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
        svg('title', {}, localName(name)),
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
 * @param {Link[]} links At least one.
 * @param {string | null} focus
 * @returns {HTMLElement}
 */
export function diagram(links, focus) {
  const all = [ranked(links, 'document'), ranked(links, 'register')];
  const sides = all.map((side) => side.slice(0, MOST_NODES));
  /** @type {(key: 'documents' | 'registers', at: number) => HTMLElement} */
  const caption = (key, at) => h('span', {}, label(key), sides[at].length < all[at].length && `. ${label('drawn', sides[at].length, all[at].length)}`);
  return h(
    'div',
    {},
    h('p', { class: 'quiet captions' }, caption('documents', 0), caption('registers', 1)),
    drawing(links, sides, focus),
    h('p', { class: 'quiet' }, label('flowsHint')),
  );
}
