import { t } from '../../../server/engine/api/base.ts';
import type { KeyedKind } from '../../../server/engine/api/operations.ts';
import type { ShellCommand } from '../command.ts';

const keys = (): Promise<typeof import('../../commands/manage/keys.ts')> => import('../../commands/manage/keys.ts');

export function keyCommands(kind: KeyedKind): ShellCommand[] {
  return [
    {
      name: 'get',
      args: '<key>',
      summary: () => t('show one value', '查看一项'),
      like: `${kind} get`,
      completes: ['key'],
      run: async ({ context, args: [key = ''], flags }) => (await keys()).printGet(context, kind, key, flags),
    },
    {
      name: 'set',
      args: '<key> [value]',
      summary: () => t('change or create one; a secret is asked for, masked', '修改或创建一项；敏感值使用遮罩输入'),
      like: `${kind} set`,
      completes: ['key', 'value'],
      takesValues: true,
      async run({ context, args: [key = '', value], flags }) {
        await (await keys()).printSet(context, kind, key, value, flags);
      },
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
