// The engine's usual sentences in Russian, piece by piece. A piece that is not here stays in English.

import { local } from './language.js';

/** @type {[string, string][]} `{}` stands for a name or a number. A piece comes before any shorter one that it holds. */
const PIECES = [
  // Refusals
  ['{} is not in the index.', '{}: такого нет в индексе.'],
  ['{} may mean several things.', '{}: под это имя подходит несколько объектов.'],
  ['{} is not a file that the index has read.', '{}: этот файл в индекс не читался.'],
  ['{} has no source text.', '{}: исходного текста нет.'],
  [
    '{} cannot be shown. The index keeps only the text of modules, so the dump must hold this file',
    '{} не открывается. В индексе хранится только текст модулей, поэтому этот файл должен лежать в выгрузке',
  ],
  [
    'the time limit of {} s was reached. Narrow the query: add a filter, a join condition or a LIMIT',
    'истекли отведённые {} с. Сузьте запрос: добавьте отбор, условие соединения или LIMIT',
  ],

  // Gaps
  [', so it may name more tables and fields than were found', ', поэтому таблиц и полей в нём может быть больше, чем найдено'],
  [', so it may name more than was found', ', поэтому найдено может быть не всё'],
  ['this is a piece of a query', 'это фрагмент запроса'],
  ['the query is cut short', 'запрос оборван'],
  ['the query has the placeholder', 'в запросе есть подстановка'],
  ["the query's text is built from parts that are not known", 'текст запроса собран из неизвестных частей'],
  [
    "the query's text is built in too many ways to read each, so its columns are not all known",
    'у текста запроса слишком много вариантов, поэтому известны не все колонки',
  ],
  ['the restriction uses templates, which are not expanded', 'в ограничении есть шаблоны, а они не раскрываются'],
  [
    "a query reads this field of a value whose type is not known, so it may be any object's",
    'запрос читает это поле у значения неизвестного типа, поэтому оно может быть полем любого объекта',
  ],
  [
    'a query reads a temporary table that is made elsewhere, so the fields behind its columns are not known',
    'запрос читает временную таблицу, созданную в другом месте, поэтому источники её колонок неизвестны',
  ],
  ['the manager is chosen by a computed name, so calls on it have no target', 'менеджер выбирается по вычисляемому имени, поэтому его вызовы не разрешены'],
  ['the module is chosen at run time, so calls on it may have no target', 'модуль выбирается при выполнении, поэтому его вызовы могут быть не разрешены'],
  ['code is made at run time, so the calls in it are not known', 'код создаётся при выполнении, поэтому вызовы в нём неизвестны'],
  ["the handler's name is computed, so the call has no target", 'имя обработчика вычисляется, поэтому вызов не разрешён'],
  ['the name of the method to run is computed, so the call has no target', 'имя метода вычисляется, поэтому вызов не разрешён'],
  ['no metadata object owns this module, so its context is not known', 'модуль не принадлежит ни одному объекту, поэтому его контекст неизвестен'],
  ['the dump does not describe its owner,', 'в выгрузке не описан его владелец,'],
  ['the module is shipped without its source, so its methods are not known', 'модуль поставлен без исходного текста, поэтому его методы неизвестны'],
  ['the query has a placeholder that the module replaces', 'в запросе есть подстановка, которую заменяет модуль'],
  ['the query does not parse near', 'запрос не разобран около'],
  ['the query has a nested table, which is read only in its plain form', 'в запросе есть вложенная таблица, а она читается только в простой форме'],
  [
    'the register is chosen by a computed name, so its movements are not known',
    'регистр выбирается по вычисляемому имени, поэтому его движения неизвестны',
  ],
  ['not declared in this module', 'не объявлен в этом модуле'],
  ['the common module has no such method', 'в общем модуле нет такого метода'],
  ['neither the module nor the platform has such a method', 'такого метода нет ни в модуле, ни в платформе'],
  ['neither the form nor a global module has the handler', 'обработчика нет ни в форме, ни в глобальном модуле'],
  ['the method is not exported', 'метод не экспортный'],
  ['the module is not in the dump', 'модуля нет в выгрузке'],
  ['the object is not in the dump', 'объекта нет в выгрузке'],
  ["the module's source is not available", 'исходный текст модуля недоступен'],
  ["the extension's base is not in the dump", 'основной конфигурации нет в выгрузке'],
  ['the form intercepts {} with {}, but the index has no such method', 'форма перехватывает {} методом {}, но в индексе его нет'],
  ['the source of the module that this intercepts is not in the index', 'исходного текста перехватываемого модуля нет в индексе'],
  [
    'the index holds no configuration that this extension fits, so what it takes from its base is not checked',
    'в индексе нет конфигурации для этого расширения, поэтому заимствованное в нём не проверено',
  ],
  [
    "the fields of {} table columns are not among those of the form's attributes, so they count as no use",
    'поля колонок таблиц ({}) не найдены среди реквизитов формы и не считаются использованием',
  ],
  ['it is listed here, but the dump has no file that describes it', 'объект указан здесь, но файла с его описанием в выгрузке нет'],
  [
    "it is the vendor's configuration, and no part of this one; name it to `gyrfalcon build` to index it apart",
    'это конфигурация поставщика; чтобы построить её индекс, укажите её в `gyrfalcon build`',
  ],
  [
    'a binary configuration, extension or processor is not read; build with --binaries to index it',
    'двоичный файл не прочитан; чтобы он попал в индекс, укажите --binaries',
  ],
  ['it is not read, because its sources are in', 'не прочитан, потому что его исходники лежат в'],
  [
    'it holds a dump, but is ignored or a build folder; name it under `include` in',
    'здесь есть выгрузка, но папка исключена; укажите её в `include` в',
  ],
  [
    'the file is a Git LFS pointer, not the content; run `git lfs pull` and index again',
    'это указатель Git LFS; выполните `git lfs pull` и обновите индекс',
  ],
  [
    'the template should be a report schema, but the file is empty, a Git LFS pointer or something else',
    'макет должен быть схемой компоновки, но файл пуст или содержит что-то другое',
  ],
  ['the file has {} bytes, over the limit of {} MiB, and is not read', 'файл не прочитан: в нём {} байт при пределе в {} МиБ'],
  ['the file cannot be read', 'файл не читается'],
  ['the folder cannot be read', 'папка не читается'],
  ["the ordinary form's module cannot be read", 'модуль обычной формы не читается'],
  ['the XML is broken, so nothing in it is indexed', 'XML повреждён и не попал в индекс'],
  ['the XML describes no named metadata object', 'в XML не описан объект метаданных'],
  [
    'the support rules are cut short or in an unknown form, so `support` is not known',
    'настройки поддержки оборваны или записаны в неизвестном виде',
  ],
  ['Calls here may be missing.', 'Вызовы в этом месте могут быть не видны.'],

  // Posting
  ['a computed register, taken for one that the document prepares', 'Вычисляемый регистр принят за тот, для которого документ готовит строки'],
  ['a computed register, named in a structure that reaches it', 'Имя регистра приходит в структуре'],
  ["a computed manager, taken for the document's own", 'Вычисляемый менеджер принят за менеджер самого документа'],
  ['the module of a mechanism that the document lists', 'Модуль механизма, указанного документом'],
  ['a module whose name reaches the call in a string', 'Имя модуля приходит строкой'],
  ['the module of any mechanism: the document lists none', 'Модуль любого механизма: документ их не указывает'],
  ['a computed module, taken for any that has the method', 'Вычисляемый модуль принят за любой, где есть такой метод'],

  // Broken interceptors
  ['{} is not in the base configuration', '{}: в основной конфигурации нет такого метода'],
  ['{} has {} parameters, and its interceptor {}', '{}: параметров у метода {}, а у перехватчика {}'],
  ['{} is a function, and its interceptor a procedure', '{} — функция, а перехватчик — процедура'],
  ['{} is a procedure, and its interceptor a function', '{} — процедура, а перехватчик — функция'],
  ['{} has changed since its text was copied here', '{} изменился после того, как его текст скопировали в расширение'],
  ['{} takes {} with Знач, and its interceptor without', '{} принимает {} со Знач, а перехватчик без'],
  ['{} takes {} without Знач, and its interceptor with it', '{} принимает {} без Знач, а перехватчик со Знач'],

  // What a run of the checks does not prove
  ['Files that were not read in full, and so not checked in full', 'Файлы, прочитанные и проверенные не полностью'],
  ['Binary files that were not read, and so not checked', 'Двоичные файлы, которые не прочитаны и не проверены'],
  ['Binary files, or files in them, that hold something that is not read', 'Двоичные файлы, часть которых не читается'],
  ['Modules that have no source text, and so were not checked', 'Модули без исходного текста, которые не проверены'],
  ['Places that are left out of the index, or name something that is', 'Места, которые не попали в индекс или ссылаются на не попавшее'],
  ['`SELECT * FROM coverage` says why.', 'Причины указаны в пробелах индекса.'],
  ['The index is older than these checks, so they did not run', 'Индекс старше этих проверок, поэтому они не выполнены'],
  ['Build it again.', 'Постройте его заново.'],
];

const RULES = PIECES.map(([english, russian]) => ({
  pattern: new RegExp(english.split('{}').map((text) => text.replace(/[.*]/g, '\\$&')).join('(\\S+)')),
  // A marker of the pattern's own text keeps the slow search for names away from sentences that cannot match.
  marker: english.split('{}').reduce((longest, text) => (text.length > longest.length ? text : longest)),
  replacement: russian.split('{}').reduce((whole, text, at) => `${whole}$${at}${text}`),
}));

/**
 * @param {string} english
 * @returns {string}
 */
export function russianPhrase(english) {
  return RULES.reduce((text, { pattern, marker, replacement }) => (text.includes(marker) ? text.replace(pattern, replacement) : text), english);
}

/**
 * A sentence of the engine's, in the reader's language as far as that is known.
 * @param {string} english
 * @returns {string}
 */
export function phrase(english) {
  return local(english, russianPhrase);
}
