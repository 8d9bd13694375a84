import { t } from '../../base/language.ts';
import { NameMatcher } from '../../base/near-miss.ts';
import { pacer } from '../../base/pace.ts';
import { nameOf } from '../../base/paths.ts';
import { UsageError } from '../../base/refusal.ts';
import { rangeOf } from '../../check/findings.ts';
import { isFolderKind, PUBLIC_KINDS } from '../../base/kinds.ts';
import type { Project } from '../../model/project.ts';
import { declarationOf } from '../../model/symbols.ts';
import type { WeightedField } from '../../retrieval/index.ts';
import { type SearchEntry, type SearchKind, searchEntriesOf } from './entries.ts';
import { summaryLine } from '../summary-line.ts';

export const SEARCH_KINDS = [...PUBLIC_KINDS, 'mcp-tool'] as const;

/** An item of the public JSON of `search`. */
export interface SearchHit {
  readonly kind: SearchKind;
  readonly id: string;
  readonly name: string;
  readonly description: string;
  readonly file: string;
  readonly line: number;
  /** For an MCP tool. */
  readonly enabled?: boolean;
  /** Above 0, and 1 for the very id that was asked for. */
  readonly score: number;
}

const DEFAULT_LIMIT = 10;

/** As in `tool list`, `tool` covers MCP too. */
const ALSO_COVERS: Partial<Record<SearchKind, SearchKind[]>> = { tool: ['mcp', 'mcp-tool'], mcp: ['mcp-tool'] };

export async function searchResources(
  project: Project,
  text: string,
  kind?: SearchKind,
  limit = DEFAULT_LIMIT,
): Promise<SearchHit[]> {
  const wanted = text.trim();
  if (wanted === '') throw new UsageError('invalid-input', t('Give some text to search for.', '请提供要搜索的文本。'));
  const kinds = kind ? [kind, ...(ALSO_COVERS[kind] ?? [])] : SEARCH_KINDS;
  const documents: { entry: SearchEntry; fields: WeightedField[] }[] = [];
  const pace = pacer();
  for (const each of kinds) {
    for (const entry of searchEntriesOf(project, each)) {
      documents.push({ entry, fields: fieldsOf(entry) });
      await pace();
    }
  }
  const entries = documents.map(({ entry }) => entry);

  const { rankDocuments } = await import('../../retrieval/index.ts');
  const matches = await rankDocuments(documents, wanted, limit);
  const ranked = matches.length > 0 ? matches : await rankDocuments(documents, respelt(wanted, entries), limit);
  const exact = new Set(entries.filter(({ id }) => id === wanted || nameOf(id) === wanted));
  return [
    ...Array.from(exact, (entry) => ({ entry, score: 1 })),
    ...ranked.map(({ document: { entry }, score }) => ({ entry, score })).filter(({ entry }) => !exact.has(entry)),
  ]
    .slice(0, limit)
    .map(({ entry, score }) => hitOf(project, entry, score));
}

function fieldsOf({ id, name = '', descriptions, parameters = [] }: SearchEntry): WeightedField[] {
  const slash = id.indexOf('/');
  const own = id.slice(slash + 1);
  return [
    { text: own, weight: 3 },
    // Every Node of an Ability shares this part, as does every tool of a server.
    { text: id.slice(0, Math.max(0, slash)), weight: 1 },
    { text: name === own ? '' : name, weight: 3 },
    { text: descriptions.join('\n\n'), weight: 1 },
    { text: parameters.join(' '), weight: 1 },
  ];
}

/** The words of ids that the text's words are near misses of. */
function respelt(text: string, entries: readonly SearchEntry[]): string {
  const wordsOf = (name: string): string[] => name.toLowerCase().match(/[a-z\d]{4,}/g) ?? [];
  const matcher = new NameMatcher(new Set(entries.flatMap(({ id }) => wordsOf(id))));
  return wordsOf(text)
    .flatMap((word) => matcher.nearest(word))
    .join(' ');
}

function hitOf(project: Project, entry: SearchEntry, score: number): SearchHit {
  const { kind, id, name, descriptions, file, enabled } = entry;
  const declaration = kind === 'mcp-tool' || isFolderKind(kind) ? declarationOf(project, { kind, id }) : undefined;
  const description = descriptions.map((text) => summaryLine(text?.replace(/^#+ .*$/gm, ''))).find(Boolean) ?? '';
  const line = declaration ? rangeOf(project, declaration).line : 1;
  return {
    kind,
    id,
    name: summaryLine(name),
    description,
    file,
    line,
    ...(enabled === undefined ? {} : { enabled }),
    score,
  };
}
