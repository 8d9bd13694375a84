import { commandFor } from '../../base/advice.ts';
import { posix } from 'node:path';
import { t } from '../../base/language.ts';
import { isWithin, joinPath, nameOf } from '../../base/paths.ts';
import { lineAround } from '../../base/text.ts';
import { findPath } from '../../db/walk.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { folderOf, mainFileOf, type Resource, resourceAt } from '../../model/layout.ts';
import { memoized, type Project } from '../../model/project.ts';
import { findLinkedFiles } from '../../model/readers/file-mentions.ts';
import type { Check } from '../../model/resource-type.ts';
import { scanMarkdown } from '../../syntax/markdown/scan.ts';
import { scriptLanguageOf } from '../../syntax/script/language.ts';
import { badFileReference, checkLinks, contentsOf } from './file-references.ts';
import { defineRule, mend } from './rule.ts';

export const linkMissing = defineRule({
  code: 'link-missing',
  level: 'warning',
  origin: 'inferred',
  summary: () =>
    t(
      "A relative link in a Skill's other Markdown files names no file of the Skill.",
      'Skill 的其他 Markdown 文件中，有相对链接没有指向该 Skill 的文件。',
    ),
  why: () =>
    t(
      "The agent follows it to a file that is not there. A link may start at its own file, or at the Skill's folder.",
      'Agent 会顺着它去找一个不存在的文件。链接可以相对于所在文件，也可以相对于 Skill 的目录。',
    ),
  ...mend(
    'skills/parse_intent/references/dates.md',
    (path) => `Back to [the steps](${path}).\n`,
    'steps.md',
    '../SKILL.md',
  ),
});

export const scriptLineEnds = defineRule({
  code: 'script-line-ends',
  level: 'warning',
  origin: 'inferred',
  summary: () => t('A shell script has CRLF line ends.', 'Shell 脚本使用了 CRLF 换行。'),
  why: () =>
    t(
      'On Linux and macOS the shell takes each CR for a part of the command, and the script fails. `*.sh text eol=lf` in `.gitattributes` keeps git from adding them.',
      '在 Linux 和 macOS 上，shell 会把 CR 当作命令的一部分，导致脚本失败。在 `.gitattributes` 中写入 `*.sh text eol=lf` 可以避免 git 加上它们。',
    ),
  failing: () => t('`scripts/run.sh` saved with CRLF.', '`scripts/run.sh` 以 CRLF 换行保存。'),
  fixed: () => t('The same file saved with LF.', '同一文件以 LF 换行保存。'),
});

const deadLinksIn = memoized((project, path): Diagnostic[] => {
  const [skill, text = ''] = [resourceAt(path), project.store.text(path)];
  // Most links lead to the web or to a heading, and such a file need not be parsed.
  if (!skill || !/\](?:\(|: *)(?!https?:|#)/.test(text)) return [];
  const folder = folderOf(skill);
  return findLinkedFiles({ path, text }, scanMarkdown(text)).flatMap((link): Diagnostic[] => {
    const fromSkill = posix.join(folder, link.name);
    if (isWithin(folder, fromSkill) && findPath(project.store, fromSkill) !== undefined) return [];
    const fault = badFileReference(project, skill, link);
    return fault ? [{ ...fault, code: 'link-missing' }] : [];
  });
});

const lineEndsOf = memoized((project, file): Diagnostic[] => {
  const text = project.store.text(file) ?? '';
  const first = text.indexOf('\r\n');
  if (first < 0 || !(file.endsWith('.zsh') || scriptLanguageOf(file, text) === 'shell')) return [];
  const message = t(
    `This shell script has CRLF line ends, so it fails on Linux and macOS. Save it with LF, or run ${commandFor('fixAll')}.`,
    `这个 Shell 脚本使用 CRLF 换行，在 Linux 和 macOS 上会失败。请以 LF 保存，或运行 ${commandFor('fixAll')}。`,
  );
  const edits = [{ start: 0, end: text.length, text: text.replaceAll('\r\n', '\n') }];
  const rewrites = [{ id: 'line-ends', title: t('Use LF line ends', '改用 LF 换行'), edits, automatic: true }];
  return [{ file, start: lineAround(text, first).start, end: first, code: 'script-line-ends', message, rewrites }];
});

function checkBundledFiles(project: Project, resource: Resource): Diagnostic[] {
  const folder = folderOf(resource);
  return contentsOf(project, folder).flatMap(({ path, kind, link }) => {
    if (kind !== 'file' || link !== undefined || path === mainFileOf(resource)) return [];
    if (/\.(?:md|markdown)$/i.test(path)) return resource.kind === 'skill' ? deadLinksIn(project, path) : [];
    const isProgram = !nameOf(path).includes('.') && isWithin(joinPath(folder, 'scripts'), path);
    return isProgram || /\.(?:ba|z)?sh$/i.test(path) ? lineEndsOf(project, path) : [];
  });
}

/** All that a Skill or a Tool holds beside the files that the format names. */
export const bundleCheck: Check = {
  confined: true,
  label: () => t('paths', '路径'),
  run: (project, resource) => [...checkLinks(project, resource), ...checkBundledFiles(project, resource)],
};
