// The page keeps the reader's place, and says when it cannot answer. What a table keeps is in tables.test.mjs.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';

import { ORCHARD, Site, becomes } from './site.mjs';

const site = new Site((dump) => dump.copy(ORCHARD));

test('a line that the reader picks is in the address', async () => {
  await site.visit('code?path=cf/CommonModules/Полив/Ext/Module.bsl');
  await site.page.click('[data-line="7"] .gutter');
  await site.page.reload();
  assert.equal(await site.markedLine(), 'Литры = 10;');
});

test('`/` selects the old search', async () => {
  await site.visit('overview');
  for (const query of ['Полить', 'Амбар']) {
    await site.page.keyboard.type(`/${query}\n`);
    await site.see('h1', new RegExp(`^Search: ${query}$`));
  }
});

test('a view that arrives takes neither the focus nor the text of the search box', async () => {
  await site.visit('interceptions');
  const held = new Promise((resolve) => site.page.route('**/api/overview', resolve, { times: 1 }));
  await site.page.click('nav a[href="#/overview"]');
  const request = await held;
  await site.page.keyboard.type('/Пол');
  await request.continue();
  await site.see('.sunburst');
  await site.page.keyboard.type('ить');
  assert.equal(await site.page.inputValue('#search'), 'Полить');
});

test('a failed request can be retried, for a view and for a part of one', async () => {
  for (const route of ['**/api/glossary', '**/api/card', '**/api/uses', '**/findings']) {
    await site.page.route(route, (request) => request.abort(), { times: 1 });
    await site.visit('object?name=CommonModule.Полив');
    await site.page.click('[role=alert] button');
    await site.see('[data-table=usedBy]', 'Амбар');
    await site.see('.totals');
    assert.equal(await site.page.locator('[role=alert]').count(), 0);
  }
});

test('an index that is behind its dump says so', async () => {
  assert.ok(await site.page.locator('#stale').isHidden());
  site.write('cf/CommonModules/Амбар/Ext/Module.bsl', '');
  await site.page.reload();
  await site.see('#stale', 'Changed files: 1');
});

test('the window may get the focus many times during a scan of the dump, and only one more scan follows', async () => {
  const scans = [];
  await site.page.route('**/stale', (request) => scans.push(request));
  await site.visit('overview');
  await site.page.evaluate(() => Array.from({ length: 5 }, () => dispatchEvent(new Event('focus'))));
  await site.follow(site.page.locator('nav a[href="#/movements"]'));
  assert.equal(scans.length, 1);
  await scans[0].continue();
  await becomes(() => scans.length, 2);
  await site.page.unroute('**/stale');
});

test("a module's text is asked for without waiting for its outline", async () => {
  const held = new Promise((resolve) => site.page.route('**/api/code', resolve, { times: 1 }));
  const text = site.page.waitForResponse('**/excerpt');
  await site.page.goto(`${site.origin}/#/code?path=cf/CommonModules/Полив/Ext/Module.bsl`);
  await text;
  await (await held).continue();
  await site.see('.code', 'Литры = 10;');
});

test('a server that has gone is named as the cause', async () => {
  site.server.kill();
  await once(site.server, 'exit');
  await site.page.click('nav a[href="#/movements"]');
  await site.see('[role=alert]', 'The server does not answer');
});
