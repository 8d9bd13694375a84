// What may be in use. It errs towards yes. Checks read it, so it rests on memos and not on the reference index.
import { isDeepStrictEqual } from 'node:util';
import { isRecord, valueAt } from '../base/data.ts';
import { unknownKeyPaths } from '../schema/fields.ts';
import { VARIABLE_ROOTS } from './declarations.ts';
import { isWithinField, NODE } from './fields.ts';
import { fragmentsOf, promptFileOf, templateOf } from './fragments.ts';
import { mainFileOf, parentFolderOf, type Resource, resourceAt, soleResource } from './layout.ts';
import { memoized, type Project } from './project.ts';
import { partsOf, type Reference, symbolKey } from './reference.ts';
import { idsOf, nodesOf, resourcesOf } from './resources.ts';
import { viewOf } from './views.ts';

/**
 * Each mark is one of:
 * - a symbol's key, for what is named
 * - `whole:` and a symbol's key or a root of the scope, for what is read with all that it holds
 * - `word:` and a word that stands where its meaning is not known
 * - `broken:yaml` or `broken:template`, while such a file could name anything
 */
export type Marks = ReadonlySet<string>;

const WORD = /[\p{L}\p{N}_-]+/gu;

function wordsIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(wordsIn);
  if (isRecord(value)) return Object.entries(value).flatMap((entry) => entry.flatMap(wordsIn));
  const text = typeof value === 'string' || typeof value === 'number' ? String(value) : '';
  return [text, ...(text.match(WORD) ?? [])].map((word) => `word:${word}`);
}

function namedBy(references: readonly Reference[]): string[] {
  return references.flatMap((reference) => {
    const { target, site } = reference;
    // `{{ city }}` is a slip for a declared name, and removing that would not mend it.
    if (target.kind === 'global') return wordsIn(site.written);
    const named = partsOf(reference).map((part) => symbolKey(part.target));
    return target.kind === 'variable' ? [...named, `whole:${symbolKey(target)}`] : named;
  });
}

/** Under a key that no schema has, or in a value of the wrong shape. */
function unreadWordsOf(project: Project, { kind }: Resource, file: string): string[] {
  const { view, faults } = project.facts(file);
  // These report each unknown key, and are too many to parse again for nothing.
  const isSound =
    faults.length === 0 && (kind === 'node' || kind === 'ability') && view?.spelling.schema.shapes.length === 1;
  if (!view || isSound) return [];
  const unknown = unknownKeyPaths(view.spelling.schema, view.tree);
  return [...unknown, ...faults.flatMap(({ path, missingKey }) => (path && missingKey === undefined ? [path] : []))]
    .filter((path) => !VARIABLE_ROOTS.some((root) => isWithinField(view.fieldAt(path.slice(0, -1)), root)))
    .flatMap((path) => wordsIn([path.at(-1), valueAt(view.written, path)]));
}

function marksOfYaml(project: Project, resource: Resource): string[] {
  const file = mainFileOf(resource);
  const { parsed, references } = project.facts(file);
  const mayGrant = ['ability', 'node', 'config'].includes(resource.kind);
  return [
    ...(mayGrant && !parsed ? ['broken:yaml'] : []),
    // The Policy says how a tool may be used, and gives it to no Node.
    ...(resource.kind === 'policy' ? [] : namedBy(references.filter(({ target }) => target.kind !== 'file'))),
    ...unreadWordsOf(project, resource, file),
    ...(resource.kind === 'node' ? wordsIn(viewOf(project, 'node', resource.id).raw(NODE.schedule.when)) : []),
  ];
}

function marksOfPrompt(project: Project, resource: Resource): string[] {
  const facts = project.facts(promptFileOf(project, resource) ?? '');
  const fragments = fragmentsOf(project, resource);
  const braced = [facts, ...fragments.files.map((file) => templateOf(project, file))].flatMap(
    (each) => each?.braced ?? [],
  );
  const isLost = fragments.inclusions.some(
    ({ include, fragment }) => fragment === undefined && !include.ignoresMissing,
  );
  return [
    ...(facts.parsed && fragments.isComplete && !isLost ? [] : ['broken:template']),
    ...namedBy([...facts.references, ...fragments.reads]),
    ...[...(facts.wholeRoots ?? []), ...fragments.wholeRoots].map((root) => `whole:${root}`),
    ...fragments.files.flatMap((file) => resourceAt(file) ?? []).map(symbolKey),
    ...wordsIn(braced.map(({ name }) => name)),
  ];
}

/** Those of one Node's own files. */
export const marksOfNode = memoized((project, id): Marks => {
  const node = { kind: 'node', id } as const;
  return new Set([...marksOfYaml(project, node), ...marksOfPrompt(project, node)]);
}, isDeepStrictEqual);

/** Those of an Ability's file and of its Nodes'. */
export const marksOfAbility = memoized((project, id): Marks => {
  const isUnlisted = project.store.list(parentFolderOf('node', id)).failure !== undefined;
  const marks = new Set([
    ...(isUnlisted ? ['broken:yaml', 'broken:template'] : []),
    ...marksOfYaml(project, { kind: 'ability', id }),
  ]);
  for (const node of nodesOf(project, id)) for (const mark of marksOfNode(project, node.id)) marks.add(mark);
  return marks;
}, isDeepStrictEqual);

// What concerns only the Ability is left out, so that most edits of a Node stop here.
const sharedMarksOfAbility = memoized(
  (project, id) => [...marksOfAbility(project, id)].filter((mark) => !/^(?:node|input|output):/.test(mark)),
  isDeepStrictEqual,
);

const marksOfOthers = memoized((project, kind) => {
  const resources = resourcesOf(project, kind as Resource['kind']);
  return resources.flatMap((resource) => marksOfYaml(project, resource));
}, isDeepStrictEqual);

const marksOfProject = memoized((project): Marks => {
  const isUnlisted = project.store.list(parentFolderOf('ability')).failure !== undefined;
  const marks = new Set(
    isUnlisted ? ['broken:yaml', 'broken:template'] : marksOfPrompt(project, soleResource('prompt')),
  );
  for (const kind of ['config', 'policy', 'skill']) for (const mark of marksOfOthers(project, kind)) marks.add(mark);
  for (const id of idsOf(project, 'ability')) for (const mark of sharedMarksOfAbility(project, id)) marks.add(mark);
  // The settings say where references stand.
  const settings = mainFileOf(soleResource('settings'));
  return project.store.entry(settings) && !project.facts(settings).parsed ? marks.add('broken:yaml') : marks;
}, isDeepStrictEqual);

/** Does one resource's share of what `isMarked` would otherwise do at once. */
export function readMarksOf(project: Project, { kind, id }: Resource): void {
  if (kind === 'node') marksOfNode(project, id);
  if (kind === 'ability') sharedMarksOfAbility(project, id);
}

/** Whether some file of the project has a mark. It reads every Ability. */
export const isMarked = memoized((project, mark) => marksOfProject(project).has(mark));
