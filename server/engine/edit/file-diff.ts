import { structuredPatch } from 'diff';
import { t } from '../base/language.ts';
import { redactFile } from '../secrets/redact.ts';

/** Finding a diff takes time with the square of this. */
const MAX_CHANGED_LINES = 2000;
const MAX_LINE_LENGTH = 2000;

/** One side of a diff. Undefined stands for a file that does not exist. */
export type Version = { readonly path: string; readonly text: string } | undefined;

/** A path stays on its line, whatever is in it. */
export function shownPath(path: string): string {
  return /\p{Cc}/u.test(path) ? JSON.stringify(path) : path;
}

/** A file's header, with a remark where its lines would be. */
export function withoutLines(from: string | undefined, to: string | undefined, remark: string): string {
  return `${header(from, to)}# ${remark}\n`;
}

function header(from: string | undefined, to: string | undefined): string {
  const name = (side: string, path?: string): string =>
    path === undefined ? '/dev/null' : shownPath(`${side}/${path}`);
  return `--- ${name('a', from)}\n+++ ${name('b', to)}\n`;
}

/** The real texts are compared and their masked lines are shown, so a changed secret is still a changed line. */
export function fileDiff(before: Version, after: Version): string {
  const [from, to] = [before?.path, after?.path];
  const [oldLines, newLines] = [before, after].map((side) =>
    (side ? redactFile(side.path, side.text) : '')?.split('\n'),
  );
  if (!oldLines || !newLines) {
    return withoutLines(
      from,
      to,
      t('Not shown: the file does not parse, and may hold secrets.', '未显示：文件无法解析，且可能包含敏感信息。'),
    );
  }
  const hunks = structuredPatch('', '', before?.text ?? '', after?.text ?? '', '', '', {
    context: 3,
    maxEditLength: MAX_CHANGED_LINES,
  })?.hunks;
  if (!hunks) return withoutLines(from, to, t('Not shown: too many lines.', '未显示：行数过多。'));

  let diff = header(from, to);
  for (const hunk of hunks) {
    diff += `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@\n`;
    let [oldAt, newAt] = [hunk.oldStart - 1, hunk.newStart - 1];
    for (const line of hunk.lines) {
      const sign = line.charAt(0);
      const old = sign === '-' || sign === ' ' ? oldLines[oldAt++] : undefined;
      const fresh = sign === '+' || sign === ' ' ? newLines[newAt++] : undefined;
      // An unchanged line may be a secret on one side only.
      const shown = old !== undefined && old !== line.slice(1) ? old : (fresh ?? old ?? '');
      diff += `${sign === '\\' ? line : sign + shortened(shown)}\n`;
    }
  }
  return diff;
}

function range(start: number, count: number): string {
  return `${count === 0 ? start - 1 : start},${count}`;
}

function shortened(line: string): string {
  return line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH).replace(/[\uD800-\uDBFF]$/, '')}…` : line;
}
