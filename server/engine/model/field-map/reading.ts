import { isDeepStrictEqual } from 'node:util';
import { isRecord } from '../../base/data.ts';
import type { ReferenceKind, ReferencePlace } from '../../schema/file-schema.ts';
import { aliasOnPath } from '../../schema/walk.ts';
import { entriesOf, nodeAt, resolve, toData } from '../../syntax/yaml/navigate.ts';
import type { YamlNode, YamlPath } from '../../syntax/yaml/tree.ts';
import { ANY } from '../fields.ts';
import {
  type Arranged,
  filledIn,
  type Group,
  isDissolved,
  type Members,
  NAME_KEY,
  type Names,
  reach,
  referenceKindOf,
} from './arranged.ts';
import type { Dialect } from './dialect.ts';
import {
  bareEntry,
  entriesIn,
  type Entry,
  fitsContainer,
  hasValue,
  scalarOf,
  valuePathOf,
  valuesAlong,
} from './entries.ts';
import { addInferred } from './inferred.ts';
import { liesWithin } from './place.ts';

/** Stands for a value that is not the list or map that the map says, and is of the wrong type for us too. */
const MISSHAPEN = '';

/** A member as it is written, and as we number or name it. */
export interface Member {
  readonly members: Members;
  readonly entry: Entry;
  readonly step: string | number;
}

/** Where a field is written. With `isKey`, its value is the key of that path. */
export interface Located {
  readonly path: YamlPath;
  readonly isKey?: boolean;
  /** The entry that it is, if it is a member or a listed name. */
  readonly entry?: Entry;
}

export function nameOfEntry({ name }: Entry): string | undefined {
  const value = scalarOf(name)?.value;
  return value === null || value === undefined ? undefined : String(value);
}

/** One file in a project's spelling, read as ours. */
export class Reading {
  readonly dialect: Dialect;
  readonly tree: YamlNode | undefined;
  readonly #entries = new Map<Arranged, readonly Entry[]>();
  readonly #data = new Map<boolean, unknown>();
  readonly #members = new Map<Members, ReadonlyMap<string | number, Member>>();

  constructor(dialect: Dialect, tree: YamlNode | undefined) {
    this.dialect = dialect;
    this.tree = tree;
  }

  entriesOf(field: Names | Members): readonly Entry[] {
    let entries = this.#entries.get(field);
    if (!entries) {
      entries = (field.form === 'names' ? field.containers : [field.container]).flatMap((place) =>
        entriesIn(place, nodeAt(this.tree, place.path), place.path, this.dialect.keysAt(place.path)),
      );
      this.#entries.set(field, entries);
    }
    return entries;
  }

  /** By our step. Of two with one name, the first. */
  membersOf(members: Members): ReadonlyMap<string | number, Member> {
    const known = this.#members.get(members);
    if (known) return known;
    const found = new Map<string | number, Member>();
    for (const [index, entry] of this.entriesOf(members).entries()) {
      const step = members.isList ? index : nameOfEntry(entry);
      if (step !== undefined && !found.has(step)) found.set(step, { members, entry, step });
    }
    this.#members.set(members, found);
    return found;
  }

  /** The member whose name is the key or the value at a written path. */
  memberNamedAt(path: YamlPath, isKey: boolean): Member | undefined {
    return this.dialect.collections
      .flatMap((members) => [...this.membersOf(members).values()])
      .find(({ entry }) => entry.isKey === isKey && isDeepStrictEqual(entry.namePath, path));
  }

  /** Where a list gives a second member the name that we know another by. */
  repeats(): { entry: Entry; first: Entry }[] {
    return this.dialect.collections.flatMap((members) =>
      (members.isList ? [] : this.entriesOf(members)).flatMap((entry) => {
        const first = this.membersOf(members).get(nameOfEntry(entry) ?? '')?.entry;
        return first && first !== entry ? { entry, first } : [];
      }),
    );
  }

  /** The written path of a field, in a member if it lies in one. */
  pathIn(field: Arranged, member: Member | undefined): YamlPath {
    if (!member) return field.path;
    const { entry, members } = member;
    const isShort = field.steps.at(-1) === members.shorthand && entry.isKey && scalarOf(entry.value);
    return [...valuePathOf(entry), ...(isShort ? [] : field.path.slice(members.member.path.length))];
  }

  /** The item of a flag's list that names a member, or -1. */
  flagIndex({ path }: Arranged, name: string | undefined): number {
    const node = nodeAt(this.tree, path);
    const list = node && resolve(node);
    return list?.kind === 'seq' ? list.items.findIndex((item) => String(scalarOf(item)?.value) === name) : -1;
  }

  /** The file's data in our spelling. */
  data(keepNulls = false): unknown {
    if (!this.#data.has(keepNulls)) this.#data.set(keepNulls, this.#lower(keepNulls));
    return this.#data.get(keepNulls);
  }

  #lower(keepNulls: boolean): unknown {
    const data = this.valueOf(this.dialect.root, undefined, keepNulls);
    if (isRecord(data)) addInferred(this.dialect, data);
    return data ?? (entriesOf(this.tree).length > 0 ? {} : toData(this.tree));
  }

  valueOf(field: Arranged, member: Member | undefined, keepNulls: boolean): unknown {
    if (field.form === 'absent') return undefined;
    if (field.form === 'group') return this.#groupValue(field, member, keepNulls);
    if (field.form === 'flag') return this.flagIndex(field, member && nameOfEntry(member.entry)) >= 0;
    if (field.form !== 'names' && field.form !== 'members') {
      const value = toData(nodeAt(this.tree, this.pathIn(field, member)), { keepNulls });
      return this.dialect.lower(field, keepNulls ? value : (value ?? undefined));
    }
    const containers = field.form === 'names' ? field.containers : [field.container];
    const written = containers.flatMap((place) => {
      const node = nodeAt(this.tree, place.path);
      return hasValue(node) ? { place, node } : [];
    });
    if (written.length === 0) return undefined;
    const wrong = written.find(({ place, node }) => !fitsContainer(place, node));
    if (wrong) return scalarOf(wrong.node)?.value ?? MISSHAPEN;
    if (field.form === 'names') {
      const names = this.entriesOf(field).map((entry) =>
        entry.isKey ? nameOfEntry(entry) : toData(entry.name ?? entry.value),
      );
      return this.dialect.lower(field, names);
    }
    const members = [...this.membersOf(field).values()].map(
      (each) => [each.step, this.memberValue(each, keepNulls)] as const,
    );
    return field.isList
      ? members.map(([, value]) => value)
      : Object.fromEntries(members.filter(([, value]) => value !== null));
  }

  memberValue(member: Member, keepNulls: boolean): unknown {
    const { members, entry } = member;
    const scalar = scalarOf(entry.value);
    // As in our own spelling, a name with nothing after it declares no input.
    if (scalar?.value === null && !(members.isList && entry.isKey)) return null;
    if (scalar && scalar.value !== null && entry.isKey && members.shorthand === undefined) return scalar.value;
    const value = this.#groupValue(members.member, member, keepNulls);
    const fields = scalar && !isRecord(value) ? {} : value;
    if (!members.isList || !isRecord(fields)) return fields;
    return { [NAME_KEY]: entry.isKey ? nameOfEntry(entry) : (toData(entry.name) ?? undefined), ...fields };
  }

  #groupValue(group: Group, member: Member | undefined, keepNulls: boolean): unknown {
    const pairs: [string, unknown][] = [];
    for (const [key, child] of group.children) {
      const value = this.valueOf(child, member, keepNulls);
      if (value !== undefined) pairs.push([key, value]);
    }
    const node = isDissolved(group) ? undefined : nodeAt(this.tree, this.pathIn(group, member));
    if (!hasValue(node)) return pairs.length > 0 ? Object.fromEntries(pairs) : undefined;
    if (resolve(node).kind !== 'map' && pairs.length === 0) return toData(node);
    // Keys of the user's own stay, as they do without a map: a prompt can read any under `metadata`.
    const used = this.dialect.keysAt(group.path);
    for (const { name, value } of entriesOf(node)) {
      const isOurs = group.children.has(name) || (name === NAME_KEY && member?.members.isList);
      if (!used.has(name) && !isOurs && hasValue(value)) pairs.push([name, toData(value, { keepNulls })]);
    }
    return Object.fromEntries(pairs);
  }

  /** Where our steps are written, or would be. None for a field that the project lacks. */
  locate(steps: YamlPath): Located | undefined {
    const { field, within, rest } = reach(this.dialect.root, steps);
    if (field.form === 'absent') return undefined;
    if (field.form === 'names' && rest.length > 0) {
      const entry = this.entriesOf(field)[Number(rest[0])];
      return entry && { path: entry.namePath, isKey: entry.isKey, entry };
    }
    if (field.form === 'names') {
      const written = field.containers.find(({ path }) => nodeAt(this.tree, path));
      return { path: (written ?? field).path };
    }
    if (field.form === 'group' && isDissolved(field) && rest.length === 0) {
      const below = [...field.children.values()].flatMap((child) => this.locate(child.steps) ?? []);
      return below.find(({ path }) => nodeAt(this.tree, path)) ?? below[0];
    }
    if (!within) return { path: [...field.path, ...rest] };
    const { members, step } = within;
    const member = this.membersOf(members).get(step);
    if (!member) {
      const isByName = members.container.holds === 'keys' && !members.isList;
      return isByName && field.form !== 'flag' ? { path: [...filledIn(field.path, step), ...rest] } : undefined;
    }
    const { entry } = member;
    if (field.form === 'flag') return { path: [...field.path, this.flagIndex(field, nameOfEntry(entry))] };
    if (field !== members.member) return { path: [...this.pathIn(field, member), ...rest] };
    if (members.isList && rest[0] === NAME_KEY) return { path: entry.namePath, isKey: entry.isKey };
    return { path: [...valuePathOf(entry), ...rest], entry: rest.length > 0 ? undefined : entry };
  }

  /** The reverse: our steps for a written path, which need not exist yet. */
  stepsAt(path: YamlPath): YamlPath | undefined {
    return path.length === 0 ? [] : this.#stepsIn(this.dialect.root, path);
  }

  #stepsIn(field: Arranged, path: YamlPath): YamlPath | undefined {
    if (field.form === 'absent' || field.form === 'flag') return undefined;
    if (field.form === 'names') return this.#stepsInNames(field, path);
    if (field.form === 'group') {
      for (const child of field.children.values()) {
        const steps = this.#stepsIn(child, path);
        if (steps) return steps;
      }
    }
    if (!liesWithin(path, field.path)) return undefined;
    const rest = path.slice(field.path.length);
    const [next] = rest;
    if (field.form === 'group') {
      const key = String(next);
      const isTaken = next !== undefined && (this.dialect.keysAt(field.path).has(key) || field.children.has(key));
      return isTaken || isDissolved(field) ? undefined : [...field.steps, ...rest];
    }
    if (field.form !== 'members' || next === undefined) return [...field.steps, ...rest];
    const { isList, container } = field;
    if (this.dialect.keysAt(container.path).has(String(next))) return undefined;
    const entries = this.entriesOf(field);
    const own = (container.holds === 'pairs' ? rest[1] : undefined) ?? next;
    const index = typeof own === 'number' ? own : entries.findIndex((entry) => entry.namePath.at(-1) === own);
    const entry = entries[index];
    const name = typeof own === 'string' ? own : ((entry && nameOfEntry(entry)) ?? ANY);
    const step = isList ? (index < 0 ? entries.length : index) : name;
    const isName = rest.length > 1 && rest.slice(1).join('\0') === container.nameKeys?.join('\0');
    const steps = isName && isList ? [...field.member.steps, NAME_KEY] : this.#stepsIn(field.member, path);
    return steps?.with(field.steps.length, step);
  }

  #stepsInNames(field: Names, path: YamlPath): YamlPath | undefined {
    const container = field.containers.find((place) => liesWithin(path, place.path));
    if (!container) return undefined;
    const next = path[container.path.length];
    if (next === undefined) return container.test ? undefined : field.steps;
    const entries = this.entriesOf(field);
    const index = entries.findIndex((entry) => liesWithin(path, entry.path));
    if (index >= 0) return [...field.steps, index];
    const isOther = container.test || this.dialect.keysAt(container.path).has(String(next));
    return isOther ? undefined : [...field.steps, entries.length];
  }

  /** Every name of something. Those in one of our fields have its steps. */
  references(): ReferencePlace[] {
    const found: ReferencePlace[] = [];
    const add = (kind: ReferenceKind, entry: Entry, steps?: YamlPath): void => {
      const { namePath: path, isKey } = entry;
      const scalar = scalarOf(entry.name);
      const name = isKey ? nameOfEntry(entry) : scalar?.value;
      if (!scalar || typeof name !== 'string') return;
      const alias = aliasOnPath(this.tree, path, isKey);
      found.push({ kind, path, name, scalar, alias, isKey, entry: entry.path, steps });
    };
    const visit = (field: Arranged, member?: Member): void => {
      if (field.form === 'group') for (const child of field.children.values()) visit(child, member);
      else if (field.form === 'members') for (const each of this.membersOf(field).values()) visit(field.member, each);
      else if (field.form === 'names')
        this.entriesOf(field).forEach((entry, index) => add(field.reference, entry, [...field.steps, index]));
      const kind = field.form === 'value' && referenceKindOf(field.schema);
      if (!kind) return;
      const path = this.pathIn(field, member);
      const node = nodeAt(this.tree, path);
      if (node) add(kind, bareEntry(node, path), filledIn(field.steps, member?.step));
    };
    visit(this.dialect.root);
    for (const { kind, place } of this.dialect.map.references) {
      for (const [node, path] of valuesAlong(this.tree, place.path)) {
        const isOneName = !place.holds && scalarOf(node);
        const entries = isOneName
          ? [bareEntry(node, path)]
          : entriesIn(place, node, path, this.dialect.keysAt(place.path));
        for (const entry of entries) add(kind, entry);
      }
    }
    return found.sort((a, b) => (a.alias ?? a.scalar).start - (b.alias ?? b.scalar).start);
  }
}
