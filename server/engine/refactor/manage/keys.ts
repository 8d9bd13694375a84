import { isRecord, recordAt, valueAt } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { MAX_NESTING } from '../../base/limits.ts';
import { didYouMean, nearMisses } from '../../base/near-miss.ts';
import { Refusal } from '../../base/refusal.ts';
import { quoted } from '../../base/text.ts';
import { mainFileOf, soleResource } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { redactedDataOf, withDigits } from '../../model/redacted-data.ts';
import { isSensitiveKey } from '../../secrets/names.ts';
import { redactData } from '../../secrets/redact.ts';

/** The two files that `get` and `set` work on. */
export const KEYED_KINDS = ['policy', 'config'] as const;
export type KeyedKind = (typeof KEYED_KINDS)[number];

export function keyedFileOf(kind: KeyedKind): string {
  return mainFileOf(soleResource(kind));
}

/** The steps of a key, or a refusal that gives the manual's rule. */
export function requireKey(key: string): string[] {
  const path = key.split('.');
  if (path.length < MAX_NESTING && path.every((step) => /^[a-z][a-z0-9_]*$/.test(step))) return path;
  // Someone who types `api_key=VALUE` must not get the value back.
  const shown = quoted(key.replace(/([=:\s]).+/s, '$1…'));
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
