import type { Workspace } from '@astral-sh/ruff-wasm-nodejs';
import type { Span } from '../../../base/text.ts';
import type { NameUse, PythonName, PythonNames, PythonVariable } from '../outline.ts';
import { utf16Offsets } from '../utf8.ts';
import { importsOf } from './imports.ts';
import { findVariables } from './scopes.ts';
import { endOf, keywordOf, type Line, startOf, type Token } from './tokens.ts';
import { treeOf } from './tree.ts';

const CLAUSES = new Set(['elif', 'else', 'except', 'finally']);

function statementsOf(lines: readonly Line[]): Span[] {
  const statements: { start: number; end: number }[] = [];
  for (const [index, line] of lines.entries()) {
    const previous = statements.at(-1);
    const continues = CLAUSES.has(keywordOf(line) ?? '') || keywordOf(lines[index - 1]) === '@';
    if (previous && continues) previous.end = endOf(line);
    else statements.push({ start: startOf(line), end: endOf(line) });
  }
  return statements;
}

/** Trees are costly, so only the top-level statements that mention the name get one. */
function variablesOf(ruff: Workspace, text: string, lines: readonly Line[], name: string): PythonVariable[] {
  const found = statementsOf(lines).flatMap(({ start, end }) => {
    const source = text.slice(start, end);
    if (!source.includes(name)) return [];
    const offsetOf = utf16Offsets(source);
    const placed = (use: NameUse): NameUse[] => {
      // A string's range holds its prefix and quotes too, and an import's the rest of a dotted name.
      const written = source.slice(offsetOf(use.start), offsetOf(use.end));
      const within = use.role === 'export' ? written.lastIndexOf(name) : written.indexOf(name);
      const at = start + offsetOf(use.start) + within;
      return within < 0 ? [] : [{ ...use, start: at, end: at + name.length }];
    };
    return findVariables(treeOf(ruff, source), name).map(({ isGlobal, uses }) => ({
      isGlobal,
      uses: uses.flatMap(placed).sort((a, b) => a.start - b.start),
    }));
  });
  const global = { isGlobal: true, uses: found.flatMap(({ isGlobal, uses }) => (isGlobal ? uses : [])) };
  return [global, ...found.filter(({ isGlobal }) => !isGlobal)].filter(({ uses }) => uses.length > 0);
}

function attributesOf(tokens: readonly Token[], name: string): PythonName[][] {
  return tokens.flatMap(({ kind, text }, last) => {
    if (kind !== 'Identifier' || text !== name) return [];
    let first = last;
    while (tokens[first - 1]?.kind === 'Dot' && tokens[first - 2]?.kind === 'Identifier') first -= 2;
    if (first === last || tokens[first - 1]?.kind === 'Dot') return [];
    const words = tokens.slice(first, last + 1).filter((token) => token.kind === 'Identifier');
    return [words.map(({ text: word, start, end }) => ({ name: word, start, end }))];
  });
}

export function findNames(
  ruff: Workspace,
  { text, name }: { readonly text: string; readonly name: string },
  tokens: readonly Token[],
  lines: readonly Line[],
): PythonNames {
  return {
    variables: variablesOf(ruff, text, lines, name),
    imports: importsOf(lines),
    attributes: attributesOf(tokens, name),
  };
}
