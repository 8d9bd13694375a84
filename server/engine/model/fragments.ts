// A fragment is any file that a prompt brings in with `include`, `import`, `from` or `extends`.
import { groupBy } from '../base/data.ts';
import { sameItems } from '../db/memo.ts';
import { Guards } from '../syntax/template/guards.ts';
import type { Include, PathSegment, TemplateUse } from '../syntax/template/uses.ts';
import { NONE } from './facts.ts';
import { namedFilesOf, type Resource, resourceAt, soleResource } from './layout.ts';
import { memoized, type Project } from './project.ts';
import { readTemplate, referenceOfUse, type Template, rootsReadWhole } from './readers/prompt.ts';
import type { Reference } from './reference.ts';
import { resourcesOf } from './resources.ts';
import { type Lookup, lookUpTemplate } from './template-lookup.ts';
import { walk } from '../db/walk.ts';
import { type ScopeRoot } from './prompt-scope.ts';

/** One `include` or its like, with where each of its names leads. */
export interface Inclusion {
  readonly file: string;
  readonly include: Include;
  readonly choices: readonly (Lookup & { readonly reference: Reference })[];
  /** The fragment that it takes. */
  readonly fragment: string | undefined;
}

/** All that one prompt brings in, directly or not. */
export interface Fragments {
  /** In the order in which they are first named. */
  readonly files: readonly string[];
  /** Those of the prompt and of its fragments. */
  readonly inclusions: readonly Inclusion[];
  /** What the fragments read, in the prompt's scope. */
  readonly reads: readonly Reference[];
  /** Those of the reads that find nothing, because the fragment is not given the context. */
  readonly blindReads: ReadonlySet<Reference>;
  readonly wholeRoots: readonly ScopeRoot[];
  /** False when a template is broken or a name is computed, so that more may be read than is listed. */
  readonly isComplete: boolean;
}

/** What a fragment is handed by the templates that lead to it. */
type Handed = Pick<Include, 'withContext' | 'locals' | 'guards'>;

const NO_FRAGMENTS: Fragments = {
  files: NONE,
  inclusions: NONE,
  reads: NONE,
  blindReads: new Set(),
  wholeRoots: NONE,
  isComplete: true,
};
const NOTHING_HANDED: Handed = { withContext: true, locals: new Map(), guards: NONE };
/** A fragment is read again for each set of local names that it is given, and those can multiply. */
const MAX_VISITS = 2000;

/** The prompt of a Node, or the system prompt. Other resources have none. */
export function promptFileOf(project: Project, resource: Resource): string | undefined {
  return namedFilesOf(resource)[project.types[resource.kind].files.findIndex(({ isTemplate }) => isTemplate)];
}

/** The system prompt, and then every Node. */
export function promptOwners(project: Project): Resource[] {
  return [soleResource('prompt'), ...resourcesOf(project, 'node')];
}

/** Any file, read as a template. None when it has no text. */
export const templateOf = memoized((project, file): Template | undefined => {
  const text = project.store.text(file);
  return text === undefined ? undefined : readTemplate(text);
});

const inclusionsIn = memoized((project, file): readonly Inclusion[] =>
  (templateOf(project, file)?.includes ?? NONE).map((include) => {
    const choices = include.names.map((name) => choiceOf(project, file, name));
    return { file, include, choices, fragment: choices.find(({ status }) => status === 'found')?.path };
  }),
);

function choiceOf(project: Project, file: string, { name, start, end }: PathSegment): Inclusion['choices'][number] {
  const lookup = lookUpTemplate(project, file, name);
  const site = { form: 'include', start, end, written: name } as const;
  const target = { kind: 'file', id: lookup.path } as const;
  return { ...lookup, reference: { file, start, end, name, target, qualifier: undefined, site } };
}

/** A path in a fragment as the prompt would write it. None when it starts at a local name that stands for no path. */
function outerPath(path: readonly string[], { locals }: Handed): readonly string[] | undefined {
  const [first = '', ...rest] = path;
  return locals.has(first) ? locals.get(first)?.concat(rest) : path;
}

function outerUse(use: TemplateUse, handed: Handed, guards: Guards): TemplateUse | undefined {
  const names = use.segments.map(({ name }) => name);
  const path = outerPath([...use.prefix, ...names], handed);
  if (!path) return undefined;
  const segments = use.prefix.length === 0 && handed.locals.has(names[0] ?? '') ? use.segments.slice(1) : use.segments;
  if (segments.length === 0) return undefined;
  return { prefix: path.slice(0, -segments.length), segments, guarded: use.guarded || guards.covers(path) };
}

function handOn(handed: Handed, include: Include): Handed {
  if (!include.withContext) return { ...NOTHING_HANDED, withContext: false };
  const own = [...include.locals].map(([name, path]) => [name, path && outerPath(path, handed)] as const);
  const guards = include.guards.map((path) => outerPath(path, handed)).filter((path) => path !== undefined);
  return { ...handed, locals: new Map([...handed.locals, ...own]), guards: [...handed.guards, ...guards] };
}

const fragmentsOfFile = memoized((project, prompt): Fragments => {
  const resource = resourceAt(prompt);
  if (!resource) return NO_FRAGMENTS;
  const scope = project.scopeOf(resource);
  const [files, visited, blindReads] = [new Set<string>(), new Set<string>(), new Set<Reference>()];
  const reads: Reference[] = [];
  const wholeRoots: ScopeRoot[] = [];
  let isComplete = true;

  const follow = (trail: readonly string[], outer: Handed): void => {
    for (const { include, fragment: file } of inclusionsIn(project, trail.at(-1) ?? '')) {
      if (include.names.length === 0 || visited.size >= MAX_VISITS) isComplete = false;
      if (file === undefined || trail.includes(file) || visited.size >= MAX_VISITS) continue;
      const handed = handOn(outer, include);
      const visit = JSON.stringify([file, handed.withContext, [...handed.locals], handed.guards]);
      if (visited.has(visit)) continue;
      visited.add(visit);
      files.add(file);
      const template = templateOf(project, file);
      if (!template?.parsed) isComplete = false;
      const guards = new Guards(handed.guards);
      for (const written of template?.uses ?? NONE) {
        const use = outerUse(written, handed, guards);
        if (use) wholeRoots.push(...rootsReadWhole(scope, use));
        const reference = use && referenceOfUse({ path: file, resource }, scope, use);
        if (!reference) continue;
        reads.push(reference);
        if (!handed.withContext) blindReads.add(reference);
      }
      follow([...trail, file], handed);
    }
  };
  follow([prompt], NOTHING_HANDED);
  const inclusions = [prompt, ...files].flatMap((file) => inclusionsIn(project, file));
  return { files: [...files], inclusions, reads, blindReads, wholeRoots, isComplete };
});

export function fragmentsOf(project: Project, resource: Resource): Fragments {
  const prompt = promptFileOf(project, resource);
  return prompt !== undefined && project.facts(prompt).hasIncludes ? fragmentsOfFile(project, prompt) : NO_FRAGMENTS;
}

// An edit of one prompt goes no further than here, unless it changes which fragments there are.
const fragmentFilesOf = memoized(
  (project, prompt) => (project.facts(prompt).hasIncludes ? fragmentsOfFile(project, prompt).files : NONE),
  sameItems,
);

const usersByFragment = memoized((project) =>
  groupBy(
    promptOwners(project).flatMap((user) =>
      fragmentFilesOf(project, promptFileOf(project, user)).map((file) => ({ file, user })),
    ),
    ({ file }) => file,
  ),
);

/** The resources whose prompts bring a file in, in the project's order. It reads every prompt. */
export function usersOfFragment(project: Project, file: string): Resource[] {
  return (usersByFragment(project).get(file) ?? NONE).map(({ user }) => user);
}

/** The resources in whose scope an editor reads a file as a template. */
export function templateUsersOf(project: Project, file: string): Resource[] {
  const [type, owner] = [project.fileTypeAt(file), resourceAt(file)];
  if (!type) return usersOfFragment(project, file);
  return type.isTemplate && owner ? [owner] : [];
}

/** The resources whose checks report on a file: the one that holds it and, for a fragment, those that use it. */
export function checkersOf(project: Project, file: string): Resource[] {
  const owner = resourceAt(file);
  const users = project.fileTypeAt(file) ? NONE : usersOfFragment(project, file);
  return owner && !users.some(({ kind, id }) => kind === owner.kind && id === owner.id)
    ? [owner, ...users]
    : [...users];
}

/** What a resource names beyond its own files' facts: its prompt's fragments, and all that those name. */
export function fragmentReferencesOf(project: Project, resource: Resource): readonly Reference[] {
  const { inclusions, reads } = fragmentsOf(project, resource);
  if (inclusions.length === 0) return NONE;
  const named = inclusions.flatMap(({ choices }) =>
    choices.filter(({ status }) => status === 'found' || status === 'missing'),
  );
  return [...named.map(({ reference }) => reference), ...reads];
}

/** A fragment that several prompts use gives each of its references once. */
export function distinctReferences(references: readonly Reference[]): Reference[] {
  const seen = new Set<string>();
  return references.filter(({ file, start, target, site }) => {
    if (site.form !== 'template' && site.form !== 'include') return true;
    const key = `${file}\0${start}\0${target.id}`;
    return !seen.has(key) && seen.add(key);
  });
}

/** A file's references, with those that only the prompts around it can tell. */
export function referencesOfFile(project: Project, file: string): readonly Reference[] {
  const { references, hasIncludes } = project.facts(file);
  if (!hasIncludes && project.fileTypeAt(file)) return references;
  const more = templateUsersOf(project, file)
    .flatMap((user) => fragmentReferencesOf(project, user))
    .filter((reference) => reference.file === file);
  return distinctReferences([...references, ...more]).sort((a, b) => a.start - b.start);
}

/** Whether a path is, or holds, a file that the format does not name. It spares most writes the reading of every prompt. */
export function mayHoldFragments(project: Project, path: string): boolean {
  const { store } = project;
  const files =
    store.entry(path)?.kind === 'folder' ? walk(store, path).filter(({ kind }) => kind === 'file') : [{ path }];
  return files.some((file) => !project.fileTypeAt(file.path));
}
