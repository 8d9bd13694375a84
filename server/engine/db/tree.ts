/** A whole folder as one text. A trace that names it in place of all that is in it is shorter, and quicker to confirm. */
import { isIgnoredName, parentOf } from '../base/paths.ts';
import type { FileContent, Listing } from './disk.ts';
import { ENTRY_NAMING, FILE_NAMING, LISTING_NAMING, TREE_NAMING } from './naming.ts';
import type { Input } from './traces.ts';

interface Folders {
  list(folder: string): Listing | undefined;
  read(path: string): FileContent | undefined;
}

const MOST_CHARACTERS = 16 * 1024 * 1024;

/** Matches the text of a tree that holds an ignored name, of which it tells no more. */
export const HAS_IGNORED_NAME = /\0\?/;

/** Every name and text under a folder. Undefined if anything else is there: a link, a fault, bytes that are no text. */
export function treeText(folders: Folders, top: string): string | undefined {
  let text = '';
  const add = (folder: string): boolean => {
    const listing = folders.list(folder);
    if (!listing || listing.failure) return false;
    for (const [name, { kind, link }] of listing.entries) {
      if (link !== undefined || text.length > MOST_CHARACTERS) return false;
      if (isIgnoredName(name)) text += `\0${name}\0?${kind}`;
      else if (kind === 'folder') {
        text += `\0${name}\0{`;
        if (!add(`${folder}/${name}`)) return false;
        text += '\0\0}';
      } else {
        const content = kind === 'file' ? folders.read(`${folder}/${name}`) : undefined;
        if (content?.status !== 'text') return false;
        text += `\0${name}\0${content.text.length}\0${content.text}`;
      }
    }
    return true;
  };
  return add(top) ? text : undefined;
}

/** The same inputs with the folder's tree for those that it covers, if they are all that it holds. */
export function withTree(inputs: readonly Input[], top: string): readonly Input[] {
  const [listings, files] = [new Map<string, Input>(), new Map<string, Input>()];
  for (const input of inputs) {
    const table = input.naming === LISTING_NAMING ? listings : input.naming === FILE_NAMING ? files : undefined;
    // A file that was read twice may have changed in between.
    if (table?.has(input.key)) return inputs;
    table?.set(input.key, input);
  }
  const covered = new Set<Input | undefined>();
  const take = (input: Input | undefined): unknown => (covered.add(input), input?.value);
  const value = treeText(
    {
      list: (folder) => take(listings.get(folder)) as Listing | undefined,
      read: (path) => take(files.get(path)) as FileContent | undefined,
    },
    top,
  );
  if (value === undefined) return inputs;
  const isCovered = (input: Input): boolean => {
    const parent = input.naming === ENTRY_NAMING ? listings.get(parentOf(input.key)) : input;
    return parent !== undefined && covered.has(parent);
  };
  return [{ naming: TREE_NAMING, key: top, value }, ...inputs.filter((input) => !isCovered(input))];
}
