// Content that comes later: while it loads, when it fails, and when the reader opens its group.

import { current, remember } from './address.js';
import { Refusal } from './api.js';
import { button, h, notice } from './dom.js';
import { objectLink } from './links.js';
import { label } from './words/language.js';

/** @typedef {import('./dom.js').Child} Child */

/**
 * @param {unknown} error
 * @param {() => void} retry
 * @returns {HTMLElement}
 */
export function failure(error, retry) {
  // The view that wanted it is on its way out.
  if (error instanceof DOMException && error.name === 'AbortError') return notice(label('loading'));
  const candidates = error instanceof Refusal ? error.candidates : [];
  return h(
    'div',
    { class: 'notice error', role: 'alert' },
    h('p', {}, error instanceof Error ? error.message : String(error)),
    candidates.map((name) => h('p', {}, objectLink(name))),
    button(label('retry'), retry),
  );
}

/**
 * A place that says "loading" until its content arrives. If that fails, the reader can try again.
 * @param {() => Promise<Child>} load
 * @param {string} [waiting]
 * @returns {HTMLElement}
 */
export function later(load, waiting = label('loading')) {
  const place = h('div', {});
  const attempt = async () => {
    place.setAttribute('aria-busy', 'true');
    place.replaceChildren(notice(waiting));
    place.replaceChildren(h('div', {}, await load().catch((error) => failure(error, attempt))));
    place.removeAttribute('aria-busy');
  };
  attempt();
  return place;
}

/**
 * A group whose content is made when it is first opened. The address says whether it is open.
 * @param {string} id
 * @param {Child[]} summary
 * @param {() => Promise<Child>} load
 * @returns {HTMLElement}
 */
export function group(id, summary, load) {
  const key = `${id}.open`;
  const details = h('details', { 'data-group': id, open: current().state.has(key) }, h('summary', {}, summary));
  const fill = () => details.open && details.children.length === 1 && details.append(later(load));
  details.addEventListener('toggle', () => {
    if (details.isConnected) remember({ [key]: details.open ? 1 : null });
    fill();
  });
  fill();
  return details;
}
