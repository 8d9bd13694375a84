import type { Span } from '../../base/text.ts';
import { Fault } from './faults.ts';
import { nextTag } from './lexer.ts';
import { TemplateParser } from './parser.ts';
import type { Scope } from './scope.ts';
import type { Tag, Token } from './tokens.ts';
import { UseFinder } from './use-finder.ts';

export interface TemplateContext {
  /** What stands before the word, with a local name replaced by what it stands for. Empty at a path's first name. */
  readonly path: readonly string[];
  /** The name around the cursor, on both sides of it. Empty before its first letter is typed. */
  readonly word: Span;
  /** The names that the template has bound here, innermost first. */
  readonly locals: readonly string[];
}

const REST_OF_NAME = /\p{XID_Continue}*/uy;
const TAGS_WITH_VALUE = new Set([
  'if',
  'elif',
  'do',
  'print',
  'call',
  'include',
  'extends',
  'import',
  'from',
  'autoescape',
  'pluralize',
]);
/** In these tags, values stand only after this token. Before it, a new name is being made up. */
const VALUE_STARTS_AFTER = new Map(
  Object.entries({ for: 'in', set: '=', with: '=', trans: '=', macro: '=', filter: '(' }),
);

/**
 * What could be named at `offset`, in a text that need not parse. Undefined where no variable belongs:
 * outside tags, in raw blocks, comments and strings, at the name of a tag, filter or test, and after
 * a value whose keys cannot be known.
 */
export function templateContextAt(text: string, offset: number): TemplateContext | undefined {
  const head = text.slice(0, Math.max(0, offset));
  const parser = new TemplateParser(head);
  let tag = nextTag(head, 0);
  for (; tag && tag.last.type !== 'end-of-text'; tag = nextTag(head, tag.end)) addIfValid(parser, tag);
  if (!tag) return undefined;

  const last = tag.tokens.at(-1);
  const typed = last?.type === 'name' && last.end === head.length ? last : undefined;
  const before = typed ? tag.tokens.slice(0, -1) : tag.tokens;
  if (!typed && last?.type !== 'operator' && last?.end === head.length) return undefined;
  if (tag.kind === 'statement' && !reachesValue(before)) return undefined;
  const written = pathBefore(before);
  const scope = scopeAt(parser, tag, before);
  if (!written || !scope) return undefined;

  const [first, ...keys] = written;
  const binding = first === undefined ? undefined : scope.lookUp(first);
  const path = binding ? binding.path?.concat(keys) : written;
  REST_OF_NAME.lastIndex = head.length;
  const word = { start: typed?.start ?? head.length, end: head.length + (REST_OF_NAME.exec(text)?.[0].length ?? 0) };
  return path && { path, word, locals: scope.names() };
}

function addIfValid(parser: TemplateParser, tag: Tag): void {
  try {
    parser.add(tag);
  } catch (fault) {
    if (!(fault instanceof Fault)) throw fault;
  }
}

function reachesValue(tokens: readonly Token[]): boolean {
  const name = tokens[0]?.text ?? '';
  return TAGS_WITH_VALUE.has(name) || tokens.some(({ text }) => text === VALUE_STARTS_AFTER.get(name));
}

function scopeAt(parser: TemplateParser, tag: Tag, tokens: readonly Token[]): Scope | undefined {
  // The filter in `for a in list if …` already sees `a`.
  const filter =
    tag.kind === 'statement' && tokens[0]?.text === 'for' ? tokens.findIndex(({ text }) => text === 'if') : -1;
  if (filter > 0) addIfValid(parser, { ...tag, tokens: tokens.slice(0, filter), last: { ...tag.last, type: 'close' } });
  parser.body.push({ kind: 'cursor', start: tag.start, end: tag.end });
  return new UseFinder(parser.statements).cursorScope;
}

/** The names of the `a.b["c"].` with which the tokens end. */
function pathBefore(tokens: readonly Token[]): string[] | undefined {
  const textAt = (index: number): string | undefined => tokens[index]?.text;
  const names: string[] = [];
  let at = tokens.length - 1;
  while (textAt(at) === '.') {
    for (at--; textAt(at) === ']' && tokens[at - 1]?.type === 'string' && textAt(at - 2) === '['; at -= 3) {
      names.push(textAt(at - 1)?.slice(1, -1) ?? '');
    }
    const name = tokens[at--];
    if (name?.type !== 'name') return undefined;
    names.push(name.text);
  }
  const namesFilterOrTest =
    textAt(at) === '|' || textAt(at) === 'is' || (textAt(at) === 'not' && textAt(at - 1) === 'is');
  return namesFilterOrTest || textAt(at) === 'as' ? undefined : names.reverse();
}
