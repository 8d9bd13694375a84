import type { FileCreation } from '../../base/change.ts';
import { groupBy } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { joinPath, nameOf } from '../../base/paths.ts';
import { appendEntry } from '../../edit/markdown/append-node-item.ts';
import type { Entry } from '../../edit/markdown/new-entry.ts';
import { requireParsed } from '../manage/broken-files.ts';
import { Mending } from '../manage/mending.ts';
import { NODE_GUIDE } from '../manage/referrers.ts';
import { requireFreeId, requireResource } from '../../model/require.ts';
import { orderingReferencesOf, predecessorsOf } from '../../model/dependencies.ts';
import { abilityOf, folderOf, mainFileOf, parentFolderOf, resourceAt } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import type { Reference } from '../../model/reference.ts';
import { idsOf, nodesOf } from '../../model/resources.ts';
import {
  itemOf,
  KEEP_FILE,
  type ManagedKind,
  type ResourceItem,
  scaffold,
  titleOf,
  LEFT_OPEN,
  newDocument,
} from './kind.ts';
import { entryNodeOf, listedNodesOf } from '../../model/abilities.ts';
import { viewOf } from '../../model/views.ts';
import { NODE, ABILITY } from '../../model/fields.ts';
import { scaffoldText } from '../../model/scaffold-text.ts';

export interface NodeItem extends ResourceItem<'node'> {
  readonly name: string | null;
  readonly entry: boolean;
  readonly requirements: boolean;
  readonly dod: boolean;
}

export const node: ManagedKind<NodeItem> = {
  list(project, { ability }) {
    const abilities =
      ability === undefined ? idsOf(project, 'ability') : [requireResource(project, 'ability', ability).id];
    return abilities.flatMap((owner) => {
      const entry = entryNodeOf(viewOf(project, 'ability', owner));
      return nodesOf(project, owner).map((resource) => {
        const has = (name: string): boolean => project.store.entry(joinPath(folderOf(resource), name)) !== undefined;
        return {
          ...itemOf('node', resource.id),
          name: viewOf(project, 'node', resource.id).text(NODE.name) ?? null,
          entry: nameOf(resource.id) === entry,
          requirements: has('requirements.md'),
          dod: has('dod.md'),
        };
      });
    });
  },

  create(project, id, { listedIn = [] }) {
    const { creations } = scaffold(requireFreeId(project, 'node', id), filesOf(project, id)).change;
    const { list } = abilityFilesOf(id);
    const mending = new Mending(project);
    addListings(mending, [{ id }], listedIn);
    // Until the user saves the file that lists it, the disk does not.
    return { ...mending.finish({ creations }), details: {}, mayAdd: listedIn.includes(list) ? ['node-unlisted'] : [] };
  },

  delete(mending, id, references) {
    noteNewEntry(mending, id);
    noteLostOrder(mending, id, references);
    return { creations: keepFilesFor(mending.project, abilityOf(id), [id]), mayAdd: LEFT_EMPTY };
  },
};

/** The errors of an Ability that has lost its last Node. */
export const LEFT_EMPTY = ['ability-empty', 'file-empty'];

/** What keeps an Ability's `nodes/` in git once these Nodes have left it. */
export function keepFilesFor({ store }: Project, ability: string, leaving: readonly string[]): FileCreation[] {
  const [folder, names] = [parentFolderOf('node', ability), new Set(leaving.map(nameOf))];
  const others = [...store.list(folder).entries.keys()].filter((name) => !names.has(name));
  // Git ignores most hidden files, such as `.DS_Store`, so they do not keep the folder.
  const isKept = others.some((name) => name === KEEP_FILE || !name.startsWith('.'));
  return isKept ? [] : [{ path: joinPath(folder, KEEP_FILE), content: '' }];
}

/** For a Node, or for an Ability itself. */
export function abilityFilesOf(id: string): { list: string; guide: string } {
  const ability = { kind: 'ability', id: abilityOf(id) } as const;
  return { list: mainFileOf(ability), guide: joinPath(folderOf(ability), NODE_GUIDE) };
}

/** Lists Nodes of one Ability in those of its two files that lack them, but for the files in `except`. */
export function addListings(
  mending: Mending,
  nodes: readonly { readonly id: string; readonly entry?: Entry; readonly beside?: unknown }[],
  except: readonly string[] = [],
): void {
  const { project } = mending;
  const ability = abilityOf(nodes[0]?.id ?? '');
  const { list, guide } = abilityFilesOf(ability);
  const lackedBy = (file: string): typeof nodes => {
    const isOurs = !except.includes(file) && project.store.entry(file) !== undefined;
    const lacked = nodes.filter(({ id }) => isOurs && !filesListingNode(project, id).includes(file));
    if (lacked.length > 0) requireParsed(project, [file]);
    return lacked;
  };
  for (const { id, beside } of lackedBy(list))
    mending.editYaml(list, ...viewOf(project, 'ability', ability).append(ABILITY.nodes, nameOf(id), beside));
  const summary = scaffoldText('nodeSummary');
  for (const { id, entry = { id: nameOf(id), summary } } of lackedBy(guide))
    mending.editInTurn(guide, (text) => appendEntry(text, entry));
}

/** Those of its Ability's two files that list a Node. A mention in running text does not list it. */
export function filesListingNode(project: Project, id: string): string[] {
  const { list, guide } = abilityFilesOf(id);
  const ability = viewOf(project, 'ability', abilityOf(id));
  const inList = ability.spelling.lacks(ABILITY.nodes) || listedNodesOf(ability).includes(nameOf(id));
  const inGuide = project.facts(guide).references.some(({ target, site }) => {
    return target.id === id && (site.form === 'link' || (site.form === 'code' && site.code.opens !== undefined));
  });
  return [...(inList ? [list] : []), ...(inGuide ? [guide] : [])];
}

function noteNewEntry(mending: Mending, id: string): void {
  const [ability, name] = [viewOf(mending.project, 'ability', abilityOf(id)), nameOf(id)];
  const next = entryNodeOf(ability, name);
  if (next === undefined || entryNodeOf(ability) !== name) return;
  const message = t(
    `"${next}" becomes the entry Node, in place of "${name}".`,
    `"${next}" 将取代 "${name}" 成为入口 Node。`,
  );
  mending.notice('entry-changed', message, ability.keyLocation(ABILITY.nodes));
}

const MOST_NAMED = 5;

function noteLostOrder(mending: Mending, id: string, references: readonly Reference[]): void {
  const { project } = mending;
  const earlier = predecessorsOf(project, id).filter((other) => other !== id);
  for (const file of groupBy(references, (reference) => reference.file).keys()) {
    const holder = resourceAt(file);
    if (holder?.kind !== 'node') continue;
    const wait = orderingReferencesOf(project, holder.id).find(({ target }) => target.id === id);
    if (!wait) continue;
    const kept = new Set([holder.id, ...predecessorsOf(project, holder.id)]);
    const lost = earlier.slice(0, kept.size + MOST_NAMED).filter((other) => !kept.has(other));
    const [waiter, name] = [nameOf(holder.id), nameOf(id)];
    const through = lost
      .slice(0, MOST_NAMED)
      .map((other) => `"${nameOf(other)}"`)
      .join(', ');
    const also = through && t(` Nor does it wait, through that Node, for ${through}.`, `也不再经由它等待 ${through}。`);
    mending.notice(
      'ordering-lost',
      t(`"${waiter}" no longer waits for "${name}".`, `"${waiter}" 不再等待 "${name}"。`) + also,
      wait,
    );
  }
}

function mainText(project: Project, name: string): string {
  const spelling = project.spellingOf('node');
  const [after, type, from] = [NODE.schedule.after, NODE.inputs.at().type, NODE.inputs.at().from].map((field) =>
    spelling.keyOf(field),
  );
  const output = spelling.notation.write('output', 'NODE.OUTPUT');
  const isUsual = ![NODE.inputs.at().type, NODE.inputs.at().from].some((field) => spelling.lacks(field));
  const values = {
    name,
    schedule: { after: [] },
    skills: [],
    tools: [],
    knowledge: [],
    inputs: LEFT_OPEN,
    outputs: LEFT_OPEN,
  };
  return newDocument(project, 'node', values, [
    [
      NODE.schedule,
      ['', t(`"${after}" lists the Nodes that must finish first.`, `"${after}" 列出必须先完成的 Node。`)],
    ],
    [NODE.skills, ['']],
    [
      NODE.inputs,
      !isUsual
        ? ['']
        : [
            '',
            t(
              `Each has a "${type}". An input may be filled "${from}: ${output}".`,
              `每一项都有 "${type}"。输入可以用 "${from}: ${output}" 取自其它 Node。`,
            ),
          ],
    ],
  ]);
}

function filesOf(project: Project, id: string): Record<string, string> {
  const scope = project.scopeOf({ kind: 'node', id });
  const [input, variable] = (['inputs', 'variables'] as const).map((root) => scope.write(root, 'NAME').join('.'));
  return {
    'node.yaml': mainText(project, titleOf(id)),
    'prompt.md': `${t(
      `{# A Jinja template: ${input} comes from node.yaml, and ${variable} from the Config. #}`,
      `{# 这是 Jinja 模板：${input} 来自 node.yaml，${variable} 来自 Config。 #}`,
    )}
${scaffoldText('nodePrompt')}
`,
    'description.md': `${scaffoldText('nodeDescription')}
`,
  };
}
