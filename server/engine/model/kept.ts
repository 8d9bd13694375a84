import { nameOf } from '../base/paths.ts';
import type { FileContent } from '../db/disk.ts';
import { type Cell, MemoTable } from '../db/memo.ts';
import { FILE_NAMING } from '../db/naming.ts';
import type { Codec, TraceReader } from '../db/traces.ts';
import { secretSpans } from '../secrets/redact.ts';
import { resourceAt } from './layout.ts';
import { memoized, type Project } from './project.ts';

export interface Kept<Value> {
  (project: Project, key?: string): Value;
  /** Whether an earlier run's value still holds. */
  holds(project: Project, key: string): boolean;
  tableIn(project: Project): MemoTable<Value>;
}

const BY_NAME = new Map<string, Kept<unknown>>();

/**
 * As `memoized`, and in a project that has traces the value lasts from run to run. Other traces end at it, so a change
 * that leaves it as it was goes no further. It may depend on nothing but what it reads through the project.
 */
export function kept<Value>(
  name: string,
  codec: Codec<Value>,
  compute: (project: Project, key: string) => Value,
): Kept<Value> {
  const createTable = (project: Project): MemoTable<Value> =>
    new MemoTable(project.graph, (key) =>
      project.traces ? project.traces.recall(name, key, codec, () => compute(project, key)) : compute(project, key),
    )
      .comparedBy(ask)
      .named({
        table: name,
        isNamed: (value) => codec.encode(value) !== undefined,
        describe: (value) => JSON.stringify(codec.encode(value) ?? null),
      });
  const ask = (project: Project, key = ''): Value => project.extension(createTable).get(key);
  const made = Object.assign(ask, {
    holds: (project: Project, key: string): boolean => project.traces?.holds(name, key) ?? false,
    tableIn: (project: Project): MemoTable<Value> => project.extension(createTable),
  });
  BY_NAME.set(name, made as Kept<unknown>);
  return made;
}

/** Stores only the answer that says all is well. Then the key is a name that the project has, and nothing is quoted. */
export function onlyIf<const Value>(good: Value): Codec<Value> {
  return { encode: (value) => (value === good ? '' : undefined), decode: () => good };
}

export function onlyIfEmpty<Item>(): Codec<readonly Item[]> {
  return { encode: (items) => (items.length === 0 ? '' : undefined), decode: () => [] };
}

/** The rest of a shorter file could be guessed, and then a secret in it could be tried against the hash. */
const GUESSABLE_LENGTH = 1024;

const holdsSecret = memoized((project, path): boolean => {
  const text = project.store.text(path) ?? '';
  const kind = resourceAt(path)?.kind;
  if (kind !== 'config' && kind !== 'mcp' && text.length >= GUESSABLE_LENGTH) return false;
  const isOneWord = !project.fileTypeAt(path) && !nameOf(path).endsWith('.md') && /^\s*\S+\s*$/.test(text);
  return isOneWord || secretSpans(path, text)?.length !== 0;
});

export function traceReaderOf(project: Project): TraceReader {
  return {
    graph: project.graph,
    ask: (table, key) => (project.store.tables.get(table) ?? BY_NAME.get(table)?.tableIn(project))?.get(key),
    isSecret: ({ naming, key, value }: Cell<unknown>) =>
      naming === FILE_NAMING &&
      (value as FileContent).status === 'text' &&
      // An Ability's own files are hashed together, and are too many to guess.
      !/^abilities\/.*\.(md|yaml)$/.test(key) &&
      holdsSecret(project, key),
  };
}
