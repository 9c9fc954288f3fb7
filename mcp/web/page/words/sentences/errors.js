// Why a request failed. See phrases.js for the form.

/** @type {[string, string][]} */
export const ERRORS = [
  ['{} is not in the index.', '{0}: такого нет в индексе.'],
  ['{} may mean several things.', '{0}: под это имя подходит несколько объектов.'],
  ['{} is not a file that the index has read.', '{0}: этот файл в индекс не читался.'],
  ['{} has no source text.', '{0}: исходного текста нет.'],
  [
    '{} cannot be shown. The index keeps only the text of modules, so the dump must hold this file{phrase}',
    '{0} не открывается. В индексе хранится только текст модулей, поэтому этот файл должен лежать в выгрузке{1}',
  ],
  ['`{}` needs `{}`, and it must not be empty', 'В адресе не заполнен параметр `{1}`'],
  ['a fault in gyrfalcon stopped this call. Other calls still work', 'запрос прерван из-за сбоя в gyrfalcon. Остальные запросы работают'],
  [
    'cannot reach the sources of the index, which is left as it is: {phrase}. If the dump has moved, run `{}`',
    'выгрузка недоступна: {0}. Если она перемещена, выполните `{1}`',
  ],
  ['{} holds no dump any more', 'в {0} больше нет выгрузки'],

  // The console
  [
    'the time limit of {} s was reached. Narrow the query: add a filter, a join condition or a LIMIT',
    'истекли отведённые {0} с. Сузьте запрос: добавьте отбор, условие соединения или LIMIT',
  ],
  ['a value is too big: the limit is {number} MiB. Ask for less at a time', 'значение больше предела в {0} МиБ. Запросите меньше'],
  [
    'the memory limit of {number} MiB was reached. Sort or group fewer rows and columns',
    'исчерпаны отведённые {0} МиБ памяти. Сортируйте и группируйте меньше строк и колонок',
  ],
  ['the rows take over {number} MB. Use `{}`', 'строки занимают больше {0} МБ. Выполните `{1}`'],
  ['the query must be one SELECT', 'запрос должен быть одним оператором SELECT'],
  ['only one statement runs at a time. Send each on its own', 'за раз выполняется один оператор. Выполните их по очереди'],
  ['the query has a placeholder. Write the value into it', 'в запросе есть параметр. Впишите вместо него значение'],
  ['{phrase}. A statement that changes something is not allowed: only a SELECT on this index may run', 'изменять ничего нельзя: к индексу допустим только SELECT'],
  ['{phrase} is not allowed: only a SELECT on this index may run', '{0} не выполняется: к индексу допустим только SELECT'],
  ['a statement that changes something', 'изменяющий оператор'],
  ['{phrase}. `{}` lists the tables, and `{}` the columns of one', '{0}. Таблицы перечисляет `{1}`, а колонки одной из них — `{2}`'],
  ['There are: {}', 'Есть: {0}'],
  ['`{}` has: {}. {phrase}', 'В `{0}` есть: {1}. {2}'],
  ['`{}` has: {}', 'В `{0}` есть: {1}'],
];

/** @type {[string, string][]} The words of SQLite and of the system, which are in none of our sources. */
export const FOREIGN_ERRORS = [
  ['no such table: {}. {phrase}', 'нет таблицы {0}. {1}'],
  ['no such column: {} - should this be a string literal in single-quotes? {phrase}', 'нет колонки {0}. Строки пишутся в одинарных кавычках. {1}'],
  ['no such column: {}. {phrase}', 'нет колонки {0}. {1}'],
  ['no such column: {}', 'нет колонки {0}'],
  ['no such function: {}', 'нет функции {0}'],
  ['ambiguous column name: {}', 'колонка {0} есть в нескольких таблицах'],
  ['wrong number of arguments to function {}', 'неверное число аргументов у функции {0}'],
  ['near {}: syntax error', 'синтаксическая ошибка около {0}'],
  ['unrecognized token: {}', 'не разобрано: {0}'],
  ['incomplete input', 'запрос не закончен'],
  ['{}No such file or directory (os error 2)', '{0}нет такого файла или папки'],
  ['{}Permission denied (os error 13)', '{0}нет доступа'],
];
