import type { SyntaxProblem } from '../problem.ts';
import { Fault } from './faults.ts';
import { nextTag } from './lexer.ts';
import { TemplateParser } from './parser.ts';
import { textRunsIn } from './plain-text.ts';
import { namesSetIn } from './scope.ts';
import { UseFinder } from './use-finder.ts';
import type { PathSegment, TemplateAnalysis, TemplateUse } from './uses.ts';

const startOf = (use: TemplateUse): number => use.segments[0]?.start ?? 0;

/** They nearly always are, and V8 needs a kilobyte to sort even two. */
function inTextOrder(uses: TemplateUse[]): TemplateUse[] {
  const isSorted = uses.every((use, at) => at === 0 || startOf(uses[at - 1] ?? use) <= startOf(use));
  return isSorted ? uses : uses.sort((a, b) => startOf(a) - startOf(b));
}

const NOTHING: TemplateAnalysis = {
  problem: undefined,
  uses: [],
  includes: [],
  applied: [],
  extensions: [],
  braced: [],
  namesAtBlocks: [],
  namesAtTop: [],
};

// After "$" the braces are a shell's or a script's. Full-width ones, single or double, come from a Chinese keyboard.
const BRACED_NAME =
  /(?<!\$)\{([\p{XID_Start}_][\p{XID_Continue}.-]*)\}|｛｛?\s*([\p{XID_Start}_][\p{XID_Continue}.-]*)\s*｝｝?/gu;

/** The finished parser, or the first syntax fault. */
export function parseTemplate(text: string): TemplateParser | SyntaxProblem {
  const parser = new TemplateParser(text);
  try {
    for (let tag = nextTag(text, 0); tag; tag = nextTag(text, tag.end)) parser.add(tag);
    parser.finish();
    return parser;
  } catch (fault) {
    if (fault instanceof Fault) return fault.toProblem();
    throw fault;
  }
}

/** Parses a Jinja2 template and finds, in text order, what it reads from outside. Nothing is rendered. */
export function analyzeTemplate(text: string): TemplateAnalysis {
  if (!/[{｛]/.test(text)) return NOTHING;
  const parsed = parseTemplate(text);
  if (!(parsed instanceof TemplateParser)) return { ...NOTHING, problem: parsed };
  const { uses, includes, applied, namesAtBlocks, texts } = new UseFinder(parsed.statements);
  const braced = texts
    .filter(({ start, end }) => /[}｝]/.test(text.slice(start, end)))
    .flatMap((span) => textRunsIn(text, span))
    .flatMap(({ start, end, isRaw }) => (isRaw ? [] : bracedNames(text.slice(start, end), start)));
  return {
    problem: undefined,
    uses: inTextOrder(uses),
    includes,
    applied,
    extensions: parsed.extensions,
    braced,
    namesAtBlocks: [...namesAtBlocks],
    namesAtTop: [...namesSetIn(parsed.statements)],
  };
}

function bracedNames(run: string, offset: number): PathSegment[] {
  return [...run.matchAll(BRACED_NAME)].map(({ 0: whole, 1: name, 2: fullWidth = '', index }) => ({
    name: name ?? fullWidth,
    start: offset + index,
    end: offset + index + whole.length,
  }));
}
