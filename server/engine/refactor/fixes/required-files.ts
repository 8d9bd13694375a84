import { basename } from 'node:path';
import { joinPath, nameOf } from '../../base/paths.ts';
import { changeOf } from '../../base/change.ts';
import { plainFiles } from '../kinds/plain-files.ts';
import { knowledgeEntryOf } from '../../model/knowledge-sources.ts';
import { abilityOf, folderOf, mainFileOf, type Resource, resourceAt } from '../../model/layout.ts';
import type { FolderKind } from '../../base/kinds.ts';
import type { Project } from '../../model/project.ts';
import { idsOf, nodeNamesOf, nodesOf } from '../../model/resources.ts';
import { MANAGED_KINDS } from '../kinds/index.ts';
import { KEEP_FILE, titleOf, newDocument } from '../kinds/kind.ts';
import { entryFor } from './knowledge.ts';
import { placeholderDescription } from './schemas.ts';
import type { Values } from '../../model/values.ts';
import { typeWantedBy } from '../../model/dependencies.ts';
import { recordAt } from '../../base/data.ts';
import { toData } from '../../syntax/yaml/navigate.ts';
import { parseYaml } from '../../syntax/yaml/parse.ts';
import { scaffoldText } from '../../model/scaffold-text.ts';

/** The file that stands in for a missing one, with text that validates. An MCP server's cannot be guessed. */
export function requiredFile(project: Project, file: string): { path: string; text: () => string } | undefined {
  const resource = resourceAt(file);
  if (!resource || resource.kind === 'mcp') return undefined;
  if (nameOf(file) === 'nodes') return { path: joinPath(file, KEEP_FILE), text: () => '' };
  return { path: file, text: () => textOf(project, resource, file) };
}

function textOf(project: Project, resource: Resource, file: string): string {
  const { kind, id } = resource;
  const isMain = file === mainFileOf(resource);
  switch (kind) {
    case 'config':
      return newDocument(project, 'config', { metadata: { name: basename(project.root) || 'agent' } });
    case 'prompt':
      return `${scaffoldText('systemPrompt')}\n`;
    case 'retrieval':
      return newDocument(project, 'retrieval', {
        knowledge: Object.fromEntries(idsOf(project, 'knowledge').map((each) => [each, entryFor(each)])),
      });
    case 'knowledge':
      return `# ${id}\n\n- source: \`${knowledgeEntryOf(project, id)?.path ?? ''}\`\n`;
    case 'ability':
      if (!isMain) return scaffolded(project, kind, id, file);
      return newDocument(project, 'ability', {
        name: titleOf(id),
        description: placeholderDescription(),
        nodes: nodeNamesOf(project, id),
      });
    case 'node':
      return isMain
        ? newDocument(project, 'node', { name: titleOf(id), ...portsInUse(project, id) })
        : scaffolded(project, kind, id, file);
    case 'skill':
    case 'tool':
      return scaffolded(project, kind, id, file);
    default: {
      const text = plainFiles()[file] ?? '';
      if (kind !== 'policy' || !project.spellingOf(kind).map) return text;
      return newDocument(project, kind, recordAt(toData(parseYaml(text).root)));
    }
  }
}

/** The text that the file would have in a new resource. */
function scaffolded(project: Project, kind: FolderKind, id: string, file: string): string {
  const without = project.after(changeOf({ deletions: [folderOf({ kind, id })] }));
  const listedIn = project.filesOf({ kind: 'ability', id: abilityOf(id) });
  const { creations } = MANAGED_KINDS[kind].create(without, id, { listedIn }).change;
  const content = creations.find(({ path }) => path === file)?.content;
  return typeof content === 'string' ? content : '';
}

/** The inputs that a Node's prompt reads, and the outputs that other Nodes take from it. */
function portsInUse(project: Project, node: string): Values<'node'> {
  const ports = { input: new Map<string, { type: string }>(), output: new Map<string, { type: string }>() };
  for (const file of nodesOf(project, abilityOf(node)).flatMap((sibling) => project.filesOf(sibling))) {
    for (const reference of project.facts(file).references) {
      const { target, name } = reference;
      if ((target.kind !== 'input' && target.kind !== 'output') || target.id !== `${node}.${name}`) continue;
      ports[target.kind].set(name, { type: typeWantedBy(project, reference) ?? 'string' });
    }
  }
  const [inputs, outputs] = [ports.input, ports.output].map((used) =>
    used.size > 0 ? Object.fromEntries(used) : undefined,
  );
  return { inputs, outputs };
}
