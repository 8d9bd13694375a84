import { type Change, changeOf, pathsOf } from '../../base/change.ts';
import { ancestorsOf } from '../../base/paths.ts';
import { ChangedDisk } from '../../db/changed-disk.ts';
import type { Disk } from '../../db/disk.ts';
import { composeChanges } from '../../edit/compose.ts';
import type { Project } from '../../model/project.ts';
import { idsOf, nodeFoldersOf } from '../../model/resources.ts';
import { bystandersOf } from '../manage/bystanders.ts';

/** A project in memory that takes one change after another. As in an editor, only what each touches is read again. */
export class Draft {
  readonly project: Project;
  /** All that it has taken, as one change of the project that it started from. */
  change: Change = changeOf({});
  readonly #base: Project;
  #disk: Disk;

  constructor(base: Project) {
    this.#base = base;
    this.#disk = new ChangedDisk(base.store, this.change);
    const latest = new Proxy(this.#disk, {
      get: (_, name) => {
        const member: unknown = Reflect.get(this.#disk, name);
        return typeof member === 'function' ? (member.bind(this.#disk) as unknown) : member;
      },
    });
    this.project = base.on(latest, { live: true });
  }

  /** The draft as it is now, for a plan that searches for these names and so can pass over most of it. */
  narrowedTo(names: readonly string[]): Project {
    // Where most Abilities have a Node of that name, that is plain without reading them.
    const abilities = idsOf(this.project, 'ability');
    const holders = abilities.filter((id) => nodeFoldersOf(this.project, id).some((name) => names.includes(name)));
    if (holders.length > abilities.length / 2) return this.project;
    const folders = [...bystandersOf(this.project, names)];
    const bystanders = new Set(folders.filter((folder) => folder !== undefined));
    // The draft itself remembers its listings, which is worth more than to pass over a few.
    return bystanders.size < folders.length * 0.75 ? this.project : this.project.on(this.#disk, { bystanders });
  }

  take(change: Change): void {
    const { store } = this.project;
    // A new file may bring the folders above it.
    const paths = pathsOf(change).map((path) => ancestorsOf(path).find((folder) => !store.entry(folder)) ?? path);
    this.change = composeChanges(this.#base.store, this.change, change);
    this.#disk = new ChangedDisk(this.#base.store, this.change);
    store.refresh(paths);
  }
}
