import { abilityOf, folderOf, type Resource } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';

/** With fewer, a second thread costs more than it saves. */
const NODES_WORTH_A_THREAD = 2000;

/** Starts the work that other threads can do while this one checks. `isDone` is for a run that confirms traces. */
export function prefetch(
  project: Project,
  resources: readonly Resource[],
  isDone?: (resource: Resource) => boolean,
): void {
  const nodes = resources.filter(({ kind }) => kind === 'node');
  // A project that is watched, which has no traces, must start to watch a folder before it reads it.
  if (nodes.length >= NODES_WORTH_A_THREAD && (!project.graph.tracks || project.traces)) {
    const trees = (isDone && project.traces?.trees) ?? new Set();
    const folders = new Set<string>();
    for (const node of nodes) {
      const ability = folderOf({ kind: 'ability', id: abilityOf(node.id) });
      folders.add(trees.has(ability) ? ability : folderOf(node));
    }
    project.store.disk.readAhead?.([...folders], trees);
  }
  for (const resource of resources) {
    const type = project.types[resource.kind];
    if (type.prefetch && !isDone?.(resource)) type.prefetch(project, resource);
  }
}

/** Puts each Ability's Nodes right after it, so that what they share is read once and then forgotten. */
export function byAbility<Item extends { readonly resource: Resource }>(items: readonly Item[]): Item[] {
  const groups: Item[][] = [];
  const abilities = new Map<string, Item[]>();
  for (const item of items) {
    const { kind, id } = item.resource;
    const group = kind === 'node' ? abilities.get(abilityOf(id)) : undefined;
    if (group) group.push(item);
    else groups.push([item]);
    if (kind === 'ability') abilities.set(id, groups.at(-1) ?? []);
  }
  return groups.flat();
}

/** Forgets what was read of an Ability or its Nodes when the checks move on to another: no Ability reads another. */
export function forgetIfDone(project: Project, checked: Resource, next: Resource | undefined): void {
  if (checked.kind !== 'ability' && checked.kind !== 'node') return;
  const ability = abilityOf(checked.id);
  if (next?.kind === 'node' && abilityOf(next.id) === ability) return;
  const [path, address] = [`${folderOf({ kind: 'ability', id: ability })}/`, `${ability}/`];
  project.graph.forgetNew((key) => key.startsWith(path) || key.startsWith(address) || key === ability);
}
