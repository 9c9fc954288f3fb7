// Documents, and the registers that they write.

import { href } from '../address.js';
import { ask, records } from '../api.js';
import { breakable, card, h, heading, stack } from '../dom.js';
import { later } from '../loading.js';
import * as column from '../table/columns.js';
import { table } from '../table/table.js';
import { label } from '../words/language.js';
import { localName } from '../words/names.js';
import { diagram } from './diagram.js';
import { posting } from './posting.js';

/** @typedef {import('./diagram.js').Link} Link */

/**
 * @param {'document' | 'register'} side
 * @returns {import('../table/columns.js').Column}
 */
function focusColumn(side) {
  return { ...column.object(side, side), cell: (row) => h('a', { href: href('movements', { focus: row[side] }) }, breakable(localName(row[side]))) };
}

/**
 * @param {string} id
 * @param {Link[]} links
 * @param {import('../table/table.js').Options} options
 * @returns {HTMLElement}
 */
function linksCard(id, links, options) {
  const columns = [focusColumn('document'), focusColumn('register'), column.flag('isDeclared', 'is_declared')];
  return card(null, table(id, links, columns, { picture: (kept) => diagram(kept, null), ...options }));
}

/**
 * These take a walk through every document's posting, so they come after the rest.
 * @returns {Promise<HTMLElement>}
 */
async function undeclared() {
  const links = records((await ask('undeclared/links')).links);
  return linksCard('undeclared', links, { title: label('undeclared'), caveat: label('undeclaredCaveat') });
}

/**
 * @param {URLSearchParams} state
 * @returns {Promise<HTMLElement>}
 */
export async function movements(state) {
  const focus = state.get('focus');
  if (focus) return posting(focus);
  const links = records((await ask('flows/links', { filter: state.get('filter') })).links);
  return stack(
    heading(label('movements')),
    linksCard('links', links, { title: label('ownLinks'), empty: label('noMovements') }),
    later(undeclared, label('walking')),
  );
}
