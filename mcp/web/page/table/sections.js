// The tables of a template's answer, each on a card.

import { ask, rowsOf } from '../api.js';
import { card } from '../dom.js';
import { labelIfAny } from '../words/language.js';
import { table } from './table.js';

/** @typedef {(name: string, columns: import('./columns.js').Column[], options?: import('./table.js').Options) => import('../dom.js').Child} Section */

/**
 * Runs a template. `section` makes the card of one of its tables, under the label of the same name, or nothing if the answer lacks it.
 * @param {string} template
 * @param {import('../api.js').Parameters} parameters
 * @returns {Promise<{answer: import('../api.js').Answer, section: Section}>}
 */
export async function askForSections(template, parameters) {
  const answer = await ask(template, parameters);
  /** @type {Section} */
  const section = (name, columns, options) => {
    const whole = async () => rowsOf((await ask(`${template}/${name}`, parameters))[name]);
    return answer[name] && card(null, table(name, rowsOf(answer[name]), columns, { title: labelIfAny(name) ?? '', whole, ...options }));
  };
  return { answer, section };
}
