// A tree as rings around one of its nodes.

import { shortened, svg } from '../dom.js';
import { label } from '../words/language.js';

/** @typedef {{title: string, size: number, address: string | null, children: Branch[]}} Branch */

const CENTRE = 84;
const RING = 116;
/** Thinner arcs are merged into one, in radians. */
const THINNEST = 0.022;
const HUES = [215, 28, 150, 330, 48, 265, 185, 5, 95, 295];

/**
 * @param {Branch[]} branches
 * @returns {number}
 */
function totalSize(branches) {
  return branches.reduce((sum, branch) => sum + branch.size, 0);
}

/**
 * @param {number} angle From the top, clockwise.
 * @param {number} radius
 * @returns {string}
 */
function point(angle, radius) {
  return `${(radius * Math.sin(angle)).toFixed(2)} ${(-radius * Math.cos(angle)).toFixed(2)}`;
}

/**
 * @param {Branch} branch
 * @param {number} start
 * @param {number} sweep
 * @param {number} ring
 * @param {string} colour
 * @returns {SVGElement}
 */
function arc(branch, start, sweep, ring, colour) {
  const [inner, outer] = [CENTRE + ring * RING, CENTRE + (ring + 1) * RING];
  // An arc that ends where it starts is not drawn at all.
  const [end, large] = [start + Math.min(sweep, 2 * Math.PI - 1e-4), Number(sweep > Math.PI)];
  const d = `M${point(start, inner)}L${point(start, outer)}A${outer} ${outer} 0 ${large} 1 ${point(end, outer)}
    L${point(end, inner)}A${inner} ${inner} 0 ${large} 0 ${point(start, inner)}`;
  const degrees = ((start + sweep / 2) * 180) / Math.PI;
  const transform = `rotate(${degrees - 90}) translate(${inner + RING / 2} 0) rotate(${degrees > 180 ? 180 : 0})`;
  return svg(
    branch.address ? 'a' : 'g',
    { href: branch.address },
    svg('title', {}, branch.address ? `${branch.title}\n${label('lineCount', branch.size)}` : branch.title),
    svg('path', { d, fill: colour }),
    sweep * (inner + RING / 4) > 12 && svg('text', { class: 'arc-label', transform }, shortened(branch.title, 15)),
  );
}

/**
 * @param {Branch} parent
 * @param {number} start
 * @param {number} sweep
 * @param {number} ring
 * @param {number} count How many rings are drawn.
 * @param {number | undefined} parentHue
 * @returns {SVGElement[]}
 */
function rings(parent, start, sweep, ring, count, parentHue) {
  // Children that share objects add up to more than their parent, and are drawn smaller to fit it.
  const scale = sweep / Math.max(parent.size, totalSize(parent.children));
  const wide = parent.children.filter((child) => child.size * scale >= THINNEST);
  const thin = parent.children.filter((child) => child.size > 0 && child.size * scale < THINNEST);
  let angle = start;
  const drawn = wide.flatMap((child, at) => {
    const [from, hue] = [angle, parentHue ?? (wide.length > 1 ? HUES[at % HUES.length] : undefined)];
    const colour = `hsl(${hue ?? HUES[0]} ${hue === undefined ? 30 : 62}% ${68 + ring * 8 + (ring && (at % 2) * 6)}%)`;
    angle += child.size * scale;
    const outward = ring + 1 < count ? rings(child, from, child.size * scale, ring + 1, count, hue) : [];
    return [arc(child, from, child.size * scale, ring, colour), ...outward];
  });
  const size = totalSize(thin);
  const rest = { title: label('smaller', thin.length), size, address: null, children: [] };
  return size ? [...drawn, arc(rest, angle, size * scale, ring, 'hsl(215 10% 76%)')] : drawn;
}

/**
 * @param {Branch} focus Its children are sorted by size.
 * @param {string | null} outward Where the centre leads.
 * @returns {SVGElement}
 */
export function sunburst(focus, outward) {
  // A second ring that is nearly empty would only shrink the first.
  const nested = totalSize(focus.children.flatMap((child) => child.children));
  const count = nested > focus.size / 5 ? 2 : 1;
  const radius = CENTRE + RING * count + 2;
  return svg(
    'svg',
    { class: 'sunburst', viewBox: `${-radius} ${-radius} ${2 * radius} ${2 * radius}`, 'aria-label': label('subsystems') },
    svg(outward ? 'a' : 'g', { href: outward }, svg('title', {}, focus.title), svg('circle', { r: CENTRE - 2 })),
    svg('text', { class: 'centre', y: -8 }, shortened(focus.title, 16)),
    svg('text', { y: 12 }, label('lineCount', focus.size)),
    rings(focus, 0, 2 * Math.PI, 0, count, undefined),
  );
}
