import { nameOf, parentOf } from '../base/paths.ts';
import { sizeLimitOf } from './disk.ts';
import { type Entry, type FileContent, FOLDER, type Listing } from './disk.ts';

/** Files that are not on the disk, and the folders that they imply, to be laid over its listings. */
export class AddedEntries {
  readonly #byFolder = new Map<string, Map<string, Entry>>();

  add(path: string, entry: Entry): void {
    const folder = parentOf(path);
    const siblings = this.#byFolder.get(folder);
    if (siblings) return void siblings.set(nameOf(path), entry);
    this.#byFolder.set(folder, new Map([[nameOf(path), entry]]));
    if (folder !== '') this.add(folder, FOLDER);
  }

  over(folder: string, listing: Listing): Listing {
    const added = this.#byFolder.size === 0 ? undefined : this.#byFolder.get(folder);
    if (!added || [...added.keys()].every((name) => listing.entries.has(name))) return listing;
    return { ...listing, entries: new Map([...added, ...listing.entries]) };
  }
}

/** Text that is not read from the disk, held to the same size limit. */
export function contentOfText(path: string, text: string): FileContent {
  const limit = sizeLimitOf(path);
  const tooLarge = text.length * 3 > limit && Buffer.byteLength(text) > limit;
  return tooLarge ? { status: 'too-large' } : { status: 'text', text };
}
