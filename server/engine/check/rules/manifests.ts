import { posix } from 'node:path';
import { t } from '../../base/language.ts';
import { didYouMean } from '../../base/near-miss.ts';
import { isAbsolutePath, joinPath, nameOf, parentOf } from '../../base/paths.ts';
import { compareText, quoted } from '../../base/text.ts';
import { findPath, isBehindUnreadableFolder } from '../../db/walk.ts';
import { type Diagnostic, inFile } from '../../model/diagnostic.ts';
import { memoized, type Project } from '../../model/project.ts';
import { leavesRoot } from '../../model/readers/manifest.ts';
import type { Reference } from '../../model/reference.ts';
import { suggestionsFor } from '../../model/resolve.ts';
import type { Check } from '../../model/resource-type.ts';
import { readFailure } from './files.ts';
import { defineRule, mend } from './rule.ts';

/** Trellis's defaults. Of a folder, it reads the first Markdown files that lie directly in it. */
const FILE_CAP = 32 * 1024;
const TOTAL_CAP = 128 * 1024;
const FILES_OF_A_FOLDER = 20;

const EXAMPLE = '.trellis/tasks/03-14-trip/implement.jsonl';

export const manifestLine = defineRule({
  code: 'manifest-line',
  level: 'warning',
  origin: 'inferred',
  summary: () =>
    t(
      'A line of a Trellis task manifest is not JSON, or names no file.',
      'Trellis 任务清单中的某一行不是 JSON，或没有指定文件。',
    ),
  why: () =>
    t(
      'Trellis drops the line without a word, so the coding agent never reads that file.',
      'Trellis 会悄悄丢弃这一行，编程 Agent 因此读不到该文件。',
    ),
  ...mend(EXAMPLE, (end) => `{"file": "prompts/system.md", "reason": "The tone"${end}\n`, '', '}'),
});

export const manifestFileMissing = defineRule({
  code: 'manifest-file-missing',
  level: 'warning',
  origin: 'inferred',
  summary: () =>
    t(
      'A path in a Trellis task manifest names nothing, or its `type` does not fit what it names.',
      'Trellis 任务清单中的路径不存在，或其 `type` 与实际不符。',
    ),
  why: () =>
    t(
      'Trellis drops the path without a word, so the coding agent works without it.',
      'Trellis 会悄悄丢弃该路径，编程 Agent 因此缺少这部分上下文。',
    ),
  ...mend(EXAMPLE, (name) => `{"file": "prompts/${name}.md", "reason": "The tone"}\n`, 'sytsem', 'system'),
});

export const manifestSize = defineRule({
  code: 'manifest-size',
  level: 'warning',
  origin: 'inferred',
  summary: () =>
    t(
      'A Trellis task manifest names a file over 32 KiB, or over 128 KiB in all.',
      'Trellis 任务清单中的某个文件超过 32 KiB，或总计超过 128 KiB。',
    ),
  why: () =>
    t(
      'By default Trellis cuts a file at the first cap, and past the second gives only names. If you have raised them, turn this rule off.',
      '默认情况下，Trellis 会按前一个上限截断文件，超过后一个上限则只给出文件名。如果你已调高上限，可以关闭此规则。',
    ),
  failing: () => t('A manifest that names a 200 KiB guide.', '清单中列出了一份 200 KiB 的指南。'),
  fixed: () => t('It names the one chapter that the task needs.', '只列出任务所需的那一章。'),
});

export const manifestCheck: Check = {
  label: () => t('manifests', '任务清单'),
  run: (project, resource) => project.presentFilesOf(resource).flatMap((file) => checkManifest(project, file)),
};

const checkManifest = memoized((project, file): Diagnostic[] => {
  const content = project.store.file(file);
  // A manifest is no part of the agent, so nothing in it is an error.
  if (content.status !== 'text') return [{ ...readFailure(file, content), code: 'manifest-line' }];
  const { faults, references } = project.facts(file);
  const diagnostics = [...inFile(file, faults)];
  let total = 0;
  for (const reference of references) {
    const at = { file, start: reference.start, end: reference.end };
    const found = filesNamedBy(project, reference);
    if (typeof found === 'string') diagnostics.push({ ...at, code: 'manifest-file-missing', message: found });
    for (const path of typeof found === 'string' ? [] : found) {
      const size = textBytesOf(project, path);
      if (size > FILE_CAP) {
        const [name, kib] = [quoted(path), Math.ceil(size / 1024)];
        const message = t(
          `${name} is ${kib} KiB, and by default Trellis gives only its first 32 KiB.`,
          `${name} 有 ${kib} KiB，默认情况下 Trellis 只提供前 32 KiB。`,
        );
        diagnostics.push({ ...at, code: 'manifest-size', message });
      }
      const wasWithin = total <= TOTAL_CAP;
      total += Math.min(size, FILE_CAP);
      if (!wasWithin || total <= TOTAL_CAP) continue;
      const message = t(
        'Here the files pass 128 KiB in all. By default Trellis only names those that no longer fit.',
        '到这里，文件总量已超过 128 KiB。默认情况下，放不下的文件 Trellis 只给出名称。',
      );
      diagnostics.push({ ...at, code: 'manifest-size', message });
    }
  }
  return diagnostics;
});

/** Trellis gives a binary file by its name alone. */
const textBytesOf = memoized((project, path) => {
  const content = project.store.fileOnce(path);
  if (content.status === 'text') return Buffer.byteLength(content.text);
  return content.status === 'too-large' ? project.store.stamp(path).size : 0;
});

/** The files that Trellis reads for a line, or why it reads none. */
function filesNamedBy(project: Project, { target, name: written, site }: Reference): string[] | string {
  const { store } = project;
  // Looking at a network share would touch the network.
  if (/^[\\/]{2}/.test(written) || isBehindUnreadableFolder(store, target.id)) return [];
  const outside = isAbsolutePath(target.id) ? target.id : posix.join(store.realPath(''), target.id);
  const path = leavesRoot(target.id) ? outside : findPath(store, target.id);
  const [kind, name] = [path === undefined ? undefined : store.entry(path)?.kind, quoted(written)];
  const isFolder = site.form === 'manifest' && site.isFolder;
  if (path === undefined || (kind !== 'file' && kind !== 'folder')) {
    const folder = parentOf(target.id);
    const near = path === undefined ? suggestionsFor(project, target, nameOf(target.id)) : [];
    const message = t(`${name} does not exist, so Trellis drops it.`, `${name} 不存在，Trellis 会丢弃它。`);
    return message + didYouMean(near.map((other) => joinPath(folder, other)));
  }
  if (kind === 'file')
    return isFolder
      ? t(`${name} is a file. Remove "type": "directory".`, `${name} 是文件，请去掉 "type": "directory"。`)
      : [path];
  if (!isFolder)
    return t(`${name} is a folder. Add "type": "directory".`, `${name} 是目录，请加上 "type": "directory"。`);
  return [...store.list(path).entries]
    .filter(([inner, entry]) => entry.kind === 'file' && inner.endsWith('.md'))
    .map(([inner]) => joinPath(path, inner))
    .sort(compareText)
    .slice(0, FILES_OF_A_FOLDER);
}
