import { bundledSchema } from '../../schema/bundled.ts';
import { fieldAt } from '../../schema/fields.ts';
import type { YamlOperation } from '../../syntax/yaml/operations.ts';
import type { YamlPath } from '../../syntax/yaml/tree.ts';
import { ANY } from '../fields.ts';
import type { View } from '../view.ts';
import { reach } from './arranged.ts';
import { liesWithin } from './place.ts';
import type { Reading } from './reading.ts';
import { Writing } from './writing.ts';

/** What a dotted key that a user types stands for. */
export interface TypedKey {
  /** Where it is written, or would be. */
  readonly path: YamlPath;
  /** The types that its value can have. */
  readonly types: readonly string[];
  set(value: unknown): YamlOperation[];
  remove(): YamlOperation[];
}

/** A key that is written just as it is typed. */
export function literalKey({ spelling, written }: View, path: YamlPath): TypedKey {
  return {
    path,
    types: fieldAt(spelling.schema, path, written)?.types ?? [],
    set: (value) => [{ op: 'set', path, value }],
    remove: () => [{ op: 'remove', path }],
  };
}

/** The project's own key, or else ours for a field that it keeps elsewhere. None where no field map knows the key. */
export function mappedKey(view: View, key: string): TypedKey | undefined {
  const { spelling } = view;
  const reading = spelling.map && spelling.read(view.tree);
  const typed = key.split('.');
  if (!reading || typed.some((step) => step === '' || /[=\s]/.test(step))) return undefined;
  const isOurs = (steps: YamlPath): boolean => fieldAt(bundledSchema(spelling.kind), steps, undefined) !== undefined;
  const listed = listedMemberSteps(reading, typed);
  const path = withWholeName(reading, typed);
  // One of the project's keys, or any under one of its open maps.
  const isTheirs = path.some((_, depth) => {
    const known = fieldAt(spelling.schema, path.slice(0, depth + 1), view.written);
    return known && (depth === path.length - 1 || (known.isOpenMap && !isOurs(typed)));
  });
  if (!listed && (isTheirs || path !== typed)) return literalKey(view, path);
  const steps = listed ?? typed;
  const { field, rest } = reach(reading.dialect.root, steps);
  const isOpen =
    field.form === 'value' || (field.form === 'group' && field.steps.length > 0 && !field.steps.includes(ANY));
  if (!listed && rest.length > 0 && !isOpen) return undefined;
  const writing = new Writing(reading);
  return {
    path: view.pathOf({ fileKind: spelling.kind, steps }),
    types: fieldAt(bundledSchema(spelling.kind), steps, undefined)?.types ?? [],
    // The value may be in either notation.
    set: (value) => writing.set(steps, reading.dialect.lower(field, value)),
    remove: () => writing.remove(steps),
  };
}

/** Our steps for `params.days.source`, where `params` is a list whose items have names. */
function listedMemberSteps(reading: Reading, typed: readonly string[]): YamlPath | undefined {
  const members = reading.dialect.collections.find(
    ({ path, container, isList }) => !isList && container.holds === 'items' && liesWithin(typed.slice(0, -1), path),
  );
  const depth = members?.path.length ?? 0;
  const steps = members && reading.stepsAt([...typed.slice(0, depth), 0, ...typed.slice(depth + 1)]);
  return steps?.with(members?.steps.length ?? 0, typed[depth] ?? '');
}

/** In `overrides.github.search`, the last dot is part of a tool's name. */
function withWholeName({ dialect }: Reading, typed: readonly string[]): readonly string[] {
  const place = dialect.map.lines
    .map((line) => line.place)
    .find(({ path, holds, test }) => holds === 'keys' && test && liesWithin(typed.slice(0, -1), path));
  if (!place?.test || dialect.keysAt(place.path).has(typed[place.path.length] ?? '')) return typed;
  const { keys } = place.test;
  const end =
    typed.length - (keys.every((key, at) => key === typed[typed.length - keys.length + at]) ? keys.length : 0);
  return [...place.path, typed.slice(place.path.length, end).join('.'), ...typed.slice(end)];
}
