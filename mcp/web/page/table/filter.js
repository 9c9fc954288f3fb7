// Which rows a filter keeps: those that have each of its words, in either language, or in the synonym of an object that they name.

import { ask } from '../api.js';
import { kindSpelledBy } from '../words/names.js';

/** @typedef {import('../api.js').Row} Row */
/** @typedef {import('./columns.js').Column} Column */

/** A shorter word is in nearly every synonym. */
const SHORTEST_IN_SYNONYMS = 3;

/**
 * @param {string} text
 * @returns {string}
 */
function fold(text) {
  return text.toLowerCase().replaceAll('ё', 'е');
}

/**
 * @param {string} word Folded.
 * @returns {Promise<Set<string>>}
 */
async function objectsWithSynonym(word) {
  /** @type {[string, string][]} */
  const rows = (await ask('synonyms/names', { word })).names.rows;
  return new Set(rows.filter(([, synonym]) => fold(synonym).includes(word)).map(([name]) => name));
}

/** What a filter looks in, for the rows of one table. */
export class Filter {
  /** @type {WeakMap<Row, {text: string, objects: string[]}>} */
  #contents = new WeakMap();
  #columns;

  /** @param {Column[]} columns */
  constructor(columns) {
    this.#columns = columns;
  }

  /**
   * @param {Row} row
   * @returns {{text: string, objects: string[]}}
   */
  #contentOf(row) {
    const known = this.#contents.get(row);
    if (known) return known;
    const cells = this.#columns.map((column) => ({ column, value: String(column.value(row) ?? '') }));
    const texts = cells.flatMap(({ column, value }) => [value, column.russian?.(value) ?? '']);
    const content = {
      text: fold([...texts, row.root ?? ''].join('\n')),
      objects: cells.flatMap(({ column, value }) => column.objects?.(value) ?? []),
    };
    this.#contents.set(row, content);
    return content;
  }

  /**
   * @param {string} word
   * @returns {Promise<(row: Row) => boolean>}
   */
  async #test(word) {
    const hasNames = this.#columns.some((column) => column.objects);
    const named = hasNames && word.length >= SHORTEST_IN_SYNONYMS ? await objectsWithSynonym(word) : new Set();
    const kind = kindSpelledBy(word);
    return (row) => {
      const { text, objects } = this.#contentOf(row);
      return text.includes(word) || objects.some((name) => named.has(name) || name.startsWith(`${kind}.`));
    };
  }

  /**
   * @param {Row[]} rows
   * @param {string} query
   * @returns {Promise<Row[]>}
   */
  async apply(rows, query) {
    const words = fold(query).split(/[\s./\\]+/).filter(Boolean);
    const tests = await Promise.all(words.map((word) => this.#test(word)));
    return rows.filter((row) => tests.every((test) => test(row)));
  }
}
