import type { YAMLError } from 'yaml';
import { lineAround, type Span } from '../../base/text.ts';
import { type Fault, type FaultKind, fault } from './faults.ts';
import { endOfUnindented } from './unindented.ts';

const KIND_OF_CODE: Partial<Record<YAMLError['code'], FaultKind>> = {
  ALIAS_PROPS: 'anchorOrTag',
  BAD_ALIAS: 'anchorOrTag',
  BAD_PROP_ORDER: 'anchorOrTag',
  MULTIPLE_ANCHORS: 'anchorOrTag',
  MULTIPLE_TAGS: 'anchorOrTag',
  TAG_RESOLVE_FAILED: 'anchorOrTag',
  BAD_DIRECTIVE: 'directive',
  BAD_DQ_ESCAPE: 'escape',
  BAD_INDENT: 'indentation',
  BAD_SCALAR_START: 'reservedStart',
  BLOCK_IN_FLOW: 'missingComma',
  KEY_OVER_1024_CHARS: 'longKey',
  RESOURCE_EXHAUSTION: 'nesting',
  TAB_AS_INDENT: 'tab',
};

/** Some codes cover many faults, which only the library's message tells apart. */
const KIND_OF_MESSAGE: readonly (readonly [RegExp, FaultKind])[] = [
  [/^Comments must be/, 'spaceBeforeComment'],
  [/^Tags and anchors/, 'anchorOrTag'],
  [/^Missing directives-end/, 'directive'],
  [/^Missing space after :/, 'spaceAfterColon'],
  [/^(Missing ,|Unexpected ,|Unexpected empty item|Implicit keys of flow)/, 'missingComma'],
  [/^Implicit (map )?keys/, 'missingColon'],
  [/^Nested mappings/, 'colonInValue'],
  [/^Sequence item without/, 'missingDash'],
  [/^(A block sequence may not|Unexpected block-seq-ind)/, 'itemAmongKeys'],
  [/^(Block scalar header|Not a YAML token)/, 'blockHeader'],
  [/^Block scalars? (lines|with|values)/, 'indentation'],
];

/**
 * Turns the library's first error into a fault at the place that needs the fix, which is often not where
 * the library noticed it. `unclosed` is the first quote or bracket that never closes.
 */
export function explainError(text: string, errors: readonly YAMLError[], unclosed: Fault | undefined): Fault {
  const error = errors.reduce((first, other) => (other.pos[0] < first.pos[0] ? other : first));
  const [at] = error.pos;
  if (unclosed && unclosed.start <= lineAround(text, at).end && error.code !== 'TAB_AS_INDENT') {
    const goesOn = endOfUnindented(text, unclosed.start, text.length) !== undefined;
    return templateFault(text, unclosed.start) ?? (goesOn ? fault('unindented', unclosed) : unclosed);
  }
  const span = visibleSpan(text, error.pos);
  const line = lineAround(text, span.start);
  const rest = { start: span.start, end: span.start + text.slice(span.start, line.end).trimEnd().length };
  const before = text.slice(line.start, span.start);
  const kind = KIND_OF_MESSAGE.find(([pattern]) => pattern.test(error.message))?.[1] ?? KIND_OF_CODE[error.code];

  const indentation = /^ *([\t\u3000\u00a0]+)/.exec(text.slice(line.start, line.end));
  if (indentation && (kind === 'tab' || before.trim() === '')) {
    const [all, odd = ''] = indentation;
    const end = line.start + all.length;
    return fault(odd.includes('\t') ? 'tab' : 'wideSpace', { start: end - odd.length, end });
  }
  if (text.startsWith('```', line.start)) return fault('codeFence', line);
  const template = templateFault(text, span.start);
  if (template) return template;
  if (text.startsWith('${', span.start - 1)) return fault('variableInFlow', { ...span, start: span.start - 1 });

  const alias = aliasBefore(before);
  if (alias && !kind) return fault('anchorOrTag', { start: line.start + alias.start, end: line.start + alias.end });

  if (kind === 'directive' && text[line.start] === '%') return fault(kind, line);
  if (kind === 'colonInValue') return nestedKeyFault(text, errors, rest);
  if (kind === 'missingColon') return missingColonFault(text, rest);
  if (kind === 'indentation' && /^-[^\s-]/.test(text.slice(rest.start, rest.end))) return fault('missingDash', rest);
  if (kind === 'itemAmongKeys' && /^ +$/.test(before)) return fault('indentation', rest);
  if (kind === 'indentation' || kind === 'missingDash') return fault(kind, rest);
  if (kind) return fault(kind, span);
  if (before.trim() === '') return fault(/^[\]}]/.test(text.charAt(span.start)) ? 'unexpected' : 'indentation', rest);
  return /["'\]}]$/.test(before.trimEnd()) ? fault('textAfterValue', rest) : fault('unexpected', span);
}

/** The library often points at the blank or comment before the fault, or across several lines. */
function visibleSpan(text: string, [from, to]: readonly [number, number]): Span {
  let start = Math.min(from, text.length);
  while (start < text.length) {
    const character = text[start];
    if (character === ' ' || character === '\n') start++;
    else if (character === '#' && /^\s?$/.test(text.charAt(start - 1))) start = lineAround(text, start).end;
    else break;
  }
  if (start === text.length) start = Math.max(0, text.trimEnd().length - 1);
  return { start, end: Math.min(Math.max(to, start + 1), lineAround(text, start).end) };
}

/** The last word before an error, if it reads as an alias, as `**bold**` does. */
function aliasBefore(before: string): Span | undefined {
  const end = before.trimEnd().length;
  const start = before.lastIndexOf(' ', end - 1) + 1;
  return before[start] === '*' ? { start, end } : undefined;
}

export function missingKeyFault(text: string, offset: number): Fault {
  const span = visibleSpan(text, [offset, offset]);
  const followsBracket = /[\]}]$/.test(text.slice(lineAround(text, span.start).start, span.start).trimEnd());
  return fault(followsBracket ? 'textAfterValue' : 'missingKey', span);
}

/** A value on this line that starts with `{{` or `{%`, at or before `offset`. */
export function templateFault(text: string, offset: number): Fault | undefined {
  const line = lineAround(text, offset);
  const content = text.slice(line.start, line.end).trimEnd();
  const found = /(?<=^|[:-] ) *\{[{%]/.exec(content);
  const start = found ? line.start + found.index + found[0].length - 2 : Infinity;
  return start <= offset ? fault('template', { start, end: line.start + content.length }) : undefined;
}

/** `a: b: c` is a value that needs quotes. With `c:` on a later line, that line is indented too far. */
function nestedKeyFault(text: string, errors: readonly YAMLError[], value: Span): Fault {
  const key = errors.find(({ code, pos }) => code === 'MULTILINE_IMPLICIT_KEY' && pos[0] === value.start);
  if (!key) return fault('colonInValue', value);
  const end = key.pos[1];
  return fault('keyUnderValue', visibleSpan(text, [lineAround(text, end).start, end]));
}

function missingColonFault(text: string, rest: Span): Fault {
  const content = text.slice(rest.start, rest.end);
  if (/^-[\u00a0\u3000]/.test(content)) return fault('wideSpace', { start: rest.start + 1, end: rest.start + 2 });
  if (content.startsWith('-')) return fault(/^-(?: |$)/.test(content) ? 'itemAmongKeys' : 'missingDash', rest);
  const wide = /^[^\s:]+:(?=[\u00a0\u3000])/.exec(content)?.[0];
  if (wide) return fault('wideSpaceAfterColon', { start: rest.start + wide.length - 1, end: rest.start + wide.length });
  const colon = /^[^\s:：]+ ?(?:：|:(?=[^\s/]))/.exec(content)?.[0];
  if (colon === undefined) return fault('missingColon', rest);
  const end = rest.start + colon.length;
  return fault(colon.endsWith('：') ? 'wideColon' : 'spaceAfterColon', { start: end - 1, end });
}
