// For a Russian reader, the page is Russian throughout.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { MARKUP, ORCHARD, Site } from './site.mjs';

/** What is the same in any language: paths, the ids of checks, and the text of the dump. */
const UNTRANSLATED = [/\S+\.(xml|bsl)/g, /[a-z]+(-[a-z]+)+/g, MARKUP, /<img[^…]*…/g];

const site = new Site((dump) => dump.copy(ORCHARD), 'ru-RU');

async function englishWords() {
  const text = await site.page.locator('main').innerText();
  return UNTRANSLATED.reduce((rest, part) => rest.replaceAll(part, ''), text).match(/[A-Za-z]{2,}/g) ?? [];
}

test('kinds, types, rights and annotations are in Russian', async () => {
  await site.visit('object?name=Document.Сбор');
  assert.deepEqual((await site.rows('attributes'))[0], ['Сорт', '', 'СправочникСсылка.Сорта']);
  assert.deepEqual((await site.rows('rights'))[0].slice(0, 2), ['Роль.Сторож', 'Чтение']);
  await site.visit('interceptions');
  assert.deepEqual(await site.column('list', 1), ['ИзменениеИКонтроль', 'После']);
});

test('no view has an English word', async () => {
  const objects = site.command('sql', '--format', 'json', 'SELECT min(full_name) AS name FROM metadata GROUP BY kind');
  const views = [
    'overview?subsystem=Subsystem.Уход',
    'movements',
    'movements?focus=Document.Сбор',
    'interceptions',
    'quality?dynamic_code.open=1',
    'search?q=сорта',
    'code?method=Полив.Полить',
    'object?name=Справочник.Сорты',
    ...objects.map(({ name }) => `object?name=${name}`),
  ];
  const found = [];
  for (const view of views) {
    await site.visit(view);
    found.push(...(await englishWords()).map((word) => `${word} in ${view}`));
  }
  assert.deepEqual(found, []);
});

test('a check is explained as `check --lang ru` explains it', async () => {
  const { rules } = site.command('check', '--format', 'sarif', '--lang', 'ru').runs[0].tool.driver;
  const rule = rules.find(({ id }) => id === 'code-injection');
  assert.match(rule.help.text, /[а-я]/);
  await site.visit('quality?code-injection.open=1');
  await site.see('[data-group="code-injection"] p', rule.fullDescription.text);
  await site.see('.fix', rule.help.text);
});
