// What the index does not know.

import { ask, records, rowsOf } from '../api.js';
import { badge, h, notice } from '../dom.js';
import { group } from '../loading.js';
import * as column from '../table/columns.js';
import { table } from '../table/table.js';
import { formatted, label, labelIfAny } from '../words/language.js';
import { localTerm } from '../words/names.js';

/** @returns {import('../table/columns.js').Column[]} */
export function gapColumns() {
  const subject = column.method('subject', 'subject');
  return [{ ...subject, cell: (row) => row.subject && subject.cell(row) }, column.sentence('detail', 'detail'), column.place()];
}

/**
 * @param {string} issue
 * @returns {Promise<HTMLElement>}
 */
async function gapsOf(issue) {
  const whole = async () => rowsOf((await ask('gaps/gaps', { issue })).gaps);
  return table(issue, rowsOf((await ask('gaps', { issue })).gaps), gapColumns(), { whole });
}

/** @returns {Promise<HTMLElement>} */
export async function gaps() {
  const groups = records((await ask('gaps')).issues).map(({ issue, count }) => {
    const summary = [h('b', {}, localTerm(issue)), badge(formatted(count)), h('span', { class: 'quiet' }, ' ', labelIfAny(issue))];
    return group(issue, summary, () => gapsOf(issue));
  });
  return groups.length > 0 ? h('div', {}, groups) : notice(label('noGaps'));
}
