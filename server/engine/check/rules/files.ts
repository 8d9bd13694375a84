import { t } from '../../base/language.ts';
import { nearMisses } from '../../base/near-miss.ts';
import { joinPath, nameOf, parentOf } from '../../base/paths.ts';
import { FILE_START, quoted } from '../../base/text.ts';
import { type Diagnostic, inFile } from '../../model/diagnostic.ts';
import { NONE } from '../../model/facts.ts';
import type { ReadFailure } from '../../db/disk.ts';
import {
  abilityOf,
  CONFIG_FILE,
  POLICY_FILE,
  folderOf,
  mainFileOf,
  parentFolderOf,
  type Resource,
} from '../../model/layout.ts';
import { FOLDER_KINDS, isFolderKind } from '../../base/kinds.ts';
import { sizeLimitOf } from '../../db/disk.ts';
import type { Project } from '../../model/project.ts';
import { defineRule, EXAMPLE_NODE_FOLDER, mend } from './rule.ts';

export const fileMissing = defineRule({
  code: 'file-missing',
  level: 'error',
  origin: 'manual',
  summary: () =>
    t(
      'A required file, or the `nodes/` folder of an Ability, is absent.',
      '缺少必需的文件，或 Ability 缺少 `nodes/` 目录。',
    ),
  why: () =>
    t(
      'TrisMind loads each resource from files with fixed names. Names are compared in exact case on every system, so that what passes on a laptop passes in CI.',
      'TrisMind 按固定的文件名加载每个资源。文件名在所有系统上都区分大小写，因此本机通过的项目在 CI 中也能通过。',
    ),
  failing: { 'tools/mcp/docs/config.yml': 'type: local\ncommand: docs-server\n' },
  fixed: { 'tools/mcp/docs/config.yaml': 'type: local\ncommand: docs-server\n' },
});

export const fileEncoding = defineRule({
  code: 'file-encoding',
  level: 'error',
  origin: 'manual',
  summary: () => t('A file is not UTF-8 text.', '文件不是 UTF-8 文本。'),
  why: () =>
    t(
      'Text in another encoding fails to load, or reaches the model garbled. A BOM and CRLF are fine.',
      '其他编码的文本会加载失败，或以乱码形式传给模型。BOM 和 CRLF 没有问题。',
    ),
  failing: () =>
    t(
      '`prompts/system.md` saved as GBK, or as UTF-16 by `>` in Windows PowerShell.',
      '`prompts/system.md` 保存为 GBK，或被 Windows PowerShell 的 `>` 保存为 UTF-16。',
    ),
  fixed: () => t('The same file saved as UTF-8.', '同一文件保存为 UTF-8。'),
});

export const fileUnreadable = defineRule({
  code: 'file-unreadable',
  level: 'error',
  origin: 'inferred',
  summary: () =>
    t(
      'A file cannot be read: no permission, a dangling link, or not a regular file.',
      '文件无法读取：没有权限、链接失效，或不是普通文件。',
    ),
  why: () =>
    t(
      'TrisMind cannot read it either, and nothing in it has been checked.',
      'TrisMind 同样无法读取它，其中的内容也没有经过校验。',
    ),
  failing: () =>
    t(
      '`prompts/system.md` is a link to a file that has been deleted.',
      '`prompts/system.md` 是一个链接，指向已被删除的文件。',
    ),
  fixed: () =>
    t(
      '`prompts/system.md` is a regular file, or a link to one.',
      '`prompts/system.md` 是普通文件，或指向普通文件的链接。',
    ),
});

export const fileEmpty = defineRule({
  code: 'file-empty',
  level: 'error',
  origin: 'inferred',
  summary: () => t('A Markdown file holds nothing but headings and comments.', 'Markdown 文件中只有标题和注释。'),
  why: () =>
    t(
      'The model is given these files as its instructions. Write the text, or delete the file if it is optional.',
      '这些文件会作为指令交给模型。请写入正文；如果文件是可选的，也可以删除它。',
    ),
  ...mend(`${EXAMPLE_NODE_FOLDER}/dod.md`, (body) => `# Done when\n${body}`, '', '\n- The question has an answer.\n'),
});

export const limitExceeded = defineRule({
  code: 'limit-exceeded',
  level: 'error',
  origin: 'inferred',
  summary: () =>
    t(
      'A YAML, prompt or Python file is over 4 MiB, a Knowledge source or other file is over 64 MiB, nesting is over 100 levels deep, or aliases expand to over 100,000 nodes.',
      'YAML、Prompt 或 Python 文件超过 4 MiB，Knowledge 源文件或其他文件超过 64 MiB，嵌套超过 100 层，或别名展开后超过 100,000 个节点。',
    ),
  why: () =>
    t(
      'Such a file is nearly always an accident, and reading it could exhaust time or memory. It is not checked further.',
      '这样的文件几乎都是意外产生的，读取它可能耗尽时间或内存，因此不再继续校验。',
    ),
  failing: () =>
    t('A 10 MiB table pasted into `trismind/config.yaml`.', '在 `trismind/config.yaml` 中粘贴了 10 MiB 的表格。'),
  fixed: () => t('The table moved to Knowledge, where it can be searched.', '把表格移到 Knowledge 中，以便检索。'),
});

/** What a file's text alone shows, or why there is no text. */
export function checkFile(project: Project, resource: Resource, file: string): readonly Diagnostic[] {
  const content = project.store.file(file);
  if (content.status === 'missing') return [missingFile(project, resource, file)];
  if (content.status !== 'text') return [readFailure(file, content)];
  const { faults } = project.facts(file);
  return faults.length === 0 ? NONE : inFile(file, faults);
}

export function unlistableFolder(project: Project, folder: string, shownOn: string): Diagnostic | undefined {
  const cause = project.store.entry(folder)?.kind === 'broken' ? 'broken' : project.store.list(folder).failure;
  return cause ? { ...readFailure(folder, { status: 'unreadable', cause }), shownOn } : undefined;
}

/** A folder that cannot be listed is one fault, not one for each file in it. */
export function checkFolder(project: Project, resource: Resource): Diagnostic | undefined {
  return isFolderKind(resource.kind) ? unlistableFolder(project, folderOf(resource), mainFileOf(resource)) : undefined;
}

/** A folder of the layout that cannot be listed would hide all its resources without a word. */
export function checkLayoutFolders(project: Project): Diagnostic[] {
  const parents = FOLDER_KINDS.filter((kind) => kind !== 'node').map((kind) => parentFolderOf(kind));
  const folders = new Set(['', parentOf(CONFIG_FILE), ...parents.flatMap((folder) => [parentOf(folder), folder])]);
  return [...folders].flatMap((folder) => unlistableFolder(project, folder, CONFIG_FILE) ?? []);
}

export function missingFile(project: Project, resource: Resource, file: string): Diagnostic {
  const expected = project.types[resource.kind].files.map(({ name }) => name);
  const others = [...project.store.list(parentOf(file)).entries.keys()].filter((name) => !expected.includes(name));
  const suggestions = misnamed(nameOf(file), others);
  const main = mainFileOf(resource);
  const [found] = suggestions;
  const hint =
    found === undefined
      ? misnamedFolderHint(project, parentOf(file))
      : t(` Rename ${quoted(found)} to "${nameOf(file)}".`, `请将 ${quoted(found)} 重命名为 "${nameOf(file)}"。`);
  return {
    file,
    ...FILE_START,
    code: 'file-missing',
    message: t(`${file} is required but missing.`, `缺少必需的 ${file}。`) + hint,
    suggestions,
    // An editor offers a fix only in a file that it can open.
    shownOn: [
      main,
      ...suggestions.map((name) => joinPath(parentOf(file), name)),
      ...project.filesOf(resource),
      ...(resource.kind === 'node' ? [mainFileOf({ kind: 'ability', id: abilityOf(resource.id) })] : []),
      CONFIG_FILE,
      POLICY_FILE,
    ].find((path) => project.store.entry(path)?.kind === 'file'),
  };
}

/** `Prompts/` passes for `prompts/` on Windows and macOS, where its owner cannot see what is missing. */
function misnamedFolderHint(project: Project, folder: string): string {
  if (folder === '' || folder.includes('/') || project.store.entry(folder)) return '';
  const [found] = nearMisses(folder, project.store.list('').entries.keys());
  if (found === undefined) return '';
  return t(` Rename the folder ${quoted(found)} to "${folder}".`, `请将目录 ${quoted(found)} 重命名为 "${folder}"。`);
}

/** Near misses, other usual extensions, and the one that Notepad adds. */
function misnamed(wanted: string, names: readonly string[]): string[] {
  const near = nearMisses(wanted, names);
  const alike = [`${wanted}.txt`, wanted.replace(/\.yaml$/, '.yml'), wanted.replace(/\.md$/, '.markdown')].map((name) =>
    name.toLowerCase(),
  );
  return near.length > 0 ? near : names.filter((name) => name !== wanted && alike.includes(name.toLowerCase()));
}

export function readFailure(file: string, failure: ReadFailure): Diagnostic {
  const at = { file, ...FILE_START };
  if (failure.status === 'too-large') {
    const limit = sizeLimitOf(file) / 2 ** 20;
    return {
      ...at,
      code: 'limit-exceeded',
      message: t(
        `${file} is over the limit of ${limit} MiB. Split it.`,
        `${file} 超过 ${limit} MiB 的上限，请拆分它。`,
      ),
    };
  }
  if (failure.status === 'undecodable') return { ...at, code: 'file-encoding', message: describeEncoding(file) };
  const cause = describeCause(failure.status === 'missing' ? 'ENOENT' : failure.cause);
  return {
    ...at,
    code: 'file-unreadable',
    message: t(`Cannot read ${file}: ${cause}.`, `无法读取 ${file}：${cause}。`),
  };
}

function describeEncoding(file: string): string {
  return t(
    `${file} is not UTF-8 text. Save it as UTF-8: "Save with Encoding" in VS Code, or "Save As" and "Encoding" in Notepad.`,
    `${file} 不是 UTF-8 文本。请另存为 UTF-8：在 VS Code 中选择“通过编码保存”，或在记事本的“另存为”中选择“编码”。`,
  );
}

function describeCause(cause: string): string {
  if (cause === 'broken') return t('it is a link that leads nowhere', '它是一个失效的链接');
  if (cause === 'folder') return t('it is a folder, not a file', '它是目录而不是文件');
  if (cause === 'special') return t('it is not a regular file', '它不是普通文件');
  if (cause === 'EILSEQ') return t('its name is not UTF-8, so rename it', '它的名称不是 UTF-8 编码，请重命名');
  if (cause === 'EACCES' || cause === 'EPERM') return t('permission is denied', '没有权限');
  return t(`the system reports ${cause}`, `系统返回 ${cause}`);
}
