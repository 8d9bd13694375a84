import { recordAt } from '../../base/data.ts';
import { joinPath } from '../../base/paths.ts';
import { knowledgeEntryOf } from '../../model/knowledge-sources.ts';
import { folderOf, mainFileOf, type Resource } from '../../model/layout.ts';
import { type PublicKind, byKind, PUBLIC_KINDS } from '../../base/kinds.ts';
import { mcpToolsOf } from '../../model/mcp-tools.ts';
import type { Project } from '../../model/project.ts';
import { idsOf, resourcesOf } from '../../model/resources.ts';
import { viewOf, viewOfFile } from '../../model/views.ts';
import { namesOf } from '../../model/values.ts';

export type SearchKind = PublicKind | 'mcp-tool';

/** What a resource says about itself. Values from the Config and from a connection are never among it. */
interface About {
  readonly name?: string;
  /** The first that holds text is the one shown. */
  readonly descriptions: readonly (string | undefined)[];
  readonly parameters?: readonly string[];
  readonly enabled?: boolean;
}

export interface SearchEntry extends About {
  readonly kind: SearchKind;
  readonly id: string;
  readonly file: string;
}

/** A Markdown file describes its resource in its opening. */
const OPENING_LENGTH = 2000;

function openingOf(project: Project, resource: Resource, name: string): string | undefined {
  return project.store.text(joinPath(folderOf(resource), name))?.slice(0, OPENING_LENGTH);
}

type Described = { readonly name?: string; readonly description?: string } | undefined;

const about = (values: Described, ...more: (string | undefined)[]): About => ({
  name: values?.name,
  descriptions: [values?.description, ...more],
});

function ownWords(project: Project, resource: Resource): About {
  const values = viewOfFile(project, mainFileOf(resource))?.values;
  return about(values && 'description' in values ? values : undefined);
}

const ABOUT: Record<PublicKind, (project: Project, resource: Resource) => About> = {
  ...byKind(PUBLIC_KINDS, () => ownWords),
  ability: (project, ability) =>
    about(viewOf(project, 'ability', ability.id).values, openingOf(project, ability, 'ability.md')),
  node(project, node) {
    const { values } = viewOf(project, 'node', node.id);
    return {
      ...about(values, openingOf(project, node, 'description.md'), values.schedule?.when),
      parameters: [...namesOf(values.inputs), ...namesOf(values.outputs)],
    };
  },
  tool(project, tool) {
    const entry = project.facts(mainFileOf(tool)).python?.functions.findLast(({ name }) => name === tool.id);
    return {
      descriptions: [entry?.docstring, openingOf(project, tool, 'README.md')],
      parameters: entry?.parameters.map(({ name }) => name),
    };
  },
  mcp: (project, { id }) => ({ descriptions: [viewOf(project, 'mcp', id).values.description] }),
  knowledge: (project, { id }) => ({ descriptions: [knowledgeEntryOf(project, id)?.values.description] }),
  prompt: (project, prompt) => ({ descriptions: [openingOf(project, prompt, 'system.md')] }),
  policy: (project) => ({ descriptions: [], parameters: namesOf(recordAt(viewOf(project, 'policy').written)) }),
  config(project) {
    const { metadata, variables, integrations } = viewOf(project, 'config').values;
    return { ...about(metadata), parameters: [...namesOf(variables), ...namesOf(integrations)] };
  },
};

export function* searchEntriesOf(project: Project, kind: SearchKind): Generator<SearchEntry> {
  if (kind === 'mcp-tool') return yield* idsOf(project, 'mcp').flatMap((server) => toolEntriesOf(project, server));
  const resources = resourcesOf(project, kind);
  if (kind === 'tool') for (const tool of resources) project.types.tool.prefetch?.(project, tool);
  for (const resource of resources)
    yield { kind, id: resource.id, file: mainFileOf(resource), ...ABOUT[kind](project, resource) };
}

function toolEntriesOf(project: Project, server: string): SearchEntry[] {
  return Array.from(mcpToolsOf(project, server)?.values() ?? [], ({ name, enabled, values }) => ({
    kind: 'mcp-tool',
    id: `${server}/${name}`,
    file: mainFileOf({ kind: 'mcp', id: server }),
    descriptions: [values.description],
    parameters: namesOf(recordAt(values.input_schema, 'properties')),
    enabled,
  }));
}
