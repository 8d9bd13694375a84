import type { Workspace } from '@astral-sh/ruff-wasm-nodejs';
import { MAX_NESTING } from '../../../base/limits.ts';
import type { Span } from '../../../base/text.ts';
import { utf16Offsets } from '../utf8.ts';

export interface Token extends Span {
  /** Ruff's name for it, such as `Def` or `Lpar`. */
  readonly kind: string;
  readonly text: string;
  /** How many brackets are around it. A bracket is not inside itself. */
  readonly depth: number;
}

/** A logical line, and the lines indented under it. */
export interface Line {
  readonly tokens: Token[];
  readonly block: Line[];
}

const OPENING = new Set(['Lpar', 'Lsqb', 'Lbrace']);
const CLOSING = new Set(['Rpar', 'Rsqb', 'Rbrace']);

/**
 * The tokens of valid code, without comments. The outline is read from these because ruff's tree is
 * only to be had as indented text, which costs many times more. tree-sitter-python 0.25 is no way out: it starts as
 * fast, but outlines 171 standard modules in 2.8 s for 1.8 s, and misreads valid code such as `def f[T=int]()`, a
 * `lazy import`, or a line in brackets that is indented less than its block.
 */
export function tokensOf(ruff: Workspace, text: string): Token[] {
  const offsetOf = utf16Offsets(text);
  const tokens: Token[] = [];
  let depth = 0;
  for (const [, kind = '', from, to] of ruff.tokens(text).matchAll(/^ +(\w+) (\d+)\.\.(\d+)/gm)) {
    if (kind === 'Comment' || kind === 'NonLogicalNewline') continue;
    const start = offsetOf(Number(from));
    const end = offsetOf(Number(to));
    if (CLOSING.has(kind)) depth--;
    tokens.push({ kind, start, end, depth, text: text.slice(start, end) });
    if (OPENING.has(kind)) depth++;
  }
  return tokens;
}

export function findDeepNesting(tokens: readonly Token[]): Span | undefined {
  let indents = 0;
  for (const { kind, depth, start, end } of tokens) {
    if (kind === 'Indent') indents++;
    if (kind === 'Dedent') indents--;
    if (indents > MAX_NESTING || (depth >= MAX_NESTING && OPENING.has(kind))) return { start, end };
  }
  return undefined;
}

export function linesOf(tokens: readonly Token[]): Line[] {
  const top: Line[] = [];
  const blocks = [top];
  let line: Line | undefined;
  for (const token of tokens) {
    const block = blocks.at(-1) ?? top;
    if (token.kind === 'Newline') line = undefined;
    else if (token.kind === 'Indent') blocks.push(block.at(-1)?.block ?? block);
    else if (token.kind === 'Dedent') blocks.pop();
    else if (line) line.tokens.push(token);
    else block.push((line = { tokens: [token], block: [] }));
  }
  return top;
}

export const keywordOf = (line: Line | undefined): string | undefined => line?.tokens[0]?.text;
export const startOf = (line: Line): number => line.tokens[0]?.start ?? 0;

/** Where the line ends, with its block. */
export function endOf(line: Line): number {
  const last = line.block.at(-1);
  return last ? endOf(last) : (line.tokens.at(-1)?.end ?? 0);
}

/** Splits at each `separator` that is `depth` brackets deep and is not a lambda's own. */
export function splitAt(tokens: readonly Token[], separator: ',' | ':' | ';', depth: number): Token[][] {
  const parts: Token[][] = [[]];
  let lambdas = 0;
  for (const token of tokens) {
    const text = token.depth === depth && !token.kind.endsWith('Middle') ? token.text : undefined;
    if (text === separator && lambdas === 0) parts.push([]);
    else parts.at(-1)?.push(token);
    if (text === 'lambda') lambdas++;
    if (text === ':' && lambdas > 0) lambdas--;
  }
  return parts;
}
