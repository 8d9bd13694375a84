import { t } from '../../../server/engine/api/base.ts';
import type { KeyOwner } from '../../commands/manage/keys.ts';
import type { ShellCommand } from '../command.ts';

const keys = (): Promise<typeof import('../../commands/manage/keys.ts')> => import('../../commands/manage/keys.ts');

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
        await (await keys()).printSet(context, { kind, id: place.id }, key, value, flags);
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
