// The bar at the top. It is made once, so that no view that arrives can take the focus or the text from its search box.

import { href } from './address.js';
import { button, h } from './dom.js';
import { label, language } from './words/language.js';

/** @type {import('./words/language.js').LabelKey[]} */
const TABS = ['overview', 'movements', 'interceptions', 'quality', 'sql'];

const tabs = h('nav', {}, TABS.map((tab) => h('a', { href: href(tab) })));
const input = h('input', { id: 'search', type: 'search' });
const languageSwitch = h('button', { id: 'language' });
const themeSwitch = button('◐', () => setTheme(document.documentElement.dataset.theme === 'dark' ? 'light' : 'dark'), { id: 'theme' });

/**
 * @param {string} theme
 * @returns {void}
 */
function setTheme(theme) {
  localStorage.setItem('theme', theme);
  document.documentElement.dataset.theme = theme;
}

/**
 * @param {HTMLElement} element
 * @param {string} text
 * @returns {void}
 */
function describe(element, text) {
  element.title = text;
  element.ariaLabel = text;
}

/**
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function searchOnSlash(event) {
  const isTyping = event.target instanceof HTMLTextAreaElement || (event.target instanceof HTMLInputElement && event.target.type === 'search');
  // By its place on the keyboard too: the Russian layout has a dot there.
  if ((event.key === '/' || event.code === 'Slash') && !isTyping) {
    event.preventDefault();
    input.focus();
    input.select();
  }
}

/**
 * @param {HTMLElement} bar
 * @param {() => void} redraw Shows the view again, in the other language.
 * @returns {void}
 */
export function makeBar(bar, redraw) {
  const preferred = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  document.documentElement.dataset.theme = localStorage.getItem('theme') ?? preferred;
  const form = h('form', { role: 'search' }, input);
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    location.hash = href('search', { q: input.value.trim() });
    // The next `/` must select this search, and not be typed after it.
    input.blur();
  });
  languageSwitch.addEventListener('click', () => {
    localStorage.setItem('language', language() === 'ru' ? 'en' : 'ru');
    redraw();
  });
  addEventListener('keydown', searchOnSlash);
  const brand = h('a', { class: 'brand', href: href('overview') }, h('img', { src: 'icon.svg', alt: '', width: 22 }), 'gyrfalcon');
  bar.replaceChildren(brand, tabs, form, languageSwitch, themeSwitch);
}

/**
 * @param {string} view
 * @param {URLSearchParams} state
 * @returns {void}
 */
export function updateBar(view, state) {
  document.documentElement.lang = language();
  TABS.forEach((tab, at) => {
    tabs.children[at].textContent = label(tab);
    tabs.children[at].ariaCurrent = tab === view ? 'page' : null;
  });
  input.placeholder = label('searchHint');
  input.ariaLabel = label('search');
  if (view === 'search' && document.activeElement !== input) input.value = state.get('q') ?? '';
  languageSwitch.textContent = label('otherLanguage');
  describe(languageSwitch, label('language'));
  describe(themeSwitch, label('theme'));
}
