import { valueAt } from '../../base/data.ts';
import { bundledSchema } from '../../schema/bundled.ts';
import { fieldAt } from '../../schema/fields.ts';
import type { YamlPath } from '../../syntax/yaml/tree.ts';
import type { Field } from '../fields.ts';
import type { View } from '../view.ts';
import { reach } from './arranged.ts';
import { liesWithin } from './place.ts';
import type { Reading } from './reading.ts';

/** What a dotted key that a user types stands for. */
export interface TypedKey {
  readonly path: readonly string[];
  /** Present where the key is not simply written at its path. */
  readonly field?: Field;
  /** That field's value in our notation and words, whichever it was typed in. */
  readonly lower?: (value: unknown) => unknown;
}

/**
 * The project's own key, or else ours for a field that it keeps elsewhere. None where no field map knows the key.
 * With `takesNames`, the value is a list of names, which goes into whatever container the project has for them.
 */
export function mappedKey(view: View, key: string, takesNames = false): TypedKey | undefined {
  const { spelling } = view;
  const reading = spelling.map && spelling.read(view.tree);
  const typed = key.split('.');
  if (!reading || typed.some((step) => step === '' || /[=\s]/.test(step))) return undefined;
  const asField = (steps: YamlPath): TypedKey => ({
    path: typed,
    field: { fileKind: spelling.kind, steps },
    lower: (value) => reading.dialect.lower(reach(reading.dialect.root, steps).field, value),
  });
  const listed = listedMemberSteps(reading, typed);
  if (listed) return asField(listed);
  const { field, rest } = reach(reading.dialect.root, reading.stepsAt(typed) ?? typed);
  if (takesNames && field.form === 'names' && rest.length === 0 && field.containers.length === 1)
    return asField(field.steps);
  const path = withWholeName(reading, typed);
  if (path !== typed) return { path };
  // `variables.city`, where the project has `vars`.
  const reached = reach(reading.dialect.root, typed);
  const isOurs =
    fieldAt(bundledSchema(spelling.kind), typed, undefined) ||
    (reached.rest.length > 0 && reached.field.steps.length > 0 && reached.field.form !== 'absent' && !reached.within);
  const ours = { fileKind: spelling.kind, steps: typed };
  const isElsewhere = spelling.lacks(ours) || view.pathOf(ours).join('.') !== key;
  const isTheirs = valueAt(view.written, typed) !== undefined || fieldAt(spelling.schema, typed, view.written);
  return isOurs && isElsewhere && !isTheirs ? asField(typed) : undefined;
}

/** The keys that the field map gives a file, which the manual's rule for keys does not bind. */
export function mappedSteps({ spelling: { map } }: View): string[] {
  return [...(map?.lines ?? []), ...(map?.ignored ?? []), ...(map?.references ?? [])].flatMap(
    ({ place }) => place.path,
  );
}

/** Our steps for `params.days.source`, where `params` is a list whose items have names. */
function listedMemberSteps(reading: Reading, typed: readonly string[]): YamlPath | undefined {
  const members = reading.dialect.collections.find(
    ({ path, container, isList }) => !isList && container.holds !== 'keys' && liesWithin(typed.slice(0, -1), path),
  );
  const depth = members?.path.length ?? 0;
  const inside = typed.slice(members?.container.holds === 'pairs' ? depth : depth + 1);
  const steps = members && reading.stepsAt([...typed.slice(0, depth), 0, ...inside]);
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
