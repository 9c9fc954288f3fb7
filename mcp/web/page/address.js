// The address holds all of a view's state, so that it can be shared, reloaded and gone back to.

/** @typedef {Record<string, string | number | null | undefined>} State */

/**
 * @param {string} view
 * @param {State} [state] Empty values are left out.
 * @returns {string}
 */
export function href(view, state = {}) {
  const given = Object.entries(state).filter(([, value]) => value !== null && value !== undefined && value !== '');
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return `#/${view}${query ? `?${query}` : ''}`;
}

/** @returns {{view: string, state: URLSearchParams}} */
export function current() {
  const [view, ...query] = location.hash.slice(2).split('?');
  return { view: view || 'overview', state: new URLSearchParams(query.join('?')) };
}

/**
 * The present address with some changes.
 * @param {State} changes
 * @returns {string}
 */
export function hrefWith(changes) {
  const { view, state } = current();
  return href(view, { ...Object.fromEntries(state), ...changes });
}

/**
 * Notes in the address what the reader has changed in place. It draws nothing, and adds no step to the history.
 * @param {State} changes
 * @returns {void}
 */
export function remember(changes) {
  history.replaceState(history.state, '', hrefWith(changes));
}
