import type { Tag, Token } from './tokens.ts';

const OPENER = /\{[{%#]/g;
export const RAW_START = /\{%[-+]?\s*raw\s*-?%\}/y;
export const RAW_END = /\{%[-+]?\s*endraw\s*[-+]?%\}/g;
const OUTPUT_CLOSER = /-?\}\}/y;
const STATEMENT_CLOSER = /[-+]?%\}/y;
const SPACE = /\s*/y;
const ASCII_NAME = /[A-Za-z_]\w*/y;
const FLOAT = /(?<!\.)\d+(?:_\d+)*(?:(?:\.\d+(?:_\d+)*)?e[-+]?\d+(?:_\d+)*|\.\d+(?:_\d+)*)/iy;
const INTEGER = /0b_?[01]+(?:_[01]+)*|0o_?[0-7]+(?:_[0-7]+)*|0x_?[\da-f]+(?:_[\da-f]+)*|[1-9]\d*(?:_\d+)*|0+(?:_0+)*/iy;
const OPERATOR = /\/\/|\*\*|[=!<>]=|[-+/*%~[\](){}<>=.:|,;]/y;
// Jinja reads escapes as Python does, so a Windows path such as "C:\Users" is a syntax error.
const BAD_ESCAPE =
  /\\(?:x(?![\da-fA-F]{2})|u(?![\da-fA-F]{4})|U(?!00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|N(?!\{[\w -]+\}))/y;
const CLOSING_BRACKETS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };

const UNICODE_NAME = /[\p{XID_Start}_]\p{XID_Continue}*/uy;

function matchEnd(pattern: RegExp, text: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

function tokenAt(type: Token['type'], text: string, start: number, end: number): Token {
  return { type, text: text.slice(start, end), start, end };
}

/** The first tag at or after `from`. Plain text, comments and raw blocks are passed over. */
export function nextTag(text: string, from: number): Tag | undefined {
  for (let at = matchEnd(OPENER, text, from); at !== undefined; ) {
    const start = at - 2;
    const isComment = text[at - 1] === '#';
    const rawStart = text[at - 1] === '%' ? matchEnd(RAW_START, text, start) : undefined;
    if (!isComment && rawStart === undefined) return readTag(text, start);

    const end = rawStart === undefined ? commentEnd(text, at) : matchEnd(RAW_END, text, rawStart);
    if (end === undefined) {
      const last = tokenAt(isComment ? 'unclosed-comment' : 'unclosed-raw', text, start, rawStart ?? at);
      return { kind: 'statement', start, end: text.length, tokens: [], last };
    }
    at = matchEnd(OPENER, text, end);
  }
  return undefined;
}

function commentEnd(text: string, from: number): number | undefined {
  const closer = text.indexOf('#}', from);
  return closer < 0 ? undefined : closer + 2;
}

function readTag(text: string, start: number): Tag {
  const kind = text[start + 1] === '{' ? 'output' : 'statement';
  const closer = kind === 'output' ? OUTPUT_CLOSER : STATEMENT_CLOSER;
  const tokens: Token[] = [];
  const brackets: Token[] = [];
  const finish = (last: Token, end = last.end): Tag => ({ kind, start, end, tokens, last });

  let at = start + (text[start + 2] === '-' || text[start + 2] === '+' ? 3 : 2);
  for (;;) {
    at = matchEnd(SPACE, text, at) ?? at;
    const bracket = brackets.at(-1);
    const closerEnd = matchEnd(closer, text, at);
    // In `{{ {"a": {"b": 1}} }}` the first "}}" closes two maps.
    if (closerEnd !== undefined && !(bracket?.text === '{' && text[at] === '}')) {
      if (bracket) return finish({ ...bracket, type: 'unclosed-bracket' }, closerEnd);
      return finish(tokenAt('close', text, at, closerEnd));
    }
    if (text.startsWith('{{', at) || text.startsWith('{%', at))
      return finish(tokenAt('another-tag', text, at, at + 2), at);

    const token = readToken(text, at);
    switch (token.type) {
      case 'end-of-text':
      case 'stray-character':
      case 'bad-escape':
        return finish(token);
      case 'unclosed-string':
        return finish(token, text.length);
      case 'operator':
        if (Object.hasOwn(CLOSING_BRACKETS, token.text)) brackets.push(token);
        else if (')]}'.includes(token.text) && CLOSING_BRACKETS[brackets.pop()?.text ?? ''] !== token.text) {
          return finish(
            bracket ? { ...bracket, type: 'unclosed-bracket' } : { ...token, type: 'stray-bracket' },
            token.end,
          );
        }
        break;
      default:
    }
    tokens.push(token);
    at = token.end;
  }
}

function readToken(text: string, at: number): Token {
  const first = text[at];
  if (first === undefined) return tokenAt('end-of-text', text, at, at);
  if (first === '"' || first === "'") return readString(text, at);
  if (first >= '0' && first <= '9') {
    const float = matchEnd(FLOAT, text, at);
    return tokenAt(float ? 'float' : 'integer', text, at, float ?? matchEnd(INTEGER, text, at) ?? at + 1);
  }
  let name = matchEnd(ASCII_NAME, text, at);
  if (text.charCodeAt(name ?? at) > 0x7f) name = matchEnd(UNICODE_NAME, text, at);
  if (name !== undefined) return tokenAt('name', text, at, name);
  const operator = matchEnd(OPERATOR, text, at);
  if (operator !== undefined) return tokenAt('operator', text, at, operator);
  return tokenAt('stray-character', text, at, at + ((text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1));
}

function readString(text: string, start: number): Token {
  let badEscape: number | undefined;
  for (let at = start + 1; at < text.length; at++) {
    if (text[at] === text[start]) {
      if (badEscape === undefined) return tokenAt('string', text, start, at + 1);
      return tokenAt('bad-escape', text, badEscape, badEscape + 2);
    }
    if (text[at] !== '\\') continue;
    if (badEscape === undefined && matchEnd(BAD_ESCAPE, text, at) !== undefined) badEscape = at;
    at++;
  }
  return tokenAt('unclosed-string', text, start, start + 1);
}
