// The way to the other pages of a table.

import { button, h } from '../dom.js';
import { label } from '../words/language.js';

export const PAGE_ROWS = 25;

/**
 * @param {number} total
 * @returns {number}
 */
export function pageCount(total) {
  return Math.max(1, Math.ceil(total / PAGE_ROWS));
}

/**
 * Its controls stay from page to page, and so keep the focus.
 * @param {(page: number) => void} go
 * @returns {{element: HTMLElement, show: (page: number, total: number) => void}}
 */
export function pager(go) {
  const input = h('input', { type: 'number', min: 1, 'aria-label': label('page') });
  const previous = button('‹', () => go(Number(input.value) - 1), { class: 'previous', 'aria-label': label('previous') });
  const next = button('›', () => go(Number(input.value) + 1), { class: 'next', 'aria-label': label('next') });
  const pages = h('span', {});
  const range = h('span', { class: 'range' });
  const element = h('div', { class: 'pager row quiet', hidden: true }, range, previous, input, pages, next);
  input.addEventListener('change', () => go(Number(input.value)));
  return {
    element,
    show(page, total) {
      element.hidden = total <= PAGE_ROWS;
      input.value = String(page);
      pages.textContent = label('ofPages', pageCount(total));
      range.textContent = label('range', (page - 1) * PAGE_ROWS + 1, Math.min(page * PAGE_ROWS, total), total);
      previous.ariaDisabled = String(page === 1);
      next.ariaDisabled = String(page === pageCount(total));
    },
  };
}
