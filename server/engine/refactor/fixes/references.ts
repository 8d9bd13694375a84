import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { nameOf } from '../../base/paths.ts';
import { quoted } from '../../base/text.ts';
import { addRemovals, addRenaming } from '../manage/mend-references.ts';
import type { Mending } from '../manage/mending.ts';
import { requireFreeId } from '../../model/require.ts';
import { isValidId } from '../../model/ids.ts';
import { abilityOf, resourceAt } from '../../model/layout.ts';
import { isFolderKind } from '../../base/kinds.ts';
import { mcpToolsOf } from '../../model/mcp-tools.ts';
import { memoized, type Project } from '../../model/project.ts';
import { ALL_TOOLS, NO_NODE, partsOf, type Reference, splitMember } from '../../model/reference.ts';
import { suggestionsFor } from '../../model/resolve.ts';
import { hasResource } from '../../model/resources.ts';
import { existenceOf } from '../../model/symbols.ts';
import { MANAGED_KINDS } from '../kinds/index.ts';
import { type Proposal, type Proposer, yamlProposal } from './fix.ts';
import { isSureSpelling, MOST_SUGGESTIONS, respellLabel } from './spelling.ts';
import { notationIn, viewOf } from '../../model/views.ts';
import { ABILITY, NODE, memberIn, MCP } from '../../model/fields.ts';
import { typeWantedBy } from '../../model/dependencies.ts';
import { controlListOf } from '../../model/controls.ts';
import { toData } from '../../syntax/yaml/navigate.ts';
import { referencesOfFile } from '../../model/fragments.ts';
import type { YamlPath } from '../../syntax/yaml/tree.ts';

const referencesByOffset = memoized((project, file) =>
  groupBy(referencesOfFile(project, file), ({ site }) => site.start),
);

/** The whole references that are written where this part is. Through aliases there may be several. */
export function wholesAt(project: Project, { file, site }: Reference): Reference[] {
  return referencesByOffset(project, file).get(site.start) ?? [];
}

export const respellReference: Proposer = (project, { file, reference: part, suggestions = [] }) => {
  if (!part) return [];
  const { kind } = part.target;
  const notation = notationIn(project, file);
  const namesMcpTool = kind === 'mcp' || kind === 'mcp-tool';
  const proposals = suggestions.slice(0, MOST_SUGGESTIONS).map((name): Proposal => {
    const inner = misspeltOutput(project, part, name);
    const isSure =
      isSureSpelling(file, part.name, suggestions) &&
      (!inner || isSureSpelling(file, inner.written, inner.suggestions)) &&
      // It is the folder's name that is wrong then.
      (!isFolderKind(kind) || isValidId(kind, name));
    const [output] = inner?.suggestions ?? [];
    return {
      ...(inner
        ? respellLabel(part.site.written, notation.write('output', `${name}.${output}`))
        : respellLabel(part.name, name)),
      automatic: isSure && !namesMcpTool,
      plan(mending) {
        respell(mending, part, name);
        if (output !== undefined) for (const whole of wholesAt(project, part)) addRenaming(mending, whole, output);
      },
    };
  });
  if (kind !== 'tool' || !hasResource(project, { kind: 'mcp', id: part.name })) return proposals;
  const allTools = notation.write('tool', `${part.name}/${ALL_TOOLS}`);
  const whole = { ...part, name: part.site.written, at: 0 };
  return [
    ...proposals.map((proposal) => ({ ...proposal, automatic: false })),
    { ...respellLabel(whole.name, allTools), plan: (mending) => addRenaming(mending, whole, allTools) },
  ];
};

export function respell(mending: Mending, part: Reference, name: string): void {
  if (part.site.form !== 'yaml') return addRenaming(mending, part, name);
  for (const whole of wholesAt(mending.project, part)) {
    const same = partsOf(whole).find(({ target }) => target.kind === part.target.kind);
    if (same) addRenaming(mending, same, name);
  }
}

/** In `plna.dyas`, only the Node is reported, but its output is misspelt too. */
function misspeltOutput(
  project: Project,
  part: Reference,
  node: string,
): { written: string; suggestions: string[] } | undefined {
  const whole = wholesAt(project, part).find(({ qualifier }) => qualifier === part);
  if (whole?.target.kind !== 'output') return undefined;
  const address = part.target.id.slice(0, part.target.id.length - part.name.length) + node;
  const output = { kind: 'output', id: `${address}.${whole.name}` } as const;
  const suggestions = existenceOf(project, output) === 'missing' ? suggestionsFor(project, output, whole.name) : [];
  return suggestions.length > 0 ? { written: whole.name, suggestions } : undefined;
}

export const offerToCreate: Proposer = (project, { reference: part }) => {
  const kind = part?.target.kind;
  if (!part || !kind || !isFolderKind(kind)) return [];
  // A new Node has no output. A new server's tools are discovered with it.
  if (kind !== 'mcp' && kind !== 'tool' && part.name !== part.site.written) return [];
  const { id } = part.target;
  if (kind === 'node' && !takesNewNode(project, abilityOf(id))) return [];
  const needsSource = kind === 'mcp' || kind === 'knowledge';
  const { label } = project.types[kind];
  const name = quoted(part.name) + (needsSource ? '…' : '');
  return [
    {
      id: 'create',
      title: t(`Create ${label} ${name}`, `创建 ${label} ${name}`),
      operation: { name: 'create', input: { kind, id } },
      plan() {
        MANAGED_KINDS[kind].checkName?.(id);
        requireFreeId(project, kind, id);
      },
    },
  ];
};

function takesNewNode(project: Project, id: string): boolean {
  const ability = { kind: 'ability', id } as const;

  const isEditable = (file: string): boolean => project.facts(file).parsed || !project.store.entry(file);
  return !viewOf(project, 'ability', id).isWrong(ABILITY.nodes) && project.filesOf(ability).every(isEditable);
}

export const declareOutput: Proposer = (project, { reference }) => {
  if (reference?.target.kind !== 'output' || reference.site.form !== 'yaml') return [];
  const { owner, name } = splitMember(reference.target);
  if (owner === NO_NODE || name === '') return [];
  const type = typeWantedBy(project, reference) ?? 'string';
  const [output, node] = [quoted(name), quoted(nameOf(owner))];
  const title = t(`Add the output ${output} to Node ${node}`, `为 Node ${node} 添加输出 ${output}`);
  const source = viewOf(project, 'node', owner);
  return [yamlProposal({ id: 'declare', title }, source.file, ...source.set(NODE.outputs.at(name), { type }))];
};

export const removeReference: Proposer = (project, { reference }) => {
  if (!reference) return [];
  const wholes = wholesAt(project, reference);
  // The tool may come back, and must then still be denied.
  if (wholes.some((whole) => controlListOf(whole) === 'deny')) return [];
  const name = quoted(reference.site.written);
  const title = t(`Remove the reference to ${name}`, `移除对 ${name} 的引用`);
  return [{ id: 'remove', title, plan: (mending) => addRemovals(mending, wholes) }];
};

const indexIn = (path: YamlPath): unknown => path.findLast((step) => typeof step === 'number');

export const removeDuplicate: Proposer = (project, { file, path, reference }) => {
  if (!path) return [];
  const server = reference ? undefined : viewOf(project, 'mcp', resourceAt(file)?.id);
  const index = Number(memberIn(server?.fieldAt(path), MCP.tools));
  const written = reference?.site.written ?? server?.values.tools?.[index]?.name ?? '';
  const name = quoted(written);
  const label = { id: 'remove', title: t(`Remove the duplicate ${name}`, `移除重复的 ${name}`), preferred: true };
  if (!reference) {
    // Of two MCP tools that differ, either may be the right one.
    const first = mcpToolsOf(project, resourceAt(file)?.id ?? '')?.get(written)?.index ?? index;
    const [one, other] = [first, index].map((each) => toData(server?.nodeOf(MCP.tools.at(each))));
    return [yamlProposal({ ...label, automatic: isDeepStrictEqual(one, other) }, file, { op: 'remove', path })];
  }
  // An alias of the whole list loses the item too. An alias of the item, which may be the first of the two, does not.
  const plan = (mending: Mending): void =>
    addRemovals(
      mending,
      wholesAt(project, reference).filter(({ site }) => site.form === 'yaml' && indexIn(site.path) === indexIn(path)),
    );
  return [{ ...label, automatic: true, plan }];
};
