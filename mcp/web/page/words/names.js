// Full names and types, which the index keeps in English, as a Russian developer writes them.

import { FIELDS } from './fields.js';
import { glossary } from './glossary.js';
import { local } from './language.js';
import { TERMS } from './terms.js';

/** What follows a kind in the name of a type. */
const FACETS = new Map(
  Object.entries({
    Ref: 'Ссылка',
    Object: 'Объект',
    RecordSet: 'НаборЗаписей',
    Manager: 'Менеджер',
    ValueManager: 'МенеджерЗначения',
    RecordManager: 'МенеджерЗаписи',
    Record: 'Запись',
    TabularSection: 'ТабличнаяЧасть',
    TabularSectionRow: 'ТабличнаяЧастьСтрока',
    RecordKey: 'КлючЗаписи',
    List: 'Список',
    Selection: 'Выборка',
    '': '',
  }),
);

/**
 * `CatalogRef` is the kind `Catalog` with the facet `Ref`.
 * @param {string} family
 * @returns {{kind: string, facet: string} | undefined}
 */
function splitFamily(family) {
  const splits = [...FACETS.keys()].map((facet) => ({ kind: family.slice(0, family.length - facet.length), facet }));
  return splits.find(({ kind, facet }) => family.endsWith(facet) && glossary.kinds.has(kind));
}

/**
 * The object that a type comes from: `Catalog.Валюты` for `CatalogRef.Валюты`.
 * @param {string} type
 * @returns {string | null}
 */
export function objectOfType(type) {
  const [family, name] = type.split('.');
  const kind = family === 'Characteristic' ? 'ChartOfCharacteristicTypes' : splitFamily(family)?.kind;
  return kind && name ? `${kind}.${name}` : null;
}

/**
 * The English kind that a word spells in any way: `справочники` and `СправочникСсылка` are `Catalog`.
 * @param {string} word In lower case.
 * @returns {string | undefined}
 */
export function kindSpelledBy(word) {
  const endings = [...FACETS].flat().map((ending) => ending.toLowerCase());
  const stems = endings.filter((ending) => word.endsWith(ending)).map((ending) => word.slice(0, word.length - ending.length));
  return stems.map((stem) => glossary.spellings.get(stem)).find(Boolean);
}

/**
 * The objects and elements that a full name lies in, and the name itself.
 * @param {string} name Of an object, an element, a module or a method.
 * @returns {string[]}
 */
export function ownersOf(name) {
  const parts = name.split('.');
  if (!glossary.kinds.has(parts[0])) return [`CommonModule.${parts[0]}`];
  return parts.flatMap((_, at) => (at % 2 ? [parts.slice(0, at + 1).join('.')] : []));
}

/**
 * A kind, a right, an annotation, a property or another fixed word.
 * @param {string} word
 * @returns {string}
 */
export function russianTerm(word) {
  return TERMS.get(word) ?? glossary.kinds.get(word) ?? glossary.members.get(word) ?? word;
}

/**
 * @param {string} property Such as `Posting` or `Schedule.Months`.
 * @returns {string}
 */
export function russianProperty(property) {
  return property.split('.').map(russianTerm).join('.');
}

/**
 * @param {string} value Of a property: a fixed word, a version of the platform, or a full name.
 * @returns {string}
 */
export function russianValue(value) {
  // As a right or a property, this word is a noun.
  if (value === 'Use') return 'Использовать';
  return value.includes('.') ? russianName(value) : russianTerm(value).replace(/^Version(?=\d)/, 'Версия');
}

/**
 * @param {string} event
 * @returns {string}
 */
export function russianEvent(event) {
  return glossary.members.get(event) ?? TERMS.get(event) ?? event;
}

/**
 * @param {string} field
 * @returns {string}
 */
function russianField(field) {
  return glossary.standardAttributes.get(field) ?? FIELDS.get(field) ?? field;
}

/**
 * @param {string} path Of a form's item. The dump has the platform's own fields in it in English: `Объект.Number`.
 * @returns {string}
 */
export function russianDataPath(path) {
  // Among English names, the author's cannot be told from the platform's.
  if (!/[а-я]|^Form\.StandardCommand\./i.test(path)) return path;
  return path.replace(/[^.]+/g, (part) => glossary.kinds.get(part) ?? russianField(part));
}

/**
 * @param {string} name Of an object, an element, a module or a method.
 * @returns {string}
 */
export function russianName(name) {
  const parts = name.split('.');
  if (parts.length < 2 || !glossary.kinds.has(parts[0])) return name;
  /** @type {(part: string, at: number) => string | undefined} */
  const translate = (part, at) => {
    if (parts[at - 1] === 'StandardAttribute') return russianField(part);
    // The configuration's modules have no name of an object before them.
    if (parts[at - 1] === 'Configuration' && part.endsWith('Module')) return russianTerm(part);
    if (at % 2) return undefined;
    return part.endsWith('Module') ? russianTerm(part) : glossary.kinds.get(part);
  };
  return parts.map((part, at) => translate(part, at) ?? part).join('.');
}

/**
 * @param {string} type
 * @returns {string}
 */
export function russianType(type) {
  const [family, ...name] = type.split('.');
  const split = splitFamily(family);
  const ofKind = split && (split.facet || name.length) ? `${glossary.kinds.get(split.kind)}${FACETS.get(split.facet)}` : null;
  return [ofKind ?? TERMS.get(family) ?? glossary.types.get(family) ?? family, ...name].join('.');
}

/**
 * @param {string} owner What has members: a type, or a module by its full name.
 * @returns {string}
 */
export function russianTypeOrName(owner) {
  return owner.includes('.') && glossary.kinds.has(owner.split('.')[0]) ? russianName(owner) : russianType(owner);
}

/** @type {(name: string) => string} */
export const localName = (name) => local(name, russianName);

/** @type {(type: string) => string} */
export const localType = (type) => local(type, russianType);

/** @type {(word: string) => string} */
export const localTerm = (word) => local(word, russianTerm);
