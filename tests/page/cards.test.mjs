// Every kind of metadata has a card in Russian, with what a developer looks for on it.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';

import { Site } from './site.mjs';

const DEFAULTS = 'engine/analysis/metadata/src/descriptor/defaults.rs';
const FORM = `<Form><Events><Event name="OnOpen">ПриОткрытии</Event></Events><ChildItems>
<InputField name="Номер" id="1"><DataPath>Объект.Number</DataPath></InputField>
<Button name="Закрыть" id="2"><CommandName>Form.StandardCommand.Close</CommandName></Button>
</ChildItems></Form>`;
const PLOT = `<MetaDataObject><Catalog uuid="Грядки"><Properties><Name>Грядки</Name><Comment>Read</Comment><FullTextSearch>Use</FullTextSearch></Properties>
<ChildObjects><Attribute uuid="Метка"><Properties><Name>Метка</Name>
<Type><Type>xs:string</Type><StringQualifiers><Length>20</Length></StringQualifiers></Type>
</Properties></Attribute></ChildObjects></Catalog></MetaDataObject>`;

const site = new Site((dump) => {
  dump.copy('tests/fixtures/metadata/designer');
  dump.write('Ext/SessionModule.bsl', '');
  dump.write('Catalogs/Грядки.xml', PLOT);
  dump.describe('CommonForms/Бирка.xml', 'CommonForm', 'Бирка', '<FormType>Managed</FormType>');
  dump.write('CommonForms/Бирка/Ext/Form.xml', FORM);
  dump.write('CommonForms/Бирка/Ext/Form/Module.bsl', '');
}, 'ru-RU');

test('each property that the sample has, or that the engine gives a default, has a Russian name', async () => {
  // The sample has a kind that no platform has.
  const query = "SELECT DISTINCT property FROM metadata_properties WHERE property NOT LIKE 'Synonym.%' AND full_name NOT LIKE 'Greenhouse.%'";
  const stored = site.command('sql', '--format', 'json', query);
  const withDefaults = [...fs.readFileSync(DEFAULTS, 'utf8').matchAll(/\(((?:"\w+"[ |]*)+), (?:"|NO)/g)].flatMap(([, names]) => names.match(/\w+/g));
  assert.ok(stored.length > 40 && withDefaults.length > 50);
  await site.visit('search');
  const names = await site.inPage('/words/names.js', 'russianProperty', [...stored.map(({ property }) => property), ...withDefaults]);
  assert.deepEqual(names.filter((name) => name.split('.').some((part) => !/[а-я]/i.test(part))), []);
});

test("a property's fixed word is in Russian, and its author's text is as it was written", async () => {
  await site.visit('object?name=Catalog.Грядки');
  const values = Object.fromEntries(await site.rows('properties'));
  assert.deepEqual([values.Комментарий, values.ПолнотекстовыйПоиск], ['Read', 'Использовать']);
});

test("an attribute's card has its length", async () => {
  await site.visit('object?name=Catalog.Грядки.Attribute.Метка');
  assert.deepEqual(await site.column('types', 0), ['Строка (20)']);
});

test("a form's paths are in Russian, and a handler that its module lacks is marked", async () => {
  await site.visit('object?name=CommonForm.Бирка');
  assert.deepEqual(await site.column('formElements', 3), ['Объект.Номер', 'Форма.СтандартнаяКоманда.Закрыть']);
  assert.deepEqual(await site.column('handlers', 0), ['ПриОткрытии метода нет']);
});

test("the configuration's modules are named in Russian", async () => {
  const [{ name }] = site.command('sql', '--format', 'json', "SELECT full_name AS name FROM metadata WHERE kind = 'Configuration'");
  await site.visit(`object?name=${name}`);
  assert.ok((await site.column('modules', 0)).includes('Конфигурация.МодульСеанса'));
});
