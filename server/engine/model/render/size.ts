// Estimates of what a prompt costs. How TrisMind assembles a request is not public.
import { groupBy } from '../../base/data.ts';
import { Refusal } from '../../base/refusal.ts';
import { accessOf } from '../access.ts';
import { mainFileOf, type Resource } from '../layout.ts';
import { mcpToolsOf } from '../mcp-tools.ts';
import { memoized, type Project } from '../project.ts';
import { splitMember, toolSymbol } from '../reference.ts';
import { type RenderedPrompt, renderPrompt } from './prompt.ts';
import { countTokens } from './tokens.ts';

export const SOURCE_KINDS = ['prompt', 'fragment', 'skill', 'tool'] as const;

export interface TokenSource {
  readonly file: string;
  readonly kind: (typeof SOURCE_KINDS)[number];
  readonly tokens: number;
}

export const totalOf = (sources: readonly Pick<TokenSource, 'tokens'>[]): number =>
  sources.reduce((sum, { tokens }) => sum + tokens, 0);

export function sourcesOfText({ byFile }: RenderedPrompt): TokenSource[] {
  return Array.from(byFile, ([file, text], at) => ({
    file,
    kind: at === 0 ? 'prompt' : 'fragment',
    tokens: countTokens(text),
  }));
}

/** The tokens of a prompt and its fragments, with defaults and placeholders for its inputs; or why it cannot be rendered. */
export function measurePrompt(project: Project, resource: Resource): number | Refusal {
  try {
    return totalOf(sourcesOfText(renderPrompt(project, resource)));
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** The same, and nothing for a prompt that cannot be rendered. */
export function sizeOfPrompt(project: Project, resource: Resource): number | undefined {
  const size = measurePrompt(project, resource);
  return size instanceof Refusal ? undefined : size;
}

const skillSource = memoized((project, id): TokenSource => {
  const file = mainFileOf({ kind: 'skill', id });
  return { file, kind: 'skill', tokens: countTokens(project.store.text(file)?.replaceAll('\r\n', '\n') ?? '') };
});

/** A local Tool's signature and docstring, or an MCP tool's name, description and schema. */
const toolSource = memoized((project, id): TokenSource => {
  const symbol = toolSymbol(id);
  if (symbol.kind === 'tool') {
    const file = mainFileOf({ kind: 'tool', id });
    const { signature = id, docstring = '' } =
      project.facts(file).python?.functions.findLast(({ name }) => name === id) ?? {};
    return { file, kind: 'tool', tokens: countTokens(`${signature}\n${docstring}`.replaceAll('\r\n', '\n')) };
  }
  const { owner, name } = splitMember(symbol);
  const { description, input_schema } = mcpToolsOf(project, owner)?.get(name)?.values ?? {};
  const definition = JSON.stringify({ name, description, input_schema });
  return { file: mainFileOf({ kind: 'mcp', id: owner }), kind: 'tool', tokens: countTokens(definition) };
});

/** The Skills and tools that a Node has, by file. */
export function sourcesOfGrants(project: Project, resource: Resource): TokenSource[] {
  const grants = resource.kind === 'node' ? accessOf(project, resource.id) : [];
  const sources = grants.flatMap(({ kind, id }) =>
    kind === 'knowledge' ? [] : (kind === 'skill' ? skillSource : toolSource)(project, id),
  );
  return Array.from(
    groupBy(sources, ({ file }) => file),
    ([file, own]) => ({ file, kind: own[0]?.kind ?? 'tool', tokens: totalOf(own) }),
  );
}
