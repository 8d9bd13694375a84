import { commandFor } from '../../base/advice.ts';
import { join } from 'node:path';
import { type Change, changeOf, type Plan } from '../../base/change.ts';
import { isFolderKind } from '../../base/kinds.ts';
import { t } from '../../base/language.ts';
import { joinPath } from '../../base/paths.ts';
import { errorCode, errorMessage, Refusal } from '../../base/refusal.ts';
import { quoted, withoutBom } from '../../base/text.ts';
import { RULES } from '../../check/rules/index.ts';
import { folderOf, resourceAt } from '../../model/layout.ts';
import { listOf } from '../../refactor/manage/broken-files.ts';
import { contentsOf } from '../transaction/contents.ts';
import { systemDisk as disk } from '../transaction/disk.ts';
import { type Entry, type Header, type History, skipAdvice } from './history.ts';
import { changedSince, isLitter, type Reversal } from './reversal.ts';

/** One write in the history. */
export interface PastWrite extends Header {
  readonly undoId: string;
  /** ISO 8601. */
  readonly time: string;
}

function pastWrite(history: History, entry: Entry, { title, files, kept } = history.headerOf(entry)): PastWrite {
  return { undoId: entry.id, time: new Date(entry.time).toISOString(), title, files, kept };
}

/** One that cannot be read is listed too, as it stands in the way of the earlier ones. */
function listed(history: History, entry: Entry): PastWrite {
  try {
    return pastWrite(history, entry);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const files = { created: 0, updated: 0, deleted: 0, moved: 0 };
    return pastWrite(history, entry, { title: t('(unreadable)', '（无法读取）'), files, kept: false });
  }
}

function explaining<Result>(action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    if (error instanceof Refusal || errorCode(error) === undefined) throw error;
    const cause = errorMessage(error);
    throw new Refusal('history-failed', t(`The undo history cannot be used: ${cause}`, `无法使用撤销历史：${cause}`));
  }
}

/** Newest first. */
export function listHistory(history: History): PastWrite[] {
  return explaining(() => history.entries().map((entry) => listed(history, entry)));
}

/** Returns how many writes were forgotten. */
export function forgetHistory(history: History, what: 'last' | 'project' | 'all'): number {
  return explaining(() => {
    const entries =
      what === 'last' ? [lastOf(history)] : what === 'project' ? history.ofProject() : history.ofAllProjects();
    for (const entry of entries) history.remove(entry);
    return entries.length;
  });
}

/** Returns whether writes are recorded now, which a variable can also decide. */
export function turnHistory(history: History, on: boolean): boolean {
  explaining(() => history.turn(on));
  return history.isOn;
}

/** Takes back the last write. Given an id, only if that is the last. */
export function planUndo(history: History, undoId?: string): Plan<{ readonly undone: PastWrite }> {
  return explaining(() => {
    const entry = lastOf(history, undoId);
    const undone = pastWrite(history, entry);
    const title = quoted(undone.title);
    if (!undone.kept) {
      const message = t(
        `The last write, ${title}, was too large to keep, and cannot be undone.`,
        `上一次写入 ${title} 太大，未被保留，无法撤销。`,
      );
      throw new Refusal('undo-too-large', message + skipAdvice());
    }
    const reversal = history.reversalOf(entry);
    const { emptied, strangers } = foldersAfter(history.root, reversal);
    const changed = [...new Set([...changedSince(history.root, reversal), ...strangers])];
    if (changed.length > 0) {
      const list = listOf(changed);
      const message = t(
        `Nothing was undone, because these have changed since ${title}:${list}`,
        `未撤销任何内容，因为在 ${title} 之后，以下文件有过改动：${list}`,
      );
      throw new Refusal('file-changed', message + skipAdvice());
    }
    return {
      change: changeBack(history.root, reversal, emptied),
      notices: [],
      details: { undone },
      // The write may have mended an error, and later edits elsewhere are no obstacle. Each error is a notice.
      mayAdd: RULES.map(({ code }) => code),
      undoes: entry.id,
    };
  });
}

function lastOf(history: History, undoId?: string): Entry {
  if (!history.isOn) {
    const message = t(
      `The undo history is turned off. Run ${commandFor('historyOn')}, and leave the variable TRISMIND_UNDO unset.`,
      `撤销历史已关闭。请运行 ${commandFor('historyOn')}，并且不要设置环境变量 TRISMIND_UNDO。`,
    );
    throw new Refusal('history-off', message);
  }
  const entries = history.entries();
  const index = undoId === undefined ? 0 : entries.findIndex(({ id }) => id === undoId);
  const entry = entries[index];
  if (!entry) {
    const message =
      undoId === undefined
        ? t('There is no write to undo in this project.', '此项目中没有可撤销的写入。')
        : t(
            'That write has been undone already, or is no longer in the history.',
            '那次写入已被撤销，或已不在历史记录中。',
          );
    throw new Refusal('nothing-to-undo', message);
  }
  if (index === 0) return entry;
  const list = listOf(entries.slice(0, index).map((later) => listed(history, later).title));
  const message = t(
    `Nothing was undone, because a later write stands in the way. Undo these first:${list}`,
    `未撤销任何内容，因为之后还有其他写入。请先撤销：${list}`,
  );
  throw new Refusal('undo-not-last', message);
}

/**
 * Of the folders that the write made, those that nothing else has come into. Any other stays, unless it is a
 * resource's own: what has come into that would be left without its resource.
 */
function foldersAfter(root: string, { folders, made, moves }: Reversal): { emptied: string[]; strangers: string[] } {
  const going = new Set([...made, ...moves.map(({ from }) => from)]);
  const [emptied, strangers]: [string[], string[]] = [[], []];
  for (const folder of folders.toSorted((a, b) => b.length - a.length)) {
    if (!disk.stat(join(root, folder))?.isDirectory()) continue;
    const others = disk
      .list(join(root, folder))
      .map(({ name }) => joinPath(folder, name))
      .filter((path) => !going.has(path) && !isLitter(path));
    const resource = resourceAt(folder);
    if (others.length === 0) {
      going.add(folder);
      emptied.push(folder);
    } else if (resource && isFolderKind(resource.kind) && folderOf(resource) === folder) {
      const inner = others.flatMap((path) => contentsOf(disk, root, path)).filter(({ path }) => !going.has(path));
      const files = inner.filter(({ kind }) => kind !== 'folder');
      strangers.push(...(files.length > 0 ? files : inner).slice(0, 100).map(({ path }) => path));
    }
  }
  return { emptied, strangers };
}

function changeBack(root: string, { edits, moves, made, lost }: Reversal, emptied: readonly string[]): Change {
  return changeOf({
    edits: edits.map((file) => ({ ...file, before: withoutBom(disk.read(join(root, file.path)).toString()) })),
    deletions: [...made, ...emptied],
    moves,
    creations: lost.map((item) => (item.kind ? item : { ...item, content: Buffer.from(item.content, 'base64') })),
  });
}
