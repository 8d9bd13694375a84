import { isAbsolute, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { joinPath, nameOf } from '../base/paths.ts';
import type { Change } from '../base/change.ts';
import { type Facts, NONE, unparsed } from './facts.ts';
import { ChangedDisk } from '../db/changed-disk.ts';
import type { Disk } from '../db/disk.ts';
import { Store } from '../db/store.ts';
import type { Traces } from '../db/traces.ts';
import { folderOf, isManifest, namedFilesOf, type Resource, resourceAt } from './layout.ts';
import { type Equality, MemoGraph, MemoTable } from '../db/memo.ts';
import type { FileType, ResourceTypes } from './resource-type.ts';
import type { FileSchema } from '../schema/file-schema.ts';
import type { SchemaKind } from '../base/kinds.ts';
import { Spelling } from './spelling.ts';
import { PromptScope } from './prompt-scope.ts';

export interface ProjectOptions {
  readonly types: ResourceTypes;
  readonly spellingOf: (project: Project, kind: SchemaKind) => Spelling;
  readonly scopeOf: (project: Project, resource: Resource) => PromptScope;
  /** Whether the files can change. Only then are dependencies recorded. */
  readonly live: boolean;
  /** Folders of resources that the one write to be planned on this project cannot concern. */
  readonly bystanders?: ReadonlySet<string>;
  /** A project whose facts hold for every file that the two share. */
  readonly base?: Project;
}

const NOT_READ = unparsed(NONE);

/** One project's files and what each says. Everything is computed when first asked for. */
export class Project {
  readonly root: string;
  readonly store: Store;
  readonly graph: MemoGraph;
  readonly types: ResourceTypes;
  /** What earlier runs found, where that is kept. */
  traces: Traces<Project> | undefined;
  readonly #options: ProjectOptions;
  readonly #facts: MemoTable<Facts>;
  readonly #extensions = new Map<object, unknown>();

  constructor(root: string, disk: Disk, options: ProjectOptions) {
    this.root = root;
    this.types = options.types;
    this.#options = options;
    this.graph = new MemoGraph(options.live);
    this.store = new Store(disk, this.graph);
    this.#facts = new MemoTable(this.graph, (path) => this.#readFacts(path));
    this.traces = options.base?.traces?.on(this);
  }

  absolute(path: string): string {
    return isAbsolute(path) ? path : join(this.root, path);
  }

  /** Whether a search for a resource's uses may pass over this folder unread. */
  isBystander(folder: string): boolean {
    return this.#options.bystanders?.has(folder) ?? false;
  }

  facts(path: string): Facts {
    return this.#facts.get(path);
  }

  readonly spellingOf = (kind: SchemaKind): Spelling => this.#options.spellingOf(this, kind);

  /** What the prompt of a Node, or the system prompt, can read. */
  readonly scopeOf = (resource: Resource): PromptScope => this.#options.scopeOf(this, resource);

  /** What a kind of file is checked against, in the project's spelling. */
  schemaFor(kind: SchemaKind): FileSchema {
    return this.spellingOf(kind).schema;
  }

  /** What a path is to the format, if it is one of the files that it names. */
  fileTypeAt(path: string): FileType | undefined {
    const resource = resourceAt(path);
    return resource && this.#fileType(resource, path);
  }

  /** The paths that the format names for a resource, whether or not they exist. */
  filesOf(resource: Resource): string[] {
    if (resource.kind === 'tasks') return this.#manifests(folderOf(resource));
    return [...namedFilesOf(resource)];
  }

  /** Those of them that are there, readable or not. */
  presentFilesOf(resource: Resource): string[] {
    if (resource.kind === 'tasks') return this.filesOf(resource);
    const { entries } = this.store.list(folderOf(resource));
    const { files } = this.types[resource.kind];
    return namedFilesOf(resource).filter((_, index) => entries.has(files[index]?.name ?? ''));
  }

  /** The project as it would be. Use it before this one changes again. */
  after(change: Change): Project {
    return new Project(this.root, new ChangedDisk(this.store, change), { ...this.#options, live: false, base: this });
  }

  /** The project as another disk has it. It takes from this one what each file that they share says. */
  on(disk: Disk, options: Partial<Pick<ProjectOptions, 'live' | 'bystanders'>> = {}): Project {
    return new Project(this.root, disk, { ...this.#options, live: false, ...options, base: this });
  }

  /** The one value that `create` makes for this project. */
  extension<Value>(create: (project: Project) => Value): Value {
    let value = this.#extensions.get(create) as Value | undefined;
    if (value === undefined) this.#extensions.set(create, (value = create(this)));
    return value;
  }

  #manifests(folder: string): string[] {
    const inner = (parent: string): string[] =>
      [...this.store.list(parent).entries.keys()].sort().map((name) => joinPath(parent, name));
    return inner(folder)
      .filter((task) => nameOf(task) !== 'archive')
      .flatMap(inner)
      .filter(isManifest);
  }

  #fileType(resource: Resource, path: string): FileType | undefined {
    const name = nameOf(path);
    const type = this.types[resource.kind].files.find((file) => file.name === name);
    if (resource.kind === 'tasks') return type;
    const folder = folderOf(resource);
    return path.length === (folder === '' ? 0 : folder.length + 1) + name.length ? type : undefined;
  }

  #readFacts(path: string): Facts {
    const resource = resourceAt(path);
    const type = resource && this.#fileType(resource, path);
    const text = type && this.store.text(path);
    if (!resource || !type || text === undefined) return NOT_READ;
    const { base } = this.#options;
    const shared =
      base?.store.text(path) === text &&
      (!type.schema || base.spellingOf(type.schema) === this.spellingOf(type.schema)) &&
      (!type.isTemplate || isDeepStrictEqual(base.scopeOf(resource), this.scopeOf(resource)));
    return shared
      ? base.facts(path)
      : type.read({ path, text, resource, spellingOf: this.spellingOf, scopeOf: this.scopeOf });
  }
}

/** A function of a project and a key that runs again only when something that it read has changed. */
export function memoized<Value>(
  compute: (project: Project, key: string) => Value,
  equals?: Equality<Value>,
): (project: Project, key?: string) => Value {
  const createTable = (project: Project): MemoTable<Value> =>
    new MemoTable(project.graph, (key) => compute(project, key), equals).comparedBy(ask);
  const ask = (project: Project, key = ''): Value => project.extension(createTable).get(key);
  return ask;
}
