/**
 * Remembered computations that find their own dependencies, in the manner of Salsa and of signals.
 * A change marks what read it as stale and everything further up as suspect. Nothing runs until it is asked for,
 * and a computation that gives an equal value stops the change from spreading.
 */

const FRESH = 0;
const SUSPECT = 1;
const STALE = 2;
type State = typeof FRESH | typeof SUSPECT | typeof STALE;

export type Equality<Value> = (a: Value, b: Value) => boolean;

/** From this many readers on, it is cheaper to find out whether a cell has changed than to suspect them all. */
const MANY_READERS = 8;

/** How the traces that are kept between runs speak of a table's cells. */
export interface Naming<Value> {
  readonly table: string;
  /** If not, a trace holds the cell's sources in its place. */
  isNamed(value: Value, key: string): boolean;
  /** Equal only for values that no reader can tell apart. */
  describe(value: Value): string;
}

export class MemoGraph {
  /** The sources of the computation that is running. */
  reading: Cell<unknown>[] | undefined;
  /** Cells that lost their last reader since the last sweep. */
  readonly abandoned: Cell<unknown>[] = [];
  /** During `changeNarrowly`: the cells whose readers have not been told, and whether each has turned out to differ. */
  held: Map<Cell<unknown>, boolean> | undefined;
  /** A project that is read once has no use for dependencies. */
  readonly tracks: boolean;
  /** Whether a cell remembers what it read. That is enough for a trace, and far cheaper than to know its readers. */
  notesSources: boolean;
  /** True until something is computed. */
  isUnused = true;
  /** Stands among the sources of a computation for whatever it took from outside the graph. */
  readonly outside: Cell<unknown>;

  /** The tables with cells that were made since `forgetNew` was last called. */
  readonly grown: Pick<MemoTable<unknown>, 'forgetNew'>[] = [];

  constructor(tracks: boolean) {
    this.tracks = this.notesSources = tracks;
    const ignore = (): void => {};
    this.outside = new Cell({ graph: this, compute: ignore, equals: Object.is, outdated: ignore, unused: ignore }, '');
  }

  /** Says that the running computation depends on more than its cells, so that no later run takes its result. */
  readOutside(): void {
    this.outside.get();
  }

  /**
   * Drops some of the values computed since the last call, which can always be computed again. A single pass over a
   * large project then keeps small tables, and its garbage dies young.
   */
  forgetNew(isDone: (key: string) => boolean): void {
    if (this.tracks) return;
    for (const table of this.grown.splice(0)) table.forgetNew(isDone);
  }

  /**
   * Runs a small invalidation, and stops suspicion at each much-read cell by bringing that cell up to date at once.
   * So a keystroke in the Config costs nothing for the thousands of prompts whose variables it left alone.
   * Readers are told only between computations, so one that ran on a value about to change is marked again.
   */
  changeNarrowly(invalidate: () => void): void {
    const held = (this.held = new Map());
    try {
      invalidate();
      for (const cell of held.keys()) cell.settle(held);
    } finally {
      this.held = undefined;
    }
  }

  /** Call it between computations: one that is running may hold a cell that it has not yet registered with. */
  sweep(): void {
    for (let cell = this.abandoned.pop(); cell; cell = this.abandoned.pop()) cell.releaseIfUnread();
  }
}

interface Recipe<Value> {
  readonly graph: MemoGraph;
  compute(key: string): Value;
  equals(a: Value, b: Value): boolean;
  outdated(key: string): void;
  unused(key: string): void;
  askOf?: (other: never, key: string) => Value;
  naming?: Naming<Value>;
}

const NO_SOURCES: readonly Cell<unknown>[] = [];

export class Cell<Value> {
  value: Value | undefined;
  #computed = false;
  #state: State = STALE;
  #sources = NO_SOURCES;
  // Most cells have one reader, and a Set each would double the memory.
  #readers: Cell<unknown> | Set<Cell<unknown>> | undefined;
  readonly #recipe: Recipe<Value>;
  readonly key: string;
  /** The last walk over the sources that came by here. */
  walk = 0;
  /** What traces have made of its value. */
  described: string | undefined;

  constructor(recipe: Recipe<Value>, key: string) {
    this.#recipe = recipe;
    this.key = key;
  }

  get naming(): Naming<Value> | undefined {
    return this.#recipe.naming;
  }

  get sources(): readonly Cell<unknown>[] {
    return this.#sources;
  }

  get(): Value {
    if (this.#state !== FRESH) this.#update();
    this.#recipe.graph.reading?.push(this);
    return this.value as Value;
  }

  mark(state: State): void {
    const wasFresh = this.#state === FRESH;
    if (state > this.#state) this.#state = state;
    if (!wasFresh) return;
    this.#recipe.outdated(this.key);
    const { held } = this.#recipe.graph;
    const hasManyReaders = this.#readers instanceof Set && this.#readers.size >= MANY_READERS;
    if (held && hasManyReaders) held.set(this, held.get(this) ?? false);
    else this.#markReaders(SUSPECT);
  }

  settle(held: Map<Cell<unknown>, boolean>): void {
    const differs = !this.#tryUpdate() || held.get(this);
    held.delete(this);
    if (differs) this.#markReaders(STALE);
  }

  /** Runs it again now, and disturbs its readers only if the value differs. */
  recompute(): void {
    const { graph } = this.#recipe;
    const outer = graph.reading;
    const sources: Cell<unknown>[] | undefined = graph.notesSources ? [] : undefined;
    let value: Value;
    graph.reading = sources;
    try {
      value = this.#recipe.compute(this.key);
    } finally {
      graph.reading = outer;
    }
    if (graph.tracks) this.dependOn(sources ?? NO_SOURCES);
    else if (sources) this.#sources = sources;
    this.#state = FRESH;
    if (this.#computed && this.#recipe.equals(this.value as Value, value)) return;
    this.value = value;
    this.described = undefined;
    this.#computed = true;
    if (graph.held?.has(this)) graph.held.set(this, true);
    else this.#markReaders(STALE);
  }

  dependOn(sources: readonly Cell<unknown>[]): void {
    const previous = this.#sources;
    this.#sources = sources.length > 1 ? [...new Set(sources)] : sources.slice();
    for (const source of this.#sources) source.#addReader(this);
    if (previous.length === 0) return;
    const kept = new Set(sources);
    for (const source of previous) if (!kept.has(source)) source.#removeReader(this);
  }

  #update(): void {
    for (const source of this.#sources) {
      if (this.#state !== SUSPECT) break;
      if (!source.#tryUpdate()) this.#state = STALE;
    }
    if (this.#state === STALE) this.recompute();
    this.#state = FRESH;
  }

  /** False if it throws. The error is not lost: it comes again when a reader, which may catch it, runs. */
  #tryUpdate(): boolean {
    try {
      if (this.#state !== FRESH) this.#update();
      return true;
    } catch {
      return false;
    }
  }

  #markReaders(state: State): void {
    if (this.#readers instanceof Set) for (const reader of this.#readers) reader.mark(state);
    else this.#readers?.mark(state);
  }

  #addReader(reader: Cell<unknown>): void {
    if (this.#readers instanceof Set) this.#readers.add(reader);
    else if (this.#readers === undefined) this.#readers = reader;
    else if (this.#readers !== reader) this.#readers = new Set([this.#readers, reader]);
  }

  #removeReader(reader: Cell<unknown>): void {
    if (this.#readers instanceof Set && this.#readers.delete(reader) && this.#readers.size > 0) return;
    this.#readers = undefined;
    this.#recipe.graph.abandoned.push(this);
  }

  /**
   * The keys of the `goal`'s cells that would be computed again if the inputs had their values in `other`. It goes up
   * from the inputs as a real change would, and stops at each value that is equal there. Nothing here is changed.
   */
  static reached(goal: Recipe<unknown>, inputs: Iterable<Cell<unknown>>, other: unknown): string[] {
    const keys: string[] = [];
    const cells = new Set(inputs);
    const leading = new Map<Cell<unknown>, boolean>();
    for (const cell of cells) {
      if (cell.#recipe === goal) keys.push(cell.key);
      // The readers of an outdated cell are outdated too.
      else if (cell.#state === FRESH && cell.#leadsTo(goal, leading) && !cell.#isEqualIn(other))
        for (const reader of cell.#allReaders()) cells.add(reader);
    }
    return keys;
  }

  /** What only others read, as an editor's hints read a summary of every file, is not worth computing again. */
  #leadsTo(goal: Recipe<unknown>, known: Map<Cell<unknown>, boolean>): boolean {
    if (this.#recipe === goal || known.has(this)) return known.get(this) ?? true;
    known.set(this, true);
    for (const reader of this.#allReaders()) if (reader.#leadsTo(goal, known)) return true;
    known.set(this, false);
    return false;
  }

  #allReaders(): Iterable<Cell<unknown>> {
    return this.#readers instanceof Set ? this.#readers : this.#readers ? [this.#readers] : [];
  }

  #isEqualIn(other: unknown): boolean {
    const { askOf } = this.#recipe;
    try {
      return askOf !== undefined && this.#recipe.equals(this.value as Value, askOf(other as never, this.key));
    } catch {
      // It comes again when a reader runs.
      return false;
    }
  }

  /** Forgets a cell that nothing reads any more, so that memory does not grow with every name ever typed. */
  releaseIfUnread(): void {
    if (this.#readers !== undefined || !this.#computed) return;
    this.#computed = false;
    this.#recipe.unused(this.key);
    // A reader that it does not know of may still be traced through it.
    if (this.#recipe.graph.tracks) this.dependOn(NO_SOURCES);
  }
}

/** One computation, remembered for each key. */
export class MemoTable<Value> {
  #cells = new Map<string, Cell<Value>>();
  /** Those that `forgetNew` has spared. To delete the others from one Map would carry them all into V8's old space. */
  #spared: Map<string, Cell<Value>> | undefined;
  readonly #recipe: Recipe<Value>;

  constructor(
    graph: MemoGraph,
    compute: (key: string) => Value,
    equals: Equality<Value> = Object.is,
    outdated: (key: string) => void = () => {},
  ) {
    const unused = (key: string): unknown => this.#cells.delete(key) || this.#spared?.delete(key);
    this.#recipe = { graph, compute, equals, outdated, unused };
  }

  get(key: string): Value {
    return (this.cellAt(key) ?? this.#add(key)).get();
  }

  #add(key: string): Cell<Value> {
    const { graph } = this.#recipe;
    const cell = new Cell(this.#recipe, key);
    if (this.#cells.size === 0 && !graph.tracks) graph.grown.push(this);
    graph.isUnused = false;
    this.#cells.set(key, cell);
    return cell;
  }

  forgetNew(isDone: (key: string) => boolean): void {
    for (const cell of this.#cells.values()) if (!isDone(cell.key)) (this.#spared ??= new Map()).set(cell.key, cell);
    this.#cells = new Map();
  }

  /** Says how another state is asked for the same value. Without it, a value that may differ there is taken to. */
  comparedBy<State>(askOf: (other: State, key: string) => Value): this {
    this.#recipe.askOf = askOf;
    return this;
  }

  named(naming: Naming<Value>): this {
    this.#recipe.naming = naming;
    return this;
  }

  /** The keys, among those that are up to date, whose values may differ in a state where only these inputs do. */
  keysReachedFrom(inputs: Iterable<Cell<unknown>>, other: unknown): string[] {
    return Cell.reached(this.#recipe, inputs, other);
  }

  cellAt(key: string): Cell<Value> | undefined {
    return this.#cells.get(key) ?? this.#spared?.get(key);
  }

  /** The last value, however old, without computing or depending on it. */
  peek(key: string): Value | undefined {
    return this.cellAt(key)?.value;
  }

  /** Says that something outside the graph, such as the disk, may now give another value. */
  invalidate(key: string): void {
    this.cellAt(key)?.mark(STALE);
  }

  /** As `invalidate`, but finds out at once: cheaper for a value with many readers that seldom changes. */
  recheck(key: string): void {
    this.cellAt(key)?.recompute();
  }

  release(key: string): void {
    this.cellAt(key)?.releaseIfUnread();
  }
}

export function sameItems<Item>(a: readonly Item[], b: readonly Item[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}
