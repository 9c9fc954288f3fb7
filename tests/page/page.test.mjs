// Drives the web page in headless Chromium. `.ci/steps/page.sh` installs what it needs and runs it.

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { after, before, test } from 'node:test';

const { chromium } = createRequire(import.meta.url)('playwright-core');

const PROGRAM = process.env.GYRFALCON ?? 'target/debug/gyrfalcon';
const MARKUP = '<img src=x onerror="window.injected=1">';
const DOCUMENTS = 300;

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'page-'));
const problems = [];
let server, browser, page, origin;

function write(file, text) {
  const target = path.join(scratch, 'src', file);
  fs.mkdirSync(path.dirname(target), { recursive: true });
  fs.writeFileSync(target, text);
}

function describe(file, kind, name, properties = '') {
  write(file, `<MetaDataObject><${kind} uuid="${name}"><Properties><Name>${name}</Name>${properties}</Properties></${kind}></MetaDataObject>`);
}

function makeDump() {
  fs.cpSync('tests/sample', path.join(scratch, 'src/cf'), { recursive: true });
  const synonym = `<Synonym><item><lang>ru</lang><content>${MARKUP.replaceAll('<', '&lt;')}</content></item></Synonym>`;
  describe('cf/Subsystems/Разметка.xml', 'Subsystem', 'Разметка', `${synonym}<Content><Item>CommonModule.Полив</Item></Content>`);
  for (let n = 0; n < DOCUMENTS; n++) {
    const items = [0, 1, 2, 3].map((step) => `<Item>AccumulationRegister.Регистр${(n + step * 7) % 80}</Item>`).join('');
    describe(`cf/Documents/Документ${n}.xml`, 'Document', `Документ${n}`, `<RegisterRecords>${items}</RegisterRecords>`);
  }
  const adopted = '<ObjectBelonging>Adopted</ObjectBelonging>';
  describe('cfe/Configuration.xml', 'Configuration', 'Капли', `${adopted}<ConfigurationExtensionPurpose>Patch</ConfigurationExtensionPurpose>`);
  describe('cfe/CommonModules/Полив.xml', 'CommonModule', 'Полив', adopted);
  write('cfe/CommonModules/Полив/Ext/Module.bsl', `&После("ПолитьРяд")\nПроцедура Капли_ПолитьРяд(Ряд)\n\t// ${MARKUP}\nКонецПроцедуры\n`);
}

before(async () => {
  makeDump();
  const db = path.join(scratch, 'index.db');
  execFileSync(PROGRAM, ['build', path.join(scratch, 'src'), '--out', db], { stdio: 'ignore' });
  server = spawn(PROGRAM, ['ui', '--db', db, '--port', '0']);
  origin = String(await once(server.stdout, 'data')).match(/http:\/\/127\.0\.0\.1:\d+/)[0];
  const executablePath = process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  browser = await chromium.launch({ executablePath, args: ['--disable-quic', '--disable-background-networking'] });
  page = await browser.newPage({ locale: 'en-US' });
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('request', (request) => request.url().includes(origin) || problems.push(request.url()));
});

after(async () => {
  await browser?.close();
  server?.kill();
  fs.rmSync(scratch, { recursive: true });
});

const visit = (address) => page.goto(`${origin}/#/${address}`);
const see = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

test('the sunburst zooms by keyboard, and markup in a synonym stays text', async () => {
  await visit('overview');
  await see('td', MARKUP);
  await page.locator('.sunburst a', { hasText: MARKUP }).focus();
  await page.keyboard.press('Enter');
  await see('td', 'CommonModule.Полив');
  await page.reload();
  await see('h2', MARKUP);
  assert.equal(await page.locator('main img').count(), 0);
});

test('hundreds of documents are no hairball', async () => {
  await visit('movements');
  await see('.flows.dense');
  assert.equal(await page.locator('.flows a').count(), 60);
  assert.ok((await page.locator('.flows path.lit').count()) > 0);
  await visit('movements?focus=Document.Документ7');
  await see('h1', 'Документ7');
  assert.equal(await page.locator('.flows path').count(), 4);
});

test('an interception shows both sides', async () => {
  await visit('interceptions');
  await see('.code', 'Для Каждого Дерево');
  await see('.code .comment', MARKUP);
});

test('search leads to a method, and on through its calls', async () => {
  await visit('overview');
  await see('.sunburst');
  await page.keyboard.press('/');
  await page.keyboard.type('ПолитьРяд\n');
  await page.locator('td a', { hasText: /^Полив\.ПолитьРяд$/ }).click();
  await see('.neighbours', 'ПолитьПослеСбора');
  await page.locator('.code a', { hasText: /^Полить$/ }).click();
  await see('.code .keyword', 'КонецЕсли');
  await visit('object?name=Справочник.Сорта');
  await see('h1', 'Сорта деревьев');
});

test('a line outside any method is shown too', async () => {
  await visit('code?path=cf/CommonModules/Полив/Ext/Module.bsl&line=1');
  await see('.code .marked[data-line="1"]');
  await see('td', 'ПолитьРяд');
});

test('the console runs, refuses and downloads', async () => {
  await visit('sql');
  await see('summary', 'methods');
  await page.fill('textarea', "SELECT name, '=1' AS f FROM roots ORDER BY 1");
  await page.keyboard.press('Control+Enter');
  await see('td', 'Капли');
  const [download] = await Promise.all([page.waitForEvent('download'), page.click('#download')]);
  assert.equal(fs.readFileSync(await download.path(), 'utf8'), "\ufeffname,f\nКапли,'=1\nСад,'=1\n");
  await page.fill('textarea', 'PRAGMA page_size');
  await page.click('#run');
  await see('[role=alert]', 'PRAGMA');
});

test('long names wrap, and push no column out of sight', async () => {
  await visit(`sql?query=SELECT '${'ОченьДлинноеИмя'.repeat(20)}' AS name, 1 AS last`);
  await see('th', 'last');
  assert.ok(await page.locator('.scroll:has(table)').evaluate((box) => box.scrollWidth <= box.clientWidth));
});

test('an index that is behind its dump says so', async () => {
  assert.ok(await page.locator('#stale').isHidden());
  write('cf/CommonModules/Погода/Ext/Module.bsl', '');
  await page.reload();
  await see('#stale', 'Changed files: 1');
});

test('misses and errors say so, in either language and theme', async () => {
  await visit('quality');
  await page.waitForFunction(() => document.querySelectorAll('main section').length === 2 && !document.querySelector('[aria-busy]'));
  assert.equal(await page.locator('[role=alert]').count(), 0);
  await visit('object?name=Catalog.Нет');
  await see('[role=alert]', 'not in the index');
  await page.click('#language');
  await see('nav', 'Перехваты');
  await page.click('#theme');
  await see('html[data-theme=dark]');
  server.kill();
  await once(server, 'exit');
  await page.click('nav a >> nth=1');
  await see('[role=alert]', 'Сервер не отвечает');
});

test('nothing failed, ran from a dump or left the server', async () => {
  assert.deepEqual(problems, []);
  assert.equal(await page.evaluate(() => window.injected), undefined);
});
