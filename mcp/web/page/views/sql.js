// The SQL console.

import { ask, post, records } from '../api.js';
import { card, failure, h, href, later, notice } from '../dom.js';
import { label } from '../labels.js';
import { cutNote, grid } from '../table.js';

const EXAMPLE = 'SELECT full_name, complexity, caller_count\nFROM methods\nORDER BY complexity DESC\nLIMIT 20';
const MOST_ROWS = 500;

/**
 * @param {string} query
 * @returns {Promise<HTMLElement>}
 */
async function result(query) {
  const table = /** @type {import('../api.js').Table} */ (await ask('sql', { query, limit: MOST_ROWS }));
  return table.total ? h('div', {}, grid(table.columns, table.rows, String), cutNote(table)) : notice(label('noRows'));
}

/**
 * @param {string} query
 * @returns {Promise<void>}
 */
async function download(query) {
  const url = URL.createObjectURL(await (await post('csv', { query })).blob());
  h('a', { href: url, download: 'query.csv' }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** @returns {Promise<HTMLElement>} */
async function schema() {
  /** @type {Map<string, HTMLElement>} */
  const tables = new Map();
  for (const row of records((await ask('columns')).columns)) {
    const details = tables.get(row.relation) ?? h('details', {}, h('summary', { title: row.purpose }, row.relation));
    details.append(h('div', { class: 'quiet column', title: row.description }, row.name));
    tables.set(row.relation, details);
  }
  return h('div', { class: 'scroll' }, [...tables.values()]);
}

/**
 * @param {URLSearchParams} state
 * @returns {Promise<HTMLElement>}
 */
export async function sql(state) {
  const editor = h('textarea', { spellcheck: 'false', 'aria-label': label('sql') }, state.get('query') ?? EXAMPLE);
  const output = card(null, later(result(editor.value)));
  const [run, save] = [h('button', { class: 'primary', id: 'run' }, label('run')), h('button', { id: 'download' }, label('download'))];
  run.addEventListener('click', () => {
    history.pushState(null, '', href('sql', { query: editor.value }));
    output.replaceChildren(later(result(editor.value)));
  });
  save.addEventListener('click', () => download(editor.value).catch((error) => output.replaceChildren(failure(error))));
  editor.addEventListener('keydown', (event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && run.click());
  const work = h('div', { class: 'stack' }, editor, h('div', { class: 'row' }, run, save), output);
  return h('div', { class: 'stack' }, h('h1', {}, label('sql')), h('div', { class: 'columns aside-left' }, card(label('schema'), later(schema())), work));
}
