import { groupBy, isRecord, valueAt } from '../../../base/data.ts';
import type { YamlPath } from '../../../syntax/yaml/tree.ts';
import { ANY } from '../../fields.ts';
import type { Resource } from '../../layout.ts';
import type { Place } from '../place.ts';

/** One written value. */
export interface Sample {
  readonly value: unknown;
  readonly holder: Resource;
  readonly path: YamlPath;
}

/** One written name: a value, or the last key of its path. */
export interface Name extends Sample {
  readonly value: string;
}

export type Shape = 'map' | 'list' | 'scalar';

/** Evidence is weighed on this many values of a place at most, so that its cost does not grow with the project. */
const MOST_WEIGHED = 200;

export function shapeOf(value: unknown): Shape {
  return Array.isArray(value) ? 'list' : isRecord(value) ? 'map' : 'scalar';
}

/** At most `MOST_WEIGHED` items, spread evenly. */
export function spread<Item>(items: readonly Item[]): readonly Item[] {
  const stride = Math.ceil(items.length / MOST_WEIGHED);
  return stride <= 1 ? items : items.filter((_, index) => index % stride === 0);
}

export function shareOf<Item>(items: readonly Item[], weigh: (item: Item) => number | boolean): number {
  return items.length === 0 ? 0 : items.reduce((sum, item) => sum + Number(weigh(item)), 0) / items.length;
}

/** The item with the highest score above 0. Of equals, the first. */
export function bestOf<Item>(items: Iterable<Item>, scoreOf: (item: Item) => number): Item | undefined {
  let [best, highest]: [Item | undefined, number] = [undefined, 0];
  for (const item of items) {
    const score = scoreOf(item);
    if (score > highest) [best, highest] = [item, score];
  }
  return best;
}

/** One place in a kind of file, with what all the project's files of that kind have there. */
export class Spot {
  readonly path: readonly string[];
  readonly parent: Spot | undefined;
  readonly samples: readonly Sample[];
  readonly some: readonly Sample[];
  /** That of most values. */
  readonly shape: Shape;
  #children: Map<string, Spot> | undefined;
  #members: Spot | undefined;

  constructor(samples: readonly Sample[], parent?: Spot, key?: string) {
    this.path = parent && key !== undefined ? [...parent.path, key] : [];
    this.parent = parent;
    this.samples = samples;
    this.some = spread(samples);
    const shapes = groupBy(this.some, ({ value }) => shapeOf(value));
    this.shape = bestOf(['map', 'list', 'scalar'] as const, (shape) => shapes.get(shape)?.length ?? 0) ?? 'scalar';
  }

  get key(): string {
    return this.path.at(-1) ?? '';
  }

  get count(): number {
    return this.samples.length;
  }

  /** By each key that one of its maps has. */
  get children(): ReadonlyMap<string, Spot> {
    if (this.#children) return this.#children;
    const inside = this.samples.flatMap((sample) => (isRecord(sample.value) ? below(sample) : []));
    const groups = groupBy(inside, ({ path }) => String(path.at(-1)));
    return (this.#children = new Map([...groups].map(([key, samples]) => [key, new Spot(samples, this, key)])));
  }

  /** The items of its lists, or the values of its maps, as one place. */
  get members(): Spot {
    // Bare names may outnumber the one-key maps of a list.
    const shape = this.shape === 'scalar' && this.key === ANY ? 'map' : this.shape;
    const fitting = (): Sample[] => this.samples.filter(({ value }) => shapeOf(value) === shape);
    return (this.#members ??= new Spot(shape === 'scalar' ? [] : fitting().flatMap(below), this, ANY));
  }

  /** The same, if this place has the given form. */
  membersIn({ holds }: Place): Spot {
    return holds === 'pairs' ? this.members.members : this.members;
  }

  /** Whether its lists have maps, which as a rule have one key, each its own. */
  get hasPairs(): boolean {
    const lists = this.samples.flatMap(({ value }) => (Array.isArray(value) && value.some(isRecord) ? [value] : []));
    const isPaired = (list: unknown[]): boolean => {
      const keys = list.filter(isRecord).map((item) => Object.keys(item));
      return keys.every(({ length }) => length <= 1) && new Set(keys.flat()).size === keys.flat().length;
    };
    return this.shape === 'list' && shareOf(spread(lists), isPaired) > 0.5;
  }

  at(keys: readonly string[]): Spot | undefined {
    return keys.reduce<Spot | undefined>((spot, key) => (key === ANY ? spot?.members : spot?.children.get(key)), this);
  }

  share(test: (value: unknown, sample: Sample) => number | boolean): number {
    return shareOf(this.some, (sample) => test(sample.value, sample));
  }

  /** The names here, if this place has the given form. */
  names(place: Place, pick: (samples: Sample[]) => readonly Sample[] = spread): Name[] {
    const { holds, nameKeys = [], test } = place;
    const passes = ({ value }: Sample): boolean => !test || String(valueAt(value, test.keys)) === test.value;
    if (!holds) return this.some.flatMap(textsOf);
    const members = pick(this.membersIn(place).samples.filter(passes));
    if (holds !== 'items') {
      const bare = holds === 'pairs' && !test ? this.members.samples.filter(({ value }) => !isRecord(value)) : [];
      const keys = members.map((member) => ({ ...member, value: String(member.path.at(-1)) }));
      return [...keys, ...pick(bare).flatMap(textsOf)];
    }
    return members.flatMap(({ value, holder, path }) =>
      isRecord(value)
        ? textsOf({ value: valueAt(value, nameKeys), holder, path: [...path, ...nameKeys] })
        : textsOf({ value, holder, path }),
    );
  }
}

function below({ value, holder, path }: Sample): Sample[] {
  const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(value as object);
  return entries.map(([step, inner]: [string | number, unknown]) => ({ value: inner, holder, path: [...path, step] }));
}

function textsOf(sample: Sample): Name[] {
  return (Array.isArray(sample.value) ? below(sample) : [sample]).filter(
    (each): each is Name => typeof each.value === 'string',
  );
}
