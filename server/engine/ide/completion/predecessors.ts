import { predecessorsOf } from '../../model/dependencies.ts';
import { abilityOf } from '../../model/layout.ts';
import { MemoTable } from '../../db/memo.ts';
import type { Project } from '../../model/project.ts';
import { hasResource, idsOf, nodeFoldersOf, nodeNamesOf } from '../../model/resources.ts';

/** As `memoized`, but for the latest key only: each value depends on a whole Ability, and one Node is edited at a time. */
export function remembersLast<Value>(
  compute: (project: Project, key: string) => Value,
): (project: Project, key: string) => Value {
  const create = (project: Project): { table: MemoTable<Value>; last?: string } => ({
    table: new MemoTable(project.graph, (key) => compute(project, key)),
  });
  return (project, key) => {
    const memory = project.extension(create);
    if (memory.last !== undefined && memory.last !== key) memory.table.release(memory.last);
    memory.last = key;
    return memory.table.get(key);
  };
}

/** The names among `offered` that a Node can wait for without making a cycle, as far as the `read` siblings show. */
export function withoutLater(
  project: Project,
  node: string,
  offered: readonly string[],
  read: readonly string[],
): string[] {
  const prefix = `${abilityOf(node)}/`;
  const waiters = new Map<string, string[]>();
  for (const waiter of read.map((name) => prefix + name)) {
    for (const awaited of waiter === node ? [] : predecessorsOf(project, waiter)) {
      const known = waiters.get(awaited);
      if (known) known.push(waiter);
      else waiters.set(awaited, [waiter]);
    }
  }
  const later = new Set([node]);
  for (const reached of later) for (const waiter of waiters.get(reached) ?? []) later.add(waiter);
  return offered.filter((name) => !later.has(prefix + name));
}

/** The Node's own file is not read, so typing in it does not make this run again. */
export const possiblePredecessorsOf = remembersLast((project, node): readonly string[] => {
  const names = nodeNamesOf(project, abilityOf(node));
  return withoutLater(project, node, names, names);
});

/** Fewer are read at once. With more, the editor asks again at each letter, and gets a better answer each time. */
const MANY_NODES = 300;
const READING_MS = 40;

/** Lists every Node's folder, one at each step. A huge Ability's Nodes are read too, as its first check would read all. */
export function* readNodesInSteps(project: Project): Generator<void> {
  for (const ability of idsOf(project, 'ability')) {
    const names = nodeFoldersOf(project, ability);
    for (const id of names.map((name) => `${ability}/${name}`)) {
      if (hasResource(project, { kind: 'node', id }) && names.length >= MANY_NODES) predecessorsOf(project, id);
      yield;
    }
  }
}

const createReadAbilities = (): Set<string> => new Set();

/** While an editor's project is still being indexed, the Nodes of a huge Ability that there was time to read. */
export function partlyRead(project: Project, ability: string): readonly string[] | undefined {
  const names = nodeFoldersOf(project, ability);
  const done = project.extension(createReadAbilities);
  if (!project.graph.tracks || names.length < MANY_NODES || done.has(ability)) return undefined;
  const deadline = performance.now() + READING_MS;
  for (const [index, name] of names.entries()) {
    if (performance.now() > deadline) return names.slice(0, index);
    predecessorsOf(project, `${ability}/${name}`);
  }
  done.add(ability);
  return undefined;
}
