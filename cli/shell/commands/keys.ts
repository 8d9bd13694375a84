import type { KeyOwner } from '../../commands/manage/keys.ts';
import { Refusal, t } from '../../../server/engine/api/base.ts';
import type { ShellCommand } from '../command.ts';

const keys = (): Promise<typeof import('../../commands/manage/keys.ts')> => import('../../commands/manage/keys.ts');

/** The engine's advice is to use `--stdin`, which here is the keyboard or the script. */
function adviseWithoutPipe(error: unknown): never {
  if (!(error instanceof Refusal) || error.code !== 'secret-inline') throw error;
  throw new Refusal(
    error.code,
    t(
      `A sensitive value cannot be given inline, where a history or log may keep it. Write '\${NAME}' to name an environment variable, or "set" its key with no value, to be asked for it, masked.`,
      `敏感值不能写在行内，否则会留在历史或日志中。请写 '\${NAME}' 引用环境变量，或用 "set" 指定它的 key 而省略值，随后以遮罩方式输入。`,
    ),
  );
}

export function keyCommands(kind: KeyOwner['kind']): ShellCommand[] {
  return [
    {
      name: 'get',
      args: '<key>',
      summary: () => t('show one value', '查看一项'),
      like: `${kind} get`,
      completes: ['key'],
      run: async ({ context, place, args: [key = ''], flags }) =>
        (await keys()).printGet(context, { kind, id: place.id }, key, flags),
    },
    {
      name: 'set',
      args: '<key> [value]',
      summary: () => t('change or create one; a secret is asked for, masked', '修改或创建一项；敏感值使用遮罩输入'),
      like: `${kind} set`,
      completes: ['key', 'value'],
      takesValues: true,
      async run({ context, place, args: [key = '', value], flags }) {
        await (await keys()).printSet(context, { kind, id: place.id }, key, value, flags).catch(adviseWithoutPipe);
      },
    },
    {
      name: 'unset',
      args: '<key>',
      summary: () => t('remove one key', '移除一项'),
      like: `${kind} unset`,
      completes: ['key'],
      run: async ({ context, place, args: [key = ''], flags }) =>
        (await keys()).printUnset(context, { kind, id: place.id }, key, flags),
    },
  ];
}

export const explainPolicy: ShellCommand = {
  name: 'explain',
  args: '<tool>',
  summary: () => t("show a tool's control, and the line that decides it", '显示某个工具的权限，以及决定它的那一行'),
  like: 'policy explain',
  completes: ['tool'],
  run: async ({ context, args: [tool = ''], flags }) => (await keys()).printPolicyExplanation(context, tool, flags),
};
