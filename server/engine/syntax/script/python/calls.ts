import type { PythonCall, PythonCalls, PythonName } from '../outline.ts';
import { importsOf } from './imports.ts';
import type { Line, Token } from './tokens.ts';

/** Enough to tell a mode, a verb or the start of a statement. */
const STRING_START = 40;

/** The start of a string's text, or of an f-string's. */
function textOf({ kind, text }: Token): string | undefined {
  if (kind === 'FStringMiddle') return text.trim().slice(0, STRING_START);
  if (kind !== 'String') return undefined;
  const inner = text.replace(/^\w*("""|'''|"|')([\s\S]*)\1$/, '$2');
  return inner.trim().slice(0, STRING_START);
}

/** What a module imports and calls. A call's name starts from the module that it comes from, where that is known. */
export function callsOf(tokens: readonly Token[], lines: readonly Line[]): PythonCalls {
  const imports: PythonName[] = [];
  const origins = new Map<string, string>();
  for (const { level, module, member, alias } of importsOf(lines)) {
    const words = [...module, ...(member ? [member] : [])];
    const [first, last] = [words[0], words.at(-1)];
    if (!first || !last) continue;
    const name = '.'.repeat(level) + words.map((word) => word.name).join('.');
    imports.push({ name, start: first.start, end: last.end });
    const bound = alias ?? member;
    if (bound) origins.set(bound.name, name);
  }

  const calls: PythonCall[] = [];
  /** By depth: the call whose arguments are being read. */
  const open: ({ strings: string[]; keywords: string[]; count: number } | undefined)[] = [];
  for (const [at, token] of tokens.entries()) {
    const [previous, call] = [tokens[at - 1], open[token.depth]];
    if (call) {
      const startsArgument = previous?.depth !== token.depth || previous.kind === 'Comma';
      if (startsArgument && !/^R(?:par|sqb|brace)$/.test(token.kind)) call.count++;
      if (token.kind === 'Equal' && previous) call.keywords.push(previous.text);
      const text = textOf(token);
      if (text !== undefined) call.strings.push(text);
    }
    open[token.depth + 1] = undefined;
    if (token.kind !== 'Lpar' || previous?.kind !== 'Identifier') continue;
    let first = at - 1;
    while (tokens[first - 1]?.kind === 'Dot' && tokens[first - 2]?.kind === 'Identifier') first -= 2;
    const before = tokens[first - 1]?.kind;
    if (before === 'Def' || before === 'Class') continue;
    const [head = '', ...rest] = tokens.slice(first, at).map(({ text }) => text);
    const name = (before === 'Dot' ? `.${head}` : (origins.get(head) ?? head)) + rest.join('');
    const found = { name, start: tokens[first]?.start ?? 0, end: previous.end, strings: [], keywords: [], count: 0 };
    calls.push((open[token.depth + 1] = found));
  }
  return { imports, calls };
}
