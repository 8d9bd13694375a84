import { t } from '../base/language.ts';
import { didYouMean } from '../base/near-miss.ts';
import { Refusal } from '../base/refusal.ts';
import { compareText, quoted } from '../base/text.ts';
import { rangeOf } from '../check/findings.ts';
import { isFolderKind, type SOUGHT_KINDS } from '../base/kinds.ts';
import { resourceAt } from '../model/layout.ts';
import type { Project } from '../model/project.ts';
import { referencesTo } from '../model/reference-index.ts';
import { ALL_TOOLS, type Reference, type SymbolId, splitMember, toolSymbol } from '../model/reference.ts';
import { suggestionsFor } from '../model/resolve.ts';
import { existenceOf, scopeOf } from '../model/symbols.ts';
import type { ReportedRange } from '../base/report.ts';
import { requireResource } from '../model/require.ts';
import { summaryLine } from './summary-line.ts';

export interface FoundReference extends ReportedRange {
  /** The whole name as it stands there, such as `github/*`. */
  readonly written: string;
  /** The resource whose file that is, as `kind.id`. */
  readonly usedBy: string;
}

/** Also finds the references to what does not exist, which is how a misspelling is hunted down. */
export function findReferences(project: Project, kind: (typeof SOUGHT_KINDS)[number], id: string): FoundReference[] {
  const symbol = kind === 'tool' ? toolSymbol(id) : { kind, id };
  const exists = existenceOf(project, symbol) === 'found';
  const references = [...referencesTo(project, symbol), ...(exists ? wildcardsOver(project, symbol) : [])];
  if (references.length === 0 && !exists) refuseUnknown(project, symbol);
  return references
    .sort((a, b) => compareText(a.file, b.file) || a.start - b.start)
    .map((reference) => {
      const user = resourceAt(reference.file);
      const usedBy = user ? `${user.kind}.${user.id}` : '';
      return { ...rangeOf(project, reference), written: summaryLine(reference.site.written), usedBy };
    });
}

function wildcardsOver(project: Project, symbol: SymbolId): Reference[] {
  const { owner, name } = splitMember(symbol);
  const isOneTool = symbol.kind === 'mcp-tool' && name !== ALL_TOOLS;
  return isOneTool ? referencesTo(project, { kind: 'mcp-tool', id: `${owner}/${ALL_TOOLS}` }) : [];
}

function refuseUnknown(project: Project, symbol: SymbolId): never {
  const { kind, id } = symbol;
  if (isFolderKind(kind)) requireResource(project, kind, id);
  const scope = id.slice(0, scopeOf(symbol).length + 1);
  const suggestions = suggestionsFor(project, symbol, id.slice(scope.length)).map((name) => scope + name);
  const message = t(
    `Nothing declares or names the ${kind} ${quoted(id)}.`,
    `没有任何地方声明或引用 ${kind} ${quoted(id)}。`,
  );
  throw new Refusal('not-found', message + didYouMean(suggestions));
}
