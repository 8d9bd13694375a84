/** A whole folder as one text. A trace that names it in place of all that is in it is shorter, and quicker to confirm. */
import { isIgnoredName, parentOf } from '../base/paths.ts';
import type { FileContent, Listing } from './disk.ts';
import { ENTRY_NAMING, FILE_NAMING, LISTING_NAMING, TREE_NAMING } from './naming.ts';
import type { Input, TraceSet } from './traces.ts';

interface Folders {
  list(folder: string): Listing | undefined;
  read(path: string): FileContent | undefined;
}

const MOST_CHARACTERS = 16 * 1024 * 1024;

/** Matches the text of a tree that holds an ignored name, of which it tells no more. */
export const HAS_IGNORED_NAME = /\0\?/;

/** Every name and text under a folder. Undefined if anything else is there: a link, a fault, bytes that are no text. */
export function treeText(folders: Folders, top: string, mostCharacters = MOST_CHARACTERS): string | undefined {
  let text = '';
  const add = (folder: string): boolean => {
    const listing = folders.list(folder);
    if (!listing || listing.failure) return false;
    for (const [name, { kind, link }] of listing.entries) {
      if (link !== undefined || text.length > mostCharacters) return false;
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
    if (!input.key.startsWith(top)) continue;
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
    if (!input.key.startsWith(top)) return false;
    const parent = input.naming === ENTRY_NAMING ? listings.get(parentOf(input.key)) : input;
    return parent !== undefined && covered.has(parent);
  };
  // The tree may be read ahead, and must then agree with the listings from which a run has taken the folder's members.
  const others = inputs.filter((input) => !isCovered(input) || listsFolders(input));
  return [...others, { naming: TREE_NAMING, key: top, value, described: undefined }];
}

function listsFolders({ naming, value }: Input): boolean {
  if (naming === LISTING_NAMING)
    for (const { kind } of (value as Listing).entries.values()) if (kind === 'folder') return true;
  return false;
}

/** The folders that these traces name as a whole. */
export function treesNamedBy({ traces }: TraceSet): Set<string> {
  const folders = new Set<string>();
  for (const [, , names] of traces.values()) if (names.at(-2) === TREE_NAMING.table) folders.add(names.at(-1) ?? '');
  return folders;
}
