// All the rows of the console's query as a CSV file, with its progress.

import { post, request } from '../api.js';
import { button, h } from '../dom.js';
import { failure } from '../loading.js';
import { label } from '../words/language.js';

const POLL_MS = 300;
const KEEP_URL_MS = 60_000;

/**
 * @param {number} bytes
 * @returns {number}
 */
function kilobytes(bytes) {
  return Math.ceil(bytes / 1024);
}

/**
 * @param {string} query
 * @param {HTMLElement} place Where its progress is shown.
 * @returns {Promise<void>}
 */
export async function download(query, place) {
  const controller = new AbortController();
  const status = h('span', { role: 'status' }, label('preparing', 0));
  place.replaceChildren(h('div', { class: 'row quiet' }, h('progress', {}), status, button(label('cancel'), () => controller.abort())));
  const poll = setInterval(async () => {
    // A failure here is also one of the download, which reports it.
    const bytes = await request('csv/progress', { query }, controller.signal).catch(() => null);
    if (bytes !== null) status.textContent = label('preparing', kilobytes(bytes));
  }, POLL_MS);
  try {
    const file = await (await post('csv', { query }, controller.signal)).blob();
    const url = URL.createObjectURL(file);
    h('a', { href: url, download: 'query.csv' }).click();
    setTimeout(() => URL.revokeObjectURL(url), KEEP_URL_MS);
    place.replaceChildren(h('span', { class: 'quiet', role: 'status' }, label('downloaded', kilobytes(file.size))));
  } catch (error) {
    place.replaceChildren(controller.signal.aborted ? '' : failure(error, () => download(query, place)));
  } finally {
    clearInterval(poll);
  }
}
