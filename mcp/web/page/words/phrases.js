// The engine's sentences in Russian. The engine speaks English, so a sentence is matched whole against the pairs in `sentences/`.
//
// The English of a pair is as its source has it, with a slot such as `{name}` for each part that varies. The Russian takes the
// slots by number, from `{0}`. The first pair that fits is used, and a sentence that none fits stays in English.

import { local } from './language.js';
import { russianEvent, russianName, russianTerm, russianTypeOrName } from './names.js';
import { ERRORS, FOREIGN_ERRORS } from './sentences/errors.js';
import { FINDINGS } from './sentences/findings.js';
import { GAPS } from './sentences/gaps.js';

/** @type {(text: string) => string} */
const asItIs = (text) => text;

/** @type {Record<string, {pattern: string, translate: (text: string) => string}>} What each kind of slot matches, and what becomes of it. */
const SLOTS = {
  '': { pattern: '.*?', translate: asItIs },
  number: { pattern: '\\d+', translate: asItIs },
  name: { pattern: '\\S+', translate: russianName },
  path: { pattern: '.+', translate: (path) => path.replace(/\S+/g, russianName) },
  types: { pattern: '[^`]+', translate: (list) => list.replace(/[^, ]+/g, russianTypeOrName) },
  term: { pattern: '\\w+', translate: russianTerm },
  event: { pattern: '\\S+', translate: (name) => name.replace(/\w+$/, russianEvent) },
  word: { pattern: '\\w+', translate: russianPhrase },
  phrase: { pattern: '.*?', translate: russianPhrase },
};

const RULES = [...GAPS, ...FINDINGS, ...ERRORS, ...FOREIGN_ERRORS].map(([english, russian]) => {
  const parts = english.split(/\{(\w*)\}/);
  const texts = parts.filter((_, at) => at % 2 === 0);
  const pattern = parts.map((part, at) => (at % 2 ? `(${SLOTS[part].pattern})` : part.replace(/[.*+?()[\]|]/g, '\\$&'))).join('');
  return {
    pattern: new RegExp(`^${pattern}$`, 's'),
    // It keeps the slow search for slots away from sentences that cannot match.
    marker: texts.reduce((longest, text) => (text.length > longest.length ? text : longest)),
    slots: parts.filter((_, at) => at % 2).map((kind) => SLOTS[kind]),
    russian,
  };
});

/**
 * @param {string} english
 * @returns {string}
 */
export function russianPhrase(english) {
  for (const { pattern, marker, slots, russian } of RULES) {
    const values = english.includes(marker) && pattern.exec(english)?.slice(1);
    if (values) return russian.replace(/\{(\d)\}/g, (_, at) => slots[at].translate(values[at]));
  }
  return english;
}

/**
 * A sentence of the engine's, in the reader's language as far as that is known.
 * @param {string} english
 * @returns {string}
 */
export function phrase(english) {
  return local(english, russianPhrase);
}
