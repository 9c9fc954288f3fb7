// The bar at the top, and the choice of a view by the address.

import { post } from './api.js';
import { failure, h, href, notice, searchBox } from './dom.js';
import { label, language } from './labels.js';
import { code } from './views/code.js';
import { interceptions } from './views/interceptions.js';
import { movements } from './views/movements.js';
import { object } from './views/object.js';
import { overview } from './views/overview.js';
import { quality } from './views/quality.js';
import { search } from './views/search.js';
import { sql } from './views/sql.js';

/** @type {Map<string, (state: URLSearchParams) => Promise<HTMLElement>>} */
const VIEWS = new Map(Object.entries({ overview, movements, interceptions, quality, sql, search, object, code }));

/** @type {import('./labels.js').LabelKey[]} */
const TABS = ['overview', 'movements', 'interceptions', 'quality', 'sql'];

const bar = /** @type {HTMLElement} */ (document.getElementById('bar'));
const banner = /** @type {HTMLElement} */ (document.getElementById('stale'));
const main = /** @type {HTMLElement} */ (document.getElementById('view'));

/**
 * A button that stores a preference.
 * @param {'language' | 'theme'} setting
 * @param {string} text
 * @param {() => string} next
 * @returns {HTMLElement}
 */
function toggle(setting, text, next) {
  const button = h('button', { id: setting, title: label(setting), 'aria-label': label(setting) }, text);
  button.addEventListener('click', () => {
    localStorage.setItem(setting, next());
    show().then(() => document.getElementById(setting)?.focus());
  });
  return button;
}

/**
 * @param {string} view
 * @param {URLSearchParams} state
 * @returns {void}
 */
function drawBar(view, state) {
  const theme = localStorage.getItem('theme') ?? (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light');
  document.documentElement.dataset.theme = theme;
  document.documentElement.lang = language();
  bar.replaceChildren(
    h('a', { class: 'brand', href: href('overview') }, h('img', { src: 'icon.svg', alt: '', width: 22 }), 'gyrfalcon'),
    h('nav', {}, TABS.map((tab) => h('a', { href: href(tab), 'aria-current': tab === view && 'page' }, label(tab)))),
    searchBox({ id: 'search', placeholder: label('searchHint'), value: state.get('q') }, (q) => href('search', { q })),
    toggle('language', label('otherLanguage'), () => (language() === 'ru' ? 'en' : 'ru')),
    toggle('theme', '◐', () => (theme === 'dark' ? 'light' : 'dark')),
  );
}

/** @type {{changed_files?: number, examples?: string[], reason?: string} | null} */
let stale = null;

/** @returns {void} */
function drawStale() {
  banner.hidden = !stale;
  if (!stale) return;
  banner.textContent = stale.reason ? label('cannotCheck', stale.reason) : label('behind', stale.changed_files ?? 0, stale.examples?.[0] ?? '');
}

/**
 * A server that does not answer is reported by the view.
 * @returns {Promise<void>}
 */
async function askStale() {
  stale = await post('stale', {}).then((reply) => reply.json(), () => stale);
  drawStale();
}

/** @returns {Promise<void>} */
async function show() {
  const address = location.hash;
  const [path, query] = address.slice(2).split('?');
  const [view, state] = [path || 'overview', new URLSearchParams(query)];
  drawBar(view, state);
  drawStale();
  main.setAttribute('aria-busy', 'true');
  const waiting = setTimeout(() => address === location.hash && main.replaceChildren(notice(label('loading'))), 200);
  const content = (await VIEWS.get(view)?.(state).catch(failure)) ?? notice(label('noPage'));
  clearTimeout(waiting);
  if (address !== location.hash) return;
  main.replaceChildren(content);
  main.removeAttribute('aria-busy');
  main.focus({ preventScroll: true });
  document.title = [main.querySelector('h1')?.textContent, 'gyrfalcon'].filter(Boolean).join(' · ');
  main.querySelector('.marked, li.current')?.scrollIntoView({ block: 'center' });
  scrollTo(0, 0);
}

addEventListener('hashchange', show);
addEventListener('focus', askStale);
addEventListener('keydown', (event) => {
  const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
  // By its place on the keyboard too: the Russian layout has a dot there.
  if ((event.key === '/' || event.code === 'Slash') && !isTyping) {
    event.preventDefault();
    document.getElementById('search')?.focus();
  }
});
show().then(askStale);
