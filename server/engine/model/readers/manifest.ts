/** A Trellis task manifest: a line of JSON for each file that a coding agent must read. */
import { posix } from 'node:path';
import { isRecord } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { isAbsolutePath, isWithin } from '../../base/paths.ts';
import type { Span } from '../../base/text.ts';
import type { Fault } from '../diagnostic.ts';
import type { FileReader } from '../facts.ts';
import type { Reference } from '../reference.ts';

export const readManifest: FileReader = ({ path: file, text }) => {
  const [faults, references]: [Fault[], Reference[]] = [[], []];
  for (const { 0: line, index } of text.matchAll(/\S[^\r\n]*/g)) {
    const row = { start: index, end: index + line.trimEnd().length };
    const data = parsed(line.trimEnd());
    if (isRecord(data) && Object.hasOwn(data, '_example')) continue;
    // Trellis also takes "path" for "file".
    const key = isRecord(data) && !data.file && data.path ? 'path' : 'file';
    const written = isRecord(data) ? data[key] : undefined;
    if (!isRecord(data) || typeof written !== 'string' || written === '') {
      faults.push({ ...row, code: 'manifest-line', message: whyNoRow(line, data) });
      continue;
    }
    const { start, end } = valueSpan(line, key);
    const span = { start: index + start, end: index + end };
    const site = { ...span, form: 'manifest', written, isFolder: data.type === 'directory' } as const;
    references.push({
      ...span,
      file,
      name: written,
      target: { kind: 'file', id: pathOf(written) },
      qualifier: undefined,
      site,
    });
  }
  return { parsed: true, faults, references };
};

function pathOf(written: string): string {
  return posix.normalize(written.replaceAll('\\', '/')).replace(/(?<=.)\/$/, '');
}

/** Whether a manifest's path names something that is not under the root. */
export function leavesRoot(path: string): boolean {
  return isAbsolutePath(path) || isWithin('..', path) || path === '.';
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

function whyNoRow(line: string, data: unknown): string {
  const shape = '{"file": "…", "reason": "…"}';
  if (data !== undefined) return t(`This line names no file. Write ${shape}.`, `这一行没有指定文件。请写成 ${shape}。`);
  const sign = /[“”，：｛｝]/.exec(line.replace(/"(?:[^"\\]|\\.)*"/g, ''))?.[0];
  const hint = sign ? t(` It has the full-width sign ${sign}.`, `其中含有全角符号 ${sign}。`) : '';
  return (
    t(
      `This line is not JSON, so Trellis drops it. Write ${shape} on one line.`,
      `这一行不是 JSON，Trellis 会丢弃它。请在一行内写成 ${shape}。`,
    ) + hint
  );
}

/** Inside the quotes of a top-level key's string, in valid JSON. Of two equal keys the last counts. */
function valueSpan(line: string, key: string): Span {
  let [depth, previous, span] = [0, '', { start: 0, end: 0 }];
  let isWanted = false;
  for (const { 0: token, index } of line.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\]:,]/g)) {
    if (token === '{' || token === '[') depth++;
    else if (token === '}' || token === ']') depth--;
    else if (isWanted && token.startsWith('"')) span = { start: index + 1, end: index + token.length - 1 };
    isWanted = depth === 1 && token === ':' && parsed(previous) === key;
    previous = token;
  }
  return span;
}
