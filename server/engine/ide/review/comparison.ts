import { t } from '../../base/language.ts';
import { FILE_START, type Location, quoted } from '../../base/text.ts';
import { rangeOf } from '../../check/findings.ts';
import { mainFileOf, type Resource } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { type SymbolId, symbolKey } from '../../model/reference.ts';
import { declarationOf } from '../../model/symbols.ts';
import { redactUrls } from '../../secrets/redact.ts';
import type { MeaningChange, UnreadFile } from './changes.ts';
import { type Pairing, pairResources, type Renames } from './renames.ts';
import type { Sides } from './sides.ts';

/** A change whose `affects` is still to be found. */
export interface Draft extends Omit<MeaningChange, 'level' | 'affects'> {
  /** The ties of the Nodes that feel it: see `tiesOf`. */
  readonly feltBy: readonly string[];
  /** It is a change only if some Node feels it. */
  readonly onlyIfFelt?: boolean;
  /** An edit of a list of tools, which goes unsaid where a change of access tells of it. */
  readonly grantsOf?: string;
}

export type Place = Pick<MeaningChange, 'file' | 'line'>;

/** One resource on both sides. */
export interface Pair {
  readonly was: Resource;
  readonly is: Resource;
  /** Its files that may differ, by their paths in its folder. */
  readonly touched: readonly string[];
  /** Its prompt's fragments that may differ, by their paths from the root. */
  readonly fragments: readonly { readonly was: string; readonly is: string }[];
}

/** Ties of a Node to what may change. Each has the later side's ids. */
export const TIE = {
  /** The Node itself, or its Ability. */
  self: (id: string): string => `self ${id}`,
  /** What it names or is granted, on either side. */
  uses: (symbol: { kind: string; id: string }): string => symbolKey(symbol),
  /** What it still names on the later side. */
  names: (symbol: { kind: string; id: string }): string => `names ${symbolKey(symbol)}`,
  /** A variable that it reads whole, with all that lies in it. */
  readsWhole: (id: string): string => `whole ${id}`,
  /** The entry or the key of the Policy that decides one of its tools. */
  decidedBy: (name: string): string => `policy ${name}`,
  /** A runtime setting that it takes from its Ability, or with no Ability from the Config. */
  inherits: (key: unknown, ability = ''): string => `runtime ${ability} ${String(key)}`,
  /** Every Node. */
  any: 'any',
};

/** The ties of the Nodes that are a resource, lie in it or use it. */
export function feltThrough(resource: { kind: string; id: string }): string[] {
  return [
    TIE.uses(resource),
    ...(resource.kind === 'ability' || resource.kind === 'node' ? [TIE.self(resource.id)] : []),
  ];
}

const MOST_LISTED = 5;

export function listed(names: readonly string[]): string {
  const rest = names.length - MOST_LISTED;
  const shown = names.slice(0, MOST_LISTED).map(quoted).join(t(', ', '、'));
  return rest > 0 ? t(`${shown} and ${rest} more`, `${shown}，另有 ${rest} 项`) : shown;
}

/** A reviewer must see that a text differs, even if only by what cannot be seen. */
const withInvisiblesSpelt = (text: string): string =>
  text.replace(
    /(?!\u200C|\u200D|\uFE0F)\p{Default_Ignorable_Code_Point}/gu,
    (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );

/** What is known so far of how two sides differ. */
export class Comparison implements Sides, Pairing {
  readonly before: Project;
  readonly after: Project;
  readonly isSame: Sides['isSame'];
  readonly renames: Renames;
  readonly removed: Pairing['removed'];
  readonly added: Pairing['added'];
  readonly drafts: Draft[] = [];
  readonly unread = new Map<string, UnreadFile>();
  readonly #odd: ReadonlySet<string>;

  constructor(sides: Sides) {
    ({ before: this.before, after: this.after } = sides);
    this.isSame = (before, after) => sides.isSame(before, after);
    ({ renames: this.renames, removed: this.removed, added: this.added } = pairResources(sides));
    this.#odd = new Set([
      ...this.removed.map((symbol) => `before ${symbolKey(symbol)}`),
      ...this.added.map((symbol) => `after ${symbolKey(symbol)}`),
    ]);
  }

  /** Whether a resource of one side is absent from the other, under any id. */
  isOnlyIn(side: Project, symbol: SymbolId): boolean {
    return this.#odd.has(`${this.#nameOf(side)} ${symbolKey(symbol)}`);
  }

  add(draft: Draft): void {
    this.drafts.push({ ...draft, message: withInvisiblesSpelt(redactUrls(draft.message)) });
  }

  placeOf(location: Location, side = this.after): Place {
    return { file: location.file, line: rangeOf(side, location).line };
  }

  placeOfResource({ kind, id }: Resource, side = this.after): Place {
    const entry = kind === 'knowledge' ? declarationOf(side, { kind, id }) : undefined;
    return this.placeOf(entry ?? { file: mainFileOf({ kind, id }), ...FILE_START }, side);
  }

  /** Whether a folder is absent or can be listed. If not, that is noted. */
  canList(side: Project, folder: string): boolean {
    const { failure } = side.store.list(folder);
    const cause = t(`The folder cannot be listed (${failure}).`, `无法列出该目录（${failure}）。`);
    if (failure) this.noteUnread(side, { ...FILE_START, file: folder }, cause);
    return !failure;
  }

  /** Whether a resource's main file is understood on both sides. */
  canRead(was: Resource | undefined, is: Resource): boolean {
    const wasRead = !was || this.understands(this.before, mainFileOf(was));
    return this.understands(this.after, mainFileOf(is)) && wasRead;
  }

  /** Whether a file of the format is absent or parses. If not, that is noted. */
  understands(side: Project, file: string): boolean {
    const content = side.store.file(file);
    const { parsed, faults } = side.facts(file);
    if (parsed || content.status === 'missing') return true;
    const cause = faults[0]?.message ?? t('It cannot be read as UTF-8 text.', '无法将它作为 UTF-8 文本读取。');
    this.noteUnread(side, { ...(faults[0] ?? FILE_START), file }, cause);
    return false;
  }

  noteUnread(project: Project, location: Location, message: string): void {
    const side = this.#nameOf(project);
    const place = this.placeOf(location, project);
    this.unread.set(`${side} ${place.file}`, { side, ...place, message: redactUrls(message) });
  }

  #nameOf(side: Project): UnreadFile['side'] {
    return side === this.before ? 'before' : 'after';
  }
}
