// Where the reader was on each step of the history. The browser cannot restore that, since views arrive in parts.

/** @typedef {{page: number, boxes: number[]}} Position The window's offset, and those of the boxes that scroll in it. */

const MARKED = '.code .marked';

/** The step of the history that is on the screen. */
let shown = '';
/** @type {Position | 'marked' | null} Where to go as the view grows; null once the reader has moved by themselves. */
let goal = null;

/** @returns {Element[]} */
function boxes() {
  return [...document.querySelectorAll('main .scroll')];
}

/** @returns {void} */
function approach() {
  if (goal === 'marked') {
    document.querySelector(MARKED)?.scrollIntoView({ block: 'center', inline: 'start' });
  } else if (goal) {
    const { page, boxes: offsets } = goal;
    scrollTo(0, page);
    boxes().forEach((box, at) => box.scrollTo(0, offsets[at] ?? 0));
  }
}

/**
 * To be called while the view that is being left is still on the screen.
 * @returns {void}
 */
export function savePosition() {
  if (shown) sessionStorage.setItem(shown, JSON.stringify({ page: scrollY, boxes: boxes().map((box) => box.scrollTop) }));
  shown = '';
  goal = null;
}

/**
 * Goes back to where the reader was in this view, or on a first visit, to its marked line or its top.
 * @returns {void}
 */
export function restorePosition() {
  if (!history.state) history.replaceState(`position ${Date.now()} ${Math.random()}`, '');
  shown = history.state;
  goal = JSON.parse(sessionStorage.getItem(shown) ?? '"marked"');
  scrollTo(0, 0);
  approach();
}

/**
 * @param {HTMLElement} main
 * @returns {void}
 */
export function watchPosition(main) {
  history.scrollRestoration = 'manual';
  new ResizeObserver(approach).observe(main);
  addEventListener('pagehide', savePosition);
  for (const event of ['wheel', 'keydown', 'pointerdown']) addEventListener(event, () => (goal = null), { passive: true });
}
