import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { parentOf } from '../../base/paths.ts';
import { openProject } from '../open.ts';
import type { Project } from '../../model/project.ts';
import { WatchedDisk, type WatchFunction } from './watched-disk.ts';

export interface WatchOptions {
  /** Called after the project has been told of a batch of changes on the disk. */
  readonly onChange: (paths: readonly string[]) => void;
  /** Called once, when the system's limit on watches is reached and rescanning takes over. */
  readonly onLimit?: () => void;
  readonly watchFunction?: WatchFunction;
}

export interface WatchedProject {
  readonly project: Project;
  /** Takes in changes to these paths now, with all others heard of, without waiting for the system to tell. */
  refresh(paths: readonly string[]): void;
  close(): void;
}

/** Long enough to see a save by rename as one change. Unsaved edits never wait for it. */
const SETTLE_MS = 15;
/** Linux drops events without a word once 16,384 are queued, so a batch of half that may have lost some. */
const SUSPECT_EVENT_COUNT = 8192;

/** A live project that follows the disk. Only what has been read is watched. */
export function watchProject(root: string, { onChange, onLimit, watchFunction }: WatchOptions): WatchedProject {
  const pending = new Set<string>();
  let events = 0;
  let timer: NodeJS.Timeout | undefined;
  const flush = (): void => {
    if (events > SUSPECT_EVENT_COUNT) disk.distrust('');
    const paths = pending.has('') ? [''] : [...pending];
    clearTimeout(timer);
    pending.clear();
    events = 0;
    timer = undefined;
    project.store.refresh(paths);
    onChange(paths);
  };
  const changed = (path: string): void => {
    pending.add(path);
    events++;
    timer ??= setTimeout(flush, SETTLE_MS);
  };
  const disk = new WatchedDisk(resolve(root), { changed, limitReached: () => onLimit?.() }, watchFunction);
  const project = openProject(root, { live: true, disk });
  return {
    project,
    refresh(paths) {
      for (const path of paths) disk.distrust(outermostChange(project, path));
      if (pending.size > 0) flush();
    },
    close() {
      clearTimeout(timer);
      disk.close();
    },
  };
}

/** A file that comes or goes may bring or take the folders above it. */
function outermostChange(project: Project, path: string): string {
  const parent = parentOf(path);
  const isSettled = parent === '' || (project.store.entry(parent) && existsSync(project.absolute(parent)));
  return isSettled ? path : outermostChange(project, parent);
}
