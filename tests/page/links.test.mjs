// No view is a dead end.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { MARKUP, ORCHARD, Site } from './site.mjs';

const site = new Site((dump) => dump.copy(ORCHARD));

test('the sunburst zooms by keyboard, and markup in a synonym stays text', async () => {
  await site.visit('overview');
  await site.page.locator('.sunburst a', { hasText: MARKUP }).focus();
  await site.page.keyboard.press('Enter');
  await site.see('td', 'CommonModule.Амбар');
  await site.page.reload();
  await site.see('h2', MARKUP);
});

test('search leads to a method, and on through its calls', async () => {
  await site.visit('search?q=Полить');
  await site.follow(site.link('found', /^Полив\.Полить$/));
  await site.see('summary', MARKUP);
  await site.follow(site.page.locator('.code a', { hasText: /^Норма$/ }));
  await site.see('h1', 'Норма');
});

test('a use of a field leads to its line', async () => {
  await site.visit('object?name=Справочник.Сорта');
  await site.follow(site.link('attributes', 'Урожайность'));
  await site.see('h1', MARKUP);
  await site.follow(site.link('usedBy', /^1$/));
  await site.follow(site.link('places', 'ПроверитьСбор'));
  assert.equal(await site.markedLine(), 'Сорт.Урожайность = 1;');
});

test('a count of uses leads to just the lines that it counts', async () => {
  await site.visit('object?name=CommonModule.Полив');
  await site.follow(site.table('usedBy').locator('tr', { hasText: 'Капли' }).locator('.number a'));
  assert.deepEqual(await site.column('places', 0), ['Subsystem.Уход Капли']);
});

test('a place in XML opens, as text', async () => {
  await site.visit('object?name=Catalog.Сорта.Attribute.Урожайность');
  await site.follow(site.page.locator('main a', { hasText: 'Сорта.xml' }));
  assert.equal(await site.markedLine(), '<Attribute uuid="Урожайность">');
});

test('a tabular section, a role, a subsystem, a subscription and a defined type have cards', async () => {
  const cards = [
    ['Document.Сбор.TabularSection.Ящики', 'attributes', ['Вес', 'LineNumber']],
    ['Role.Сторож', 'rights', ['Document.Сбор']],
    ['Subsystem.УходЗимой', 'objects', ['Catalog.Сорта']],
    ['EventSubscription.ПроверкаСбора', 'sources', ['DocumentObject.Сбор']],
    ['DefinedType.Растение', 'types', ['CatalogRef.Сорта', 'String']],
  ];
  for (const [name, table, expected] of cards) {
    await site.visit(`object?name=${name}`);
    assert.deepEqual(await site.column(table, 0), expected);
  }
});

test('types and handlers are links', async () => {
  await site.visit('object?name=Document.Сбор');
  await site.follow(site.link('attributes', 'DefinedType.Растение'));
  await site.follow(site.link('types', 'CatalogRef.Сорта'));
  await site.see('h1', 'Ёмкий перечень яблонь');
  await site.visit('object?name=EventSubscription.ПроверкаСбора');
  await site.follow(site.link('handlers', 'ПроверитьСбор'));
  await site.see('h1', 'ПроверитьСбор');
});

test("a module's body is shown, with links on its calls", async () => {
  await site.visit('code?method=Полив.Полить');
  await site.follow(site.link('callers', 'ObjectModule'));
  assert.equal(await site.markedLine(), 'Полив.Полить(ЭтотОбъект);');
  await site.see('.code .marked a', 'Полить');
  await site.see('[data-table=outline]', 'ОбработкаПроведения');
});

test("a finding is on its object's card, with its fix and its path", async () => {
  await site.visit('object?name=CommonModule.Амбар');
  assert.equal(await site.page.locator('[data-group="broken-interceptor"]').count(), 0);
  await site.open('code-injection');
  assert.match(await site.page.locator('.fix').textContent(), /^Fix: \w+/);
  assert.equal(await site.page.locator('.steps li').count(), 3);
  await site.follow(site.page.locator('.steps a'));
  assert.equal(await site.markedLine(), 'Процедура ПолитьПоФормуле(Формула) Экспорт');
});

test("a row from an extension names its root, and the base's rows do not", async () => {
  await site.visit('object?name=Document.Сбор');
  assert.deepEqual((await site.column('attributes', 0)).slice(0, 3), ['Сорт', 'Саженец', 'Капли_Роса Капли']);
  await site.visit('object?name=CommonModule.Полив');
  assert.deepEqual(await site.column('modules', 0), ['Полив', 'Полив Капли']);
});

test('an intercepted method says so, and leads to both sides', async () => {
  await site.visit('code?method=Полив.Полить');
  await site.see('h2', 'An extension intercepts this method');
  await site.follow(site.link('interceptions', /^Полив\.Полить$/));
  await site.see('.code', 'Дерево.Влажность');
  await site.see('.code .comment', MARKUP);
  assert.equal(await site.page.locator('.problem, .differs').count(), 0);
});

test('a broken interceptor shows what differs, and not its insertions, spaces or comments', async () => {
  await site.visit('interceptions');
  await site.see('.problem', 'has changed since its text was copied');
  const lines = await site.page.locator('.code .differs').allTextContents();
  assert.deepEqual(lines.map((line) => line.trim()), ['Литры = 10;', 'Литры = 5;']);
});

test("a document's posting shows query, writer and path, and each leads to its line", async () => {
  await site.visit('object?name=Document.Сбор');
  await site.follow(site.page.locator('.row a', { hasText: /^Posting$/ }));
  const lines = [
    ['ДобавитьУрожай:2', /ВЫБРАТЬ Я\.Вес/],
    ['Амбар.Отразить:2', /^Движения\.Урожай\.Добавить/],
    ['ОбработкаПроведения:5', /^Амбар\.Отразить\(Движения\)/],
  ];
  for (const [link, line] of lines) {
    await site.follow(site.link('registers', link));
    assert.match(await site.markedLine(), line);
    await site.back();
  }
});

test('a misspelt name offers the near ones', async () => {
  await site.visit('object?name=Catalog.Сорты');
  await site.see('[role=alert]', 'not in the index');
  await site.follow(site.page.locator('[role=alert] a', { hasText: /^Catalog\.Сорта$/ }));
  await site.see('h1', 'Ёмкий перечень яблонь');
});
