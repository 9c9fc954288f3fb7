// Asks the server, which answers from the same tables, views and functions as the tools.

import { label } from './words/language.js';
import { phrase } from './words/phrases.js';

/** @typedef {string | number | null} Cell */
/** @typedef {{columns: string[], rows: Cell[][], total: number, truncated: boolean}} Table */
/** @typedef {Record<string, any>} Answer */
/** @typedef {Record<string, any>} Row */
/** @typedef {{rows: Row[], total: number}} Rows Some or all of a table's rows, by the names of their columns. */
/** @typedef {Record<string, Cell | boolean | undefined>} Parameters */

/** The server's "no", with the names that the reader may have meant. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {string[]} [candidates]
   */
  constructor(message, candidates = []) {
    super(phrase(message));
    this.candidates = candidates;
  }
}

let ofThisView = new AbortController();

/**
 * Stops the work for a view that the reader has left.
 * @returns {void}
 */
export function abandonRequests() {
  ofThisView.abort();
  ofThisView = new AbortController();
}

/**
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal | null} signal With null, the request outlives its view.
 * @returns {Promise<Response>}
 */
export async function post(path, body, signal) {
  const request = { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body), signal };
  const response = await fetch(path, request).catch((error) => {
    throw signal?.aborted ? error : new Error(label('offline'));
  });
  if (!response.ok) throw new Refusal(await response.text());
  return response;
}

/**
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal | null} [signal]
 * @returns {Promise<any>}
 */
export async function request(path, body, signal = ofThisView.signal) {
  return (await post(path, body, signal)).json();
}

/**
 * Runs a template of `sql/page`. A refusal is thrown.
 * @param {string} template Or `template/table` for all the rows of one table.
 * @param {Parameters} [parameters]
 * @returns {Promise<Answer>}
 */
export async function ask(template, parameters = {}) {
  const answer = await request(`api/${template}`, parameters);
  if (answer.error) throw new Refusal(answer.error, answer.candidates?.rows.flat().filter(Boolean));
  return answer;
}

/**
 * @param {Table | undefined} table An optional table is absent when it is empty.
 * @returns {Row[]}
 */
export function records(table) {
  return table?.rows.map((row) => Object.fromEntries(table.columns.map((name, at) => [name, row[at]]))) ?? [];
}

/**
 * @param {Table | undefined} table
 * @returns {Rows}
 */
export function rowsOf(table) {
  return { rows: records(table), total: table?.total ?? 0 };
}
