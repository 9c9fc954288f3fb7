// What the page says, in English and in Russian.

const LABELS = {
  overview: ['Overview', 'Обзор'],
  movements: ['Movements', 'Движения'],
  interceptions: ['Interceptions', 'Перехваты'],
  quality: ['Checks', 'Проверки'],
  sql: ['SQL', 'SQL'],
  search: ['Search', 'Поиск'],
  searchHint: ['Find an object or a method  ( / )', 'Найти объект или метод  ( / )'],
  otherLanguage: ['RU', 'EN'],
  language: ['Switch to Russian', 'Переключить на английский'],
  theme: ['Light or dark theme', 'Светлая или тёмная тема'],
  loading: ['Loading…', 'Загрузка…'],
  offline: ['The server does not answer. Is `gyrfalcon ui` still running?', 'Сервер не отвечает. Запущен ли `gyrfalcon ui`?'],
  behind: [
    'The index is behind its dump. Changed files: {0}, such as {1}. Run `gyrfalcon update`.',
    'Индекс отстал от выгрузки. Изменено файлов: {0}, например {1}. Выполните `gyrfalcon update`.',
  ],
  cannotCheck: ['The index may be stale: {0}', 'Индекс мог устареть: {0}'],
  noPage: ['There is no such page.', 'Такой страницы нет.'],
  noRows: ['No rows.', 'Нет строк.'],
  shown: ['Showing {0} of {1}.', 'Показано {0} из {1}.'],
  builtAt: ['Indexed {0}', 'Индекс от {0}'],
  objects: ['Objects', 'Объекты'],
  modules: ['Modules', 'Модули'],
  methods: ['Methods', 'Методы'],
  lines: ['Lines', 'Строки'],
  lineCount: ['Lines: {0}', 'Строк: {0}'],
  calls: ['Calls', 'Вызовы'],
  gaps: ['Coverage gaps', 'Пробелы индекса'],
  subsystems: ['Subsystems', 'Подсистемы'],
  subsystem: ['Subsystem', 'Подсистема'],
  everything: ['All', 'Все'],
  outside: ['Outside subsystems', 'Вне подсистем'],
  smaller: ['{0} smaller', 'Ещё {0}'],
  sunburstHint: [
    'Sized by lines of code; an object counts in each subsystem that lists it. Click to zoom in, and the centre to zoom out.',
    'Размер — строки кода; объект учтён в каждой своей подсистеме. Щелчок приближает, щелчок по центру возвращает.',
  ],
  noCode: ['There is no code here.', 'Здесь нет кода.'],
  noMovements: ['No document declares or writes a register.', 'Нет документов с движениями по регистрам.'],
  noMatch: ['Nothing matches. The coverage gaps list what the index does not know.', 'Ничего не найдено. Что не попало в индекс, видно в пробелах индекса.'],
  filterHint: ['Filter by name', 'Отбор по имени'],
  documents: ['Documents', 'Документы'],
  registers: ['Registers', 'Регистры'],
  flowsHint: [
    'Point at a document or a register to pick out its links, and click it to see it alone. A dashed link is written but not declared.',
    'Наведите на документ или регистр, чтобы выделить связи; щелчок оставит только его. Пунктир — запись без объявления.',
  ],
  showAll: ['Show all', 'Показать все'],
  openCard: ['Open its card', 'Открыть карточку'],
  writingLines: ['Lines that write', 'Строки записи'],
  noInterceptions: ['No extension intercepts anything in this index.', 'В этом индексе расширения ничего не перехватывают.'],
  base: ['Base', 'Основная конфигурация'],
  extension: ['Extension', 'Расширение'],
  noTarget: ['The index has no such method in the base.', 'В индексе нет такого метода основной конфигурации.'],
  noBase: ['The configuration that this extension is for is not in the index.', 'Конфигурации, для которой написано это расширение, нет в индексе.'],
  noHandler: ['The index has no handler of this event in the base.', 'В индексе нет обработчика этого события в основной конфигурации.'],
  callers: ['Callers', 'Кто вызывает'],
  callees: ['Callees', 'Кого вызывает'],
  entries: ['Entered by the platform', 'Вызывается платформой'],
  noCallers: ['No resolved call leads here.', 'Разрешённых вызовов нет.'],
  noCallees: ['It calls no method of the configuration.', 'Методы конфигурации не вызываются.'],
  namesakes: ['Unresolved calls with this name: {0}.', 'Неразрешённых вызовов с таким именем: {0}.'],
  moduleBody: ['(module body)', '(тело модуля)'],
  description: ['Description', 'Описание'],
  exported: ['export', 'экспорт'],
  deprecated: ['deprecated', 'устарел'],
  findings: ['Findings', 'Замечания'],
  error: ['errors', 'ошибки'],
  warning: ['warnings', 'предупреждения'],
  info: ['notes', 'сведения'],
  undecided: ['undecided', 'не определено'],
  noFindings: ['The checks found nothing.', 'Проверки ничего не нашли.'],
  noGaps: ['The index has no gaps.', 'Пробелов нет.'],
  run: ['Run (Ctrl+Enter)', 'Выполнить (Ctrl+Enter)'],
  download: ['Download CSV', 'Скачать CSV'],
  schema: ['Schema', 'Схема'],
  name: ['Name', 'Имя'],
  object: ['Object', 'Объект'],
  module: ['Module', 'Модуль'],
  method: ['Method', 'Метод'],
  synonym: ['Synonym', 'Синоним'],
  kind: ['Kind', 'Вид'],
  type: ['Type', 'Тип'],
  reason: ['Why it matches', 'Почему найдено'],
  place: ['Place', 'Место'],
  message: ['Message', 'Сообщение'],
  subject: ['Subject', 'Предмет'],
  detail: ['Detail', 'Подробности'],
  count: ['Count', 'Количество'],
  register: ['Register', 'Регистр'],
  document: ['Document', 'Документ'],
  attributes: ['Attributes', 'Реквизиты'],
  elements: ['Forms, commands and other parts', 'Формы, команды и другие части'],
  usedBy: ['Used by', 'Где используется'],
  certain: ['Certain', 'Точно'],
  possible: ['Possible', 'Возможно'],
  rights: ['Rights', 'Права'],
  role: ['Role', 'Роль'],
};

/** @typedef {keyof typeof LABELS} LabelKey */

/** @returns {'en' | 'ru'} */
export function language() {
  return (localStorage.getItem('language') ?? navigator.language).startsWith('ru') ? 'ru' : 'en';
}

/**
 * @param {string | number} value
 * @returns {string}
 */
export function formatted(value) {
  return typeof value === 'number' ? value.toLocaleString(language()) : value;
}

/**
 * @param {LabelKey} key
 * @param {...(string | number)} values
 * @returns {string}
 */
export function label(key, ...values) {
  return LABELS[key][language() === 'ru' ? 1 : 0].replace(/\{(\d)\}/g, (_, at) => formatted(values[at]));
}
