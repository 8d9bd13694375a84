import type { ResourceKind } from '../base/kinds.ts';
import type { Resource } from './layout.ts';
import { type Cell, MemoTable } from '../db/memo.ts';
import { memoized, type Project } from './project.ts';
import { symbolKey } from './reference.ts';
import { candidatesOf, hasResource, nodeFoldersOf } from './resources.ts';

export interface PerResourceOptions<Value> {
  compute(resource: Resource): Value;
  /** `before` is absent for a new resource, `after` for one that is gone. */
  changed(resource: Resource, before: Value | undefined, after: Value | undefined): void;
}

/** Finding that a value still holds takes less time than asking the clock. */
const CONFIRMED_PER_PAUSE = 256;

const keyed = (resource: Resource): [string, Resource] => [symbolKey(resource), resource];

const keyedNodesOf = memoized((project, ability) =>
  nodeFoldersOf(project, ability).map((name) => keyed({ kind: 'node', id: `${ability}/${name}` })),
);

/** `allResources` by key. To make and hash the keys is most of the work, so those of the Nodes are kept. */
export const resourcesByKey = memoized((project): ReadonlyMap<string, Resource> => {
  const members = new Map<string, Resource>();
  for (const kind of Object.keys(project.types) as ResourceKind[]) {
    const groups =
      kind === 'node'
        ? candidatesOf(project, 'ability').map(({ id }) => keyedNodesOf(project, id))
        : [candidatesOf(project, kind).map(keyed)];
    for (const group of groups) for (const [key, resource] of group) members.set(key, resource);
  }
  return members;
});

/** Keeps one value for every resource, and knows which are out of date, so that the work can be done in slices. */
export class PerResource<Value> {
  readonly #project: Project;
  readonly #options: PerResourceOptions<Value>;
  readonly #values: MemoTable<Value>;
  readonly #outdated = new Set<string>();
  #members: ReadonlyMap<string, Resource> = new Map();
  #isListed = false;

  constructor(project: Project, options: PerResourceOptions<Value>) {
    this.#project = project;
    this.#options = options;
    const compute = (key: string): Value => options.compute(this.#members.get(key) as Resource);
    this.#values = new MemoTable(project.graph, compute, Object.is, (key) => this.#outdated.add(key));
  }

  get size(): number {
    this.#followMembers();
    return this.#members.size;
  }

  get outdatedCount(): number {
    this.#followMembers();
    return this.#outdated.size;
  }

  update(resource: Resource): void {
    const key = symbolKey(resource);
    // The first answer need not wait for every folder of the project to be listed.
    if (this.#isListed || !hasResource(this.#project, resource)) this.#followMembers();
    else if (!this.#members.has(key)) {
      this.#members = new Map(this.#members).set(key, resource);
      this.#outdated.add(key);
    }
    this.#update(key);
  }

  /**
   * Brings values up to date until all are, and then returns true, or until `shouldPause` says so.
   * Those that `mustWait` picks out are left for later.
   */
  updateAll(shouldPause: () => boolean = () => false, mustWait?: (resource: Resource) => boolean): boolean {
    this.#followMembers();
    let confirmed = 0;
    for (const key of this.#outdated) {
      const resource = mustWait && this.#members.get(key);
      if (resource && mustWait?.(resource)) continue;
      if ((this.#update(key) || ++confirmed % CONFIRMED_PER_PAUSE === 0) && shouldPause()) break;
    }
    this.#project.graph.sweep();
    return this.#outdated.size === 0;
  }

  /**
   * The resources whose values may differ in `other`, a state that differs only in these inputs. Of those that are
   * `outdated` nothing is known. Undefined until all resources have been listed.
   */
  reachedFrom(
    inputs: Iterable<Cell<unknown>>,
    other: Project,
  ): { reached: Resource[]; outdated: Resource[] } | undefined {
    if (!this.#isListed) return undefined;
    this.#followMembers();
    const resourcesOf = (keys: string[]): Resource[] => keys.flatMap((key) => this.#members.get(key) ?? []);
    return {
      reached: resourcesOf(this.#values.keysReachedFrom(inputs, other)),
      outdated: resourcesOf([...this.#outdated]),
    };
  }

  /** Whether the value had to be computed again. */
  #update(key: string): boolean {
    const resource = this.#members.get(key);
    if (!this.#outdated.delete(key) || !resource) return false;
    const before = this.#values.peek(key);
    const after = this.#values.get(key);
    if (before !== after) this.#options.changed(resource, before, after);
    return before !== after;
  }

  #followMembers(): void {
    // What is made of these values is no cell.
    if (this.#project.traces) this.#project.graph.readOutside();
    const before = this.#members;
    this.#members = resourcesByKey(this.#project);
    this.#isListed = true;
    if (this.#members === before) return;
    for (const key of this.#members.keys()) if (!before.has(key)) this.#outdated.add(key);
    for (const [key, resource] of before) {
      if (this.#members.has(key)) continue;
      this.#options.changed(resource, this.#values.peek(key), undefined);
      this.#values.release(key);
      this.#outdated.delete(key);
    }
  }
}
