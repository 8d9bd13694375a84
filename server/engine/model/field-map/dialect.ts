import type { SchemaKind } from '../../base/kinds.ts';
import type { Notation } from '../notation.ts';
import type { Arrangement } from './arrange.ts';
import {
  allFields,
  type Arranged,
  type Group,
  isDissolved,
  type Members,
  referenceKindOf,
  wordsOf,
} from './arranged.ts';
import type { KindMap } from './parse.ts';
import { ANY } from '../fields.ts';

/** What reading and writing one kind of file both go by. */
export class Dialect {
  readonly kind: SchemaKind;
  readonly root: Group;
  readonly map: KindMap;
  readonly notation: Notation;
  readonly collections: readonly Members[];
  readonly #paths: readonly (readonly string[])[];
  readonly #keys = new Map<readonly string[], ReadonlySet<string>>();

  constructor(kind: SchemaKind, { root, map }: Arrangement, notation: Notation) {
    this.kind = kind;
    this.root = root;
    this.map = map;
    this.notation = notation;
    this.collections = allFields(root).filter((field) => field.form === 'members');
    const ofFields = allFields(root).flatMap((field): (readonly string[])[] => {
      if (field.form === 'absent' || (field.form === 'group' && isDissolved(field))) return [];
      if (field.form === 'names') return field.containers.map(({ path }) => path);
      return [field.form === 'members' ? [...field.path, ANY, ...(field.container.nameKeys ?? [])] : field.path];
    });
    this.#paths = [...ofFields, ...[...map.ignored, ...map.references].map(({ place }) => place.path)];
  }

  /** The keys of the map at a written path that have a use, so that they are no names. */
  keysAt(path: readonly string[]): ReadonlySet<string> {
    let keys = this.#keys.get(path);
    if (!keys) {
      const under = this.#paths.filter((other) => path.every((step, depth) => step === other[depth]));
      keys = new Set(under.flatMap((other) => other[path.length] ?? []).filter((key) => key !== ANY));
      this.#keys.set(path, keys);
    }
    return keys;
  }

  /** A plain field's value in our notation and words. */
  lower(field: Arranged, value: unknown): unknown {
    return this.#translate(field, value, 'read');
  }

  /** The reverse. */
  raise(field: Arranged, value: unknown): unknown {
    return this.#translate(field, value, 'write');
  }

  #translate(field: Arranged, value: unknown, way: 'read' | 'write'): unknown {
    if (field.isNegated) return typeof value === 'boolean' ? !value : (value ?? true);
    const reference = field.form === 'names' ? field.reference : referenceKindOf(field.schema);
    if (!reference && this.map.words.length === 0) return value;
    if (Array.isArray(value)) return value.map((item) => this.#translate(field, item, way));
    if (typeof value !== 'string') return value;
    if (reference) return this.notation[way](reference, value);
    const word = this.map.words.find(
      ({ ours, theirs }) => (way === 'read' ? theirs : ours) === value && wordsOf(field.schema).includes(ours),
    );
    return (way === 'read' ? word?.ours : word?.theirs) ?? value;
  }
}
