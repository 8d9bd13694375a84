import { isDeepStrictEqual } from 'node:util';
import { isRecord, valueAt } from '../../base/data.ts';
import type { SchemaKind } from '../../base/kinds.ts';
import { t } from '../../base/language.ts';
import { Numeral } from '../../base/numeral.ts';
import { quoted } from '../../base/text.ts';
import { type Field, isWithinField } from '../../model/fields.ts';
import type { Project } from '../../model/project.ts';
import { redactedDataOf, redactedViewOf, withDigits } from '../../model/redacted-data.ts';
import { partsOf, type Reference, type SymbolId, symbolKey } from '../../model/reference.ts';
import { type View, writtenLocation } from '../../model/view.ts';
import { viewOf } from '../../model/views.ts';
import type { YamlPath } from '../../syntax/yaml/tree.ts';
import type { Comparison, Place } from './comparison.ts';

/** A reference among a file's values. Two are equal if they name one thing, whatever each side calls it. */
export class Name {
  /** With the later side's id. */
  readonly symbol: SymbolId;
  readonly #reference: Reference;

  constructor(symbol: SymbolId, reference: Reference) {
    this.symbol = symbol;
    this.#reference = reference;
  }

  get written(): string {
    return this.#reference.site.written;
  }

  get reference(): Reference {
    return this.#reference;
  }
}

export interface Difference {
  /** Where the value is on each side: as a field's steps, or as written where it is `unread`. */
  readonly was: YamlPath;
  readonly steps: YamlPath;
  /** None where the field map gives the place no meaning. */
  readonly field: Field | undefined;
  /** Of a list of names, each has only the items that the other lacks. */
  readonly before: unknown;
  readonly after: unknown;
}

const isMap = (value: unknown): value is Record<string, unknown> => isRecord(value) && !(value instanceof Name);
const isEmpty = (value: unknown): boolean =>
  value === undefined || ((Array.isArray(value) || isMap(value)) && Object.values(value).every(isEmpty));
export const namesAmong = (value: unknown): Name[] => [value].flat().filter((item) => item instanceof Name);

export const within = ({ field }: Difference, ...outers: Field[]): boolean =>
  outers.some((outer) => isWithinField(field, outer));

/** One YAML file on both sides, in our spelling, with the earlier side's names brought up to date. */
export class YamlPair<Kind extends SchemaKind> {
  readonly before: View<Kind>;
  readonly after: View<Kind>;
  readonly #comparison: Comparison;
  readonly #data: readonly { fields: unknown; unread: unknown }[];

  constructor(comparison: Comparison, kind: Kind, formerId?: string, id?: string) {
    this.#comparison = comparison;
    this.before = viewOf(comparison.before, kind, formerId);
    this.after = viewOf(comparison.after, kind, id);
    this.#data = [this.#read(comparison.before, this.before), this.#read(comparison.after, this.after)];
  }

  /** Within a field, which may have had another place before. Keys' order does not count. */
  differencesIn(field: Field, was: Field = field): Difference[] {
    const [before, after] = this.#data;
    const found = this.#compare(valueAt(before?.fields, was.steps), valueAt(after?.fields, field.steps), []);
    return found.map(({ steps: inner, ...values }) => {
      const steps = [...field.steps, ...inner];
      return { ...values, steps, was: [...was.steps, ...inner], field: { fileKind: field.fileKind, steps } };
    });
  }

  /** In the whole file, with what the field map leaves unread. */
  differences(): Difference[] {
    const [before, after] = this.#data;
    const unread = this.#compare(before?.unread, after?.unread, []);
    return [
      ...this.differencesIn({ fileKind: this.after.spelling.kind, steps: [] }),
      ...unread.map((found) => ({ ...found, was: found.steps, field: undefined })),
    ];
  }

  /** The value's line, or that of the nearest key above it. */
  placeOf({ field, steps, after }: Pick<Difference, 'field' | 'steps'> & { after?: unknown }): Place {
    const [name] = namesAmong(after);
    if (name) return this.#comparison.placeOf(name.reference);
    for (let length = steps.length; ; length--) {
      const outer = steps.slice(0, length);
      const key = field && this.after.keyLocation({ ...field, steps: outer });
      const value = field ? this.after.valueLocation({ ...field, steps: outer }) : writtenLocation(this.after, outer);
      if (value.end > 0 || length === 0) return this.#comparison.placeOf(key?.end ? key : value);
    }
  }

  placeOfField(field: Field): Place {
    return this.placeOf({ field, steps: field.steps });
  }

  /** The dotted key in the project's spelling, from below `outer` if that is given. */
  keyOf({ field, steps, was, after }: Difference, outer?: Field): string {
    const [view, own] = after === undefined ? [this.before, was] : [this.after, steps];
    if (!field) return quoted(own.join('.'));
    const skipped = outer ? view.pathOf({ ...field, steps: own.slice(0, outer.steps.length) }).length : 0;
    return quoted(
      view
        .pathOf({ ...field, steps: own })
        .slice(skipped)
        .join('.'),
    );
  }

  /** How a value moved, with secrets masked: `"a" → "b"`. */
  movementOf({ field, steps, was, before, after }: Difference): string {
    const show = (project: Project, view: View, path: YamlPath, value: unknown): string | undefined => {
      const names = namesAmong(value);
      if (names.length > 0) return names.map(({ written }) => written).join(', ');
      if (value === undefined) return undefined;
      const safe = field
        ? redactedViewOf(project, view).raw({ ...field, steps: path })
        : valueAt(redactedDataOf(project, view.file), path);
      if (typeof safe === 'number' && value instanceof Numeral) return value.text;
      return typeof safe === 'string' ? safe : JSON.stringify(safe ?? null);
    };
    const from = show(this.#comparison.before, this.before, was, before);
    const to = show(this.#comparison.after, this.after, steps, after);
    if (from === undefined) return t(`${quoted(to ?? '')} is added`, `新增 ${quoted(to ?? '')}`);
    if (to === undefined) return t(`${quoted(from)} is removed`, `移除 ${quoted(from)}`);
    if (from !== to) return fromFirstDifference(from, to).map(quoted).join(' → ');
    return typeof before === typeof after
      ? t('a secret in it changed', '其中的敏感值已更改')
      : t(`${quoted(to)} has another type`, `${quoted(to)} 的类型已更改`);
  }

  describe(difference: Difference, outer?: Field): string {
    const [key, movement] = [this.keyOf(difference, outer), this.movementOf(difference)];
    return t(`${key}: ${movement}.`, `${key}：${movement}。`);
  }

  #read(project: Project, view: View): { fields: unknown; unread: unknown } {
    const comparison = this.#comparison;
    const [inFields, inUnread] = [new Map<string, Name | undefined>(), new Map<string, Name | undefined>()];
    for (const reference of project.facts(view.file).references) {
      const { site, target } = reference;
      if (site.form !== 'yaml') continue;
      const isEarlier = project === comparison.before;
      // That a name goes with what it named is no further change.
      const isGone = isEarlier && partsOf(reference).some((part) => comparison.isOnlyIn(project, part.target));
      const name = new Name(
        { kind: target.kind, id: isEarlier ? comparison.renames.idOf(target) : target.id },
        reference,
      );
      (site.field ? inFields : inUnread).set(pathKey(site.field?.steps ?? site.path), isGone ? undefined : name);
    }
    const copy = (value: unknown, path: YamlPath, isUnread: boolean): unknown => {
      if (Array.isArray(value)) return value.map((item, index) => copy(item, [...path, index], isUnread));
      if (isRecord(value))
        return Object.fromEntries(
          Object.entries(value).map(([key, item]) => [key, copy(item, [...path, key], isUnread)]),
        );
      if (isUnread && view.fieldAt(path)) return undefined;
      const names = isUnread ? inUnread : inFields;
      if (names.has(pathKey(path))) return names.get(pathKey(path));
      // A prompt prints 1.0 and 1 differently, and a double loses the end of a long id.
      const hasDigits = typeof value === 'number' && !isUnread && view.spelling.kind === 'config';
      return hasDigits
        ? withDigits(project, view.file, view.pathOf({ fileKind: 'config', steps: path }), value)
        : value;
    };
    const root = { fileKind: view.spelling.kind, steps: [] };
    return { fields: copy(view.raw(root), [], false), unread: copy(view.written, [], true) };
  }

  #compare(before: unknown, after: unknown, steps: YamlPath): Pick<Difference, 'steps' | 'before' | 'after'>[] {
    if ((isEmpty(before) && isEmpty(after)) || isDeepStrictEqual(before, after)) return [];
    const both = [before, after];
    // A name that was not brought up to date is told with the rename.
    if (before instanceof Name && after instanceof Name && before.written === after.written) return [];
    if (both.every((value) => isMap(value) || value === undefined)) {
      const keys = new Set(both.flatMap((value) => Object.keys(value ?? {})));
      return [...keys].flatMap((key) => this.#compare(valueAt(before, [key]), valueAt(after, [key]), [...steps, key]));
    }
    const isNames = (value: unknown): boolean =>
      value === undefined ||
      (Array.isArray(value) && value.every((item) => item instanceof Name || item === undefined));
    if (!both.every(isNames)) return [{ steps, before, after }];
    const [gone, come] = [without(before, after), without(after, before)];
    return gone || come ? [{ steps, before: gone, after: come }] : [];
  }
}

const pathKey = (path: YamlPath): string => path.join('\0');

function without(names: unknown, others: unknown): Name[] | undefined {
  const known = new Set(namesAmong(others).flatMap(({ symbol, written }) => [symbolKey(symbol), written]));
  const rest = namesAmong(names).filter(({ symbol, written }) => !known.has(symbolKey(symbol)) && !known.has(written));
  return rest.length > 0 ? rest : undefined;
}

/** A long text is cut short when it is quoted, which must not hide what changed. */
function fromFirstDifference(a: string, b: string): string[] {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  return same < 100 ? [a, b] : [a, b].map((text) => `…${text.slice(same - 30).replace(/^[\uDC00-\uDFFF]/, '')}`);
}
