// A copy of a dump, its index, its server, and headless Chromium on the page. `.ci/steps/page.sh` runs the tests that use it.

import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { after, afterEach, before } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

const { chromium } = createRequire(import.meta.url)('playwright-core');

const PROGRAM = process.env.GYRFALCON ?? 'target/debug/gyrfalcon';
const OFFLINE = ['--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'];
const PATIENCE_MS = 30_000;

/** Overlapping subsystems, a role with default rights, a vendor's locked module, and an extension beside its base. */
export const ORCHARD = 'tests/fixtures/orchard';
/** Synonyms and comments of the dumps hold this. */
export const MARKUP = '<img src=x onerror="window.injected=1">';

export class Site {
  #folder = fs.mkdtempSync(path.join(os.tmpdir(), 'page-'));
  #db = path.join(this.#folder, 'index.db');
  #problems = [];
  #browser;

  /** Serves what `fill` puts in the dump. Any test fails if the page throws, leaves its server or takes a dump's text for markup. */
  constructor(fill, locale = 'en-US') {
    before(async () => {
      fill(this);
      await this.#start(locale);
    });
    afterEach(async () => {
      assert.deepEqual(this.#problems.splice(0), []);
      assert.equal(await this.page.locator('main img').count(), 0);
    });
    after(async () => {
      await this.#browser?.close();
      this.server?.kill();
      fs.rmSync(this.#folder, { recursive: true });
    });
  }

  async #start(locale) {
    execFileSync(PROGRAM, ['build', path.join(this.#folder, 'src'), '--out', this.#db], { stdio: 'ignore' });
    this.server = spawn(PROGRAM, ['ui', '--db', this.#db, '--port', '0']);
    this.origin = String(await once(this.server.stdout, 'data')).match(/http:\/\/127\.0\.0\.1:\d+/)[0];
    const executablePath = process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
    this.#browser = await chromium.launch({ executablePath, args: OFFLINE });
    this.page = await this.#browser.newPage({ locale });
    this.page.on('pageerror', (error) => this.#problems.push(error.message));
    this.page.on('request', (request) => {
      if (!request.url().includes(this.origin) || request.url().endsWith('/x')) this.#problems.push(request.url());
    });
  }

  copy(dump, into = '') {
    fs.cpSync(dump, path.join(this.#folder, 'src', into), { recursive: true });
  }

  write(file, text) {
    const target = path.join(this.#folder, 'src', file);
    fs.mkdirSync(path.dirname(target), { recursive: true });
    fs.writeFileSync(target, text);
  }

  describe(file, kind, name, properties = '') {
    this.write(file, `<MetaDataObject><${kind} uuid="${name}"><Properties><Name>${name}</Name>${properties}</Properties></${kind}></MetaDataObject>`);
  }

  /** The JSON that a command prints. */
  command(...words) {
    const { stdout, stderr } = spawnSync(PROGRAM, [...words, '--db', this.#db], { encoding: 'utf8' });
    assert.ok(stdout, stderr);
    return JSON.parse(stdout);
  }

  /** Loads the page afresh at an address, and waits for all its parts. */
  async visit(address) {
    await this.page.goto('about:blank');
    await this.page.goto(`${this.origin}/#/${address}`);
    await this.settle();
  }

  /** What one of the page's functions gives for each text. */
  inPage(file, name, texts) {
    return this.page.evaluate(async (wanted) => wanted.texts.map((await import(wanted.file))[wanted.name]), { file, name, texts });
  }

  async settle() {
    await this.page.waitForFunction(() => !document.querySelector('[aria-busy]'));
  }

  /** Clicks something that leads to another view, and waits for it. */
  async follow(locator) {
    await this.#change(() => locator.first().click());
  }

  async back() {
    await this.#change(() => this.page.goBack());
  }

  async #change(act) {
    const old = await this.page.locator('main > *').elementHandle();
    await act();
    await this.page.waitForFunction((view) => !view.isConnected, old);
    await this.settle();
  }

  async open(group) {
    await this.page.click(`[data-group="${group}"] > summary`);
    await this.see(`[data-group="${group}"] > div`);
    await this.settle();
  }

  see(selector, hasText) {
    return this.page.locator(selector, { hasText }).first().waitFor();
  }

  table(id) {
    return this.page.locator(`[data-table="${id}"]`);
  }

  link(tableId, text) {
    return this.table(tableId).locator('td a', { hasText: text });
  }

  /** The cells on a table's present page. A badge or a remark in a cell is set apart by a space. */
  async rows(id) {
    await this.table(id).waitFor();
    await this.settle();
    return this.table(id).evaluate((table) => {
      const textOf = (node) => (node.nodeType === Node.TEXT_NODE ? node.data : spaced(node, [...node.childNodes].map(textOf).join('')));
      const spaced = (node, text) => (node.matches('.badge, small, code, li') ? ` ${text}` : text);
      return [...table.querySelectorAll('tbody tr')].map((row) => [...row.cells].map((cell) => textOf(cell).trim()));
    });
  }

  async column(id, at) {
    return (await this.rows(id)).map((row) => row[at]);
  }

  /** The text of the line that the view has marked. */
  async markedLine() {
    return (await this.page.locator('.code .marked').textContent()).trim();
  }
}

/** What a command that needs no index prints. */
export function printed(...words) {
  return execFileSync(PROGRAM, words, { encoding: 'utf8' });
}

/** The rows of a table in a tool's answer, by the names of their columns. */
export function records({ columns, rows }) {
  return rows.map((row) => Object.fromEntries(columns.map((name, at) => [name, row[at]])));
}

/** Waits until a value is as expected. */
export async function becomes(read, expected) {
  const deadline = Date.now() + PATIENCE_MS;
  while ((await read()) !== expected && Date.now() < deadline) await sleep(50);
  assert.equal(await read(), expected);
}
