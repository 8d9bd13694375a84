import { commandFor, onCommandLine } from '../../base/advice.ts';
import { t } from '../../base/language.ts';
import { nameOf } from '../../base/paths.ts';
import { quoted } from '../../base/text.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { mainFileOf, POLICY_FILE, type Resource, SETTINGS_FILE } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import type { SymbolId } from '../../model/reference.ts';
import type { Check } from '../../model/resource-type.ts';
import { dottedKeys, type UnreadKey, unreadKeysOf } from '../../model/unread.ts';
import { locationOf } from '../../model/view.ts';
import { yamlTreeOf } from '../../model/views.ts';
import { nodeAt, pairAt } from '../../syntax/yaml/navigate.ts';
import { defineRule } from './rule.ts';

const DENYLIST = { [POLICY_FILE]: 'tools:\n  denylist: [weather]\n' };

export const unreadKey = defineRule({
  code: 'unread-key',
  level: 'warning',
  origin: 'inferred',
  summary: () =>
    t(
      'A key whose meaning is not known names a resource, in its values or its keys.',
      '某个含义未知的键在其值或键中提到了资源。',
    ),
  why: () =>
    t(
      'It is probably a field that the project spells its own way, so a denial, an order or a grant goes unchecked. `adopt` learns the spelling. If the key means nothing here, list it under `ignore` in the field map.',
      '它很可能是项目用自己的写法表示的某个字段，因此其中的禁止、顺序或授权都得不到校验。`adopt` 可以学习这种写法。如果该键与本工具无关，请把它列入字段映射的 `ignore`。',
    ),
  failing: DENYLIST,
  fixed: { ...DENYLIST, [SETTINGS_FILE]: 'fields:\n  policy:\n    tools.deny: tools.denylist\n' },
});

const MOST_NAMED = 3;

/** A near miss is `unknown-key` alone, and a plain reference is as the user wants it. */
const reportedKeysOf = (project: Project, resource: Resource): UnreadKey[] =>
  unreadKeysOf(project, mainFileOf(resource)).filter(({ why }) => why !== 'misspelt' && why !== 'plain');

export const unreadCheck: Check = {
  label: () => t('unread keys', '未读取的键'),
  // What it finds is a warning, which refuses no write.
  confined: true,
  appliesTo: (project, resource) => reportedKeysOf(project, resource).length > 0,
  run(project, resource) {
    const file = mainFileOf(resource);
    const tree = yamlTreeOf(project, file);
    return reportedKeysOf(project, resource).map((key): Diagnostic => {
      const place = locationOf(file, pairAt(tree, key.path)?.key ?? nodeAt(tree, key.path));
      return { ...place, code: 'unread-key', path: key.path, message: messageOf(resource, key) };
    });
  },
};

function messageOf(holder: Resource, { path, names, why }: UnreadKey): string {
  const all = [...new Set(names.map(({ kind, id }) => quoted(kind === 'node' || kind === 'output' ? nameOf(id) : id)))];
  const [key, shown] = [quoted(dottedKeys(path)), all.slice(0, MOST_NAMED).join(t(', ', '、'))];
  const list = all.length > MOST_NAMED ? t(`${shown} and more`, `${shown} 等`) : shown;
  const losses = [...new Set(names.map((symbol) => lossOf(holder, symbol)))];
  if (why === 'unknown') losses.unshift(t('these names', '这些名称'));
  const lost = losses.join(t('; ', '；'));
  const inTerminal = onCommandLine(t(' in a terminal', '在终端'));
  const advice =
    why === 'unsure'
      ? t(
          `Run ${commandFor('adopt')}${inTerminal} to say what it means.`,
          `请${inTerminal}运行 ${commandFor('adopt')} 说明其含义。`,
        )
      : t(
          `Run ${commandFor('adopt')} to learn how this project spells its fields.`,
          `请运行 ${commandFor('adopt')} 学习本项目的字段写法。`,
        );
  return t(
    `${key} names ${list}, but its meaning is not known. Unchecked: ${lost}. ${advice}`,
    `${key} 提到了 ${list}，但其含义未知。未校验：${lost}。${advice}`,
  );
}

function lossOf(holder: Resource, { kind }: SymbolId): string {
  if (kind === 'node' || kind === 'output') {
    return holder.kind === 'ability'
      ? t('which Nodes are listed, and the entry', 'Node 清单与入口')
      : t('order, cycles and types', '顺序、循环与类型');
  }
  if (kind === 'ability') return t('which Ability is chosen', '选用哪个 Ability');
  if (kind === 'skill' || kind === 'knowledge') return t('what is used where', '资源在何处被使用');
  return holder.kind === 'policy'
    ? t('whether the tools are allowed or denied', '工具是被允许还是被禁止')
    : t('whether the tools are enabled and allowed', '工具是否已启用并被允许');
}
