import { posix } from 'node:path';
import { groupBy } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { didYouMean } from '../../base/near-miss.ts';
import { isWithin, nameOf, parentOf } from '../../base/paths.ts';
import { FILE_START, quoted } from '../../base/text.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { type FoundEntry, findPath, isBehindUnreadableFolder, walk } from '../../db/walk.ts';
import { folderOf, mainFileOf, type Resource } from '../../model/layout.ts';
import { memoized, type Project } from '../../model/project.ts';
import type { Reference } from '../../model/reference.ts';
import { suggestionsFor } from '../../model/resolve.ts';
import { readFailure, unlistableFolder } from './files.ts';
import { placeOf } from './references.ts';
import { defineRule, EXAMPLE_SKILL, exampleSkill, mend } from './rule.ts';

const FORM = { 'skills/parse_intent/templates/form.md': 'City: ...\n' };

export const fileRefMissing = defineRule({
  code: 'file-ref-missing',
  level: 'error',
  origin: 'manual',
  summary: () =>
    t(
      "A relative link or a `${SKILL_DIR}` path in a `SKILL.md`, a relative link in a Tool's README, or a prompt's `include`, `import`, `from` or `extends`, names no file.",
      '`SKILL.md` 中的相对链接或 `${SKILL_DIR}` 路径，Tool README 中的相对链接，或 Prompt 的 `include`、`import`、`from`、`extends`，指向不存在的文件。',
    ),
  why: () =>
    t(
      'The agent is told to open a file that is not there. Paths in fenced code blocks are taken as examples.',
      'Agent 会被要求打开一个不存在的文件。围栏代码块中的路径被视为示例。',
    ),
  failing: { [EXAMPLE_SKILL]: exampleSkill('Fill in [the form](form.md).'), ...FORM },
  fixed: { [EXAMPLE_SKILL]: exampleSkill('Fill in [the form](templates/form.md).'), ...FORM },
});

export const fileMentionMissing = defineRule({
  code: 'file-mention-missing',
  level: 'warning',
  origin: 'manual',
  summary: () =>
    t(
      'A code span in a `SKILL.md` is a path under `scripts/`, `templates/`, `references/` or `assets/` that names no file.',
      '`SKILL.md` 中的行内代码是 `scripts/`、`templates/`、`references/` 或 `assets/` 下的路径，但该文件不存在。',
    ),
  why: () =>
    t(
      'The agent may be told to use a file that is not there. A path is passed over where the text gives it as an example, an output, or a file of another repository.',
      'Agent 可能会被要求使用一个不存在的文件。如果正文表明该路径是示例、输出或其他仓库的文件，则不会报告。',
    ),
  failing: { [EXAMPLE_SKILL]: exampleSkill('Fill in `templates/from.md`.'), ...FORM },
  fixed: { [EXAMPLE_SKILL]: exampleSkill('Fill in `templates/form.md`.'), ...FORM },
});

export const pathEscape = defineRule({
  code: 'path-escape',
  level: 'error',
  origin: 'manual',
  summary: () =>
    t(
      'A link, symbolic link or relative import leaves the folder of its Skill or Tool, a prompt includes a hidden file or one outside the project, or a Knowledge `path` has neither of its two forms.',
      '链接、符号链接或相对导入超出了所属 Skill 或 Tool 的目录，Prompt 包含了隐藏文件或项目之外的文件，或 Knowledge 的 `path` 不属于两种允许的形式。',
    ),
  why: () =>
    t(
      'A resource must hold all that it needs, so that it can be moved, shared or deleted on its own.',
      '资源必须自带所需的全部内容，才能被单独移动、共享或删除。',
    ),
  ...mend(EXAMPLE_SKILL, exampleSkill, 'Follow [the style guide](../style/SKILL.md).', 'Follow the `style` Skill.'),
});

export function badFileReference(project: Project, resource: Resource, reference: Reference): Diagnostic | undefined {
  const { target, site } = reference;
  const folder = folderOf(resource);
  const path = quoted(reference.name);
  if (!isWithin(folder, target.id)) {
    const message = t(
      `${path} leaves ${folder}/. Move the file into that folder.`,
      `${path} 超出了 ${folder}/，请把文件移到该目录内。`,
    );
    return { ...placeOf(reference), code: 'path-escape', message, reference };
  }
  if (findPath(project.store, target.id) !== undefined || isBehindUnreadableFolder(project.store, target.id))
    return undefined;
  const suggestions = similarPaths(project, folder, reference);
  const message =
    t(`There is no file ${path} in ${folder}/.`, `${folder}/ 中没有文件 ${path}。`) + didYouMean(suggestions);
  return {
    ...placeOf(reference),
    code: site.form === 'code' ? 'file-mention-missing' : 'file-ref-missing',
    message,
    reference,
    suggestions,
  };
}

export const contentsOf = memoized((project, folder): readonly FoundEntry[] => walk(project.store, folder));

const pathsByName = memoized((project, folder) =>
  groupBy(contentsOf(project, folder), ({ path }) => nameOf(path).toLowerCase()),
);

/** A near miss beside it, or else a file of that name elsewhere in the resource. Relative to the file that names it. */
function similarPaths(project: Project, folder: string, { file, target, name: written }: Reference): string[] {
  const name = nameOf(target.id);
  const hasFolder = findPath(project.store, parentOf(target.id)) !== undefined;
  const beside = hasFolder && written.endsWith(name) ? suggestionsFor(project, target, name) : [];
  if (beside.length > 0) return beside.map((other) => written.slice(0, -name.length) + other);
  const namesakes = pathsByName(project, folder).get(nameOf(name.replaceAll('\\', '/')).toLowerCase()) ?? [];
  return namesakes.map(({ path }) => posix.relative(`/${parentOf(file)}`, `/${path}`));
}

/** Symbolic links and folders, which have no text of their own to report on. */
export function checkLinks(project: Project, resource: Resource): Diagnostic[] {
  const folder = folderOf(resource);
  const named = project.filesOf(resource);
  const shownOn = mainFileOf(resource);
  return contentsOf(project, folder).flatMap(({ path, kind, link }): Diagnostic[] => {
    if (kind === 'broken' && !named.includes(path))
      return [{ ...readFailure(path, { status: 'unreadable', cause: kind }), shownOn }];
    const unlistable = kind === 'folder' && link === undefined && unlistableFolder(project, path, shownOn);
    if (unlistable) return [unlistable];
    if (link === undefined || isWithin(project.store.realPath(folder), link)) return [];
    const message = t(
      `${path} is a link that leaves ${folder}/. Copy what it points to instead.`,
      `${path} 是指向 ${folder}/ 之外的链接，请改为复制它所指向的内容。`,
    );
    return [{ file: path, ...FILE_START, code: 'path-escape', message, shownOn }];
  });
}
