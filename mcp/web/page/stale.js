// The line that says when the index is behind its dump.

import { request } from './api.js';
import { label } from './words/language.js';

const banner = /** @type {HTMLElement} */ (document.getElementById('stale'));

/** @type {{changed_files?: number, examples?: string[], reason?: string} | null} */
let stale = null;

/** @returns {void} */
export function drawStale() {
  banner.hidden = !stale;
  if (!stale) return;
  banner.textContent = stale.reason ? label('cannotCheck', stale.reason) : label('behind', stale.changed_files ?? 0, stale.examples?.[0] ?? '');
}

/**
 * A server that does not answer is reported by the view.
 * @returns {Promise<void>}
 */
export async function askStale() {
  stale = await request('stale', {}, null).catch(() => stale);
  drawStale();
}
