// No list is cut without a way on.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { ORCHARD, Site, becomes } from './site.mjs';

const DOCUMENTS = 330;
const LAST = `Document.Документ${DOCUMENTS - 1}`;

const site = new Site((dump) => {
  dump.copy(ORCHARD);
  const names = Array.from({ length: DOCUMENTS }, (_, n) => `Документ${n}`);
  for (const [n, name] of names.entries()) {
    const registers = [0, 1, 2, 3].map((step) => `<Item>AccumulationRegister.Регистр${(n + step * 7) % 40}</Item>`).join('');
    dump.describe(`cf/Documents/${name}.xml`, 'Document', name, `<RegisterRecords>${registers}</RegisterRecords>`);
  }
  const content = [...names.map((name) => `Document.${name}`), 'Catalog.Сорта'].map((name) => `<Item>${name}</Item>`).join('');
  dump.describe('cf/Subsystems/Архив.xml', 'Subsystem', 'Архив', `<Content>${content}</Content>`);
  dump.write('.gyrfalcon/checks/each-document.sql', "SELECT rel_path, line, full_name AS message FROM metadata WHERE name LIKE 'Документ%'");
});

/** The first column of every page. */
async function allPages(id) {
  const next = site.table(id).locator('.next');
  const cells = await site.column(id, 0);
  while ((await next.getAttribute('aria-disabled')) === 'false') {
    await next.click();
    cells.push(...(await site.column(id, 0)));
  }
  return cells;
}

async function filtered(id, words) {
  await site.table(id).locator('input[type=search]').fill(words);
  return site.column(id, 0);
}

test('every finding can be reached', async () => {
  await site.visit('quality?each-document.open=1');
  const messages = await allPages('each-document');
  assert.equal(new Set(messages).size, DOCUMENTS);
  assert.equal(messages.length, DOCUMENTS);
});

test('every object of a subsystem can be reached, and the last page by its number', async () => {
  await site.visit('object?name=Subsystem.Архив');
  assert.equal(new Set(await allPages('objects')).size, DOCUMENTS + 1);
  await site.visit('object?name=Subsystem.Архив&objects.page=999');
  await site.see('[data-table=objects] .range', '326–331 of 331');
});

test('an order applies to all rows, and not to the first page alone', async () => {
  await site.visit('object?name=Subsystem.Архив');
  const header = site.table('objects').locator('th button').first();
  await header.click();
  assert.deepEqual((await site.column('objects', 0)).slice(0, 4), ['Catalog.Сорта', 'Document.Документ0', 'Document.Документ1', 'Document.Документ2']);
  await header.click();
  assert.equal((await site.column('objects', 0))[0], LAST);
});

test('a filter takes any spelling, and a synonym that the table does not show', async () => {
  await site.visit('object?name=Role.Хозяин');
  for (const words of ['Catalog.Сорта', 'справочник.сорта', 'Справочники.Сорта', 'СправочникСсылка.Сорта', 'catalogs/сорта', 'емкий яблонь']) {
    assert.deepEqual(await filtered('rights', words), ['Catalog.Сорта'], words);
  }
  assert.deepEqual(await filtered('rights', 'документ329'), [LAST]);
  assert.deepEqual(await filtered('rights', 'нет такого'), []);
  await site.see('[data-table=rights] .notice', 'No row matches the filter');
});

test('an empty section says so, with its caveat', async () => {
  await site.visit('object?name=Catalog.Сорта.StandardAttribute.Code');
  await site.see('[data-table=usedBy] .notice', 'knows no use');
  await site.see('[data-table=usedBy] .caveat', 'computed names');
  await site.visit('object?name=Subsystem.Пустая');
  await site.see('[data-table=objects] .notice', 'has none');
});

test('hundreds of documents are no hairball', async () => {
  await site.visit('movements');
  const diagram = site.table('links').locator('.flows.dense');
  assert.equal(await diagram.locator('a').count(), 60);
  assert.ok((await diagram.locator('path.lit').count()) > 0);
  await site.visit('movements?focus=Document.Документ7');
  assert.equal(await site.page.locator('.flows path').count(), 4);
});

test('Back restores the scroll, the open group, the filter and the page', async () => {
  await site.visit('quality');
  await site.open('each-document');
  await filtered('each-document', 'Документ1');
  await site.table('each-document').locator('.next').click();
  const rows = await site.rows('each-document');
  const link = site.table('each-document').locator('td a').last();
  await link.scrollIntoViewIfNeeded();
  const scroll = () => site.page.evaluate(() => scrollY);
  const offset = await scroll();
  assert.ok(offset > 0);

  await site.follow(link);
  await site.back();
  assert.deepEqual(await site.rows('each-document'), rows);
  await becomes(scroll, offset);

  await site.visit(site.page.url().split('#/')[1]);
  assert.deepEqual(await site.rows('each-document'), rows);
});
