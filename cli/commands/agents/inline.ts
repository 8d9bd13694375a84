import { type Phrase, plural, t } from '../../../server/engine/api/base.ts';
import type { Project } from '../../../server/engine/api/index.ts';
import { type ContextFile, inlined, type LeftOut } from '../../../server/engine/api/operations.ts';
import { linesOf, sanitize } from '../../terminal/sanitize.ts';

const CAUSES: Record<LeftOut, Phrase> = {
  budget: () => t('over the budget', '超出预算'),
  binary: () => t('not UTF-8 text', '不是 UTF-8 文本'),
  link: () => t('links out of the project, or to a hidden file', '链接到项目之外或隐藏文件'),
  secrets: () => t('does not parse, so its secrets cannot be masked', '无法解析，因此不能隐藏其中的敏感值'),
  unreadable: () => t('cannot be read', '无法读取'),
};

/** The most that the list of what was left out may take from the files. */
const LIST_SHARE = 1 / 4;

export interface InlineDocument {
  /** With their line ends, these hold at most `budget` characters. */
  readonly lines: readonly string[];
  /** What was left out, where the budget had no room to say so. */
  readonly overflow: readonly string[];
}

/** Headings and the closing list count against the budget too, so that all of the output keeps within it. */
export function inlineLines(project: Project, files: readonly ContextFile[], budget: number): InlineDocument {
  let { shown, omitted } = fill(project, files, budget);
  const needed = lengthOf(leftOutLines(omitted));
  if (lengthOf(shown) + needed > budget) {
    const reserve = Math.max(budget * LIST_SHARE, lengthOf([headingOf(files.length)]));
    ({ shown, omitted } = fill(project, files, budget - Math.min(reserve, 2 * needed)));
  }
  const list = leftOutLines(omitted);
  let room = budget - lengthOf(shown);
  const cut = list.findIndex((line) => (room -= lengthOf([line])) < 0);
  return cut < 0
    ? { lines: [...shown, ...list], overflow: [] }
    : { lines: [...shown, ...list.slice(0, cut)], overflow: list.slice(cut) };
}

function fill(project: Project, files: readonly ContextFile[], budget: number): { shown: string[]; omitted: string[] } {
  const sections: string[][] = [];
  const omitted: string[] = [];
  let room = budget;
  for (const { file, reason, size } of files) {
    const outcome = inlined(project, file, room);
    const section = 'text' in outcome ? [`==> ${file} (${reason}) <==`, ...linesOf(outcome.text.trimEnd()), ''] : [];
    const length = lengthOf(section);
    if (length > 0 && length <= room) {
      sections.push(section);
      room -= length;
    } else omitted.push(`${file} (${size} B): ${CAUSES['leftOut' in outcome ? outcome.leftOut : 'budget']()}`);
  }
  return { shown: sections.flat(), omitted };
}

function headingOf(count: number): string {
  return t(`==> Left out: ${plural(count, 'file')} <==`, `==> 已省略 ${count} 个文件 <==`);
}

function leftOutLines(omitted: readonly string[]): string[] {
  return omitted.length === 0 ? [] : [headingOf(omitted.length), ...omitted];
}

/** As they will be printed. */
function lengthOf(lines: readonly string[]): number {
  return lines.reduce((length, line) => length + sanitize(line).length + 1, 0);
}
