// Source with line numbers, and for BSL, with colours and links on its calls.

import { href, remember } from './address.js';
import { records } from './api.js';
import { h } from './dom.js';

const KEYWORDS = new Set(
  `процедура функция конецпроцедуры конецфункции перем знач экспорт если тогда иначеесли иначе конецесли для каждого из по
  пока цикл конеццикла попытка исключение конецпопытки вызватьисключение возврат прервать продолжить перейти новый и или не
  истина ложь неопределено асинх ждать procedure function endprocedure endfunction var val export if then elsif else endif
  for each in to while do enddo try except endtry raise return break continue goto new and or not true false undefined null
  async await`.split(/\s+/),
);

// A string runs to its quote or to the end of the line, and goes on at a `|`.
const TOKEN =
  /(?<comment>\/\/.*)|(?<directive>^\s*#.*|&[\p{L}\d_]+)|(?<string>(?:"|^\s*\|)(?:[^"]|"")*"?)|(?<literal>'[^']*'|\d[\d.]*)|(?<word>\.?[\p{L}_][\p{L}\d_]*)|[^]/gu;

/**
 * @param {string} text
 * @param {(name: string) => string | undefined} addressOf
 * @returns {import('./dom.js').Child[]}
 */
function coloured(text, addressOf) {
  return [...text.matchAll(TOKEN)].map((match) => {
    const [token] = match;
    const kind = Object.entries(match.groups ?? {}).find(([, value]) => value !== undefined)?.[0];
    if (kind !== 'word') return kind ? h('span', { class: kind }, token) : token;
    if (KEYWORDS.has(token.toLowerCase())) return h('span', { class: 'keyword' }, token);
    const address = /^\s*\(/.test(text.slice(match.index + token.length)) && addressOf(token.replace('.', ''));
    return address ? h('a', { href: address }, token) : token;
  });
}

/**
 * @typedef {object} Options
 * @property {number} [marked] The line that the address names.
 * @property {Set<number>} [differing] The lines that the other side of a comparison lacks.
 * @property {import('./api.js').Table} [links] The calls, with their targets.
 * @property {boolean} [isPlain] Whether it is other than BSL.
 * @property {import('./address.js').State} [address] If given, a click on a line's number puts the line in the address, with this.
 */

/**
 * @param {MouseEvent} event
 * @param {import('./address.js').State} address
 * @returns {void}
 */
function markLine({ target }, address) {
  const line = target instanceof HTMLElement && target.matches('.gutter') && target.parentElement;
  if (!line) return;
  document.querySelectorAll('.code .marked').forEach((other) => other.classList.remove('marked'));
  line.classList.add('marked');
  remember({ ...address, line: line.dataset.line });
}

/**
 * @param {string[]} lines
 * @param {number} firstLine
 * @param {Options} [options]
 * @returns {HTMLElement}
 */
export function source(lines, firstLine, { marked, differing, links, isPlain, address } = {}) {
  const targets = new Map(records(links).map((row) => [`${row.at}:${row.name}`, href('code', { path: row.rel_path, line: row.line })]));
  const elements = lines.map((text, at) => {
    const line = firstLine + at;
    const tokens = isPlain ? text : coloured(text, (name) => targets.get(`${line}:${name}`));
    const classes = [line === marked && 'marked', differing?.has(line) && 'differs'].filter(Boolean).join(' ');
    return h('span', { 'data-line': line, class: classes || null }, h('span', { class: 'gutter', 'data-number': line }), tokens, '\n');
  });
  const pre = h('pre', { class: address ? 'code addressed' : 'code', tabindex: 0 }, elements);
  if (address) pre.addEventListener('click', (event) => markLine(event, address));
  return pre;
}
