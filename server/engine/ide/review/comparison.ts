import { t } from '../../base/language.ts';
import { FILE_START, type Location } from '../../base/text.ts';
import { rangeOf } from '../../check/findings.ts';
import type { Project } from '../../model/project.ts';
import { type SymbolId, symbolKey } from '../../model/reference.ts';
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
};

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
    this.drafts.push({ ...draft, message: redactUrls(draft.message) });
  }

  placeOf(location: Location, side = this.after): Place {
    return { file: location.file, line: rangeOf(side, location).line };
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
