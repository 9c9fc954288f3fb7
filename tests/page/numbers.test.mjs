// The page shows what the tools and commands answer.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { ORCHARD, Site, records } from './site.mjs';

const OWN_CHECK = `-- id: no-barns
-- severity: error
-- means: A barn is forbidden.
-- fix: Pull it down.
SELECT rel_path, 1 AS line, 'A barn' AS message FROM modules WHERE name = 'Амбар';
`;

const site = new Site((dump) => dump.copy(ORCHARD));

const sorted = (items) => [...items].sort();
const placesOf = (findings) => sorted(findings.map((each) => `${each.check_id} ${each.rel_path}:${each.line}`));

async function shownFindings() {
  return sorted((await site.rows('all')).map(([, , place, check]) => `${check} ${place}`));
}

test('a subsystem counts an object once, however many children and extensions list it', async () => {
  const [{ lines }] = site.command('sql', '--format', 'json', "SELECT sum(lines) AS lines FROM modules WHERE name IN ('Полив', 'Амбар')");
  await site.visit('overview');
  assert.deepEqual((await site.rows('subsystems'))[0], ['Уход', 'Уход', '3', String(lines)]);
});

test("a subsystem's list keeps the objects without code", async () => {
  await site.visit('overview?subsystem=Subsystem.Уход');
  assert.deepEqual(await site.column('objects', 0), ['CommonModule.Полив', 'CommonModule.Амбар', 'Catalog.Сорта']);
});

test('rights are those of the tool object, with the role that has them by default', async () => {
  const rights = records(site.command('call', 'object', 'name=Document.Сбор', 'parts=rights').rights);
  const expected = rights.map((row) => [row.role, row.granted.replaceAll(',', ', ') + (row.by_default ? ' by default' : '')]);
  await site.visit('object?name=Document.Сбор');
  assert.deepEqual((await site.rows('rights')).map((row) => row.slice(0, 2)), expected);
  assert.deepEqual(await site.column('rights', 0), ['Role.Сторож', 'Role.Хозяин']);
});

test('uses are counted as the tool impact counts them', async () => {
  for (const name of ['CommonModule.Полив', 'Document.Сбор', 'Catalog.Сорта', 'Catalog.Сорта.Attribute.Урожайность']) {
    const kinds = records(site.command('call', 'impact', `symbol=${name}`).by_kind);
    await site.visit(`object?name=${name}`);
    assert.deepEqual(await site.rows('kinds'), kinds.map((row) => [row.kind, row.certain, row.possible, row.writes].map(String)));
    assert.equal((await site.rows('places')).length, kinds.reduce((sum, row) => sum + row.certain + row.possible, 0));
  }
});

test('the users of a common module include those that call it', async () => {
  await site.visit('object?name=CommonModule.Полив');
  const calling = (await site.rows('usedBy')).filter(([, kinds]) => kinds === 'call');
  assert.deepEqual(calling.map(([user]) => user), ['CommonModule.Амбар', 'Document.Сбор']);
});

test('the callers of a method are those of the tool callers', async () => {
  const callers = records(site.command('call', 'callers', 'method=Полив.Полить', 'depth=1').callers);
  await site.visit('code?method=Полив.Полить');
  assert.equal(callers.length, 2);
  assert.deepEqual(await site.column('callers', 0), callers.map((row) => row.method));
});

test('movements show an undeclared write in a common module', async () => {
  await site.visit('movements');
  assert.deepEqual(await site.rows('undeclared'), [['Document.Сбор', 'AccumulationRegister.Потери', 'no']]);
});

test("a document's writing lines are those of the tool movements, and those that posting never reaches stand apart", async () => {
  const writes = records(site.command('call', 'movements', 'document=Сбор').writes);
  await site.visit('movements?focus=Document.Сбор');
  const reached = await site.rows('writingLines');
  assert.deepEqual(reached.map((row) => row.slice(0, 4)), [
    ['AccumulationRegister.Урожай', 'Амбар.Отразить:2', 'yes', 'yes'],
    ['AccumulationRegister.Потери', 'Амбар.Отразить:3', 'yes', 'no'],
  ]);
  assert.deepEqual(await site.column('unreachedLines', 1), ['Document.Сбор.ObjectModule.Пересчитать:9']);
  assert.equal(writes.length, reached.length + 1);
});

test("findings are those of check, with and without the vendor's locked code", async () => {
  const ours = placesOf(site.command('check', '--format', 'json', '--undecided'));
  const all = placesOf(site.command('check', '--format', 'json', '--undecided', '--with-vendor'));
  assert.equal(all.length, ours.length + 1);
  await site.visit('quality?all.open=1');
  assert.deepEqual(await shownFindings(), ours);
  await site.see('label', 'locked code: 1');
  await site.page.check('#vendor');
  assert.deepEqual(await shownFindings(), all);
});

test("the project's own checks run, and one that cannot run is no pass", async () => {
  site.write('.gyrfalcon/checks/no-barns.sql', OWN_CHECK);
  await site.visit('quality?all.open=1');
  await site.see('[data-group="no-barns"]', "the project's own");
  assert.deepEqual(await shownFindings(), placesOf(site.command('check', '--format', 'json', '--undecided')));

  site.write('.gyrfalcon/checks/no-barns.sql', OWN_CHECK.replace('FROM modules', 'FROM barns'));
  await site.visit('quality');
  await site.see('#findings [role=alert]', 'no-barns');
  assert.equal(await site.page.locator('.totals').count(), 0);
});
