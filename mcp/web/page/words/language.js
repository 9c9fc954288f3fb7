// The reader's language, and the page's own words in it.

import { LABELS } from './labels.js';

/** @typedef {keyof typeof LABELS} LabelKey */

/** @returns {'en' | 'ru'} */
export function language() {
  return (localStorage.getItem('language') ?? navigator.language).startsWith('ru') ? 'ru' : 'en';
}

/**
 * @param {string | number} value
 * @returns {string}
 */
export function formatted(value) {
  return typeof value === 'number' ? value.toLocaleString(language()) : value;
}

/**
 * @param {LabelKey} key
 * @param {...(string | number)} values
 * @returns {string}
 */
export function label(key, ...values) {
  return LABELS[key][language() === 'ru' ? 1 : 0].replace(/\{(\d)\}/g, (_, at) => formatted(values[at]));
}

/**
 * The label that a word from the server names, if there is one.
 * @param {string} key
 * @returns {string | null}
 */
export function labelIfAny(key) {
  return Object.hasOwn(LABELS, key) ? label(/** @type {LabelKey} */ (key)) : null;
}

/**
 * @param {string} english
 * @param {(english: string) => string} toRussian
 * @returns {string}
 */
export function local(english, toRussian) {
  return language() === 'ru' ? toRussian(english) : english;
}
