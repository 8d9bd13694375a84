import { t, UsageError } from '../../../server/engine/api/base.ts';
import {
  holdsSecret,
  type InputOf,
  type SetValue,
  typedKeyOf,
  valueRequired,
  type WriteResult,
} from '../../../server/engine/api/operations.ts';
import type { Context } from '../../context.ts';
import { Cancelled } from '../../failure.ts';
import { requireRoot } from '../../project.ts';
import { type JsonOptions, printQuery } from '../../run-query.ts';
import { printWrite, type WriteFlags } from '../../run-write.ts';
import { type Field, fields, hanging } from '../../terminal/layout.ts';
import { readText } from '../read-text.ts';
import { dim, green, yellow } from '../../terminal/style.ts';
import { valueText } from './value-text.ts';

/** The Policy or the Config, or an Ability or Node with its id. */
export type KeyOwner = Omit<InputOf<'get'>, 'key'>;

export interface SetFlags extends WriteFlags {
  readonly stdin?: boolean;
  readonly text?: boolean;
}

export async function printGet(
  context: Context,
  owner: KeyOwner,
  key: string,
  options: JsonOptions = {},
): Promise<void> {
  await printQuery(context, 'get', { ...owner, key }, options, ({ value }) => fields([[key, valueText(value)]]));
}

/** Without a value it reads standard input, given `stdin`, or else asks. */
export async function printSet(
  context: Context,
  owner: KeyOwner,
  key: string,
  inline: string | undefined,
  flags: SetFlags = {},
): Promise<WriteResult<SetValue>> {
  // Nobody should type a secret only to hear that there is no project, or no such key.
  requireRoot(context.cwd);
  if (inline === undefined) typedKeyOf(await context.project({ readOnly: true }), owner, key);
  if (flags.stdin && inline !== undefined) {
    throw new UsageError('usage', t('Give either a value or --stdin.', '值和 --stdin 只能二选一。'));
  }
  // A terminal would echo what is typed to its standard input.
  const isPiped = flags.stdin === true && !(context.interactive && holdsSecret(key));
  // Without the line end that `echo` or an editor adds.
  const value =
    inline ?? (isPiped ? (await readText(process.stdin)).replace(/\r?\n$/, '') : await askValue(context, key));
  const isPrivate = inline === undefined && (isPiped || holdsSecret(key));
  return printWrite(context, 'set', { ...owner, key, value, text: flags.text, visible: !isPrivate }, flags, {
    done: ({ before, after, created, updated }) =>
      fields([
        [created.length + updated.length > 0 ? t('updated', '已更新') : t('unchanged', '未改变'), key],
        ...(before === null ? [] : [[t('before', '修改前'), valueText(before)] as const]),
        [t('after', '修改后'), valueText(after)],
        [t('validation', '校验'), green(t('successful', '通过'))],
      ]),
  });
}

async function askValue({ interactive }: Context, key: string): Promise<string> {
  if (!interactive) throw valueRequired(key);
  const { askText } = await import('../../terminal/questions.ts');
  const masked = holdsSecret(key);
  const value = await askText({
    title: key,
    label: masked ? t('value (masked)', '值（遮罩输入）') : t('value', '值'),
    masked,
    validate: (text) => (text.trim() === '' ? t('The value cannot be empty.', '值不能为空。') : undefined),
  });
  if (value === undefined) throw new Cancelled();
  return value;
}

export async function printUnset(context: Context, owner: KeyOwner, key: string, flags: WriteFlags): Promise<void> {
  await printWrite(context, 'unset', { ...owner, key }, flags, {
    done: ({ before }) =>
      fields([
        [t('removed', '已移除'), key],
        ...(before === null ? [] : [[t('before', '修改前'), valueText(before)] as const]),
      ]),
  });
}

export async function printPolicyExplanation(context: Context, tool: string, options: JsonOptions = {}): Promise<void> {
  await printQuery(
    context,
    'policy.explain',
    { tool },
    options,
    ({ control, key, value, file, line, note, caveat }) => {
      const cause: Field =
        key === null
          ? [t('decided by', '依据'), t('the default: the Policy is silent', '默认值：Policy 没有相关规定')]
          : [t('decided by', '依据'), `${file}:${line}  ${key}: ${value}`];
      const lines = fields([[t('tool', '工具'), tool], [t('control', '权限'), control], cause]);
      const notes = [...(caveat ? [yellow(caveat)] : []), dim(note)];
      return [...lines, ...notes.flatMap((text) => hanging('', text, context.out.columns))];
    },
  );
}
