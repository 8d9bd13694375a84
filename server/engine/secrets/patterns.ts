import type { Span } from '../base/text.ts';
import { isCredentialHeader, isHiddenName, isHiddenParameter, isPlainSetting } from './names.ts';
import { credentialsInUrls, isSecretFlag, literalIn, merged } from './places.ts';
import { findVariables, withVariablesAsWords } from './variables.ts';

/**
 * In code only a quoted value is a literal: `token: str` and `token = read()` hide nothing.
 * In declarations, such as a Node's inputs, what stands under `token:` describes it, and only a default is its value.
 */
export type TextKind = 'text' | 'code' | 'declarations';

/** Credentials that are known by their look, whatever stands before them. The first group is the secret, if any. */
const SHAPES = [
  /\b(?:gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|[sr]k_(?:live|test)_|AIza)[\w-]{16,}/dg,
  /(?<![\w-])sk-(?=[\w-]{0,64}\d)[\w-]{16,}/dg,
  /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/dg,
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/dg,
  /\bBearer[ \t]+(?!(?:tokens?|auth\w*|scheme|header|realm|error)\b)([\w.~+/-]{6,}=*)/dg,
  /:\/\/(?=[\w-]{0,64}\d)([\w-]{20,})@/dg,
  // `curl -u me:secret`, and a database address in Go's form.
  /(?<![\w-])(?:-u|--user)[ =]["']?[A-Za-z][\w.@-]{0,99}:(?![/$])([^\s"']{6,})/dg,
  /(?<![\w.-])[\w.-]{1,99}:(?!\$)([^\s"'@]{1,200})@(?:tcp|unix)\(/dg,
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----([\s\S]*?)(?:-----END|$)/dg,
];

const NAME = /(?<![\w.-])((?:api )?[\w.-]+)/;
/** A closing quote, Markdown's bold, or the end of a log's colour. */
const AFTER_NAME = /(?:\\?["'`]\]?|\*\*|\p{Cc}\[[\d;]{0,12}m)?/u;
const SIGN = /[ \t]*(?::[ \t]*(?:str|string)[ \t]*=|:=|=>|=(?!=)|：|:(?![:/]))[ \t]*/;
/** Between the items of a printed list: white space, and the comments of JSON, TOML or Python. */
const BETWEEN_ITEMS = /\s*(?:(?:\/\/|#).*[\r\n]\s*){0,8}/;
/** What parts a flag from its value: in a printed list, in a YAML list, or on a command line that may go on below. */
const GAP = new RegExp(
  String.raw`((?:\\?["'])?,${BETWEEN_ITEMS.source}|["']?[ \t]*\r?\n[ \t]*- +(?!-)|[ \t]+(?:[\\^\x60]\r?\n[ \t]*)?)`,
);
const NAME_AND_SIGN = `${NAME.source}(?:${AFTER_NAME.source}${SIGN.source}|${GAP.source})`;
const QUOTED = /[rbuf]?(?:("""|''')([\s\S]*?)(?:\1|$)|\\"(.*?)(?:\\"|(?!.))|(["'`])((?:\\.|(?!\4).)*))/dy;
const WORD = /(?:(?:bearer|basic|token)[ \t]+)?[^\s`]*/iy;
const BARE_JSON_VALUE = /[\d.*+-]+(?=[,}])/y;
const NEXT_FLAG = /["']?--[a-z]|--|[\])]/y;
const REST_OF_LINE = /.*/y;
const UP_TO_QUOTE = { '"': /(?:(?!\\?").)*/y, "'": /(?:(?!').)*/y, '`': /(?:(?!`).)*/y };
const LINE_OPENING = /(?<=^([ \t]*(?:[-*#>][ \t]*){0,4})["']?)/my;

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

function spanAt(pattern: RegExp, text: string, start: number): Span {
  return { start, end: start + (matchAt(pattern, text, start)?.[0].length ?? 0) };
}

/** The lines after `offset` that are indented deeper than a key at `column`, or are its list items. */
function nestedLines(text: string, offset: number, column: number): Span[] {
  const spans: Span[] = [];
  const line = /(?:\r\n?|\n)([ \t]*)(- +)?(.*)/y;
  for (let match = matchAt(line, text, offset); match; match = line.exec(text)) {
    const [, indent = '', dash, content = ''] = match;
    if (content === '') continue;
    if (indent.length < column || (indent.length === column && !dash)) break;
    spans.push({ start: line.lastIndex - content.length, end: line.lastIndex });
  }
  return spans;
}

/** To the bracket that closes the one at `start`, or else to the end. */
function bracketed(text: string, start: number): Span {
  const part = /"(?:\\.|[^"\\\n])*"?|[[\]{}]/g;
  let depth = 0;
  for (let match = matchAt(part, text, start); match; match = part.exec(text)) {
    if (match[0] === '[' || match[0] === '{') depth++;
    else if (match[0].length === 1 && match[0] !== '"' && --depth === 0) return { start, end: part.lastIndex };
  }
  return { start, end: text.length };
}

/** The parts of a nested value to hide: all of it, or in a declaration its default. */
function described(text: string, parts: Span[], kind: TextKind): Span[] {
  if (kind !== 'declarations') return parts;
  return parts.flatMap(({ start, end }) => {
    const key = /\bdefault:[ \t]*/.exec(text.slice(start, end));
    // An empty span hides nothing, but tells the search that this part has been read.
    return [{ start: key ? start + key.index + key[0].length : end, end }];
  });
}

/** Where the value stands that follows a hidden name and its sign. */
function valueAfter(text: string, { 0: opening, 1: name = '', index }: RegExpExecArray, kind: TextKind): Span[] {
  const start = index + opening.length;
  const quoted = matchAt(QUOTED, text, start)?.indices;
  const before = text[index - 1];
  // In `"Cookie: a=b; c=d"` the quote before the name is still open.
  const openQuote = (before === '"' || before === "'" || before === '`') && !opening.includes(before) && before;
  if (quoted && text[start] !== openQuote) {
    const [from, to] = quoted[2] ?? quoted[3] ?? quoted[5] ?? [start, start];
    return [{ start: from, end: to }];
  }
  if (openQuote) return [spanAt(UP_TO_QUOTE[openQuote], text, start)];
  if (kind === 'code') return [];
  if (text[start] === '{' || text[start] === '[') return described(text, [bracketed(text, start)], kind);
  if (before === '"' && matchAt(BARE_JSON_VALUE, text, start)) return [spanAt(BARE_JSON_VALUE, text, start)];
  // `token.py:12` is a place in a file.
  if (/\.\w{1,4}:$/.test(opening) && /\d/.test(text[start] ?? '')) return [];
  const column = matchAt(LINE_OPENING, text, index)?.[1]?.length;
  const isEntry = column !== undefined && /[:：]|\s=/.test(opening);
  if (!isEntry && !isCredentialHeader(name)) return [spanAt(WORD, text, start)];
  const rest = spanAt(REST_OF_LINE, text, start);
  const opensBlock = /^(?:[|>][\d+-]*|&\S+)?\s*$/.test(text.slice(start, rest.end));
  return isEntry && opensBlock ? described(text, nestedLines(text, rest.end, column), kind) : [rest];
}

function namedValues(text: string, kind: TextKind): Span[] {
  const plain = withVariablesAsWords(text);
  const spans: Span[] = [];
  const pattern = new RegExp(NAME_AND_SIGN, 'giu');
  for (let match = pattern.exec(plain); match; match = pattern.exec(plain)) {
    const { 1: name = '', 2: space, index } = match;
    if (space === undefined ? !isHiddenName(name) : !isSecretFlag(name, isHiddenName)) continue;
    const inQuery = /[?&]/.test(plain[index - 1] ?? '') && plain[index + name.length] === '=';
    if (inQuery && !/["']/.test(plain[pattern.lastIndex] ?? '')) continue;
    if (space !== undefined && matchAt(NEXT_FLAG, plain, pattern.lastIndex)) continue;
    for (const { start, end } of valueAfter(plain, match, kind)) {
      for (const literal of literalIn(text, name, start, end)) spans.push({ start: literal.start, end: literal.end });
      pattern.lastIndex = end;
    }
  }
  return spans;
}

/** What looks like a secret in text of no known structure. It errs towards hiding. */
export function secretsInText(text: string, kind: TextKind = 'text'): Span[] {
  const shapes = SHAPES.flatMap((shape) =>
    [...text.matchAll(shape)].map(({ indices }) => {
      const [start, end] = indices?.[1] ?? indices?.[0] ?? [0, 0];
      return { start, end };
    }),
  );
  const defaults = findVariables(text).flatMap(({ name, fallback }) =>
    fallback?.text && isHiddenName(name) && !isPlainSetting(name, fallback.text) ? [fallback] : [],
  );
  const found = [...namedValues(text, kind), ...credentialsInUrls(text, isHiddenParameter), ...shapes, ...defaults];
  return merged(found).map(({ start, end }) => ({ start, end }));
}
