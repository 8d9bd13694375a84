/**
 * Results that outlive the process. Each is stored with its trace: the names of what it read, and one hash of all
 * that it found there. A later run asks for the same names, and takes the result if the hash is the same.
 */
import { hash } from 'node:crypto';
import type { Cell, MemoGraph, Naming } from './memo.ts';
import { treesNamedBy, withTree } from './tree.ts';

/** `inputs` holds a table's name and a key in turn. */
export type Trace = readonly [digest: string, result: string, inputs: readonly string[]];

export interface TraceSet {
  /** Random, so that a hash says nothing about another cache's files. */
  readonly salt: string;
  readonly traces: ReadonlyMap<string, Trace>;
}

/** What a result read: a cell, or something that stands for several. */
export type Input = Pick<Cell<unknown>, 'naming' | 'key' | 'value' | 'described'>;

/** How a result is stored. */
export interface Codec<Value> {
  /** Undefined for a value that must not be stored, or whose key must not. */
  encode(value: Value): string | undefined;
  decode(stored: string): Value;
  /** A folder that it may well read whole. */
  folderOf?(key: string): string;
}

/** One state of a project, as traces see it. */
export interface TraceReader {
  readonly graph: MemoGraph;
  /** Reads a cell of the table of that name. */
  ask(table: string, key: string): unknown;
  /** Whether even a hash of this cell's value could give a secret away. */
  isSecret(cell: Cell<unknown>): boolean;
}

/** A description of this length is hashed once, however many results read it. */
const LONG = 1024;
/** A result that rests on a survey of the whole project would make every trace as long as the project. */
const MOST_SHARED_CELLS = 2000;

export class Traces<State> {
  readonly #graph: MemoGraph;
  readonly #reader: TraceReader;
  readonly #readerOf: (state: State) => TraceReader;
  readonly #earlier: TraceSet;
  readonly #current = new Map<string, Trace>();
  /** What `holds` found, until `recall` takes it: the inputs, or undefined if they have changed. */
  readonly #confirmed = new Map<string, Cell<unknown>[] | undefined>();
  #hasNew = false;
  #dropsUnused = false;
  #walks = 0;

  constructor(earlier: TraceSet, readerOf: (state: State) => TraceReader, state: State) {
    this.#earlier = earlier;
    this.#readerOf = readerOf;
    this.#reader = readerOf(state);
    this.#graph = this.#reader.graph;
  }

  /** The same traces, to be tried on another state. What is found there is not kept. */
  on(state: State): Traces<State> {
    return new Traces(this.#earlier, this.#readerOf, state);
  }

  /** The traces for the next run, if they differ from those that this one was given. */
  get changed(): TraceSet | undefined {
    const { salt, traces } = this.#earlier;
    if (!this.#hasNew && (!this.#dropsUnused || this.#current.size === traces.size)) return undefined;
    return { salt, traces: this.#dropsUnused ? this.#current : new Map([...traces, ...this.#current]) };
  }

  /** The folders that are read as one text to confirm a trace. */
  get trees(): ReadonlySet<string> {
    return treesNamedBy(this.#earlier);
  }

  /** For a run that asks for everything: what it does not use is of things that are gone. */
  dropUnused(): void {
    this.#dropsUnused = true;
  }

  /** Whether `recall` will not have to compute. */
  holds(table: string, key: string): boolean {
    const id = `${table}:${key}`;
    if (!this.#confirmed.has(id)) this.#confirmed.set(id, this.#confirm(id));
    return this.#confirmed.get(id) !== undefined;
  }

  /** The stored result if it still holds, else a new one. It is to be the whole of a cell's computation. */
  recall<Value>(table: string, key: string, codec: Codec<Value>, compute: () => Value): Value {
    const id = `${table}:${key}`;
    const inputs = this.#confirmed.has(id) ? this.#confirmed.get(id) : this.#confirm(id);
    this.#confirmed.delete(id);
    const { reading } = this.#graph;
    const trace = inputs && this.#earlier.traces.get(id);
    if (trace) {
      this.#current.set(id, trace);
      if (this.#graph.tracks) for (const input of inputs) reading?.push(input);
      return codec.decode(trace[1]);
    }
    const value = compute();
    const result = codec.encode(value);
    if (result === undefined || !reading) return value;
    this.#record(id, result, reading, codec.folderOf?.(key));
    // Other traces stop at this cell, so what lies behind it need not stay in memory.
    if (!this.#graph.tracks) reading.length = 0;
    return value;
  }

  #confirm(id: string): Cell<unknown>[] | undefined {
    const trace = this.#earlier.traces.get(id);
    if (!trace) return undefined;
    const [digest, , names] = trace;
    const outer = this.#graph.reading;
    const inputs: Cell<unknown>[] = (this.#graph.reading = []);
    try {
      for (let at = 0; at < names.length; at += 2) this.#reader.ask(names[at] as string, names[at + 1] as string);
      return this.#digestOf(inputs) === digest ? inputs : undefined;
    } catch {
      // It comes again, if the new computation still asks for the same.
      return undefined;
    } finally {
      this.#graph.reading = outer;
    }
  }

  #record(id: string, result: string, sources: readonly Cell<unknown>[], folder: string | undefined): void {
    const cells = this.#namedCellsBehind(sources);
    if (!cells || cells.some((cell) => this.#reader.isSecret(cell))) return;
    const inputs = folder ? withTree(cells, folder) : cells;
    const names: string[] = [];
    for (const cell of inputs) names.push((cell.naming as Naming<unknown>).table, cell.key);
    this.#current.set(id, [this.#digestOf(inputs), result, names]);
    this.#hasNew = true;
  }

  /** The nearest cells that another run can ask for. Undefined if they are not all that the sources depend on. */
  #namedCellsBehind(sources: readonly Cell<unknown>[]): Cell<unknown>[] | undefined {
    const walk = ++this.#walks;
    const named: Cell<unknown>[] = [];
    let allowance = MOST_SHARED_CELLS;
    const visit = (cell: Cell<unknown>): boolean => {
      allowance += cell.walk === 0 ? 1 : -1;
      cell.walk = walk;
      if (allowance < 0 || cell === this.#graph.outside) return false;
      if (!cell.naming?.isNamed(cell.value, cell.key)) return visitAll(cell.sources);
      named.push(cell);
      return true;
    };
    const visitAll = (cells: readonly Cell<unknown>[]): boolean => {
      for (const cell of cells) if (cell.walk !== walk && !visit(cell)) return false;
      return true;
    };
    return visitAll(sources) ? named : undefined;
  }

  #digestOf(inputs: readonly Input[]): string {
    let all = this.#earlier.salt;
    for (const input of inputs) all += input.described ??= describe(input);
    return hash('sha256', all, 'base64');
  }
}

function describe({ naming, value }: Input): string {
  const whole = (naming as Naming<unknown>).describe(value);
  return whole.length < LONG ? `${whole.length}=${whole}` : `#${hash('sha256', whole, 'base64')}`;
}
