// The SQL console.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';

import { ORCHARD, Site } from './site.mjs';

const ENDLESS = 'WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers) SELECT n FROM numbers';

const site = new Site((dump) => dump.copy(ORCHARD));

async function run(query) {
  await site.visit('sql');
  await site.page.fill('textarea', query);
  await site.page.keyboard.press('Control+Enter');
  await site.settle();
}

test('the console runs, downloads and refuses', async () => {
  await run("SELECT name, '=1' AS f FROM roots ORDER BY 1");
  await site.see('summary', 'methods');
  assert.deepEqual(await site.column('result', 0), ['Капли', 'Сад']);
  const [download] = await Promise.all([site.page.waitForEvent('download'), site.page.click('#download')]);
  assert.equal(fs.readFileSync(await download.path(), 'utf8'), "\ufeffname,f\nКапли,'=1\nСад,'=1\n");
  await run('PRAGMA page_size');
  await site.see('[role=alert]', 'PRAGMA');
});

test('an error sends nobody to a tool', async () => {
  for (const query of ['SELECT * FROM metods', 'SELECT nam FROM methods']) {
    await run(query);
    assert.doesNotMatch(await site.page.locator('[role=alert]').textContent(), /tool/);
  }
});

test('the first rows come without a count of the rest, and more can be loaded', async () => {
  await run(ENDLESS);
  await site.see('[data-table=result] .range', '1–25 of 1,000');
  await site.page.click('#more');
  await site.see('[data-table=result] .range', '1–25 of 10,000');
});

test('large integers and line breaks are shown as they are', async () => {
  await run("SELECT 9007199254740993 AS large, 1.0 AS real, 'a' || char(10) || '  b' AS text, NULL AS none");
  assert.deepEqual(await site.table('result').locator('td').allInnerTexts(), ['9007199254740993', '1.0', 'a\n  b', 'NULL']);
});

test('long names wrap, and push no column out of sight', async () => {
  await run(`SELECT '${'ОченьДлинноеИмя'.repeat(20)}' AS name, 1 AS last`);
  assert.ok(await site.table('result').locator('.wide').evaluate((box) => box.scrollWidth <= box.clientWidth));
});

test('a download shows its progress, and can be cancelled', async () => {
  await run(ENDLESS);
  await site.page.click('#download');
  await site.see('#progress [role=status]', /Preparing the file: [1-9]/);
  await site.page.click('#progress button');
  await site.page.locator('#progress progress').waitFor({ state: 'detached' });
  assert.equal(await site.page.locator('[role=alert]').count(), 0);
});

test('typed SQL survives a change of theme, language or view', async () => {
  const typed = 'SELECT 1 -- not run yet';
  await site.visit('sql');
  await site.page.fill('textarea', typed);
  await site.page.click('#theme');
  await site.see('html[data-theme=dark]');
  await site.follow(site.page.locator('#language'));
  assert.equal(await site.page.inputValue('textarea'), typed);
  await site.follow(site.page.locator('nav a[href="#/overview"]'));
  await site.follow(site.page.locator('nav a[href="#/sql"]'));
  assert.equal(await site.page.inputValue('textarea'), typed);
});
