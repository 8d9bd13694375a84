import picomatch from 'picomatch/posix.js';
import { LineIndex } from '../base/line-index.ts';
import { lineAround, type Span } from '../base/text.ts';
import { type Asked, isAsked, levelIn, NOTHING_ASKED } from './opt-in.ts';
import { isOptIn } from './rules/rule.ts';
import { levelOf, ruleOf } from './rules/index.ts';
import type { YamlNode } from '../syntax/yaml/tree.ts';
import type { Diagnostic, Severity } from '../model/diagnostic.ts';
import { memoized, type Project } from '../model/project.ts';
import { coveredBy } from '../model/readers/markdown.ts';
import { yamlTreeOf } from '../model/views.ts';
import { ruleSettingsOf } from '../model/settings.ts';

const IGNORE_COMMENT = /(\{#-?|#|<!--|\/\/)[ \t]{0,20}trismind-ignore:([\w ,\t-]*)/g;
/** A reason may follow the codes, and its words ("schema") silence nothing. */
const CODE_LIST = /^\s*[\w-]+(?:\s*,\s*[\w-]+|\s+[a-z]+-[a-z-]+){0,100}/;
const CLOSINGS: Record<string, string> = { '<!--': '-->', '{#': '#}', '{#-': '#}' };

export const lineIndexOf = memoized((project, file) => new LineIndex(project.store.text(file) ?? ''));

/** A glob that names a folder also names everything in it. */
function matcherOf(patterns: readonly string[]): (file: string) => boolean {
  const expand = (glob: string): string[] => {
    const bare = glob.replace(/^!?\.?\/?(?<=[!/]|^)/, '').replace(/\/$/, '');
    return bare === '' ? ['**'] : [bare, `${bare}/**`];
  };
  const ignore = patterns.filter((glob) => glob.startsWith('!')).flatMap(expand);
  const wanted = patterns.filter((glob) => !glob.startsWith('!')).flatMap(expand);
  try {
    return wanted.length > 0 ? picomatch(wanted, { dot: true, ignore }) : () => false;
  } catch {
    return () => false;
  }
}

const filtersOf = memoized((project) => {
  const { ignored, layers } = ruleSettingsOf(project);
  return {
    ignores: matcherOf(ignored),
    layers: layers.map(({ globs, levels }) => ({ matches: globs && matcherOf(globs), levels })),
  };
});

function isAlone(line: string, commentStart: number, closing: string | undefined): boolean {
  const closedAt = closing === undefined ? -1 : line.indexOf(closing, commentStart);
  const after = closedAt < 0 ? '' : line.slice(closedAt + (closing?.length ?? 0));
  return line.slice(0, commentStart).trim() === '' && after.trim() === '';
}

/** The strings of a YAML tree in text order. A block scalar's first line may end in a real comment. */
function stringsIn(node: YamlNode | undefined, text: string): Span[] {
  if (node?.kind === 'seq') return node.items.flatMap((item) => stringsIn(item, text));
  if (node?.kind === 'map')
    return node.pairs.flatMap(({ key, value }) => stringsIn(key, text).concat(stringsIn(value, text)));
  if (node?.kind !== 'scalar' || typeof node.value !== 'string') return [];
  return [node.style === 'block' ? { start: lineAround(text, node.start).end, end: node.end } : node];
}

/** One code of an ignore comment. Its line counts from 0. */
export interface IgnoreComment {
  readonly code: string;
  readonly line: number;
  /** On a line of its own, it silences the next one too. */
  readonly alone: boolean;
  /** The text of the line that it is meant for. */
  readonly covers: string;
}

export function ignoreCommentsIn(project: Project, file: string): IgnoreComment[] {
  const comments: IgnoreComment[] = [];
  const text = project.store.text(file) ?? '';
  let previousLine = -1;
  let isInString: ((offset: number) => boolean) | undefined;
  for (const comment of text.matchAll(IGNORE_COMMENT)) {
    isInString ??= coveredBy(stringsIn(yamlTreeOf(project, file), text));
    if (isInString(comment.index)) continue;
    const lines = lineIndexOf(project, file);
    const { line } = lines.positionAt(comment.index);
    const { start, end } = lines.line(line);
    const closing = CLOSINGS[comment[1] ?? ''];
    const alone = line !== previousLine && isAlone(text.slice(start, end), comment.index - start, closing);
    previousLine = line;
    const meant = alone ? lines.line(line + 1) : { start, end };
    for (const code of CODE_LIST.exec(comment[2] ?? '')?.[0].match(/[a-z]+(-[a-z]+)*/g) ?? [])
      comments.push({ code, line, alone, covers: text.slice(meant.start, meant.end) });
  }
  return comments;
}

/** `line:code` for each code that a comment silences. */
const silencedByComments = memoized((project, file) => {
  const silenced = new Set<string>();
  for (const { code, line, alone } of ignoreCommentsIn(project, file)) {
    silenced.add(`${line}:${code}`);
    if (alone) silenced.add(`${line + 1}:${code}`);
  }
  return silenced;
});

/** The rule's own verdict, whatever the settings say. */
export function naturalSeverityOf(diagnostic: Diagnostic): Severity {
  return diagnostic.severity ?? levelOf(diagnostic.code);
}

/** The severity to report, or `undefined` when the settings or a comment silence it. */
export function reportedSeverityOf(
  project: Project,
  diagnostic: Diagnostic,
  asked: Asked = NOTHING_ASKED,
): Severity | undefined {
  const { file, code, start } = diagnostic;
  const { ignores, layers } = filtersOf(project);
  if (ignores(file)) return undefined;
  const silenced = silencedByComments(project, file);
  if (silenced.size > 0 && silenced.has(`${lineIndexOf(project, file).positionAt(start).line}:${code}`))
    return undefined;
  const rule = ruleOf(code);
  const isWanted = !rule || !isOptIn(rule) || isAsked(asked, code);
  for (const { matches, levels } of layers.toReversed()) {
    const level = levelIn(levels, code);
    if (level === 'off' && !matches) {
      // What is asked for by name is on, though the settings turn that same name off.
      const isOverruled = levels[code] === 'off' ? asked.includes(code) : isWanted;
      return isOverruled ? naturalSeverityOf(diagnostic) : undefined;
    }
    if ((level === 'off' || level === 'warning' || level === 'error') && (!matches || matches(file)))
      return level === 'off' ? undefined : level;
  }
  return isWanted ? naturalSeverityOf(diagnostic) : undefined;
}
