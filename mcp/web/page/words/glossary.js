// What the server knows of names: the platform's Russian ones, and the roots of the index.

import { request } from '../api.js';

export const glossary = {
  /** @type {Map<string, string>} */
  kinds: new Map(),
  /** @type {Map<string, string>} The English name of a kind, by each of its spellings in lower case. */
  spellings: new Map(),
  /** @type {Map<string, string>} */
  types: new Map(),
  /** @type {Map<string, string>} Events, and the properties of metadata. */
  members: new Map(),
  /** @type {Map<string, string>} */
  standardAttributes: new Map(),
};

/** @type {string | null} The root that rows come from unless they say otherwise. */
let mainRoot = null;
/** @type {Promise<void> | null} */
let loading = null;

/** @returns {Promise<void>} */
async function load() {
  /** @type {[string[][], Record<string, {rows: [string, string][]}> & {error?: string}]} */
  const [kinds, answer] = await Promise.all([request('kinds', {}, null), request('api/glossary', {}, null)]);
  if (answer.error) throw new Error(answer.error);
  glossary.kinds = new Map(kinds.map(([english, russian]) => [english, russian]));
  glossary.spellings = new Map(kinds.flatMap((names) => names.map((name) => [name.toLowerCase(), names[0]])));
  glossary.types = new Map(answer.types.rows);
  glossary.members = new Map(answer.members.rows);
  glossary.standardAttributes = new Map(answer.standard_attributes.rows.map(([name, full]) => [name, full.split('.').at(-1) ?? name]));
  const roots = answer.roots.rows;
  const main = roots.length === 1 ? roots : roots.filter(([, kind]) => kind === 'configuration');
  mainRoot = main.length === 1 ? main[0][0] : null;
}

/**
 * Asks once, or again after a failure.
 * @returns {Promise<void>}
 */
export function loadGlossary() {
  loading ??= load().catch((error) => {
    loading = null;
    throw error;
  });
  return loading;
}

/**
 * @param {string} root
 * @returns {boolean}
 */
export function isAddedRoot(root) {
  return root !== mainRoot;
}
