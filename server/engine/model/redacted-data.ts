import { isRecord } from '../base/data.ts';
import { Numeral } from '../base/numeral.ts';
import { MASK, redactData, secretSpans } from '../secrets/redact.ts';
import { entriesOf, nodeAt, resolve } from '../syntax/yaml/navigate.ts';
import type { YamlNode, YamlPath } from '../syntax/yaml/tree.ts';
import { memoized, Project } from './project.ts';
import { yamlTreeOf, writtenDataOf } from './views.ts';
import type { SchemaKind } from '../base/kinds.ts';
import { View } from './view.ts';

/** An alias can carry a secret to a key that says nothing of it, so what counts is where a value is written. */
function maskedData(written: YamlNode, isSecret: Uint8Array): unknown {
  const node = resolve(written);
  if (node.kind === 'scalar') return isSecret.subarray(node.start, node.end).includes(1) ? MASK : node.value;
  if (node.kind === 'seq') return node.items.map((item) => maskedData(item, isSecret));
  const entries = entriesOf(node).map(({ name, value }) => [name, maskedData(value, isSecret)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== null));
}

/** A YAML file's values as they may be shown. */
export const redactedDataOf = memoized((project, file): unknown => {
  const text = project.store.text(file) ?? '';
  const root = /(?:^|[\s[{,])&\S/.test(text) ? yamlTreeOf(project, file) : undefined;
  if (!root) return redactData(writtenDataOf(project, file));
  const isSecret = new Uint8Array(text.length);
  for (const { start, end } of secretSpans(file, text) ?? []) isSecret.fill(1, start, end);
  return redactData(maskedData(root, isSecret));
});

/** A view with the values as they may be shown. It locates nothing. */
export function redactedViewOf<Kind extends SchemaKind>(project: Project, { file, spelling }: View<Kind>): View<Kind> {
  return new View(file, spelling, { text: '', span: undefined, written: redactedDataOf(project, file) });
}

/** A value read at `path`, in which each number that a double would show otherwise has its written digits. */
export function withDigits(project: Project, file: string, path: YamlPath, value: unknown): unknown {
  return withDigitsOf(project.store.text(file) ?? '', yamlTreeOf(project, file), path, value);
}

export function withDigitsOf(text: string, root: YamlNode | undefined, path: YamlPath, value: unknown): unknown {
  const below = (inner: unknown, step: string | number): unknown => withDigitsOf(text, root, [...path, step], inner);
  if (Array.isArray(value)) return value.map(below);
  if (isRecord(value)) return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, below(inner, key)]));
  const node = typeof value === 'number' && nodeAt(root, path);
  if (!node) return value;
  const { start, end } = resolve(node);
  const digits = text.slice(start, end);
  return digits === String(value) ? value : new Numeral(digits, value);
}
