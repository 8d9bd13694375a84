import { predecessorsOf } from '../../model/dependencies.ts';
import { abilityOf } from '../../model/layout.ts';
import { MemoTable } from '../../db/memo.ts';
import type { Project } from '../../model/project.ts';
import { nodeNamesOf } from '../../model/resources.ts';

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

/**
 * The names of the siblings that a Node can wait for without making a cycle.
 * The Node's own file is not read, so typing in it does not make this run again.
 */
export const possiblePredecessorsOf = remembersLast((project, node): readonly string[] => {
  const ability = abilityOf(node);
  const names = nodeNamesOf(project, ability);
  const addresses = names.map((name) => `${ability}/${name}`);
  const waiters = new Map<string, string[]>();
  for (const waiter of addresses) {
    for (const awaited of waiter === node ? [] : predecessorsOf(project, waiter)) {
      const known = waiters.get(awaited);
      if (known) known.push(waiter);
      else waiters.set(awaited, [waiter]);
    }
  }
  const later = new Set([node]);
  for (const reached of later) for (const waiter of waiters.get(reached) ?? []) later.add(waiter);
  return names.filter((_, index) => !later.has(addresses[index] ?? ''));
});
