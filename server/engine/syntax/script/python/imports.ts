import type { PythonImport, PythonName, RelativeImport } from '../outline.ts';
import { keywordOf, type Line, splitAt, type Token } from './tokens.ts';

const CATCHES_IMPORT_ERROR = new Set(['ImportError', 'ModuleNotFoundError', 'Exception', 'BaseException']);

const isDot = (token: Token | undefined): boolean => token?.kind === 'Dot' || token?.kind === 'Ellipsis';
const headerOf = (line: Line): Token[] => splitAt(line.tokens, ':', 0)[0] ?? [];
const namesImportError = (header: readonly Token[]): boolean =>
  header.some(({ text }) => CATCHES_IMPORT_ERROR.has(text));

/** Whether a failed import in the body of `lines[index]` is caught there. */
function guardsImports(lines: readonly Line[], index: number): boolean {
  const line = lines[index];
  if (line && keywordOf(line) === 'with') {
    const header = headerOf(line);
    return header.some(({ text }) => text === 'suppress') && namesImportError(header);
  }
  if (keywordOf(line) !== 'try') return false;
  for (let next = index + 1; ; next++) {
    const handler = lines[next];
    if (!handler || keywordOf(handler) !== 'except') return false;
    const header = headerOf(handler);
    if (header.length === 1 || namesImportError(header)) return true;
  }
}

function importOf(statement: readonly Token[], optional: boolean): RelativeImport | undefined {
  const keyword = statement.findIndex(({ kind }) => kind === 'Import');
  const from = statement.findLastIndex(({ kind }) => kind === 'From');
  if (from < 0 || keyword < from || !isDot(statement[from + 1])) return undefined;
  const path = statement.slice(from + 1, keyword);
  const firstName = path.findIndex((token) => !isDot(token));
  const imported = statement.slice(keyword + 1).filter(({ kind }) => !['Lpar', 'Rpar', 'Star'].includes(kind));
  return {
    start: path[0]?.start ?? 0,
    end: path.at(-1)?.end ?? 0,
    level: path.slice(0, firstName < 0 ? undefined : firstName).reduce((dots, { text }) => dots + text.length, 0),
    module: path.filter((token) => !isDot(token)).map(({ text }) => text),
    names: imported
      .filter((_, at) => at === 0 || imported[at - 1]?.kind === 'Comma')
      .map(({ text, start, end }) => ({ name: text, start, end })),
    optional,
  };
}

/** At any depth, in text order. `import *` has no names. */
export function relativeImportsOf(top: readonly Line[]): RelativeImport[] {
  const imports: RelativeImport[] = [];
  const visit = (lines: readonly Line[], guarded: boolean): void => {
    for (const [index, line] of lines.entries()) {
      // A function's body runs later, when the `try` around its definition is over.
      const deferred = line.tokens[0]?.kind === 'Def' || line.tokens[1]?.kind === 'Def';
      const optional = !deferred && (guarded || guardsImports(lines, index));
      for (const statement of splitAt(line.tokens, ';', 0)) {
        const found = importOf(statement, optional);
        if (found) imports.push(found);
      }
      visit(line.block, optional);
    }
  };
  visit(top, false);
  return imports;
}

const namesIn = (tokens: readonly Token[]): PythonName[] =>
  tokens.filter((token) => !isDot(token)).map(({ text, start, end }) => ({ name: text, start, end }));

function itemsOf(statement: readonly Token[]): PythonImport[] {
  const keyword = statement.findIndex(({ kind }) => kind === 'Import');
  if (keyword < 0) return [];
  const from = statement.findLastIndex(({ kind }) => kind === 'From');
  const path = from < 0 ? [] : statement.slice(from + 1, keyword);
  const firstName = path.findIndex((token) => !isDot(token));
  const level = path.slice(0, firstName < 0 ? undefined : firstName).reduce((dots, { text }) => dots + text.length, 0);
  const listed = statement.slice(keyword + 1).filter(({ kind }) => kind !== 'Lpar' && kind !== 'Rpar');
  return splitAt(listed, ',', listed[0]?.depth ?? 0)
    .filter((item) => item.length > 0)
    .map((item) => {
      const hasAlias = item.at(-2)?.kind === 'As';
      const [names, alias] = [
        namesIn(hasAlias ? item.slice(0, -2) : item),
        hasAlias ? namesIn(item).at(-1) : undefined,
      ];
      return { level, module: from < 0 ? names : namesIn(path), member: from < 0 ? undefined : names[0], alias };
    });
}

/** Every imported item, at any depth. */
export function importsOf(lines: readonly Line[]): PythonImport[] {
  return lines.flatMap((line) => [...splitAt(line.tokens, ';', 0).flatMap(itemsOf), ...importsOf(line.block)]);
}
