import { lstat, mkdir, readdir, readFile, readlink, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Uri, workspace } from 'vscode';
import { t } from '../../../server/engine/api/base.ts';
import { reloadTabs } from './reload.ts';

const MOST_BYTES = 32 * 1024 * 1024;
const MOST_ENTRIES = 5000;

/** The steps that would make these places again, none of which overwrites. Nothing if they hold too much. */
async function stepsToRemake(places: readonly Uri[]): Promise<(() => Promise<unknown>)[] | undefined> {
  const paths = places.map(({ fsPath }) => fsPath);
  const steps: (() => Promise<unknown>)[] = [];
  let total = 0;
  for (const path of paths) {
    const stats = await lstat(path);
    const { mode } = stats;
    if ((total += stats.size) > MOST_BYTES || paths.length > MOST_ENTRIES) return undefined;
    if (stats.isDirectory()) {
      paths.push(...(await readdir(path)).map((name) => join(path, name)));
      steps.push(() => mkdir(path, { mode, recursive: true }));
    } else if (stats.isSymbolicLink()) {
      const target = await readlink(path);
      steps.push(() => symlink(target, path));
    } else if (stats.isFile()) {
      const bytes = await readFile(path);
      steps.push(() => writeFile(path, bytes, { mode, flag: 'wx' }));
    }
  }
  return steps;
}

/**
 * Holds in memory what the explorer is about to delete and edit, and gives the way to put it all back. The server's
 * history cannot, as the server does not make this write.
 */
export async function keepFiles(
  deleted: readonly Uri[],
  edited: readonly Uri[],
): Promise<(() => Promise<void>) | undefined> {
  const steps = await stepsToRemake(deleted).catch(() => undefined);
  if (!steps) return undefined;
  const files = await Promise.all(edited.map(async (uri) => ({ uri, bytes: await readFile(uri.fsPath) })));
  // The first save is that of the edits. Any other text on the disk is later work.
  const saved = new Map<string, Promise<Buffer>>();
  const listener = workspace.onDidSaveTextDocument(({ uri }) => {
    const isAwaited = !saved.has(String(uri)) && edited.some((one) => String(one) === String(uri));
    if (isAwaited) saved.set(String(uri), readFile(uri.fsPath));
    if (saved.size === edited.length) listener.dispose();
  });
  return async () => {
    for (const { uri, bytes } of files) {
      const now = await readFile(uri.fsPath);
      if (now.equals(bytes) || (await saved.get(String(uri)))?.equals(now)) continue;
      const name = workspace.asRelativePath(uri);
      throw new Error(t(`${name} has changed since, so nothing was undone.`, `${name} 之后又被修改过，因此没有撤销。`));
    }
    for (const step of steps) await step();
    for (const { uri, bytes } of files) await writeFile(uri.fsPath, bytes);
    await reloadTabs(edited);
  };
}
