import { posix } from 'node:path';
import { t } from '../../base/language.ts';
import { parentOf, withSlashes } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import { systemDisk } from '../../host/transaction/disk.ts';
import type { Project } from '../../model/project.ts';
import type { Draft } from './draft.ts';
import { AGENTS_FILE, appended, matchesOutsideCode } from '../../edit/markdown/synced-block.ts';
import type { Step } from './steps.ts';

const IMPORT = /(?<!\S)@(\S*AGENTS\.md)(?![\w/-])/g;
const ONLY_A_PATH = /^(?:\.{1,2}\/|\.\w+\/)?[\w-]+\.md$/;

/**
 * Where a link leads, even if nothing is there yet. Where git cannot make links, as on most of Windows,
 * it checks one out as a file that holds the path: text added to that would be committed as a broken link.
 */
function linkTargetOf(project: Project, file: string): string | undefined {
  const entry = project.store.entry(file);
  if (entry?.link !== undefined) return posix.relative(project.store.realPath(''), entry.link);
  const isDangling = entry?.kind === 'broken';
  const target = isDangling ? withSlashes(systemDisk.readLink(project.absolute(file))) : project.store.text(file);
  return target && (isDangling || ONLY_A_PATH.test(target)) ? posix.join(parentOf(file), target) : undefined;
}

export function requireRealAgentsFile(project: Project): void {
  if (linkTargetOf(project, AGENTS_FILE) === undefined) return;
  throw new Refusal(
    'write-through-link',
    t(
      `Nothing was written, because ${AGENTS_FILE} is a link. Make it the real file, and let the other name link to it.`,
      `未写入任何内容，因为 ${AGENTS_FILE} 是链接。请把它改为真实文件，并让另一个文件名链接到它。`,
    ),
  );
}

function importsIn(file: string, text: string): RegExpExecArray[] {
  return matchesOutsideCode(text, IMPORT).filter(
    ([, target = '']) => posix.join(parentOf(file), target) === AGENTS_FILE,
  );
}

export function leadsToAgentsFile({ project }: Draft, file: string): boolean {
  return linkTargetOf(project, file) === AGENTS_FILE || importsIn(file, project.store.text(file) ?? '').length > 0;
}

export function addImport(draft: Draft, file: string): void {
  if (leadsToAgentsFile(draft, file)) return;
  const line = `@${posix.relative(parentOf(file), AGENTS_FILE)}`;
  const isFound = (text: string): boolean => importsIn(file, text).length > 0;
  draft.write(file, appended(draft.read(file), [line], isFound, file));
}

const CLAUDE_FILE = 'CLAUDE.md';
const INNER_CLAUDE_FILE = '.claude/CLAUDE.md';

/**
 * Claude Code reads both of its files. Copilot reads AGENTS.md and also follows the imports of the outer one, so beside
 * Copilot the import stands in the inner one. A link does no harm: Copilot reads equal files once.
 */
export const claudeImport: Step = (draft, { platforms }) => {
  const besideCopilot = platforms.includes('copilot');
  if (![CLAUDE_FILE, INNER_CLAUDE_FILE].some((file) => leadsToAgentsFile(draft, file))) {
    return addImport(draft, besideCopilot ? INNER_CLAUDE_FILE : CLAUDE_FILE);
  }
  if (besideCopilot && linkTargetOf(draft.project, CLAUDE_FILE) === undefined) moveImportInward(draft);
};

function moveImportInward(draft: Draft): void {
  const text = draft.project.store.text(CLAUDE_FILE) ?? '';
  const [found, ...others] = importsIn(CLAUDE_FILE, text);
  if (!found) return;
  const [before, after] = [text.slice(0, found.index), text.slice(found.index + found[0].length)];
  const isParagraph = /(?:^|\n\r?\n)$/.test(before) && /^(?:\s*$|\r?\n\r?\n)/.test(after);
  if (!isParagraph || others.length > 0 || linkTargetOf(draft.project, INNER_CLAUDE_FILE) !== undefined) {
    const message = t(
      `Copilot follows this file's import of ${AGENTS_FILE}, and so reads that twice. Take the import out and sync again: Claude Code then gets one that Copilot does not see.`,
      `Copilot 会跟随此文件对 ${AGENTS_FILE} 的导入，因而读取两次。请删除该导入后重新同步：届时会为 Claude Code 添加一处 Copilot 看不到的导入。`,
    );
    return draft.notice({ code: 'setting-kept', message, file: CLAUDE_FILE });
  }
  const rest = after.trim() === '' ? before.replace(/\r?\n$/, '') : before + after.replace(/^(?:\r?\n){2}/, '');
  if (rest === '') draft.delete(CLAUDE_FILE);
  else draft.write(CLAUDE_FILE, rest);
  addImport(draft, INNER_CLAUDE_FILE);
  const message = t(
    `The import of ${AGENTS_FILE} moves here from ${CLAUDE_FILE}, where it made Copilot read that file twice.`,
    `对 ${AGENTS_FILE} 的导入从 ${CLAUDE_FILE} 移到了这里：在原处它会使 Copilot 读取该文件两次。`,
  );
  draft.notice({ code: 'setting-corrected', message, file: INNER_CLAUDE_FILE });
}
