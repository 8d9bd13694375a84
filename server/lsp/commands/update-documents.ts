import type { Position, TextEdit } from 'vscode-languageserver';
import { BOM, isWithin, LineIndex, t } from '../../engine/api/base.ts';
import type { Session } from '../session.ts';
import type { ServedProject } from '../workspace/served-project.ts';
import { workspaceEditOf } from '../workspace-edit.ts';

/** Gives each open document under these paths the text that a write has just put on the disk. */
export async function updateDocuments(
  session: Session,
  served: ServedProject,
  paths: readonly string[],
): Promise<void> {
  const updates = [...served.documents].flatMap(([file, { uri, version, text, state }]) => {
    // One that was typed in during the commit is unsaved, and keeps its text.
    const isBehind = state === 'outdated' && paths.some((path) => isWithin(path, file));
    const written = isBehind ? served.project.store.text(file) : undefined;
    if (written === undefined) return [];
    const edits = [editBetween(text, text.startsWith(BOM) ? BOM + written : written)];
    return [{ textDocument: { uri, version }, edits }];
  });
  if (updates.length === 0) return;
  const edit = workspaceEditOf(session.client, updates);
  const result = await session.connection.workspace.applyEdit({ label: 'TrisMind', edit }).catch(() => undefined);
  if (result?.applied) return;
  session.messages.show(
    'warning',
    t(
      'The change is on the disk, but the editor did not update its open files. Reload them before you save.',
      '更改已写入磁盘，但编辑器没有更新已打开的文件。请先重新加载这些文件，再保存。',
    ),
  );
}

/** Replaces only the lines from the first difference to the last, so that the cursor and marks stay. */
export function editBetween(before: string, after: string): TextEdit {
  const linesOf = (text: string): string[] => text.split(/(?<=\n|\r(?!\n))/);
  const [old, fresh] = [linesOf(before), linesOf(after)];
  const shared = Math.min(old.length, fresh.length);
  let head = 0;
  let tail = 0;
  while (head < shared && old[head] === fresh[head]) head++;
  while (head + tail < shared && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  const lines = new LineIndex(before);
  const positionAfter = (count: number): Position => lines.positionAt(old.slice(0, count).join('').length);
  return {
    range: { start: positionAfter(head), end: positionAfter(old.length - tail) },
    newText: fresh.slice(head, fresh.length - tail).join(''),
  };
}
