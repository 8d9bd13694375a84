import { onCommandLine } from '../../base/advice.ts';
import { listAt } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { MAX_NESTING } from '../../base/limits.ts';
import { Numeral } from '../../base/numeral.ts';
import { Refusal, UsageError } from '../../base/refusal.ts';
import { quoted } from '../../base/text.ts';
import { type Change, changeOf, type Notice, type Plan } from '../../base/change.ts';
import { editYaml, formatDocument, type YamlOperation } from '../../edit/yaml/edit.ts';
import { diagnosticsOf } from '../../check/resource.ts';
import { type Finding, findingsOf } from '../../check/findings.ts';
import { isFolderKind } from '../../base/kinds.ts';
import type { Project } from '../../model/project.ts';
import { viewOf, yamlTreeOf, writtenDataOf } from '../../model/views.ts';
import { bundledSchema } from '../../schema/bundled.ts';
import { fieldAt } from '../../schema/fields.ts';
import { isPlainSetting, isSensitiveKey } from '../../secrets/names.ts';
import { isSafeToShow } from '../../secrets/values.ts';
import { listOf, requireParsed } from './broken-files.ts';
import { holdsSecret, type Keyed, keyedOf, keyedValueAt, keysOf, shownAt, typedKeyOf } from './keys.ts';
import { followerNotices, isWrittenInPlace } from './shared-values.ts';
import { numberNotices, refuseRounded, typedValue } from './typed-value.ts';

/** Both values are masked. */
export interface SetValue {
  readonly key: string;
  /** Null for a new key. */
  readonly before: unknown;
  readonly after: unknown;
}

export function planSet(
  project: Project,
  target: Keyed,
  key: string,
  given: unknown,
  { takesSecret = false, text = false, isStep = false } = {},
): Plan<SetValue> {
  const { file, ...resource } = keyedOf(project, target);
  const { kind } = resource;
  const takesNames = typeof given === 'string' ? /^\s*\[\s*"/.test(given) : typeof listAt(given)[0] === 'string';
  const typed = typedKeyOf(project, target, key, takesNames);
  const { path, field } = typed;
  requireParsed(project, [file]);
  if (given === undefined || given === null || (typeof given === 'string' && given.trim() === ''))
    throw valueRequired(key);
  const data = writtenDataOf(project, file);
  const view = viewOf(project, kind, resource.id);
  const existing = field ? view.raw(field) : keyedValueAt(data, path);
  const known = field
    ? fieldAt(bundledSchema(kind), field.steps, undefined)
    : fieldAt(view.spelling.schema, path, data);
  const value = typedValue(key, given, existing, text ? ['string'] : (known?.types ?? []));
  const isSecret = hasLiteralSecret(value, takesForSecret(path, value), path.length);
  if (isSecret && !takesSecret)
    throw secretInTheOpen(isFolderKind(kind) ? `${kind} set ${resource.id}` : `${kind} set`, key);
  refuseRounded(key, given);

  const change = changeSetting(project, kind, file, path, value, field && view.set(field, typed.lower?.(value)));
  const after = project.after(change);
  const findings = findingsOf(after, diagnosticsOf(after, resource));
  // An Ability may be set before it has a Node, so there, as between steps, it is enough that the write adds no error.
  if (!isFolderKind(kind) && !isStep) requireNoError(file, findings);
  const warnings = findings.filter(({ reported }) => reported.file === file && reported.severity !== 'error');
  const earlier = new Set(warnings.length > 0 ? diagnosticsOf(project, resource).map(({ message }) => message) : []);
  const notices = warnings
    .filter(({ diagnostic }) => !earlier.has(diagnostic.message) || sharesBranch(diagnostic.path, path))
    .map(({ reported: { code, message, line } }): Notice => ({ code, message, file, line }));
  if (isSecret && !notices.some(({ code }) => code === 'plaintext-secret')) notices.push(plainTextNotice(file, key));
  const shownIn = (state: Project): unknown => shownAt(state, target, typed) ?? null;
  return {
    change,
    notices: [
      ...notices,
      ...(isSecret ? [] : numberNotices(file, value)),
      ...droppedKeyNotices(file, key, existing, value),
      ...(field ? [] : followerNotices(file, key, data, writtenDataOf(after, file))),
    ],
    details: { key, before: shownIn(project), after: shownIn(after) },
  };
}

function changeSetting(
  project: Project,
  kind: string,
  file: string,
  path: readonly string[],
  value: unknown,
  respelt?: readonly YamlOperation[],
): Change {
  const before = project.store.text(file);
  if (before !== undefined) {
    // Sharing a setting is what an anchor is for. But no permission changes unless it is named.
    const aliasesFollow = kind === 'config' && !respelt && isWrittenInPlace(yamlTreeOf(project, file), path);
    const edits = editYaml(file, before, respelt ?? [{ op: 'set', path, value }], { aliasesFollow });
    return changeOf({ edits: [{ path: file, before, edits }] });
  }
  const content = formatDocument(path.reduceRight((inner, step) => ({ [step]: inner }), value));
  return changeOf({ creations: [{ path: file, content }] });
}

function takesForSecret(path: readonly string[], value: unknown): boolean {
  const plain = value instanceof Numeral ? value.text : value;
  return path.some((name, at) => isSensitiveKey(name) && !isPlainSetting(name, at < path.length - 1 ? {} : plain));
}

/** Looks at all of the value, so it also stops one that nests too deep to be written. */
function hasLiteralSecret(value: unknown, isSensitive: boolean, depth: number): boolean {
  if (depth > MAX_NESTING) {
    const message = t(`The value nests deeper than ${MAX_NESTING} levels.`, `值的嵌套超过了 ${MAX_NESTING} 层。`);
    throw new Refusal('limit-exceeded', message);
  }
  if (value === null) return false;
  if (typeof value !== 'object' || value instanceof Numeral)
    return isSensitive && !(typeof value === 'string' && isSafeToShow(value));
  return Object.entries(value)
    .map(([name, inner]) => hasLiteralSecret(inner, isSensitive || takesForSecret([name], inner), depth + 1))
    .includes(true);
}

function sharesBranch(place: readonly (string | number)[] | undefined, path: readonly string[]): boolean {
  return place?.every((step, depth) => depth >= path.length || step === path[depth]) ?? false;
}

function requireNoError(file: string, findings: readonly Finding[]): void {
  const errors = findings.map(({ reported }) => reported).filter(({ severity }) => severity === 'error');
  if (errors.length === 0) return;
  const list = listOf(errors.map(({ line, message, code }) => `${file}:${line}: ${message} (${code})`));
  throw new Refusal(
    'validation-failed',
    t(
      `Nothing was written, because ${file} would not be valid:${list}`,
      `未写入任何内容，因为修改后的 ${file} 无法通过校验：${list}`,
    ),
  );
}

export function valueRequired(key: string): UsageError {
  const name = quoted(key);
  return new UsageError(
    'value-required',
    t(`${name} needs a value, which cannot be empty.`, `${name} 需要一个值，且不能为空。`),
  );
}

function secretInTheOpen(start: string, key: string): Refusal {
  const command = `${start} ${key}`;
  const rule = t(
    `A sensitive value cannot be given inline, where a history or log may keep it. Write '\${NAME}' to name an environment variable.`,
    `敏感值不能写在行内，否则会留在历史或日志中。请写 '\${NAME}' 引用环境变量。`,
  );
  const pipe = onCommandLine(
    t(` Or pipe the value to "${command} --stdin".`, `也可以通过管道把值传给 "${command} --stdin"。`),
  );
  const prompt = t(' With no value, the command asks for it, masked.', '省略值时，命令会以遮罩方式询问。');
  return new Refusal('secret-inline', rule + pipe + (holdsSecret(key) ? prompt : ''));
}

/** An object replaces the whole map, which someone who meant to add one key must hear. */
function droppedKeyNotices(file: string, key: string, existing: unknown, value: unknown): Notice[] {
  const kept = new Set(keysOf(value, `${key}.`).map((entry) => entry.key));
  const dropped = keysOf(existing, `${key}.`).filter((entry) => !kept.has(entry.key));
  if (dropped.length === 0) return [];
  const list = listOf(dropped.map((entry) => entry.key));
  const message = t(
    `The new object replaces the whole map, so these keys go:${list}`,
    `新对象会替换整个映射，因此以下 key 被移除：${list}`,
  );
  return [{ code: 'key-removed', message, file }];
}

function plainTextNotice(file: string, key: string): Notice {
  const name = quoted(key);
  const message = t(
    `${name} now holds a sensitive value in plain text. Write \${NAME} instead before you commit the file.`,
    `${name} 现在以明文保存了敏感值。提交文件前，请改写为 \${NAME}。`,
  );
  return { code: 'plaintext-secret', message, file };
}
