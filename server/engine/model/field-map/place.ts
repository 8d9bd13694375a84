import { ANY } from '../fields.ts';

/** Where a project writes something: the text on the right of a line of the field map. */
export interface Place {
  /** Keys from the top of the file. `ANY` is each member of a list or a map. */
  readonly path: readonly string[];
  /** `skills.*` has names as its keys, `nodes[id]` in its items, and `nodes[*]` as the one key of each item. */
  readonly holds?: 'keys' | 'items' | 'pairs';
  /** Where an item has its name. Empty when it is the name. */
  readonly nameKeys?: readonly string[];
  /** Only the members that have this value under these keys. With no keys, the member is the value. */
  readonly test?: { readonly keys: readonly string[]; readonly value: string };
  /** `not tools.*.disabled`: a switch that says the opposite of ours. */
  readonly isNegated?: boolean;
}

/** The top of a file, or of a prompt's scope. */
export const TOP = '.';

const KEY = String.raw`(?:[^\\.[\]=]|\\.)+`;
const KEYS = String.raw`${KEY}(?:\.${KEY})*`;
const PLACE = new RegExp(String.raw`^(${KEYS})?(?:(\[)(${KEYS})?\](?:\.(${KEYS}))?)?\s*(?:=(.+))?$`, 's');
const NOT = /^not\s+/;
const LONGEST = 500;

function keysIn(text = ''): string[] {
  return (text.match(new RegExp(KEY, 'gs')) ?? []).map((key) => key.trim().replace(/\\(.)/gs, '$1'));
}

/** None for a text that is no place. */
export function parsePlace(typed: string): Place | undefined {
  const text = typed.replace(/(?<!\\)[．。＊［］＝]/g, (sign) => (sign === '。' ? '.' : sign.normalize('NFKC'))).trim();
  if (text === TOP) return { path: [] };
  if (NOT.test(text)) {
    const place = parsePlace(text.replace(NOT, '').replace(NOT, '\\$&'));
    return place && !place.holds ? { ...place, isNegated: true } : undefined;
  }
  const match = text === '' || text.length > LONGEST ? null : PLACE.exec(text);
  if (!match) return undefined;
  const [path, nameKeys, rest] = [keysIn(match[1]), keysIn(match[3]), keysIn(match[4])];
  const value = match[5]?.trim();
  if ([...path, ...nameKeys, ...rest].includes('') || rest.includes(ANY)) return undefined;
  if (nameKeys.includes(ANY)) {
    if (nameKeys.length > 1 || (value === undefined && rest.length > 0)) return undefined;
    return { path, holds: 'pairs', ...(value !== undefined && { test: { keys: rest, value } }) };
  }
  if (match[2]) {
    if (value === undefined) return rest.length === 0 ? { path, holds: 'items', nameKeys } : undefined;
    return rest.length > 0 && nameKeys.length > 0
      ? { path, holds: 'items', nameKeys, test: { keys: rest, value } }
      : undefined;
  }
  const member = path.lastIndexOf(ANY);
  if (value === undefined) return path.at(-1) === ANY ? { path: path.slice(0, -1), holds: 'keys' } : { path };
  if (member < 0) return undefined;
  return { path: path.slice(0, member), holds: 'keys', test: { keys: path.slice(member + 1), value } };
}

/** The reverse. */
export function formatPlace({ path, holds, nameKeys = [], test, isNegated }: Place): string {
  const dotted = (keys: readonly string[]): string =>
    keys.map((key) => key.replace(/[\\.[\]=．。＊［］＝]/g, '\\$&')).join('.');
  const inBrackets = holds === 'pairs' ? ANY : dotted(nameKeys);
  const container = holds && holds !== 'keys' ? `${dotted(path)}[${inBrackets}]` : dotted(wholePathOf({ path, holds }));
  const start = (isNegated ? 'not ' : '') + container.replace(NOT, '\\$&');
  if (!test) return start || TOP;
  return `${start}${test.keys.length > 0 ? '.' : ''}${dotted(test.keys)} = ${test.value}`;
}

/** The path that a place names where no container is meant: `inputs.*` is each input. */
export function wholePathOf({ path, holds }: Place): readonly string[] {
  return holds === 'keys' ? [...path, ANY] : path;
}

/** The path of each member of a container. In a list of one-key maps, that is the value under the key. */
export function memberPathOf({ path, holds }: Place): readonly string[] {
  return holds === 'pairs' ? [...path, ANY, ANY] : [...path, ANY];
}

/** Whether a path is `outer` or lies under it. `ANY` in `outer` stands for any step. */
export function liesWithin(path: readonly (string | number)[], outer: readonly (string | number)[]): boolean {
  return path.length >= outer.length && outer.every((step, depth) => step === ANY || step === path[depth]);
}
