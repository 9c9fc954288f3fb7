// What the checks found, and what the index does not know.

import { card, h, stack } from '../dom.js';
import { later } from '../loading.js';
import { label } from '../words/language.js';
import { findingsCard } from './findings.js';
import { gaps } from './gaps.js';

/** @returns {Promise<HTMLElement>} */
export async function quality() {
  return stack(h('h1', {}, label('quality')), findingsCard(null), card(label('gaps'), later(gaps)));
}
