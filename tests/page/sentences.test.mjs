// What the engine says in English, the page says in Russian: findings, gaps and errors.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { Site, printed } from './site.mjs';

const SOURCES = ['engine', 'mcp', 'sql'];
/** They need a base index, which the page does not have. */
const COMPARING = ['lost-export', 'public-api-break'];
/** All that has a fault. The rest is the vendor's. */
const OURS = `[ours]\nprefixes = ${JSON.stringify('Пример мой Сорта Сбор Учет Поте Ночной ПоливВ Норма Забытая Садовник Опрыскать'.split(' '))}`;
/** Quoted code, paths and ids. */
const UNTRANSLATED = /`[^`]*`|"[^"]*"|\S+\.(xml|bsl|mdo)|[\da-f-]{36}|\b(XML|SELECT)\b/g;

const checks = [...printed('check', '--list').matchAll(/^([a-z]+(?:-[a-z]+)+) +(?:error|warning|info|off) /gm)].map(([, id]) => id);

/** Puts an example in a form, and in a common module whose exports handle subscriptions. */
function addExample(dump, name, code) {
  dump.describe(`cf/CommonModules/${name}.xml`, 'CommonModule', name, '<Server>true</Server>');
  dump.write(`cf/CommonModules/${name}/Ext/Module.bsl`, code);
  dump.describe(`cf/CommonForms/${name}.xml`, 'CommonForm', name, '<FormType>Managed</FormType>');
  dump.write(`cf/CommonForms/${name}/Ext/Form.xml`, '<Form/>');
  dump.write(`cf/CommonForms/${name}/Ext/Form/Module.bsl`, code);
  [...code.matchAll(/^Процедура (\p{L}+)\(.*Экспорт/gmu)].forEach(([, method], at) => {
    const source = '<Source><Type>cfg:DocumentObject.Сбор</Type></Source><Event>BeforeWrite</Event>';
    const handler = `<Handler>CommonModule.${name}.${method}</Handler>`;
    dump.describe(`cf/EventSubscriptions/${name}_${at}.xml`, 'EventSubscription', `${name}_${at}`, source + handler);
  });
}

const site = new Site((dump) => {
  dump.copy('tests/fixtures/checks/passing');
  dump.copy('tests/fixtures/checks/failing');
  dump.describe('cf/Configuration.xml', 'Configuration', 'Сад', '<ModalityUseMode>DontUse</ModalityUseMode>');
  dump.write('.gyrfalcon/config.toml', `${OURS}\n[severity]\n${checks.map((id) => `${id} = "warning"`).join('\n')}`);
  const examples = checks.flatMap((id) => [...printed('check', '--explain', id).matchAll(/\/\* Example[^:]*:([^]*?)\*\//g)]);
  examples.forEach(([, code], at) => addExample(dump, `Пример${at}`, code));
}, 'ru-RU');

/** The texts with English words, other than the names that the dump's code has. */
function withEnglish(texts) {
  const code = site.command('sql', '--format', 'json', 'SELECT name FROM methods UNION SELECT name FROM parameters');
  const names = new Set(code.map(({ name }) => name));
  return texts.filter((text) => text.replace(UNTRANSLATED, '').match(/[A-Za-z]{2,}/g)?.some((word) => !names.has(word)));
}

test('every built-in check reports in Russian', async () => {
  const findings = site.command('check', '--format', 'json', '--undecided');
  assert.deepEqual(checks.filter((id) => !findings.some((finding) => finding.check_id === id)), COMPARING);
  await site.visit('search');
  assert.deepEqual(withEnglish(await site.inPage('/words/phrases.js', 'phrase', findings.map(({ message }) => message))), []);
});

test('a finding keeps its names and numbers, and is filtered by its Russian words', async () => {
  await site.visit('quality?all.open=1&all.filter=Количество принимает');
  await site.see('[data-table="all"] td', '`Количество` принимает аргументов: 0, а передано 1.');
  await site.visit('quality?missing-member.open=1');
  await site.see('td', 'У `Массив` нет метода `Длина`.');
  await site.visit('quality?unwritten-movement.open=1');
  await site.see('td', 'У Документ.Сбор объявлен РегистрНакопления.');
});

test('every gap is explained in Russian', async () => {
  const gaps = site.command('sql', '--format', 'json', 'SELECT DISTINCT detail FROM coverage');
  assert.ok(gaps.length > 3);
  assert.deepEqual(withEnglish(await site.inPage('/words/phrases.js', 'phrase', gaps.map(({ detail }) => detail))), []);
});

test('the English of each pair is still what a source says', async () => {
  const files = SOURCES.flatMap((folder) => fs.readdirSync(folder, { recursive: true }).map((file) => path.join(folder, file)));
  const texts = files.filter((file) => /\.(rs|sql)$/.test(file)).map((file) => fs.readFileSync(file, 'utf8'));
  const source = texts.join('').replace(/\\\n\s*/g, '').replaceAll('\\"', '"').replaceAll("''", "'");
  const pairs = await site.page.evaluate(async () => {
    const [{ FINDINGS }, { GAPS }, { ERRORS }] = await Promise.all(['findings', 'gaps', 'errors'].map((name) => import(`/words/sentences/${name}.js`)));
    return [...FINDINGS, ...GAPS, ...ERRORS];
  });
  // Sources join a sentence from parts at its slots, its stops and its quoted code.
  const parts = pairs.flatMap(([english]) => english.split(/\{\w*\}|[.`]/)).map((part) => part.trim());
  assert.deepEqual(parts.filter((part) => !source.includes(part)), []);
});

test("the console's usual errors are in Russian", async () => {
  const errors = {
    'SELECT * FROM cals': 'нет таблицы cals. Есть: calls,',
    'SELECT nam FROM roots, files': 'нет колонки nam. В `',
    'SELECT name FROM roots WHERE name = "Сад"': 'Строки пишутся в одинарных кавычках. В `roots` есть: ',
    'ВЫБРАТЬ 1': 'синтаксическая ошибка около "ВЫБРАТЬ". Таблицы перечисляет',
    'SELECT длина(1)': 'нет функции длина',
    'SELECT name FROM roots, modules': 'колонка name есть в нескольких таблицах',
    "SELECT 'Сад": 'не разобрано',
    'SELECT (1': 'запрос не закончен',
    'DELETE FROM calls': 'к индексу допустим только SELECT',
  };
  for (const [query, expected] of Object.entries(errors)) {
    await site.visit(`sql?query=${encodeURIComponent(query)}`);
    const shown = await site.page.locator('[role=alert] p').textContent();
    assert.ok(shown.includes(expected) && !/ (is|the|has|no) /.test(shown), shown);
  }
});
