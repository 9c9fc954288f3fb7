// The choice of a view by the address.

import { current } from './address.js';
import { abandonRequests } from './api.js';
import { makeBar, updateBar } from './bar.js';
import { notice } from './dom.js';
import { failure } from './loading.js';
import { restorePosition, savePosition, watchPosition } from './scroll.js';
import { askStale, drawStale } from './stale.js';
import { code } from './views/code.js';
import { interceptions } from './views/interceptions.js';
import { movements } from './views/movements.js';
import { object } from './views/object.js';
import { overview } from './views/overview.js';
import { quality } from './views/quality.js';
import { search } from './views/search.js';
import { sql } from './views/sql.js';
import { uses } from './views/uses.js';
import { loadGlossary } from './words/glossary.js';
import { label } from './words/language.js';

/** @type {Map<string, (state: URLSearchParams) => Promise<HTMLElement>>} */
const VIEWS = new Map(Object.entries({ overview, movements, interceptions, quality, sql, search, object, uses, code }));

/** A view that comes sooner takes the old one's place with no "loading" between them. */
const PATIENCE_MS = 200;

const main = /** @type {HTMLElement} */ (document.getElementById('view'));

/** Counts the calls of `show`, so that only the last one draws. */
let turn = 0;

/**
 * @param {string} view
 * @param {URLSearchParams} state
 * @returns {Promise<HTMLElement>}
 */
async function contentOf(view, state) {
  await loadGlossary();
  return VIEWS.get(view)?.(state) ?? notice(label('noPage'));
}

/** @returns {Promise<void>} */
async function show() {
  const own = ++turn;
  const { view, state } = current();
  savePosition();
  abandonRequests();
  updateBar(view, state);
  drawStale();
  main.setAttribute('aria-busy', 'true');
  const waiting = setTimeout(() => own === turn && main.replaceChildren(notice(label('loading'))), PATIENCE_MS);
  const content = await contentOf(view, state).catch((error) => failure(error, show));
  clearTimeout(waiting);
  if (own !== turn) return;
  main.replaceChildren(content);
  main.removeAttribute('aria-busy');
  // Only a focus that went with the old view is picked up, so that Tab goes on from the top of the new one.
  if (document.activeElement === document.body) main.focus({ preventScroll: true });
  document.title = [main.querySelector('h1')?.textContent, 'gyrfalcon'].filter(Boolean).join(' · ');
  restorePosition();
}

makeBar(/** @type {HTMLElement} */ (document.getElementById('bar')), show);
watchPosition(main);
addEventListener('hashchange', show);
addEventListener('focus', askStale);
show().then(askStale);
