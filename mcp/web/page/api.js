// Asks the server, which answers with the same templates as it does over MCP.

import { label } from './labels.js';

/** @typedef {string | number | null} Cell */
/** @typedef {{columns: string[], rows: Cell[][], total: number, truncated: boolean}} Table */
/** @typedef {Record<string, any>} Answer */

/**
 * @param {string} path
 * @param {object} body
 * @returns {Promise<Response>}
 */
export async function post(path, body) {
  const request = { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) };
  const response = await fetch(path, request).catch(() => {
    throw new Error(label('offline'));
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/**
 * Runs a template. A refusal is thrown.
 * @param {string} template
 * @param {Record<string, Cell | undefined>} [parameters]
 * @returns {Promise<Answer>}
 */
export async function ask(template, parameters = {}) {
  const answer = await (await post(`api/${template}`, parameters)).json();
  if (answer.error) throw new Error(answer.error);
  return answer;
}

/**
 * A table's rows as objects.
 * @param {Table} table
 * @returns {Answer[]}
 */
export function records(table) {
  return table.rows.map((row) => Object.fromEntries(table.columns.map((name, at) => [name, row[at]])));
}
