import { groupBy, recordAt } from '../../base/data.ts';
import { FOLDER_KINDS, type FolderKind, isFolderKind } from '../../base/kinds.ts';
import { joinPath, nameOf } from '../../base/paths.ts';
import { abilityOf, folderOf, resourceAt } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { splitMember, type SymbolId, type SymbolKind, symbolKey } from '../../model/reference.ts';
import { hasResource, idsOf, nodesOf } from '../../model/resources.ts';
import { ownFilesOf, type Sides } from './sides.ts';
import { type Lines, linesOf, pairUp } from './similarity.ts';

/** Ids are ASCII, and Chinese sets no space around one. */
export const WORD = /[\w-]+/g;

/** What each thing of the earlier side is called on the later one. */
export class Renames {
  /** Each has its later id, and none is implied by another, as a Node's new address is by its Ability's new id. */
  readonly all: (SymbolId & { readonly from: string })[] = [];
  /** The old and new names of the Nodes that went to another Ability. */
  readonly movedNames = new Set<string>();
  readonly #later = new Map<string, string>();
  readonly #earlier = new Map<string, string>();
  readonly #words = new Map<string, Set<string>>();

  /** `from` of an input or an output starts with its Node's later address. */
  add(kind: SymbolKind, from: string, id: string): void {
    this.all.push({ kind, id, from });
    if (kind === 'node' && this.isMove(from, id)) this.movedNames.add(nameOf(from)).add(nameOf(id));
    this.#later.set(symbolKey({ kind, id: from }), id);
    this.#earlier.set(symbolKey({ kind, id }), from);
    const [was, is] = [from, id].map((each) => each.slice(each.search(/[^/.]*$/))) as [string, string];
    const words = this.#words.get(was) ?? new Set();
    this.#words.set(was, words.add(is));
  }

  /** Whether a Node's two addresses are in different Abilities, and not in one that was renamed. */
  isMove(from: string, to: string): boolean {
    return this.idOf({ kind: 'ability', id: abilityOf(from) }) !== abilityOf(to);
  }

  /** The later id of a symbol of the earlier side. */
  idOf(symbol: SymbolId): string {
    const { kind, id } = symbol;
    if (this.all.length === 0) return id;
    const own = (each: string): string | undefined => this.#later.get(symbolKey({ kind, id: each }));
    const { owner, name } = splitMember(symbol);
    switch (kind) {
      case 'node':
        return own(id) ?? this.idOf({ kind: 'ability', id: abilityOf(id) }) + id.slice(abilityOf(id).length);
      case 'mcp-tool':
        return `${this.idOf({ kind: 'mcp', id: owner })}/${name}`;
      case 'input':
      case 'output': {
        const moved = `${this.idOf({ kind: 'node', id: owner })}.${name}`;
        return own(moved) ?? moved;
      }
      case 'variable': {
        const dot = id.lastIndexOf('.');
        return own(id) ?? (dot < 0 ? id : this.idOf({ kind, id: id.slice(0, dot) }) + id.slice(dot));
      }
      case 'file': {
        const resource = resourceAt(id);
        if (!resource || !isFolderKind(resource.kind)) return own(id) ?? id;
        const folder = folderOf({ ...resource, id: this.idOf(resource as SymbolId) });
        return own(id) ?? folder + id.slice(folderOf(resource).length);
      }
      default:
        return own(id) ?? id;
    }
  }

  /** The earlier id of a resource of the later side, if it was there at all. */
  formerOf(kind: FolderKind, id: string): string {
    const own = this.#earlier.get(symbolKey({ kind, id }));
    return own ?? (kind === 'node' ? `${this.formerOf('ability', abilityOf(id))}/${nameOf(id)}` : id);
  }

  /** One word for both the old and the new name of a thing. Any other word stays. */
  commonWordFor(word: string): string {
    return this.#words.get(word)?.values().next().value ?? word;
  }

  /** Whether two texts differ only where one has an old name and the other the new. */
  explains(before: string, after: string): boolean {
    if (before === after) return true;
    if (this.all.length === 0 || before.replace(WORD, '_') !== after.replace(WORD, '_')) return false;
    const later = after.match(WORD) ?? [];
    return (before.match(WORD) ?? []).every(
      (word, at) => word === later[at] || this.#words.get(word)?.has(later[at] ?? ''),
    );
  }
}

/** The keys of a map that have another name now: each has the value that one of the others had, and no second has. */
export function renamedKeys(before: unknown, after: unknown): [from: string, to: string][] {
  const [was, is] = [recordAt(before), recordAt(after)];
  const only = (having: typeof was, lacking: typeof was): Map<string, string[]> =>
    groupBy(
      Object.keys(having).filter((key) => !Object.hasOwn(lacking, key)),
      (key) => JSON.stringify(having[key]),
    );
  const come = only(is, was);
  return [...only(was, is)].flatMap(([value, [from, ...alike]]): [string, string][] => {
    const [to, ...others] = come.get(value) ?? [];
    return from !== undefined && to !== undefined && alike.length + others.length === 0 ? [[from, to]] : [];
  });
}

export interface Pairing {
  readonly renames: Renames;
  readonly removed: readonly (SymbolId & { kind: FolderKind })[];
  readonly added: readonly (SymbolId & { kind: FolderKind })[];
}

/** Finds which resources went, which came, and which are the same under another id. Abilities come before their Nodes. */
export function pairResources({ before, after }: Sides): Pairing {
  const onlyIn = (having: Project, lacking: Project, kind: FolderKind): string[] =>
    idsOf(having, kind).filter((id) => !hasResource(lacking, { kind, id }));
  const odd = FOLDER_KINDS.map((kind) => ({
    kind,
    gone: onlyIn(before, after, kind),
    come: onlyIn(after, before, kind),
  }));
  const names = new Set(odd.flatMap(({ gone, come }) => [...gone, ...come].map(nameOf)));
  const contents = (project: Project, kind: FolderKind, ids: readonly string[]): Map<string, Lines> =>
    new Map(ids.map((id) => [id, linesOf(textsOf(project, kind, id).map((text) => withoutNames(text, names)))]));

  const renames = new Renames();
  const pairing = { renames, removed: [] as Pairing['removed'][number][], added: [] as Pairing['added'][number][] };
  for (const { kind, gone: absent, come: fresh } of odd) {
    const gone = absent.filter((id) => !hasResource(after, { kind, id: renames.idOf({ kind, id }) }));
    const come = fresh.filter((id) => !hasResource(before, { kind, id: renames.formerOf(kind, id) }));
    const pairs =
      gone.length > 0 && come.length > 0
        ? pairUp(contents(before, kind, gone), contents(after, kind, come), isNear)
        : new Map<string, string>();
    for (const [from, id] of pairs) renames.add(kind, from, id);
    const taken = new Set(pairs.values());
    for (const id of gone) if (!pairs.has(id)) pairing.removed.push({ kind, id });
    for (const id of come) if (!taken.has(id)) pairing.added.push({ kind, id });
  }
  return pairing;
}

const isNear = (from: string, to: string): boolean => nameOf(from) === nameOf(to) || abilityOf(from) === abilityOf(to);

const withoutNames = (text: string, names: ReadonlySet<string>): string =>
  text.replace(WORD, (word) => (names.has(word) ? '_' : word));

function textsOf(project: Project, kind: FolderKind, id: string): string[] {
  const resources = [{ kind, id }, ...(kind === 'ability' ? nodesOf(project, id) : [])];
  return resources.flatMap((resource) =>
    ownFilesOf(project, resource).map((name) => {
      const content = project.store.fileOnce(joinPath(folderOf(resource), name));
      return content.status === 'text' ? content.text : name;
    }),
  );
}
