import { isRecord, recordAt, valueAt } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { MAX_NESTING } from '../../base/limits.ts';
import { didYouMean, nearMisses } from '../../base/near-miss.ts';
import { Refusal, UsageError } from '../../base/refusal.ts';
import { quoted } from '../../base/text.ts';
import { isFolderKind } from '../../base/kinds.ts';
import { mainFileOf, type Resource, soleResource } from '../../model/layout.ts';
import { requireResource } from '../../model/require.ts';
import type { Project } from '../../model/project.ts';
import { redactedDataOf, redactedViewOf, withDigits } from '../../model/redacted-data.ts';
import { mappedKey, mappedSteps, type TypedKey } from '../../model/field-map/typed-keys.ts';
import { viewOf } from '../../model/views.ts';
import { isSensitiveKey } from '../../secrets/names.ts';
import { redactData } from '../../secrets/redact.ts';

/** The two files that are nothing but keys. */
export const KEYED_KINDS = ['policy', 'config'] as const;
export type KeyedKind = (typeof KEYED_KINDS)[number];

export function keyedFileOf(kind: KeyedKind): string {
  return mainFileOf(soleResource(kind));
}

/** Whose keys are meant: one of those two files, or the main file of an Ability or Node. */
export type Keyed = KeyedKind | { readonly kind: KeyedKind | 'ability' | 'node'; readonly id?: string };

export function keyedOf(project: Project, target: Keyed): Resource<KeyedKind | 'ability' | 'node'> & { file: string } {
  const { kind, id } = typeof target === 'string' ? { kind: target, id: undefined } : target;
  if (!isFolderKind(kind)) return { kind, id: soleResource(kind).id, file: keyedFileOf(kind) };
  if (id === undefined) throw new UsageError('invalid-input', t('"id" is required.', '缺少 "id"。'));
  return { kind, id, file: mainFileOf(requireResource(project, kind, id)) };
}

/** A key under a field map may have the project's own letters, and may stand for a field that is written elsewhere. */
export function typedKeyOf(project: Project, target: Keyed, key: string, takesNames = false): TypedKey {
  const { kind, id } = keyedOf(project, target);
  const view = viewOf(project, kind, id);
  return mappedKey(view, key, takesNames) ?? { path: requireKey(key, kind, mappedSteps(view)) };
}

/** The masked value of a key. */
export function shownAt(project: Project, target: Keyed, { path, field }: TypedKey): unknown {
  const { kind, id, file } = keyedOf(project, target);
  if (!field) return keyedValueAt(shownDataOf(project, file), path);
  const view = viewOf(project, kind, id);
  const written = view.pathOf(field);
  // A member of a list is shown as it is written.
  if (written.some((step) => typeof step === 'number')) return valueAt(shownDataOf(project, file), written);
  return withDigits(project, file, written, redactedViewOf(project, view).raw(field));
}

/** Only maps have keys: a list's `length` is none. */
export function keyedValueAt(data: unknown, path: readonly string[]): unknown {
  return Array.isArray(valueAt(data, path.slice(0, -1))) ? undefined : valueAt(data, path);
}

/** The steps of a key, or a refusal that gives the manual's rule. That rule does not bind the names of a Node's inputs. */
function requireKey(key: string, kind: string, mapped: readonly string[]): string[] {
  const path = key.split('.');
  const step = isFolderKind(kind) ? /^[\p{L}_$][\p{L}\p{M}\p{N}_-]*$/u : /^[a-z][a-z0-9_]*$/;
  if (path.length < MAX_NESTING && path.every((name) => step.test(name) || mapped.includes(name))) return path;
  // Someone who types `api_key=VALUE` must not get the value back.
  const shown = quoted(key.replace(/([=:\s]).+/s, '$1…'));
  if (isFolderKind(kind)) {
    const message = t(
      `${shown} is not a valid key. Join its parts with single dots; each starts with a letter. A list is set whole.`,
      `${shown} 不是有效的 key。各段用单个点号连接，每一段以字母开头。列表需要整体设置。`,
    );
    throw new Refusal('key-invalid', message);
  }
  throw new Refusal(
    'key-invalid',
    t(
      `${shown} is not a valid key. Join its parts with single dots; each has lowercase letters, digits and "_", and starts with a letter.`,
      `${shown} 不是有效的 key。各段用单个点号连接；每一段只能包含小写字母、数字和下划线，必须以字母开头。`,
    ),
  );
}

/** Whether the value of this dotted key must not be typed where it can be seen. */
export function holdsSecret(key: string): boolean {
  return key.split('.').some(isSensitiveKey);
}

/** A value that is safe to show, masked the same whether it is reached by its own key or by one above it. */
function shownValue(value: unknown, key: string): unknown {
  if (!isRecord(value)) return redactData(value, key);
  return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, shownValue(inner, `${key}.${name}`)]));
}

/** A file's values as `get` and `list` show them: masked, and with the digits that are written. */
export function shownDataOf(project: Project, file: string): unknown {
  const entries = Object.entries(recordAt(redactedDataOf(project, file)));
  return withDigits(
    project,
    file,
    [],
    Object.fromEntries(entries.map(([key, value]) => [key, shownValue(value, key)])),
  );
}

/** Every dotted key in the data, in its order, with its value. A map comes before its own keys. */
export function keysOf(data: unknown, prefix = ''): { key: string; value: unknown }[] {
  return Object.entries(recordAt(data)).flatMap(([name, value]) => [
    { key: prefix + name, value },
    ...keysOf(value, `${prefix}${name}.`),
  ]);
}

export function unknownKey(file: string, data: unknown, path: readonly string[]): Refusal {
  const depth = path.findIndex((_, at) => valueAt(data, path.slice(0, at + 1)) === undefined);
  const siblings = Object.keys(recordAt(data, ...path.slice(0, depth)));
  const suggestions = nearMisses(path[depth] ?? '', siblings).map((name) => path.with(depth, name).join('.'));
  const key = quoted(path.join('.'));
  return new Refusal('not-found', t(`${file} has no key ${key}.`, `${file} 中没有 ${key}。`) + didYouMean(suggestions));
}
