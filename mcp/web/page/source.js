// BSL with colours, line numbers and links on its calls.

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
 * @param {string} text
 * @param {number} firstLine
 * @param {{marked?: number, links?: Map<string, string>}} [options] `links` maps `line:name` to an address.
 * @returns {HTMLElement}
 */
export function source(text, firstLine, { marked, links } = {}) {
  const lines = text.split('\n').map((content, at) => {
    const line = firstLine + at;
    const tokens = coloured(content, (name) => links?.get(`${line}:${name}`));
    return h('span', { 'data-line': line, class: line === marked && 'marked' }, tokens, '\n');
  });
  return h('pre', { class: 'code', tabindex: 0 }, lines);
}
