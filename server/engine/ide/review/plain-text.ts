import { nextTag } from '../../syntax/template/lexer.ts';

/** A file's text without what is only layout or comment. Markdown's comments stay: the model reads them. */
export function meaningOf(text: string, format: 'template' | 'python' | 'text'): string {
  const lines = text.replace(/\r\n?/g, '\n');
  const bare = format === 'template' ? ofTemplate(lines) : format === 'python' ? ofPython(lines) : lines;
  return bare
    .split('\n')
    .map((line) => line.trimEnd())
    .filter((line) => line !== '')
    .join('\n');
}

/** A raw block prints what looks like a comment in it. */
const RAW_OR_COMMENT = /(\{%[-+]?\s*raw\s*-?%\}[\s\S]*?(?:\{%[-+]?\s*endraw|$))|\{#[\s\S]*?(?:#\}|$)/g;

function ofTemplate(text: string): string {
  let [result, copied] = ['', 0];
  for (let tag = nextTag(text, 0); ; tag = nextTag(text, copied)) {
    result += text.slice(copied, tag?.start).replace(RAW_OR_COMMENT, '$1');
    if (!tag) return result;
    if (tag.last.type !== 'close') return text;
    const words = tag.tokens.map((token) => withOneQuote(token.text));
    const opener = /^..[-+]?/.exec(text.slice(tag.start, tag.start + 3))?.[0];
    result += [opener, ...words, tag.last.text].join(' ');
    copied = tag.end;
  }
}

const withOneQuote = (token: string): string => token.replace(/^'([^'"]*)'$/, '"$1"');

const PYTHON_TOKEN =
  /"""(?:[^\\]|\\[^])*?"""|'''(?:[^\\]|\\[^])*?'''|"(?:[^"\\\n]|\\[^])*"|'(?:[^'\\\n]|\\[^])*'|#.*|\\\n|\n[ \t]*|[\p{L}\p{N}_]+|\S/gu;

function ofPython(text: string): string {
  const tokens: string[] = [];
  /** For each open bracket, whether a last comma in it says nothing. That of `(a,)` makes a tuple. */
  const open: boolean[] = [];
  for (const [token] of `\n${text}`.matchAll(PYTHON_TOKEN)) {
    const previous = tokens.at(-1) ?? '';
    if (token.startsWith('#') || token === '\\\n' || (open.length > 0 && token.startsWith('\n'))) continue;
    // An f-string that holds its own quote was cut short here, and what follows may only look like a comment.
    if (/^r?[ft]r?$/i.test(previous) && /^["']/.test(token) && token.lastIndexOf('{') > token.lastIndexOf('}'))
      return text;
    if ('([{'.includes(token)) open.push(token !== '(' || /^(?!(?:return|in|yield|and|or|not|else)$)\w/.test(previous));
    if (')]}'.includes(token) && open.pop() && previous === ',') tokens.pop();
    tokens.push(withOneQuote(token));
  }
  return tokens.join(' ');
}

/** The first line of the later text, from 1, that the earlier one does not have there. */
export function firstChangedLine(before: string, after: string): number {
  const [was = [], is = []] = [before, after].map((text) => text.split(/\r\n?|\n/).map((line) => line.trimEnd()));
  const at = is.findIndex((line, index) => line !== was[index]);
  return at < 0 ? Math.max(1, is.length - 1) : at + 1;
}
