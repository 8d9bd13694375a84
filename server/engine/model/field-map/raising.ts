import { isRecord, listAt, recordAt, valueAt } from '../../base/data.ts';
import { plainValue } from '../../syntax/yaml/plain-value.ts';
import { type Arranged, isDissolved, type Members, NAME_KEY } from './arranged.ts';
import type { Dialect } from './dialect.ts';
import type { Place } from './place.ts';

/** A copy of `holder` with a value under these keys. */
function withValue(holder: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
  if (key === undefined) return value;
  return { ...recordAt(holder), [key]: withValue(valueAt(holder, [key]), rest, value) };
}

/** What stands for a name in a container: its item, or the value under its key. */
export function entryFor(place: Place, name: unknown, content?: unknown): unknown {
  const { holds, nameKeys = [], test } = place;
  if (holds === 'pairs') return { [String(name)]: entryFor({ ...place, holds: 'keys' }, name, content) };
  const named = holds === 'keys' ? content : withValue(undefined, nameKeys, name);
  const whole =
    isRecord(named) && isRecord(content) && holds !== 'keys'
      ? withValue({ ...named, ...content }, nameKeys, name)
      : named;
  return test ? withValue(whole, test.keys, plainValue(test.value)) : (whole ?? {});
}

function withEntries(
  holder: unknown,
  place: Place,
  entries: readonly (readonly [name: unknown, content?: unknown])[],
): unknown {
  const { path, holds } = place;
  const made = entries.map(([name, content]) => [String(name), entryFor(place, name, content)] as const);
  const container =
    holds === 'keys'
      ? { ...recordAt(holder, ...path), ...Object.fromEntries(made) }
      : [...listAt(holder, ...path), ...made.map(([, entry]) => entry)];
  return withValue(holder, path, container);
}

/** Our members with their names. */
export function namedMembers({ isList }: Members, value: unknown): [name: string, fields: Record<string, unknown>][] {
  if (!isList) return Object.entries(recordAt(value)).map(([name, fields]) => [name, recordAt(fields)]);
  return listAt(value).map((item) => [String(valueAt(item, [NAME_KEY])), recordAt(item)]);
}

/** One member's fields as the project writes them, without its name and its flags. */
export function raiseMember(dialect: Dialect, members: Members, fields: Record<string, unknown>): unknown {
  const { member, shorthand, isList } = members;
  // Unsaid is off for us, and on for a switch in the negative.
  const switches = [...member.children].flatMap(([key, { isNegated }]) => (isNegated ? key : []));
  const given = [...new Set([...Object.keys(fields), ...switches])].filter((key) => {
    const form = member.children.get(key)?.form;
    if (switches.includes(key)) return true;
    return fields[key] !== undefined && form !== 'absent' && form !== 'flag' && !(isList && key === NAME_KEY);
  });
  const short = given.length === 1 && given[0] === shorthand && member.children.get(shorthand ?? '');
  if (short) return dialect.raise(short, fields[shorthand ?? '']);
  return given.reduce<unknown>((written, key) => {
    const child = member.children.get(key);
    const path = child?.path.slice(member.path.length) ?? [key];
    return withValue(written, path, child ? dialect.raise(child, fields[key]) : fields[key]);
  }, {});
}

/** A copy of a file's written data with a field's value, which is in our spelling. What the project lacks is left out. */
export function raiseInto(dialect: Dialect, holder: unknown, field: Arranged, value: unknown): unknown {
  if (value === undefined || field.form === 'absent') return holder;
  if (field.form === 'group') {
    return Object.entries(recordAt(value)).reduce((written, [key, inner]) => {
      const child = field.children.get(key);
      if (child) return raiseInto(dialect, written, child, inner);
      return isDissolved(field) ? written : withValue(written, [...field.path, key], inner);
    }, holder);
  }
  if (value === null || (field.form !== 'names' && field.form !== 'members'))
    return withValue(holder, field.path, dialect.raise(field, value));
  if (field.form === 'names')
    return withEntries(
      holder,
      field.containers[0],
      listAt(dialect.raise(field, value)).map((name) => [name]),
    );
  const members = namedMembers(field, value);
  const contents = members.map(([name, fields]) => [name, raiseMember(dialect, field, fields)] as const);
  let written = withEntries(holder, field.container, contents);
  for (const [key, { form, path }] of field.member.children) {
    const flagged = members.filter(([, fields]) => fields[key] === true).map(([name]) => name);
    if (form === 'flag' && flagged.length > 0) written = withValue(written, path, flagged);
  }
  return written;
}
