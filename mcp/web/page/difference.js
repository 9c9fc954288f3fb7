// Where an interceptor and its base's method part ways.

/** @typedef {{line: number, code: string}} Line A line's number, and its text without comment, spaces or case. */
/** @typedef {{header: Line[], body: Line[]}} Method */

const HEADER = /^(асинх|async)?(процедура|функция|procedure|function)/;
const INSERTION_START = /^#(вставка|insert)$/;
const INSERTION_END = /^#(конецвставки|endinsert)$/;
const DELETION_MARK = /^#(удаление|конецудаления|delete|enddelete)$/;
/** Code up to a comment. A string may hold slashes. */
const CODE = /^(?:\s*\|(?:[^"]|"")*"?)?(?:"[^"]*"?|\/(?!\/)|[^"/])*/;
/** Past this many pairs of lines, all between the first difference and the last is marked. */
const MOST_PAIRS = 25_000_000;

/**
 * A method as the platform compares it: without annotations and insertions, and with what is marked as deleted.
 * @param {string} text
 * @param {number} firstLine
 * @returns {Method}
 */
function read(text, firstLine) {
  /** @type {Line[]} */
  const lines = [];
  let isInserted = false;
  for (const [at, raw] of text.split('\n').entries()) {
    const code = (raw.match(CODE)?.[0] ?? '').replace(/\s/g, '').toLowerCase();
    isInserted ||= INSERTION_START.test(code);
    if (code && !isInserted && !DELETION_MARK.test(code)) lines.push({ line: firstLine + at, code });
    isInserted &&= !INSERTION_END.test(code);
  }
  const start = Math.max(0, lines.findIndex(({ code }) => HEADER.test(code)));
  const end = lines.findIndex(({ code }, at) => at >= start && code.includes(')')) + 1;
  return { header: lines.slice(start, end), body: lines.slice(end) };
}

/**
 * The lines of each side that are not in their longest common subsequence.
 * @param {Line[]} left
 * @param {Line[]} right
 * @returns {[Line[], Line[]]}
 */
function unmatched(left, right) {
  const shorter = Math.min(left.length, right.length);
  let head = 0;
  while (head < shorter && left[head].code === right[head].code) head++;
  let tail = 0;
  while (head + tail < shorter && left.at(-1 - tail)?.code === right.at(-1 - tail)?.code) tail++;
  const [a, b] = [left, right].map((side) => side.slice(head, side.length - tail));
  if (a.length * b.length > MOST_PAIRS) return [a, b];

  // `common[i][j]` is the length of that subsequence for the lines from `a[i]` and `b[j]` on.
  const common = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      common[i][j] = a[i].code === b[j].code ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  const matched = new Set();
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    if (a[i].code === b[j].code) matched.add(a[i++]).add(b[j++]);
    else if (common[i + 1][j] >= common[i][j + 1]) i++;
    else j++;
  }
  return [a.filter((line) => !matched.has(line)), b.filter((line) => !matched.has(line))];
}

/**
 * The numbers of the lines to mark in the base's method and in a broken interceptor: those of a stale copy that differ, or else the headers.
 * @param {import('./api.js').Answer[]} methods The two, each with `body` and `first_line`.
 * @param {boolean} isStale
 * @returns {Set<number>[]}
 */
export function differingLines(methods, isStale) {
  const [base, copy] = methods.map((method) => read(method.body, method.first_line));
  const inBodies = isStale ? unmatched(base.body, copy.body) : [];
  const sides = inBodies.some((side) => side.length > 0) ? inBodies : [base.header, copy.header];
  return sides.map((side) => new Set(side.map(({ line }) => line)));
}
