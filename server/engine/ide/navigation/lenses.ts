import { plural, t } from '../../base/language.ts';
import { FILE_START, type Span } from '../../base/text.ts';
import { RETRIEVAL_FILE } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import type { SymbolId } from '../../model/reference.ts';
import { resourceOfFile, targetOf } from './targets.ts';
import { namesOf } from '../../model/values.ts';
import { viewForEditing } from '../half-typed.ts';
import { toolsIn } from '../../model/mcp-tools.ts';

/** A place to show how often a symbol is used. Finding these searches no other file. */
export interface Lens extends Span {
  readonly symbol: SymbolId;
}

export function lensesIn(project: Project, file: string): Lens[] {
  return symbolsOf(project, file).map((symbol) => {
    const target = targetOf(project, symbol);
    // A lens between the lines of a frontmatter or under `id:` would look like one for that key.
    const isHeadOfFile = target?.file !== file || !['tool', 'mcp-tool', 'knowledge'].includes(symbol.kind);
    const { start, end } = isHeadOfFile ? FILE_START : target;
    return { start, end, symbol };
  });
}

function symbolsOf(project: Project, file: string): SymbolId[] {
  if (file === RETRIEVAL_FILE)
    return namesOf(viewForEditing(project, 'retrieval').values.knowledge).map((id) => ({ kind: 'knowledge', id }));
  const resource = resourceOfFile(project, file);
  if (resource?.kind !== 'mcp') return resource ? [resource] : [];
  const tools = new Set(toolsIn(viewForEditing(project, 'mcp', resource.id)).map(({ name }) => name));
  return [resource, ...[...tools].map((name): SymbolId => ({ kind: 'mcp-tool', id: `${resource.id}/${name}` }))];
}

export function describeUses(count: number): string {
  return t(plural(count, 'use'), `${count} 处引用`);
}
