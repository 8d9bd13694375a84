import { isRecord, listAt, recordAt, valueAt } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { Refusal } from '../../base/refusal.ts';
import { applyEdits, quoted, type TextEdit } from '../../base/text.ts';
import { nodeAt, toData } from '../../syntax/yaml/navigate.ts';
import type { YamlOperation } from '../../syntax/yaml/operations.ts';
import type { YamlPath } from '../../syntax/yaml/tree.ts';
import { SETTINGS_FILE } from '../layout.ts';
import { type Arranged, isDissolved, type Members, NAME_KEY, type Names, reach } from './arranged.ts';
import { type Entry, entriesIn, scalarOf, valuePathOf } from './entries.ts';
import type { Place } from './place.ts';
import { entryFor, namedMembers, raiseMember } from './raising.ts';
import { type Member, nameOfEntry, type Reading } from './reading.ts';

/** The operations on a file in a project's spelling that do what is asked in ours. */
export class Writing {
  readonly #reading: Reading;

  constructor(reading: Reading) {
    this.#reading = reading;
  }

  set(steps: YamlPath, value: unknown): YamlOperation[] {
    const reading = this.#reading;
    const { field, within, rest } = reach(reading.dialect.root, steps);
    if (field.form === 'absent') throw absentField(field.steps);
    if (field.form === 'names')
      return rest.length > 0
        ? this.#setName(steps, String(reading.dialect.raise(field, value)))
        : this.#setNames(field, value);
    if (field.form === 'members') return this.#setMembers(field, value);
    const member = within && reading.membersOf(within.members).get(within.step);
    if (within) {
      const inner = steps.slice(within.members.member.steps.length);
      const given = recordAt(inner.reduceRight((below, key) => ({ [key]: below }), value));
      if (!member)
        return this.#addMember(within.members, String(within.members.isList ? given[NAME_KEY] : within.step), given);
      if (within.members.isList && inner[0] === NAME_KEY) return this.rename(steps.slice(0, -1), String(value));
      if (field.form === 'flag') return this.#setFlag(field, nameOfEntry(member.entry), value === true);
      if (scalarOf(member.entry.value)) return this.#rewrite(member, given, inner.length > 0);
    }
    if (field.form !== 'group' || rest.length > 0) {
      const path = [...reading.pathIn(field, member), ...rest];
      return [{ op: 'set', path, value: reading.dialect.raise(field, value) }];
    }
    const before = recordAt(member ? reading.memberValue(member, false) : reading.valueOf(field, undefined, false));
    return [...new Set([...Object.keys(recordAt(value)), ...Object.keys(before)])].flatMap((key) => {
      const inner = valueAt(value, [key]);
      if (field.children.get(key)?.form === 'absent') return [];
      return inner === undefined ? this.remove([...steps, key]) : this.set([...steps, key], inner);
    });
  }

  append(steps: YamlPath, value: unknown, beside?: unknown): YamlOperation[] {
    const { dialect } = this.#reading;
    const { field } = reach(dialect.root, steps);
    if (field.form === 'names')
      return [this.#addEntry(this.#containerFor(field, value), dialect.raise(field, value), beside)];
    if (field.form === 'members') return this.#addMember(field, String(valueAt(value, [NAME_KEY])), recordAt(value));
    const path = this.#reading.locate(steps)?.path;
    if (!path) throw absentField(field.steps);
    return [{ op: 'append', path, value: dialect.raise(field, value) }];
  }

  remove(steps: YamlPath): YamlOperation[] {
    const reading = this.#reading;
    const { field, within, rest } = reach(reading.dialect.root, steps);
    const located = reading.locate(steps);
    if (!located) return [];
    if (field.isNegated) return this.set(steps, false);
    const isWhole = rest.length === 0;
    if (isWhole && field.form === 'names' && field.containers.some((place) => this.#isShared(place)))
      return reading.entriesOf(field).map(({ path }) => ({ op: 'remove', path }));
    if (isWhole && field.form === 'names') return field.containers.map(({ path }) => ({ op: 'remove', path }));
    if (isWhole && field.form === 'group' && !within) {
      const isOwn =
        !isDissolved(field) && [...reading.dialect.keysAt(field.path)].every((key) => field.children.has(key));
      const below = [...field.children.values()].flatMap((child) => this.remove(child.steps));
      const outside = below.filter(({ path }) => !field.path.every((step, depth) => step === path[depth]));
      return isOwn ? [{ op: 'remove', path: field.path }, ...outside] : below;
    }
    const member = within && reading.membersOf(within.members).get(within.step);
    if (member && field.form === 'flag') return this.#setFlag(field, nameOfEntry(member.entry), false);
    // Without the one field that it stands for, the member is still there.
    if (member && !located.entry && located.path.length === valuePathOf(member.entry).length)
      return [{ op: 'set', path: located.path, value: {} }];
    const flags = member && located.entry ? this.#flagsOf(member) : [];
    return [located.entry?.path ?? located.path, ...flags].map((path) => ({ op: 'remove', path }));
  }

  rename(steps: YamlPath, name: string): YamlOperation[] {
    const reading = this.#reading;
    const { within } = reach(reading.dialect.root, steps);
    const located = reading.locate(steps);
    if (!located?.entry) return located ? [{ op: 'renameKey', path: located.path, name }] : [];
    const member = within && reading.membersOf(within.members).get(within.step);
    const flags = member ? this.#flagsOf(member) : [];
    return [renaming(located.entry, name), ...flags.map((path) => ({ op: 'set', path, value: name }) as const)];
  }

  replaceIn(steps: YamlPath, edit: TextEdit): YamlOperation[] {
    const located = this.#reading.locate(steps);
    if (!located) return [];
    const { path, isKey } = located;
    return [
      isKey
        ? { op: 'renameKey', path, name: applyEdits(String(path.at(-1)), [edit]) }
        : { op: 'replaceInScalar', path, ...edit },
    ];
  }

  /** Whether a container also holds what is not this field's. */
  #isShared({ test, path }: Place): boolean {
    return test !== undefined || this.#reading.dialect.keysAt(path).size > 0;
  }

  /** Of several, the one that holds its like: local Tools and MCP tools are often kept apart. */
  #containerFor(field: Names, name: unknown): Place {
    const { dialect } = this.#reading;
    const isQualified = (each: unknown): boolean => String(each).includes('/');
    const like = this.#reading
      .entriesOf(field)
      .find((entry) => isQualified(dialect.lower(field, nameOfEntry(entry))) === isQualified(name));
    const holdsIt = ({ path }: Place): boolean => path.every((step, depth) => step === like?.path[depth]);
    const saysSo = ({ path }: Place): boolean => /mcp|remote|远程/i.test(path.join()) === isQualified(name);
    return field.containers.find(holdsIt) ?? field.containers.find(saysSo) ?? field.containers[0];
  }

  #addEntry(place: Place, name: unknown, content?: unknown): YamlOperation {
    const others =
      place.holds === 'pairs' ? entriesIn(place, nodeAt(this.#reading.tree, place.path), [], new Set()) : [];
    // Beside bare names, one with nothing to say is bare too.
    const isBare = content === undefined && others.some(({ isKey }) => !isKey);
    const value = isBare ? name : entryFor(place, name, content);
    return place.holds === 'keys'
      ? { op: 'set', path: [...place.path, String(name)], value }
      : { op: 'append', path: place.path, value };
  }

  #setName(steps: YamlPath, name: string): YamlOperation[] {
    const entry = this.#reading.locate(steps)?.entry;
    return entry ? [renaming(entry, name)] : [];
  }

  #setNames(field: Names, value: unknown): YamlOperation[] {
    const reading = this.#reading;
    const wanted = listAt(reading.dialect.raise(field, value));
    const [first, second] = field.containers;
    if (!second && !first.holds) return [{ op: 'set', path: first.path, value: wanted }];
    const entries = reading.entriesOf(field);
    const present = new Set<unknown>(entries.map(nameOfEntry));
    const isReordered = [...present].filter((name) => wanted.includes(name)).some((name, at) => name !== wanted[at]);
    if (isReordered && !second && !this.#isShared(first)) {
      const made = wanted.map((name) => {
        const entry = entries.find((each) => nameOfEntry(each) === name);
        const content = toData(entry?.value, { keepNulls: true });
        return [String(name), entry?.isKey === false ? content : entryFor(first, name, content)] as const;
      });
      const whole = first.holds === 'keys' ? Object.fromEntries(made) : made.map(([, entry]) => entry);
      return [{ op: 'set', path: first.path, value: whole }];
    }
    const dropped = entries.filter((entry) => !wanted.includes(nameOfEntry(entry)));
    return [
      ...dropped.map(({ path }) => ({ op: 'remove', path }) as const),
      ...listAt(value).flatMap((name, index) => (present.has(wanted[index]) ? [] : this.append(field.steps, name))),
    ];
  }

  #setMembers(members: Members, value: unknown): YamlOperation[] {
    const present = [...this.#reading.membersOf(members).values()];
    const wanted = new Map(namedMembers(members, value));
    const changes = present.flatMap(({ entry, step }) => {
      const [name, steps] = [nameOfEntry(entry) ?? '', [...members.steps, step]];
      const fields = wanted.get(name);
      wanted.delete(name);
      return fields ? this.set(steps, fields) : this.remove(steps);
    });
    return [...changes, ...[...wanted].flatMap(([name, fields]) => this.#addMember(members, name, fields))];
  }

  #addMember(members: Members, name: string, fields: Record<string, unknown>): YamlOperation[] {
    const flags = [...members.member.children].flatMap(([key, child]) =>
      child.form === 'flag' ? this.#setFlag(child, name, fields[key] === true) : [],
    );
    return [this.#addEntry(members.container, name, raiseMember(this.#reading.dialect, members, fields)), ...flags];
  }

  /** A member that is one scalar has no keys to change. */
  #rewrite(member: Member, given: Record<string, unknown>, keepsOthers: boolean): YamlOperation[] {
    const { members, entry } = member;
    const before = this.#reading.memberValue(member, true);
    const fields = keepsOthers && isRecord(before) ? { ...before, ...given } : given;
    const content = raiseMember(this.#reading.dialect, members, fields);
    const value = entry.isKey ? content : entryFor(members.container, nameOfEntry(entry), content);
    return [{ op: 'set', path: valuePathOf(entry), value }];
  }

  #setFlag(flag: Arranged, name: string | undefined, isOn: boolean): YamlOperation[] {
    const index = this.#reading.flagIndex(flag, name);
    if (isOn === index >= 0) return [];
    return [isOn ? { op: 'append', path: flag.path, value: name } : { op: 'remove', path: [...flag.path, index] }];
  }

  /** Where the lists of flags name a member. */
  #flagsOf({ members, entry }: Member): YamlPath[] {
    return [...members.member.children.values()]
      .filter(({ form }) => form === 'flag')
      .map((flag) => [...flag.path, this.#reading.flagIndex(flag, nameOfEntry(entry))])
      .filter((path) => nodeAt(this.#reading.tree, path));
  }
}

function renaming({ namePath: path, isKey }: Entry, name: string): YamlOperation {
  return isKey ? { op: 'renameKey', path, name } : { op: 'set', path, value: name };
}

export function absentField(steps: YamlPath): Refusal {
  const name = quoted(steps.join('.'));
  return new Refusal(
    'field-absent',
    t(
      `This would write ${name}, which the project lacks, as the field map in ${SETTINGS_FILE} says.`,
      `此操作需要写入 ${name}，但按照 ${SETTINGS_FILE} 中的字段映射，项目没有这个字段。`,
    ),
  );
}
