import { resolve } from 'node:path';
import { RESOURCE_TYPES } from '../check/checks.ts';
import type { Disk } from '../db/disk.ts';
import { SystemDisk } from './disk/system-disk.ts';
import { Project } from '../model/project.ts';
import { promptScopeOf, spellingOf } from '../model/field-map/spellings.ts';

export interface OpenOptions {
  /** For a project whose store will be told of changes. Otherwise each file is read once, when first needed. */
  readonly live?: boolean;
  readonly disk?: Disk;
  readonly bystanders?: ReadonlySet<string>;
}

/** Reads nothing yet, so it costs nothing. */
export function openProject(root: string, { live = false, disk, bystanders }: OpenOptions = {}): Project {
  const absolute = resolve(root);
  return new Project(absolute, disk ?? new SystemDisk(absolute), {
    types: RESOURCE_TYPES,
    spellingOf,
    scopeOf: promptScopeOf,
    live,
    bystanders,
  });
}
