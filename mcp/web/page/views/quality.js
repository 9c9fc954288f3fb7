// What the checks found, and what the index does not know.

import { ask, post, records } from '../api.js';
import { card, h, later, notice } from '../dom.js';
import { formatted, label } from '../labels.js';
import { place, tableOf } from '../table.js';

/**
 * A group whose content is made when it is first opened.
 * @param {import('../dom.js').Child[]} summary
 * @param {() => Promise<HTMLElement>} content
 * @returns {HTMLElement}
 */
function group(summary, content) {
  const details = h('details', {}, h('summary', {}, summary));
  details.addEventListener('toggle', () => details.append(later(content())), { once: true });
  return details;
}

/** @returns {Promise<HTMLElement>} */
async function findings() {
  /** @type {{id: string, title: string, severity: 'error' | 'warning' | 'info' | 'undecided', findings: import('../api.js').Table}[]} */
  const checks = await (await post('findings', {})).json();
  const groups = checks.filter((check) => check.findings.total > 0).map((check) => {
    const count = h('span', { class: `badge ${check.severity}` }, `${label(check.severity)}: ${formatted(check.findings.total)}`);
    const summary = [h('b', {}, check.id), ' ', count, ' ', h('span', { class: 'quiet' }, check.title)];
    return group(summary, async () => tableOf(check.findings, [[label('message'), (row) => row.message], [label('place'), place]]));
  });
  return groups.length ? h('div', {}, groups) : notice(label('noFindings'));
}

/** @returns {Promise<HTMLElement>} */
async function gaps() {
  const groups = records((await ask('gaps')).issues).map(({ issue, count }) =>
    group([h('b', {}, issue), ' ', h('span', { class: 'badge' }, formatted(count))], async () =>
      tableOf((await ask('gaps', { issue })).gaps, [
        [label('subject'), (row) => row.subject],
        [label('detail'), (row) => row.detail],
        [label('place'), place],
      ]),
    ),
  );
  return groups.length ? h('div', {}, groups) : notice(label('noGaps'));
}

/** @returns {Promise<HTMLElement>} */
export async function quality() {
  return h('div', { class: 'stack' }, h('h1', {}, label('quality')), card(label('findings'), later(findings())), card(label('gaps'), later(gaps())));
}
