/** What a prompt can read, by our name for it. */
export const SCOPE_ROOTS = ['variables', 'metadata', 'inputs', 'abilities'] as const;
export type ScopeRoot = (typeof SCOPE_ROOTS)[number];

/** The names that lead to a root in a prompt. With none, its members stand alone: `{{ days }}`. */
export type RootPaths = Readonly<Record<ScopeRoot, readonly string[]>>;

export const OUR_ROOTS: RootPaths = {
  variables: ['variables'],
  metadata: ['metadata'],
  inputs: ['inputs'],
  abilities: ['abilities'],
};

/** The members of each root, and the settings' globals. Only needed where two of them share a place. */
export type Members = Partial<Record<ScopeRoot | 'globals', readonly string[]>>;

/** Where two roots have a member of one name, the first wins. */
const PRECEDENCE: readonly ScopeRoot[] = ['inputs', 'variables', 'metadata', 'abilities'];

export function startsWith(path: readonly string[], start: readonly string[]): boolean {
  if (path.length < start.length) return false;
  for (let depth = 0; depth < start.length; depth++) if (path[depth] !== start[depth]) return false;
  return true;
}

/** What one prompt has in scope before the settings add their globals, and what the project calls it. */
export class PromptScope {
  readonly roots: readonly ScopeRoot[];
  readonly paths: RootPaths;
  readonly members: Members;

  constructor(isNode: boolean, paths: RootPaths = OUR_ROOTS, members: Members = {}) {
    this.roots = SCOPE_ROOTS.filter((root) => root !== (isNode ? 'abilities' : 'inputs'));
    this.paths = paths;
    this.members = members;
  }

  /** The root that a written path reads, and the names below it. None for a global or an unknown name. */
  read(written: readonly string[]): { root: ScopeRoot; names: readonly string[] } | undefined {
    let depth = -1;
    for (const root of this.roots) if (this.#leadsTo(written, root)) depth = Math.max(depth, this.paths[root].length);
    if (depth < 0 || (depth === 0 && this.namesAfter([]).includes(written[0] ?? ''))) return undefined;
    const names = written.slice(depth);
    const sharing = this.rootsAt(written.slice(0, depth));
    const has = (holder: keyof Members): boolean => this.members[holder]?.includes(names[0] ?? '') ?? false;
    const root = sharing.find(has) ?? (depth === 0 && has('globals') ? undefined : sharing[0]);
    return root && { root, names };
  }

  /** The reverse: the path that a prompt writes. */
  write(root: ScopeRoot, ...names: readonly string[]): string[] {
    return [...this.paths[root], ...names];
  }

  /** The roots that stand at exactly this path, so that their members come next. */
  rootsAt(written: readonly string[]): ScopeRoot[] {
    return PRECEDENCE.filter(
      (root) => this.roots.includes(root) && this.paths[root].length === written.length && this.#leadsTo(written, root),
    );
  }

  /** The names that lead on from a path towards a root. After no path, those that a prompt can start with. */
  namesAfter(written: readonly string[]): string[] {
    const paths = this.roots.map((root) => this.paths[root]);
    const onward = paths.filter((path) => startsWith(path, written));
    return [...new Set(onward.flatMap((path) => path[written.length] ?? []))];
  }

  #leadsTo(written: readonly string[], root: ScopeRoot): boolean {
    return startsWith(written, this.paths[root]);
  }
}
