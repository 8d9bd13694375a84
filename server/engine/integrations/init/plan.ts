import { basename, dirname } from 'node:path';
import { t } from '../../base/language.ts';
import { Refusal } from '../../base/refusal.ts';
import { changeOf, type Notice, type Plan } from '../../base/change.ts';
import { ancestorsOf } from '../../base/paths.ts';
import type { Project } from '../../model/project.ts';
import { SystemDisk } from '../../host/disk/system-disk.ts';
import { findRoot } from '../../host/root.ts';
import { CONFIG_FILE, POLICY_FILE } from '../../model/layout.ts';
import { exampleFiles } from './example-files.ts';
import { plainFiles } from '../../refactor/kinds/plain-files.ts';

export { exampleFiles, plainFiles };

/** Makes a project in the folder that it is run on, which need not exist. */
export function planInit(project: Project, example = false): Plan<object> {
  const files = example ? exampleFiles() : plainFiles(basename(project.root) || undefined);
  requireRoom(project, Object.keys(files));
  const creations = Object.entries(files).map(([path, content]) => ({ path, content }));
  return { change: changeOf({ creations }), notices: nestingNotices(project.root), details: {} };
}

/** Refuses a root that is, or lies under, something other than a folder. The lock would fail there less clearly. */
export function requireFolderPlace(root: string): void {
  const disk = new SystemDisk(root);
  for (let path = root; path !== dirname(path); path = dirname(path)) {
    const entry = disk.entryAt(path);
    if (entry?.kind === 'folder') return;
    if (entry) throw new Refusal('target-exists', t(`${path} is not a folder.`, `${path} 不是目录。`));
  }
}

function requireRoom({ root, store }: Project, paths: readonly string[]): void {
  const blocksFolder = (path: string): boolean => (store.entry(path)?.kind ?? 'folder') !== 'folder';
  const obstacles = paths.flatMap((path) => ancestorsOf(path).find(blocksFolder) ?? (store.entry(path) ? path : []));
  const list = [...new Set(obstacles)].map((path) => `\n  ${path}`).join('');
  const markers = [CONFIG_FILE, POLICY_FILE].filter((path) => store.entry(path)).join(', ');
  if (markers !== '') {
    throw new Refusal(
      'project-exists',
      t(
        `${root} is a TrisMind project already (${markers}), and init overwrites nothing. Choose another folder.`,
        `${root} 已经是 TrisMind 项目（${markers}），init 不会覆盖任何文件。请换一个目录。`,
      ),
    );
  }
  if (list === '') return;
  throw new Refusal(
    'target-exists',
    t(
      `init overwrites nothing. Choose another folder, or move what is in the way in ${root}:${list}`,
      `init 不会覆盖任何文件。请换一个目录，或移走 ${root} 中的这些内容：${list}`,
    ),
  );
}

function nestingNotices(root: string): Notice[] {
  const outer = findRoot(dirname(root));
  if (outer === undefined) return [];
  const message = t(
    `This folder is inside the project at ${outer}. Commands that are run in it will find the new project instead.`,
    `此目录位于项目 ${outer} 之内。在此目录中运行的命令将作用于新项目。`,
  );
  return [{ code: 'nested-project', message }];
}
