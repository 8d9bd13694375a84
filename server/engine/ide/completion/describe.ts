import { Numeral } from '../../base/numeral.ts';
import type { Project } from '../../model/project.ts';
import type { SymbolId } from '../../model/reference.ts';
import { descriptionOf, kindLabelOf, portOf } from '../hover/declared.ts';
import { paragraph, shortened } from '../hover/markup.ts';
import { shownValueOf } from '../hover/variable-value.ts';
import type { CompletionItem } from './item.ts';

const MAX_DETAIL_LENGTH = 60;
const MAX_DESCRIPTION_LENGTH = 400;

function detailOf(project: Project, symbol: SymbolId): string | undefined {
  if (symbol.kind === 'input' || symbol.kind === 'output') return portOf(project, symbol)?.type;
  if (symbol.kind !== 'variable') return kindLabelOf(symbol.kind);
  const value = shownValueOf(project, symbol);
  if (value instanceof Numeral) return value.text;
  return typeof value === 'object' ? (Array.isArray(value) ? 'array' : 'object') : JSON.stringify(value);
}

/** An item that names a symbol, with what its declaration says of it. */
export function symbolItem(
  project: Project,
  symbol: SymbolId,
  item: Omit<CompletionItem, 'kind' | 'detail' | 'documentation'>,
): CompletionItem {
  const detail = detailOf(project, symbol);
  return {
    ...item,
    kind: symbol.kind,
    detail: detail && shortened(detail.replace(/\s+/g, ' '), MAX_DETAIL_LENGTH),
    documentation: paragraph(shortened(descriptionOf(project, symbol), MAX_DESCRIPTION_LENGTH)),
  };
}
