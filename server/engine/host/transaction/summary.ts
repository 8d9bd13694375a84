import { isUtf8 } from 'node:buffer';
import { join } from 'node:path';
import { t } from '../../base/language.ts';
import { applyEdits, compareText, withoutBom } from '../../base/text.ts';
import type { Change, FileCreation, WriteSummary } from '../../base/change.ts';
import type { Content } from './contents.ts';
import { systemDisk } from './disk.ts';
import { fileDiff, shownPath, withoutLines } from '../../edit/file-diff.ts';
import { mergeChanges } from '../../edit/merge.ts';
import { pacer } from '../../base/pace.ts';
import { planIdOf } from './plan-id.ts';
import { about } from '../../edit/refusals.ts';
import { relocator } from '../../base/relocation.ts';
import type { PlannedStep } from './steps.ts';

/** For files that are created or deleted. Edits are always shown. */
const MAX_WHOLE_FILE_BYTES = 256 * 1024;
const MAX_WHOLE_FILES_BYTES = 1024 * 1024;

/** Names such as `.env`, `.git` and `node_modules`: noise at best, and secrets at worst. */
const UNSHOWN_NAME = /\/(?:\.(?!gitkeep$)[^/]*|node_modules|__pycache__)(?=\/|$)/;

/** What a change does, given its steps from `planSteps`. An edited file that also moves is listed by its new path. */
export async function summarize(
  root: string,
  change: Change,
  planned: readonly PlannedStep[],
): Promise<Omit<WriteSummary, 'notices'>> {
  const { edits, moves } = mergeChanges([change]);
  const stepsThat = (verb: string): PlannedStep[] =>
    planned.filter(({ step }) => step.do === verb).sort((a, b) => compareText(a.step.path, b.step.path));
  const [created, deleted] = [stepsThat('create'), stepsThat('delete')];
  const replaced = new Set(stepsThat('replace').map(({ step }) => step.path));
  const relocate = relocator(change);
  const updated = edits
    .filter(({ path }) => replaced.has(path))
    .map((edit) => ({ ...edit, to: relocate(edit.path) ?? edit.path }))
    .sort((a, b) => compareText(a.to, b.to));
  const moved = moves
    .filter(({ from, to }) => from !== to)
    .map(({ from, to }) => ({ from, to }))
    .sort((a, b) => compareText(a.from, b.from));

  const pace = pacer();
  const whole = new WholeFiles(root);
  let diff = moved.map(({ from, to }) => `rename from ${shownPath(from)}\nrename to ${shownPath(to)}\n`).join('');
  for (const { path, to, before, edits: textEdits } of updated) {
    diff += fileDiff({ path, text: before }, { path: to, text: applyEdits(before, textEdits) });
    await pace();
  }
  const brought = created.flatMap(({ brings = [] }) => brings);
  for (const item of brought) {
    diff += whole.created(item);
    await pace();
  }
  for (const item of deleted.flatMap(({ removes = [] }) => removes)) {
    diff += whole.deleted(item);
    await pace();
  }
  return {
    created: brought.filter(({ kind }) => kind !== 'folder').map(({ path }) => path),
    updated: updated.map(({ to }) => to),
    deleted: deleted.map(({ step }) => step.path),
    moved,
    diff,
    planId: planIdOf(planned),
  };
}

/** Diffs of files that come or go, within one budget for all. */
class WholeFiles {
  readonly #root: string;
  #budget = MAX_WHOLE_FILES_BYTES;

  constructor(root: string) {
    this.#root = root;
  }

  created({ path, kind, content, mode }: FileCreation): string {
    // What has a mode is a copy of something, and not text of ours.
    const unshown = mode === undefined ? null : UNSHOWN_NAME.exec(path);
    if (kind === 'folder' || (unshown && unshown.index + unshown[0].length < path.length)) return '';
    if (kind === 'link') return withoutLines(undefined, path, t('A link.', '这是链接。'));
    if (unshown) return withoutLines(undefined, path, t('Not shown.', '未显示。'));
    const shown = this.#textOf(Buffer.byteLength(content), () => Buffer.from(content));
    return 'text' in shown ? fileDiff(undefined, { path, ...shown }) : withoutLines(undefined, path, shown.remark);
  }

  deleted({ path, kind }: Content): string {
    const remark = (text: string): string => withoutLines(path, undefined, text);
    const unshown = UNSHOWN_NAME.exec(path);
    if (unshown && unshown.index + unshown[0].length < path.length) return '';
    if (kind === 'link') return remark(t('A link. What it leads to stays.', '这是链接，它指向的内容会保留。'));
    if (unshown || kind === 'other') return remark(t('Not shown.', '未显示。'));
    if (kind === 'folder') return '';
    const file = join(this.#root, path);
    const shown = about(path, () => this.#textOf(systemDisk.stat(file)?.size ?? 0, () => systemDisk.read(file)));
    return 'text' in shown ? fileDiff({ path, ...shown }, undefined) : remark(shown.remark);
  }

  #textOf(size: number, read: () => Buffer): { text: string } | { remark: string } {
    if (size > Math.min(MAX_WHOLE_FILE_BYTES, this.#budget)) {
      return { remark: t(`Not shown: ${size} bytes.`, `未显示：${size} 字节。`) };
    }
    const bytes = read();
    if (bytes.includes(0) || !isUtf8(bytes))
      return { remark: t(`Binary: ${size} bytes.`, `二进制文件：${size} 字节。`) };
    this.#budget -= size;
    return { text: withoutBom(bytes.toString()) };
  }
}
