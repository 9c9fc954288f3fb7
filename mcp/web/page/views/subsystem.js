// The objects of a subsystem.

import * as column from '../table/columns.js';
import { askForSections } from '../table/sections.js';
import { label } from '../words/language.js';

/** Stands for the objects that no subsystem lists. */
export const OUTSIDE = '-';

/**
 * @param {string} name
 * @param {import('../table/sections.js').Section} section Of the template `subsystem`.
 * @returns {import('../dom.js').Child}
 */
export function objectsCard(name, section) {
  const columns = [column.object('object', 'object'), column.text('synonym', 'synonym'), column.number('lines', 'lines')];
  if (name === OUTSIDE) return section('objects', columns);
  return section('objects', [...columns, column.flag('listedHere', 'is_own')], { caveat: label('subsystemCaveat') });
}

/**
 * @param {string} name
 * @returns {Promise<import('../dom.js').Child>}
 */
export async function subsystemObjects(name) {
  return objectsCard(name, (await askForSections('subsystem', { name })).section);
}
