import { type Command, Option } from 'commander';
import {
  type FolderKind,
  isFolderKind,
  isScaffoldedKind,
  KINDS,
  PUBLIC_KINDS,
  type PublicKind,
  type ScaffoldedKind,
  t,
} from '../../server/engine/api/base.ts';
import { inlineLess } from '../engine-flags.ts';
import { addCompletionCommands } from '../completion/declare.ts';
import type { Context } from '../context.ts';
import type { JsonOptions } from '../run-query.ts';
import type { WriteFlags } from '../run-write.ts';
import { act, addExamples, addWriteOptions, jsonOption, kindCommand, yesOption } from './declare.ts';
import type { ChangeFlags } from './manage/change.ts';
import type { KeyOwner } from './manage/keys.ts';
import { addValidateOptions } from './project.ts';
import type { ValidateOptions } from './validate.ts';

type Keys = typeof import('./manage/keys.ts');

export function addManageCommands(program: Command): void {
  for (const kind of PUBLIC_KINDS) {
    const group = kindCommand(program, kind);
    if (isScaffoldedKind(kind)) addNew(group, kind);
    addList(group, kind);
    if (kind === 'policy' || kind === 'config' || kind === 'ability' || kind === 'node') addKeys(group, kind);
    if (kind === 'policy') addExplain(group);
    addValidate(group, kind);
    if (isFolderKind(kind)) addChanges(group, kind);
  }
  addCompletionCommands(program);
}

function describeId(kind: PublicKind): string {
  return kind === 'node' ? t('the Node, as ability/node', 'Node，写作 ability/node') : t('its id', '资源的 id');
}

function addNew(group: Command, kind: ScaffoldedKind): void {
  const command = addWriteOptions(group.command('new'))
    .description(t('create one, with its files', '新建，并生成基础文件'))
    .argument('<id>', describeId(kind))
    .action(
      act(async (context, id: string, flags: WriteFlags) => {
        await (await import('./manage/create.ts')).printCreate(context, kind, id, flags);
      }),
    );
  addExamples(command, [`${kind} new ${KINDS[kind].example}`]);
}

function addList(group: Command, kind: PublicKind): void {
  const command = group.command('list').description(t('list them all', '列出全部')).addOption(jsonOption());
  if (kind === 'node') command.argument('[ability]', t('only those of this Ability', '只列出该 Ability 的 Node'));
  command.action(
    act(async (context) => {
      const options = { ...command.opts<JsonOptions>(), ability: command.args[0] };
      await (await import('./manage/list.ts')).printList(context, kind, options);
    }),
  );
}

function addValidate(group: Command, kind: PublicKind): void {
  addValidateOptions(group.command('validate'))
    .description(
      isFolderKind(kind) ? t('check all, or one', '校验全部或指定的一个') : t('check the file', '校验该文件'),
    )
    .argument('[id]', describeId(kind))
    .action(
      act(async (context, id: string | undefined, options: ValidateOptions) => {
        const target = id === undefined ? kind : `${kind}.${id}`;
        return (await import('./validate.ts')).validateCommand(context, [target], { ...options, namesOnly: true });
      }),
    );
}

async function loadChanges({ cwd }: Context): Promise<typeof import('./manage/change.ts')> {
  const [{ hasTraces }, changes] = [await import('../head-start.ts'), await import('./manage/change.ts')];
  if (hasTraces(cwd)) inlineLess();
  return changes;
}

function addChanges(group: Command, kind: FolderKind): void {
  const declare = (name: string, description: string): Command => {
    const force = t(
      'go ahead although an unknown key or a link may name it',
      '即使未知的 key 或链接可能指向它，也继续执行',
    );
    return addWriteOptions(group.command(name).addOption(yesOption()).addOption(new Option('--force', force)))
      .description(description)
      .argument('<id>', describeId(kind));
  };
  declare('rename', t('rename one, and every reference to it', '重命名，并同步修改所有引用'))
    .argument('<new>', t('its new id', '新的 id'))
    .action(
      act(async (context, id: string, newId: string, flags: ChangeFlags) => {
        await (await loadChanges(context)).printRename(context, kind, id, newId, flags);
      }),
    );
  declare('delete', t('delete one, and every reference to it', '删除，并同步移除所有引用')).action(
    act(async (context, id: string, flags: ChangeFlags) => {
      await (await loadChanges(context)).printDelete(context, kind, id, flags);
    }),
  );
}

const KEY_EXAMPLES = {
  policy: ['web.read ask', `tools.deny '["github/delete_repo"]'`],
  config: [
    'runtime.max_steps 20',
    "integrations.maps.api_key '${MAPS_API_KEY}'",
    'integrations.maps.api_key --stdin < key.txt',
  ],
  ability: ['general description "Answers questions."'],
  node: ['general/respond runtime.temperature 0.2', `general/respond skills '["parse_intent"]'`],
};

function addKeys(group: Command, kind: KeyOwner['kind']): void {
  const example = { policy: 'web.read', config: 'metadata.name', ability: 'name', node: 'runtime.temperature' }[kind];
  const declare = (name: string, description: string): Command => {
    const command = group.command(name).description(description);
    if (isFolderKind(kind)) command.argument('<id>', describeId(kind));
    return command.argument('<key>', t(`a dotted key, such as ${example}`, `用点号连接的 key，例如 ${example}`));
  };
  const run = (
    command: Command,
    work: (keys: Keys, context: Context, owner: KeyOwner, key: string, value?: string) => Promise<unknown>,
  ): Command =>
    command.action(
      act(async (context) => {
        const [id, key = '', value] = isFolderKind(kind) ? command.args : [undefined, ...command.args];
        await work(await import('./manage/keys.ts'), context, { kind, id }, key, value);
      }),
    );
  const get = declare('get', t('show one value', '查看一项')).addOption(jsonOption());
  run(get, (keys, context, owner, key) => keys.printGet(context, owner, key, get.opts()));
  const set = addWriteOptions(declare('set', t('change or create one value', '修改或创建一项')))
    .argument('[value]', t('leave it out to be asked; a sensitive one is masked', '省略时会询问；敏感值使用遮罩输入'))
    .option('--stdin', t('read the value from standard input', '从标准输入读取值'))
    .option('--text', t('store the value as text, whatever it looks like', '无论值看起来是什么类型，都按文本保存'));
  run(set, (keys, context, owner, key, value) => keys.printSet(context, owner, key, value, set.opts()));
  addExamples(
    set,
    KEY_EXAMPLES[kind].map((rest) => `${kind} set ${rest}`),
  );
  const unset = addWriteOptions(declare('unset', t('remove one key', '移除一项')));
  run(unset, (keys, context, owner, key) => keys.printUnset(context, owner, key, unset.opts()));
}

function addExplain(group: Command): void {
  group
    .command('explain')
    .description(t("show a tool's control, and the line that decides it", '显示某个工具的权限，以及决定它的那一行'))
    .argument('<tool>', t('a local Tool, or server/tool', '本地 Tool，或 server/tool'))
    .addOption(jsonOption())
    .action(
      act(async (context, tool: string, options: JsonOptions) => {
        await (await import('./manage/keys.ts')).printPolicyExplanation(context, tool, options);
      }),
    );
}
