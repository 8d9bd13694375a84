import { findConflicts } from '../../syntax/conflicts.ts';
import type { MarkdownOutline } from '../../syntax/markdown/outline.ts';
import { scanMarkdown } from '../../syntax/markdown/scan.ts';
import type { SyntaxProblem } from '../../syntax/problem.ts';
import { type Facts, type FileReader, NOTHING_TO_SAY, type Source, unparsed, NONE } from '../facts.ts';
import type { Reference } from '../reference.ts';
import type { Fault } from '../diagnostic.ts';
import { hasText } from '../../syntax/markdown/has-text.ts';
import { nameOf } from '../../base/paths.ts';
import { t } from '../../base/language.ts';
import { firstLine } from '../../base/text.ts';

/** Markers inside a code block are an example, as in a Skill about resolving conflicts. */
export function markdownConflicts(text: string): SyntaxProblem[] {
  const conflicts = findConflicts(text);
  if (conflicts.length === 0) return conflicts;
  const isQuoted = coveredBy(scanMarkdown(text).verbatim);
  return conflicts.filter(({ start }) => !isQuoted(start));
}

/** Tests rising offsets against spans in text order, in one pass over them. */
export function coveredBy(spans: MarkdownOutline['verbatim']): (offset: number) => boolean {
  let next = 0;
  return (offset) => {
    while ((spans[next]?.end ?? Infinity) <= offset) next++;
    return (spans[next]?.start ?? Infinity) <= offset;
  };
}

export type ReferenceFinder = (source: Source, outline: MarkdownOutline, from: number) => Reference[];

export function markdownReader(findReferences?: ReferenceFinder): FileReader {
  return (source) => {
    const conflicts = markdownConflicts(source.text);
    return conflicts.length > 0 ? unparsed(conflicts) : readMarkdownBody(source, 0, findReferences);
  };
}

export function readMarkdownBody(source: Source, from: number, findReferences: ReferenceFinder | undefined): Facts {
  const faults = checkHasText(source, source.text, from);
  if (!findReferences) return faults.length > 0 ? { ...NOTHING_TO_SAY, faults } : NOTHING_TO_SAY;
  const outline = scanMarkdown(source.text, from);
  if (outline.problem) return unparsed([outline.problem]);
  return { parsed: true, faults, references: findReferences(source, outline, from).sort((a, b) => a.start - b.start) };
}

/** `prose` is the file's text without what only looks like text, and `from` where its body starts. */
export function checkHasText({ path, text }: Source, prose: string, from: number): readonly Fault[] {
  if (hasText(prose, from)) return NONE;
  const name = nameOf(path);
  const message =
    from > 0
      ? t(
          `${name} holds no text after its frontmatter. Write the instructions there.`,
          `${name} 的 frontmatter 之后没有正文，请在那里写入说明。`,
        )
      : t(`${name} holds no text other than headings and comments.`, `${name} 中除标题和注释外没有正文。`);
  return [{ ...firstLine(text), code: 'file-empty', message }];
}
