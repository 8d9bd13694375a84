import {
  abridged,
  type Diff,
  sectionsOf,
  sideName,
  summaryOf,
  t,
  unreadTitle,
} from '../../../server/engine/api/base.ts';
import { hanging } from '../../terminal/layout.ts';
import { oneLine } from '../../terminal/sanitize.ts';
import { bold, cyan, dim, red, yellow } from '../../terminal/style.ts';

const COLOURS = { access: red, breaking: yellow, info: bold };
const MOST_NAMED = 8;

export function diffLines(diff: Diff, pathOf: (file: string) => string, columns: number): string[] {
  const paragraph = (indent: string, text: string): string[] => hanging(indent, oneLine(text), columns);
  const unread = diff.unread.flatMap(({ side, file, line, message }) => [
    `  ${cyan(`${pathOf(file)}:${line}`)} ${dim(`(${sideName(side)})`)}`,
    ...paragraph('    ', message),
  ]);
  const sections = sectionsOf(diff).flatMap(({ level, title, groups }) => [
    bold(COLOURS[level](title)),
    ...groups.flatMap(({ first: { code, kind, message, file, line }, ids, others }) => [
      ...paragraph(
        '  ',
        `${COLOURS[level](code)}  ${ids[0] === kind ? '' : `${kind} `}${bold(abridged(ids, MOST_NAMED))}`,
      ),
      ...paragraph('    ', message),
      ...(others.length > 0 ? paragraph('    ', dim(t('Affects ', '影响 ') + abridged(others, MOST_NAMED))) : []),
      `    ${cyan(`${pathOf(file)}:${line}`)}`,
    ]),
    '',
  ]);
  return [...(unread.length > 0 ? [bold(red(unreadTitle())), ...unread, ''] : []), ...sections, summaryOf(diff)];
}
