// The line that says when the index is behind its dump.

import { request } from './api.js';
import { label } from './words/language.js';
import { phrase } from './words/phrases.js';

const banner = /** @type {HTMLElement} */ (document.getElementById('stale'));

/** @type {{changed_files?: number, examples?: string[], reason?: string} | null} */
let stale = null;
let isScanning = false;
let isWanted = false;

/** @returns {void} */
export function drawStale() {
  banner.hidden = !stale;
  if (!stale) return;
  banner.textContent = stale.reason ? label('cannotCheck', phrase(stale.reason)) : label('behind', stale.changed_files ?? 0, stale.examples?.[0] ?? '');
}

/**
 * A scan of a large dump takes seconds, so the asks that come during one share the next.
 * A server that does not answer is reported by the view.
 * @returns {Promise<void>}
 */
export async function askStale() {
  isWanted = true;
  if (isScanning) return;
  isScanning = true;
  isWanted = false;
  stale = await request('stale', {}, null).catch(() => stale);
  isScanning = false;
  drawStale();
  if (isWanted) await askStale();
}
