import { commandFor } from '../base/advice.ts';
import { isDeepStrictEqual } from 'node:util';
import { isRecord, valueAt } from '../base/data.ts';
import { t } from '../base/language.ts';
import { quoted } from '../base/text.ts';
import { bundledSchemaJson } from '../schema/bundled.ts';
import { unknownKeyPaths } from '../schema/fields.ts';
import { shapeAt } from '../schema/shape.ts';
import { findUnknownKeys } from '../schema/walk.ts';
import { pairAt } from '../syntax/yaml/navigate.ts';
import { treeOf } from '../syntax/yaml/nodes.ts';
import type { YamlPath } from '../syntax/yaml/tree.ts';
import { NONE } from './facts.ts';
import { referenceKindOf } from './field-map/arranged.ts';
import { liesWithin } from './field-map/place.ts';
import { propertiesOf } from './fields.ts';
import { POLICY_FILE, type Resource, resourceAt } from './layout.ts';
import { symbolsNamedIn } from './named-in.ts';
import { memoized, type Project } from './project.ts';
import { ALL_TOOLS, type Reference, splitMember, type SymbolId, symbolKey, toolSymbol } from './reference.ts';
import type { Spelling } from './spelling.ts';
import type { View } from './view.ts';

/** A key whose meaning is not known, and which names something. */
export interface UnreadKey {
  /** As it is written. */
  readonly path: YamlPath;
  readonly names: readonly SymbolId[];
  /**
   * `unknown`: no schema has it. `misspelt`: it is a near miss of a known key. `schema`: the project's schema has it in
   * place of a field of ours. `unsure` and `plain`: the field map or the project's schema makes it a plain reference.
   */
  readonly why: 'unknown' | 'misspelt' | 'schema' | 'unsure' | 'plain';
}

/** Each key and text in a value, with its path. */
export function textsIn(value: unknown, path: YamlPath): { text: string; path: YamlPath; isKey: boolean }[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => textsIn(item, [...path, index]));
  if (!isRecord(value)) return typeof value === 'string' ? [{ text: value, path, isKey: false }] : [];
  return Object.entries(value).flatMap(([key, item]) => [
    { text: key, path: [...path, key], isKey: true },
    ...textsIn(item, [...path, key]),
  ]);
}

export const unreadKeysOf = memoized((project, file): readonly UnreadKey[] => {
  const { view, faults, references } = project.facts(file);
  const holder = resourceAt(file);
  if (!view || !holder) return NONE;
  const { schema, map } = view.spelling;
  // In such a file, each unknown key is a fault.
  if (faults.length === 0 && !map && schema.shapes.length === 1 && schema.shapes[0]?.unknownKeys === 'report')
    return NONE;
  const found = [...unknownKeysOf(project, holder, view, references), ...plainKeysOf(project, file)];
  return found.length === 0 ? NONE : found;
}, isDeepStrictEqual);

function unknownKeysOf(project: Project, holder: Resource, view: View, references: readonly Reference[]): UnreadKey[] {
  const { spelling, withBareKeys: written } = view;
  const { schema } = spelling;
  const [tree, ours] = [treeOf(written), schema.shapes.at(-1)];
  const keys = ours ? findUnknownKeys(ours, tree) : [];
  const unknownToAll = keys.length > 0 && schema.shapes.length > 1 ? unknownKeyPaths(schema, tree) : undefined;
  return keys.flatMap(({ pair, mapPath, shape }): UnreadKey[] => {
    const path = [...mapPath, pair.name];
    const texts = new Set([pair.name, ...textsIn(valueAt(written, path), []).map(({ text }) => text)]);
    // What stands under an anchor is read where its alias is.
    const { start = 0, end = 0 } = pairAt(view.tree, path)?.value ?? {};
    for (const { site } of references)
      if (site.form === 'yaml' && site.alias && site.start >= start && site.end <= end) texts.delete(site.written);
    const named = [...texts].flatMap((text) => symbolsNamedIn(project, holder, text));
    const names = [...new Map(named.map((symbol) => [symbolKey(symbol), symbol])).values()];
    if (names.length === 0) return [];
    if (unknownToAll && !unknownToAll.some((other) => liesWithin(other, path)))
      return [{ path, names, why: dropsReferences(spelling) ? 'schema' : 'plain' }];
    const shapes = [shape, shapeAt(schema.shapes[0] ?? shape, mapPath, written)];
    return [{ path, names, why: shapes.some((each) => each?.nearestKeys(pair.name).length) ? 'misspelt' : 'unknown' }];
  });
}

/** Whether the project's schema is a fork of ours that has lost a list of names, so that another key may be that list. */
function dropsReferences(spelling: Spelling): boolean {
  const [own] = spelling.schema.shapes;
  if (own?.annotation('x-trismind-unknown-keys') === undefined) return false;
  const isDropped = (schema: unknown, steps: readonly string[]): boolean => {
    if (!referenceKindOf(schema) && !referenceKindOf(valueAt(schema, ['items'])))
      return Object.entries(propertiesOf(schema)).some(([key, child]) => isDropped(child, [...steps, key]));
    const path = spelling.placeOf({ fileKind: spelling.kind, steps });
    return !shapeAt(own, path.slice(0, -1), undefined)?.keys.has(String(path.at(-1)));
  };
  return isDropped(bundledSchemaJson(spelling.kind), []);
}

function plainKeysOf(project: Project, file: string): UnreadKey[] {
  const { view, references } = project.facts(file);
  const keys = new Map<string, UnreadKey & { names: SymbolId[] }>();
  for (const { place, isUnsure } of view?.spelling.map?.references ?? []) {
    for (const { site, target } of references) {
      if (site.form !== 'yaml' || site.field || !liesWithin(site.path, place.path)) continue;
      const path = site.path.slice(0, Math.max(1, place.path.length));
      const key = keys.get(path.join('\0')) ?? { path, names: [], why: isUnsure ? 'unsure' : 'plain' };
      keys.set(path.join('\0'), key).get(path.join('\0'))?.names.push(target);
    }
  }
  return [...keys.values()];
}

/** The dotted keys of a path, without its list positions. */
export function dottedKeys(path: YamlPath): string {
  return path.filter((step) => typeof step === 'string').join('.');
}

/** The keys of the Policy that name a tool, or some tool of `server/*`, and that its control leaves out of account. */
export function unreadPolicyKeysFor(project: Project, tool: string): UnreadKey[] {
  const symbol = toolSymbol(tool);
  const { owner, name } = splitMember(symbol);
  const covers = (other: SymbolId): boolean => {
    if (symbol.kind === 'tool') return other.kind === 'tool' && other.id === tool;
    if (other.kind !== 'mcp-tool') return other.kind === 'mcp' && other.id === owner;
    const member = splitMember(other);
    return member.owner === owner && (name === ALL_TOOLS || member.name === ALL_TOOLS || member.name === name);
  };
  return unreadKeysOf(project, POLICY_FILE).filter(({ names }) => names.some(covers));
}

/** What stands beside a control that an unread key may overrule. */
export function controlCaveatOf(project: Project, tool: string): string | undefined {
  const keys = [...new Set(unreadPolicyKeysFor(project, tool).map(({ path }) => quoted(dottedKeys(path))))];
  if (keys.length === 0) return undefined;
  return t(
    `This may be wrong: the Policy also names the tool under ${keys.join(', ')}, whose meaning is not known. Run ${commandFor('adopt')}.`,
    `该结果可能不正确：Policy 还在 ${keys.join('、')} 下提到了这个工具，但其含义未知。请运行 ${commandFor('adopt')}。`,
  );
}

/** The same, where there is room for a word or two after the control. */
export function doubtMarkOf(project: Project, tool: string): string {
  const [key] = unreadPolicyKeysFor(project, tool);
  return key ? t(`? (unread: ${dottedKeys(key.path)})`, `？（未读取：${dottedKeys(key.path)}）`) : '';
}
