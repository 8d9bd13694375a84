import { type Notice, t, type WriteSummary } from '../../server/engine/api/base.ts';
import type { Context } from '../context.ts';
import type { Output } from '../terminal/output.ts';
import { linesOf } from '../terminal/sanitize.ts';
import { bold, cyan, dim, green, red, yellow } from '../terminal/style.ts';

export interface WriteFlags {
  readonly json?: boolean;
  readonly dryRun?: boolean;
  readonly yes?: boolean;
}

export function printWriteResult(
  { out, err }: Pick<Context, 'out' | 'err'>,
  result: WriteSummary,
  flags: WriteFlags,
  done: () => readonly string[],
): void {
  if (flags.json) out.json(result);
  else if (flags.dryRun) {
    // Only the diff goes to stdout, so that it can be saved as a patch.
    printDiff(out, result.diff);
    err.print([...noticeLines(result.notices), dim(t('Dry run: nothing was written.', '试运行：未写入任何文件。'))]);
  } else out.print([...done(), ...noticeLines(result.notices)]);
}

export function noticeLines(notices: readonly Notice[]): string[] {
  return notices.flatMap(({ message, file, line }) => {
    const place = file === undefined ? '' : `${cyan(line === undefined ? file : `${file}:${line}`)}  `;
    const [first, ...rest] = linesOf(message);
    return [`${yellow(t('notice', '提示'))}  ${place}${first}`, ...rest.map((text) => `  ${text}`)];
  });
}

export function printDiff(output: Output, diff: string): void {
  if (diff === '') return;
  let inHunk = false;
  const lines = diff.replace(/\n$/, '').split('\n');
  const shown = lines.map((line, at) => {
    const opensFile = line.startsWith('diff ') || (line.startsWith('--- ') && lines[at + 1]?.startsWith('+++ '));
    inHunk = line.startsWith('@@') || (inHunk && !opensFile);
    const text = output.format((inHunk ? hunkStyle(line) : bold)(line.replace(/\r$/, '')));
    // A patch for a CRLF file applies only with its line ends.
    return line.endsWith('\r') && !output.isTerminal ? `${text}\r\n` : `${text}\n`;
  });
  output.write(shown.join(''));
}

function hunkStyle(line: string): (text: string) => string {
  if (line.startsWith('+')) return green;
  if (line.startsWith('-')) return red;
  return line.startsWith('@@') ? cyan : String;
}
