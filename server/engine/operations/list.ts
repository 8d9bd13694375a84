import * as z from 'zod/mini';
import { type Phrase, t } from '../base/language.ts';
import { defineQuery, described } from './operation.ts';
import { PUBLIC_KINDS } from '../base/kinds.ts';
import { type ListItem, itemsOf } from '../host/list.ts';
import { UsageError } from '../base/refusal.ts';
import { compareText } from '../base/text.ts';
import type { Host } from '../base/host.ts';
import { pacer } from '../base/pace.ts';
import type { Project } from '../model/project.ts';
import { hasResource, idsOf } from '../model/resources.ts';
import { FEW_NODES, nodesAround } from './scope.ts';

const item: Phrase = () =>
  t(
    'A resource, with the further fields of its kind; for the Policy and the Config, a key with its value.',
    '一个资源及其类型特有的字段；对于 Policy 和 Config，则是一个键及其值。',
  );
const [id, key] = [z.optional(z.string()), z.optional(z.string())];

export const listResources = defineQuery({
  description: () =>
    t(
      'Lists every resource of one kind, with its exact id and folder. "tool" gives local Tools and MCP servers; "policy" and "config" give keys and values, with secrets masked. To find something by what it does, use search.',
      '列出某一类的全部资源及其准确的 id 和目录。"tool" 包含本地 Tool 和 MCP 服务器；"policy" 和 "config" 给出键和值，敏感值会被隐藏。按用途查找请使用 search。',
    ),
  input: z.object({
    kind: described(z.enum(PUBLIC_KINDS), () => t('What to list.', '要列出的资源类型。')),
    ability: z.optional(
      described(z.string(), () => t("For Nodes: only this Ability's.", '用于 Node：只列出该 Ability 的 Node。')),
    ),
    running: z.optional(
      described(z.boolean(), () =>
        t('For Nodes: in running order, not by id.', '用于 Node：按运行顺序排列，而不是按 id。'),
      ),
    ),
  }),
  output: z.array(described(z.object({ kind: z.optional(z.string()), id, path: z.optional(z.string()), key }), item)),
  isLong: (project, { kind, ability, running }) =>
    kind === 'node' && (running === true || ability !== undefined) && nodesAround(project, ability) > FEW_NODES,
  async run(project, { kind, ability, running }, host): Promise<ListItem[]> {
    if (ability !== undefined && kind !== 'node') {
      throw new UsageError('invalid-input', t('"ability" is only for Nodes.', '"ability" 只适用于 Node。'));
    }
    if (running && kind === 'node')
      return (await import('../ide/graph/build.ts')).inRunningOrder(
        project,
        ability,
        itemsOf(project, kind, { ability }),
      );
    if (kind === 'node' && ability === undefined) return allNodes(project, host);
    const items: ListItem[] = itemsOf(project, kind, { ability, env: host.env });
    return items.sort((a, b) => ('key' in a && 'key' in b ? compareText(a.key, b.key) : 0));
  },
});

async function allNodes(project: Project, host: Host): Promise<ListItem[]> {
  const pace = pacer(host);
  const lists: ListItem[][] = [];
  for (const ability of idsOf(project, 'ability')) {
    if (hasResource(project, { kind: 'ability', id: ability })) lists.push(itemsOf(project, 'node', { ability }));
    await pace();
  }
  return lists.flat();
}
