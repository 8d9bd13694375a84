import type * as z from 'zod/mini';
import { recordAt, valueAt } from '../base/data.ts';
import { t } from '../base/language.ts';
import { didYouMean, nearMisses } from '../base/near-miss.ts';
import { UsageError } from '../base/refusal.ts';
import { quoted } from '../base/text.ts';
import { type ObjectSchema, WRITE_FLAGS } from './operation.ts';

/** Checks an operation's input, which may come from any client. The message never repeats a value. */
export function parseInput<Input>(schema: z.ZodMiniType<Input>, raw: unknown): Input {
  const result = schema.safeParse(raw ?? {});
  if (result.success) return result.data;
  throw new UsageError('invalid-input', result.error.issues.map((issue) => describe(issue, raw)).join(' '));
}

/** Refuses an unknown argument too. To pass over a misspelt `dryRun` would be to write. */
export function parseExactInput<Input>(operation: string, schema: ObjectSchema<Input>, raw: unknown): Input {
  const names = Object.keys(schema.shape);
  const unknown = Object.keys(recordAt(raw) ?? {}).find((name) => !names.includes(name));
  if (unknown === undefined) return parseInput(schema, raw);
  const known = names.join(', ');
  const message = t(
    `There is no argument ${quoted(unknown)}: ${operation} takes ${known || 'none'}.`,
    `没有参数 ${quoted(unknown)}：${operation} ${known ? `接受 ${known}` : '不接受参数'}。`,
  );
  throw new UsageError('invalid-input', message + didYouMean(nearMisses(unknown, names)));
}

/** A workspace command passes over unknown arguments, as clients add their own, but not over a misspelt flag. */
export function parseWriteFlags(raw: unknown): z.infer<typeof WRITE_FLAGS> {
  const flags = Object.keys(WRITE_FLAGS.shape);
  for (const name of Object.keys(recordAt(raw) ?? {})) {
    const meant = flags.includes(name) ? [] : nearMisses(name, ['dryRun', 'expectPlan']);
    if (meant.length === 0) continue;
    const message = t(`There is no argument ${quoted(name)}.`, `没有参数 ${quoted(name)}。`);
    throw new UsageError('invalid-input', message + didYouMean(meant));
  }
  return parseInput(WRITE_FLAGS, raw);
}

function describe(issue: z.core.$ZodIssue, raw: unknown): string {
  const name = issue.path.map(String).join('.');
  if (name === '') return t('The argument must be an object.', '参数必须是一个对象。');
  if (valueAt(raw, issue.path.map(String)) === undefined) return t(`"${name}" is required.`, `缺少 "${name}"。`);
  if (issue.code === 'invalid_type')
    return t(`"${name}" must be of type ${issue.expected}.`, `"${name}" 的类型必须是 ${issue.expected}。`);
  if (issue.code !== 'invalid_value')
    return t(`"${name}" is out of range or malformed.`, `"${name}" 超出范围或格式不正确。`);
  const choices = issue.values.map(String).join(', ');
  return t(`"${name}" must be one of ${choices}.`, `"${name}" 必须是 ${choices} 之一。`);
}
