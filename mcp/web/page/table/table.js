// A table that pages, sorts and filters, and keeps all three in the address.

import { current, remember } from '../address.js';
import { badge, button, h, notice } from '../dom.js';
import { rootBadge } from '../links.js';
import { failure } from '../loading.js';
import { formatted, label } from '../words/language.js';
import { Filter } from './filter.js';
import { PAGE_ROWS, pageCount, pager } from './pager.js';
import { sorted } from './sort.js';

/** @typedef {import('../api.js').Row} Row */
/** @typedef {import('../api.js').Rows} Rows */
/** @typedef {import('./columns.js').Column} Column */

/**
 * @typedef {object} Options
 * @property {string} [title]
 * @property {string} [empty] What it says when it has no rows.
 * @property {string | false} [caveat] What the rows, or their absence, do not prove.
 * @property {() => Promise<Rows>} [whole] Fetches all the rows, once the first ones are not enough.
 * @property {(rows: Row[]) => import('../dom.js').Child} [picture] Drawn above the table, of all the rows that the filter keeps.
 * @property {(row: Row) => boolean} [isCurrent]
 */

/** A filter waits this long for the next letter. */
const TYPING_MS = 200;

class Table {
  #id;
  #known;
  #columns;
  #options;
  #filter;
  /** @type {Promise<Rows> | null} */
  #whole = null;
  /** Counts the drawings, so that a slow one cannot replace a later one. */
  #turn = 0;
  /** `sort` is a column's number from 1, negative to descend, or 0 for the server's order. */
  #choice;

  #count = badge('', 'count');
  #input = h('input', { type: 'search', placeholder: label('filterHint'), 'aria-label': label('filterHint') });
  #picture = h('div', {});
  #head = h('tr', {});
  #body = h('tbody', {});
  #status = h('div', {});
  #pager = pager((page) => this.#choose({ page }));

  /**
   * @param {string} id
   * @param {Rows} first
   * @param {Column[]} columns
   * @param {Options} options
   */
  constructor(id, first, columns, options) {
    this.#id = id;
    this.#known = first;
    this.#columns = columns;
    this.#options = options;
    this.#filter = new Filter(columns);
    const { state } = current();
    this.#choice = {
      query: state.get(`${id}.filter`) ?? '',
      sort: Number(state.get(`${id}.sort`)) || 0,
      page: Math.trunc(Number(state.get(`${id}.page`))) || 1,
    };
    this.element = this.#layOut();
    this.#draw();
  }

  /** @returns {HTMLElement} */
  #layOut() {
    const { title, caveat } = this.#options;
    let typing = 0;
    this.#input.value = this.#choice.query;
    this.#input.hidden = this.#known.total < 2 && !this.#choice.query;
    this.#input.addEventListener('input', () => {
      clearTimeout(typing);
      this.#note({ query: this.#input.value.trim(), page: 1 });
      this.element.setAttribute('aria-busy', 'true');
      typing = setTimeout(() => this.#draw(), TYPING_MS);
    });
    this.#head.append(...this.#columns.map((column, at) => this.#header(column, at + 1)));
    return h(
      'div',
      { class: 'table', 'data-table': this.#id },
      h('div', { class: 'row top' }, h('h2', {}, title, ' ', this.#count), this.#input),
      this.#picture,
      this.#known.total > 0 && h('div', { class: 'wide' }, h('table', {}, h('thead', {}, this.#head), this.#body)),
      this.#status,
      this.#pager.element,
      caveat && h('p', { class: 'quiet caveat' }, caveat),
    );
  }

  /**
   * A click sorts by the column, a second one reverses that, and a third goes back to the first order.
   * @param {Column} column
   * @param {number} number
   * @returns {HTMLElement}
   */
  #header(column, number) {
    const first = column.isNumeric ? -number : number;
    const nextSort = () => {
      if (this.#choice.sort === first) return -first;
      return this.#choice.sort === -first ? 0 : first;
    };
    return h('th', { class: column.isNumeric && 'number' }, button(column.title, () => this.#choose({ sort: nextSort(), page: 1 })));
  }

  /**
   * @param {{query?: string, sort?: number, page?: number}} changes
   * @returns {void}
   */
  #note(changes) {
    const { query, sort, page } = Object.assign(this.#choice, changes);
    remember({ [`${this.#id}.filter`]: query, [`${this.#id}.sort`]: sort || null, [`${this.#id}.page`]: page > 1 ? page : null });
  }

  /**
   * @param {{sort?: number, page?: number}} changes
   * @returns {void}
   */
  #choose(changes) {
    this.#note(changes);
    this.#draw();
  }

  /**
   * The rows as the reader has chosen them. `total` may count more, if they lie past the chosen page.
   * @returns {Promise<Rows>}
   */
  async #chosen() {
    const { query, sort, page } = this.#choice;
    const isPartial = this.#known.rows.length < this.#known.total;
    if (isPartial && !query && !sort && Math.max(page, 1) * PAGE_ROWS <= this.#known.rows.length) return this.#known;
    if (isPartial && this.#options.whole) {
      this.#status.replaceChildren(notice(label('loading')));
      this.#whole ??= this.#options.whole();
      this.#known = await this.#whole;
    }
    const kept = query ? await this.#filter.apply(this.#known.rows, query) : this.#known.rows;
    const column = this.#columns[Math.abs(sort) - 1];
    return { rows: column ? sorted(kept, column, Math.sign(sort)) : kept, total: kept.length };
  }

  /** @returns {Promise<void>} */
  async #draw() {
    const own = ++this.#turn;
    this.element.setAttribute('aria-busy', 'true');
    try {
      const chosen = await this.#chosen();
      if (own === this.#turn) this.#show(chosen);
    } catch (error) {
      this.#whole = null;
      if (own !== this.#turn) return;
      this.#body.replaceChildren();
      this.#status.replaceChildren(failure(error, () => this.#draw()));
    }
    if (own === this.#turn) this.element.removeAttribute('aria-busy');
  }

  /**
   * @param {Rows} chosen
   * @returns {void}
   */
  #show({ rows, total }) {
    const { query, sort } = this.#choice;
    const page = Math.min(Math.max(this.#choice.page, 1), pageCount(total));
    this.#count.textContent = query ? label('someOf', total, this.#known.total) : formatted(this.#known.total);
    this.#picture.replaceChildren(h('div', {}, total > 0 && this.#options.picture?.(rows)));
    [...this.#head.children].forEach((header, at) => {
      const direction = sort > 0 ? 'ascending' : 'descending';
      header.ariaSort = Math.abs(sort) === at + 1 ? direction : null;
    });
    this.#body.replaceChildren(...rows.slice((page - 1) * PAGE_ROWS, page * PAGE_ROWS).map((row) => this.#row(row)));
    this.#status.replaceChildren(...this.#remarks(total).map(notice));
    this.#pager.show(page, total);
  }

  /**
   * @param {number} total
   * @returns {string[]}
   */
  #remarks(total) {
    if (this.#known.total === 0) return [this.#options.empty ?? label('none')];
    const isCut = this.#known.rows.length < this.#known.total && (this.#whole || !this.#options.whole);
    return [...(total === 0 ? [label('noneKept')] : []), ...(isCut ? [label('tooMany', this.#known.rows.length, this.#known.total)] : [])];
  }

  /**
   * @param {Row} row
   * @returns {HTMLElement}
   */
  #row(row) {
    const cells = this.#columns.map((column, at) =>
      h('td', { class: column.isNumeric && 'number' }, column.cell(row), at === 0 && rootBadge(row.root)),
    );
    return h('tr', { class: this.#options.isCurrent?.(row) && 'current' }, cells);
  }
}

/**
 * @param {string} id What its part of the address is called. It is unique in a view.
 * @param {Rows | Row[]} rows The first ones with their total, or all of them.
 * @param {Column[]} columns
 * @param {Options} [options]
 * @returns {HTMLElement}
 */
export function table(id, rows, columns, options = {}) {
  return new Table(id, Array.isArray(rows) ? { rows, total: rows.length } : rows, columns, options).element;
}
