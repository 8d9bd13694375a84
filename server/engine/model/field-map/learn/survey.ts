import { isRecord } from '../../../base/data.ts';
import type { SchemaKind } from '../../../base/kinds.ts';
import { nearMisses } from '../../../base/near-miss.ts';
import type { ReferenceKind } from '../../../schema/file-schema.ts';
import { ANY } from '../../fields.ts';
import { mainFileOf, type Resource } from '../../layout.ts';
import { OUR_PATTERNS } from '../../notation.ts';
import type { Project } from '../../project.ts';
import { resourcesOf } from '../../resources.ts';
import { viewOfFile } from '../../views.ts';
import { arrange } from '../arrange.ts';
import { allFields, type Arranged, type Group } from '../arranged.ts';
import type { KindMap, PlainReference } from '../parse.ts';
import { liesWithin, type Place } from '../place.ts';
import { fieldMapOf } from '../spellings.ts';
import type { Namer } from './namer.ts';
import { type Sample, Spot } from './spot.ts';
import { isKnownWord, likeness } from './words.ts';

/** Why something was concluded, and where that can be seen. */
export interface Grounds {
  readonly evidence: string;
  readonly sample?: Sample;
}

/** Where one of our fields stands. */
export interface Placing {
  readonly field: Arranged;
  readonly place: Place;
  readonly spot: Spot | undefined;
  /** None where it stands as the map, or our spelling, has it already. */
  readonly grounds?: Grounds;
  /** It rests on a key's words alone, in a file whose keys are the user's own. */
  readonly isWeak?: boolean;
}

/** A place that is none of our fields. One that is `left` gets no line, and so keeps its warnings. */
export interface Aside extends Grounds {
  readonly keyword: 'ignore' | 'references' | 'unsure' | 'left';
  readonly place: Place;
  readonly spot: Spot;
  readonly reference?: ReferenceKind;
}

export interface OpenQuestion {
  readonly id: string;
  readonly place: Place;
  readonly question: string;
  readonly sample: Sample | undefined;
  readonly choices: readonly { readonly value: string; readonly label: string }[];
  readonly answer: string | undefined;
}

export type Answers = Readonly<Record<string, string>>;

const NO_LINES: KindMap = { lines: [], absent: [], ignored: [], references: [], patterns: OUR_PATTERNS, words: [] };
const DEEPEST = 7;
/** A map with more keys than this holds names, not fields. */
const MOST_FIELDS = 60;

export const nameOfField = ({ steps }: Arranged): string => steps.join('.');
export const keyOfField = ({ steps }: Arranged): string => steps.at(-1) ?? '';

/** A key with no value is absent, unless it stands among names: `skills: {a, b}`. */
function withBareNames(value: unknown, holder: Resource, namer: Namer, isTop = true): unknown {
  if (Array.isArray(value)) return value.map((item) => withBareNames(item, holder, namer, false));
  if (!isRecord(value)) return value;
  const bare = Object.keys(value).filter((key) => value[key] === null);
  const keeps = !isTop && bare.length > 0 && Object.keys(value).some((key) => namer.mayName(holder, key));
  return Object.fromEntries(
    Object.entries(value)
      .filter(([, inner]) => keeps || inner !== null)
      .map(([key, inner]) => [key, withBareNames(inner, holder, namer, false)]),
  );
}

/** What is known so far of how a project writes one kind of file. */
export class Survey {
  readonly kind: SchemaKind;
  readonly namer: Namer;
  readonly answers: Answers;
  /** A kind whose lists this one's are likely to be spelt as. */
  readonly model: Survey | undefined;
  readonly top: Spot;
  /** The map that the project has, less its `unsure` places, which are asked about again. */
  readonly map: KindMap;
  readonly unsure: readonly PlainReference[];
  readonly root: Group;
  readonly fields: readonly Arranged[];
  /** Its keys are the user's own, so that an unknown one is no fault. */
  readonly isOpen: boolean;
  readonly placings: Placing[] = [];
  readonly asides: Aside[] = [];
  readonly questions: OpenQuestion[] = [];
  /** Paths that have their use, with all that lies under them. */
  readonly #taken: (readonly string[])[] = [];
  readonly #typos = new Map<Spot, string | undefined>();

  /** `project` has the files as they are. The namer's may be that with some of the map in effect. */
  constructor(project: Project, kind: SchemaKind, namer: Namer, answers: Answers, model?: Survey) {
    this.model = model;
    this.kind = kind;
    this.namer = namer;
    this.answers = answers;
    const files = resourcesOf(project, kind).map((holder) => {
      const { written, withBareKeys } = viewOfFile(project, mainFileOf(holder)) ?? {};
      return {
        holder,
        path: [],
        value: withBareKeys === written ? written : withBareNames(withBareKeys, holder, namer),
      };
    });
    this.top = new Spot(files.filter(({ value }) => typeof value === 'object' && value !== null));
    const whole = fieldMapOf(project).kinds[kind] ?? NO_LINES;
    this.unsure = whole.references.filter(({ isUnsure }) => isUnsure);
    const { root, map } = arrange(kind, { ...whole, references: whole.references.filter(({ isUnsure }) => !isUnsure) });
    this.root = root;
    this.map = map;
    this.fields = allFields(root);
    this.isOpen = root.schema['x-trismind-unknown-keys'] !== 'report';
    for (const { place } of [...map.ignored, ...map.references]) if (!place.test) this.take(place.path);
  }

  /** Whether one of our fields is known to stand elsewhere, on more than a key's words. */
  get hasMoved(): boolean {
    return this.map.lines.length > 0 || this.placings.some(({ grounds, isWeak }) => grounds && !isWeak);
  }

  /** Whether a place is a list of one-key maps, some of whose keys name something. */
  hasNamedPairs(spot: Spot): boolean {
    const isName = ({ holder, path }: Sample): boolean => this.namer.mayName(holder, String(path.at(-1)));
    return spot.hasPairs && spot.members.members.some.some(isName);
  }

  hasLine(field: Arranged): boolean {
    return this.map.lines.some(({ ours }) => ours === nameOfField(field));
  }

  placingsOf(field: Arranged): Placing[] {
    return this.placings.filter((placing) => placing.field === field);
  }

  /** Those directly under a field, or in groups under it, that have no place yet. */
  openFields(under: Arranged = this.root): Arranged[] {
    if (under.form === 'group') return [...under.children.values()].flatMap((child) => this.openFields(child));
    return under.form === 'absent' || this.placingsOf(under).length > 0 ? [] : [under];
  }

  take(path: readonly string[]): void {
    this.#taken.push(path);
  }

  isTaken({ path }: Spot): boolean {
    return this.#taken.some((taken) => taken.length <= path.length && taken.every((step, at) => step === path[at]));
  }

  /** Whether something under it has a use. */
  holdsTaken({ path }: Spot): boolean {
    return this.#taken.some((taken) => taken.length > path.length && liesWithin(taken, path));
  }

  /** The places under one that have no use yet and are no typos, outer ones first. */
  freeSpots(under: Spot = this.top): Spot[] {
    const found: Spot[] = [];
    for (let level = [under]; level.length > 0 && (level[0]?.path.length ?? 0) < DEEPEST; ) {
      level = level
        .filter((spot) => spot === under || (spot.shape === 'map' && spot.children.size <= MOST_FIELDS))
        .flatMap((spot) => [...spot.children.values()])
        .filter((spot) => spot.key !== ANY && spot.key.trim() !== '' && !this.isTaken(spot) && !this.typoOf(spot));
      for (const spot of level) found.push(spot);
    }
    return found;
  }

  /** The key that a stray one was meant to be. */
  typoOf(spot: Spot): string | undefined {
    if (!this.#typos.has(spot)) this.#typos.set(spot, spot.parent && this.#meantKey(spot, spot.parent));
    return this.#typos.get(spot);
  }

  #meantKey({ key, count }: Spot, parent: Spot): string | undefined {
    const [known, siblings] = [this.#keysAt(parent), parent.children];
    // Two short Chinese words differ in one character, as a rule.
    if (known.has(key) || (key.length < 4 && /\P{ASCII}/u.test(key))) return undefined;
    const others = siblings.size > MOST_FIELDS ? [] : [...siblings.keys()];
    return nearMisses(key, [...known, ...others]).find((meant) => {
      // `cmd` is a word for `command`, however near it is to `cwd`.
      const meanings = this.fields.map(keyOfField).filter((ours) => likeness(ours, key) === 1);
      if (meanings.length > 0 && !meanings.some((ours) => likeness(ours, meant) === 1)) return false;
      const rival = siblings.get(meant)?.count ?? 0;
      if (rival === 0) return count === 1 && !(isKnownWord(key) && (/.[A-Z-]/.test(key) || this.#isForeign(parent)));
      if (isKnownWord(key) && !known.has(meant) && (key.length < 4 || rival < 2 * count)) return false;
      return rival > count || (rival === count && (known.has(meant) || isKnownWord(meant)));
    });
  }

  /** Our keys at a place: those that belong there, and the fellows of any that it has. */
  #keysAt(spot: Spot): Set<string> {
    const paths = [...this.fields.map(({ path }) => path), ...this.map.ignored.map(({ place }) => place.path)];
    const here = paths.flatMap((path) => (liesWithin(path, spot.path) ? (path[spot.path.length] ?? []) : []));
    const groups = this.fields.flatMap((field) => (field.form === 'group' ? [[...field.children.keys()]] : []));
    const fellows = here.length > 0 ? [] : groups.filter((keys) => keys.some((key) => spot.children.has(key)));
    return new Set([...here, ...fellows.flat()].filter((key) => key !== ANY));
  }

  /** Whether a map has other words for our keys, so that one more is no surprise. */
  #isForeign(spot: Spot): boolean {
    const known = this.#keysAt(spot);
    const foreign = [...spot.children.keys()].filter((key) => !known.has(key) && isKnownWord(key));
    return this.map.lines.length > 0 || foreign.length > 1;
  }
}
