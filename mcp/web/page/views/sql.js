// The SQL console.

import { href } from '../address.js';
import { button, card, h, stack } from '../dom.js';
import { later } from '../loading.js';
import { label } from '../words/language.js';
import { download } from './download.js';
import { result } from './result.js';
import { schema } from './schema.js';

const EXAMPLE = 'SELECT full_name, complexity, caller_count\nFROM methods\nORDER BY complexity DESC\nLIMIT 20';
const DRAFT = 'sql draft';

/** @typedef {{text: string, ran: string | null}} Draft What the reader typed, and the address's query at that time. */

/**
 * What the reader typed is kept for the tab's life, and shown unless the address brings another query.
 * @param {string | null} query
 * @returns {string}
 */
function editorText(query) {
  /** @type {Draft | null} */
  const draft = JSON.parse(sessionStorage.getItem(DRAFT) ?? 'null');
  return draft && (query === null || query === draft.ran) ? draft.text : (query ?? EXAMPLE);
}

/**
 * @param {URLSearchParams} state
 * @returns {Promise<HTMLElement>}
 */
export async function sql(state) {
  let ran = state.get('query');
  const editor = h('textarea', { spellcheck: 'false', 'aria-label': label('sql') }, editorText(ran));
  const keepDraft = () => sessionStorage.setItem(DRAFT, JSON.stringify({ text: editor.value, ran }));
  const first = ran ?? (editor.value === EXAMPLE ? EXAMPLE : null);
  const output = h('div', {}, first && card(null, result(first)));
  const run = () => {
    ran = editor.value;
    keepDraft();
    history.pushState(history.state, '', href('sql', { query: ran }));
    output.replaceChildren(card(null, result(ran)));
  };
  editor.addEventListener('input', keepDraft);
  editor.addEventListener('keydown', (event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && run());
  const progress = h('div', { id: 'progress' });
  const buttons = [
    button(label('run'), run, { class: 'primary', id: 'run' }),
    button(label('download'), () => download(editor.value, progress), { id: 'download' }),
  ];
  const work = stack(editor, h('div', { class: 'row' }, buttons, progress), output);
  return stack(h('h1', {}, label('sql')), h('div', { class: 'columns aside-left' }, card(label('schema'), later(schema)), work));
}
