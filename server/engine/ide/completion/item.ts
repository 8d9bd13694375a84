import type { Span } from '../../base/text.ts';
import type { SymbolKind } from '../../model/reference.ts';
import type { Block } from '../hover/markup.ts';

export type ItemKind = SymbolKind | 'key' | 'value' | 'rule' | 'local';

export interface CompletionItem {
  /** The plain name. */
  readonly label: string;
  readonly kind: ItemKind;
  /** What `text` replaces. It lies on the cursor's line and holds the cursor. */
  readonly span: Span;
  readonly text: string;
  /** Whether `text` has tab stops, written as TextMate does. Its later lines are indented relative to the cursor's. */
  readonly isSnippet?: boolean;
  /** What the typed part of the span is matched against, when that is not the label. */
  readonly filterText?: string;
  /** It leaves the cursor where one of a list of values belongs. */
  readonly opensValues?: boolean;
  /** A few words beside the label. */
  readonly detail?: string | undefined;
  readonly documentation?: readonly Block[];
}

export interface Completions {
  /** Best first. */
  readonly items: readonly CompletionItem[];
  /** The list was cut or narrowed, so the editor must ask again as the word changes. */
  readonly incomplete: boolean;
}

export interface CompletionOptions {
  readonly snippets: boolean;
  /** Whether the editor is known to put the cursor's indentation before each later line of a snippet. */
  readonly reindents: boolean;
}

export const NO_COMPLETIONS: Completions = { items: [], incomplete: false };
export const MAX_ITEMS = 100;

function holdsInOrder(name: string, letters: string): boolean {
  let at = 0;
  for (const letter of letters) if ((at = name.indexOf(letter, at) + 1) === 0) return false;
  return true;
}

/** A name that starts with what is typed, then one that holds it, then one that holds its letters in order. */
function bestMatches(names: readonly string[], typed: string): string[] {
  const wanted = typed.toLowerCase();
  const [starting, holding, loose]: [string[], string[], string[]] = [[], [], []];
  for (const name of names) {
    const lower = name.toLowerCase();
    const at = lower.indexOf(wanted);
    if (at === 0 && starting.push(name) === MAX_ITEMS) break;
    if (at > 0) holding.push(name);
    else if (at < 0 && loose.length < MAX_ITEMS && holdsInOrder(lower, wanted)) loose.push(name);
  }
  return starting.concat(holding, loose).slice(0, MAX_ITEMS);
}

/** A short list is left for the editor to filter. Of a long one, only the best matches are ever described. */
export function offer(names: readonly string[], typed: string, itemOf: (name: string) => CompletionItem): Completions {
  const incomplete = names.length > MAX_ITEMS;
  return { items: (incomplete ? bestMatches(names, typed) : names).map(itemOf), incomplete };
}

export function escapeSnippet(text: string): string {
  return text.replace(/[\\$}]/g, '\\$&');
}
