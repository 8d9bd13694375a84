import { isDeepStrictEqual } from 'node:util';
import type { SchemaKind } from '../../base/kinds.ts';
import { bundledSchema } from '../../schema/bundled.ts';
import type { ProjectSchema } from '../../schema/project-schema.ts';
import { CONFIG, NODE, SETTINGS } from '../fields.ts';
import type { Resource } from '../layout.ts';
import { Notation } from '../notation.ts';
import { memoized, type Project } from '../project.ts';
import { type Members, OUR_ROOTS, PromptScope } from '../prompt-scope.ts';
import { idsOf } from '../resources.ts';
import { projectSchemaOf, templateGlobalsOf } from '../settings.ts';
import { plainSpelling, type Spelling } from '../spelling.ts';
import { namesOf } from '../values.ts';
import { viewOf } from '../views.ts';
import { arrange } from './arrange.ts';
import { Dialect } from './dialect.ts';
import { MappedSpelling } from './mapped-spelling.ts';
import { type KindMap, type MapProblem, parseFieldMap } from './parse.ts';
import { recordAt } from '../../base/data.ts';

export const fieldMapOf = memoized(
  (project) => parseFieldMap(viewOf(project, 'settings').raw(SETTINGS.fields)),
  isDeepStrictEqual,
);

/** Every line of the map that has no effect, and why. */
export function mapProblemsOf(project: Project): MapProblem[] {
  const { kinds, problems } = fieldMapOf(project);
  return [...problems, ...Object.entries(kinds).flatMap(([kind, map]) => arrange(kind as SchemaKind, map).problems)];
}

const MOST_KEPT = 64;
/** The same map gives the same object, so that two states of a project can share their facts and a compiled schema. */
const keptSpellings = new WeakMap<object, Map<string, Spelling>>();

function mappedSpelling(project: Project, kind: SchemaKind, map: KindMap, own: ProjectSchema | undefined): Spelling {
  let servers: readonly string[] = [];
  const notation = new Notation(map.patterns, () => (servers = idsOf(project, 'mcp')));
  const [holder, key] = [own ?? bundledSchema(kind), JSON.stringify([map, servers])];
  const kept = keptSpellings.get(holder) ?? new Map<string, Spelling>();
  keptSpellings.set(holder, kept);
  const spelling = kept.get(key) ?? new MappedSpelling(new Dialect(kind, arrange(kind, map), notation), own);
  if (kept.size >= MOST_KEPT) kept.clear();
  kept.set(key, spelling);
  return spelling;
}

const effectiveSpelling = memoized((project, name) => {
  const kind = name as SchemaKind;
  const named = projectSchemaOf(project, kind);
  const own = named && !('problem' in named) ? named : undefined;
  const map = fieldMapOf(project).kinds[kind];
  return map ? mappedSpelling(project, kind, map, own) : plainSpelling(own ?? bundledSchema(kind));
});

export function spellingOf(project: Project, kind: SchemaKind): Spelling {
  // The settings say how the other files are spelt, so they have one spelling only.
  return kind === 'settings' ? plainSpelling(bundledSchema(kind)) : effectiveSpelling(project, kind);
}

const OUR_SCOPES = { node: new PromptScope(true), system: new PromptScope(false) };

const rootsOf = memoized((project) => fieldMapOf(project).roots, isDeepStrictEqual);

const sharedMembersOf = memoized((project): Members => {
  const config = viewOf(project, 'config');
  return {
    variables: namesOf(recordAt(config.raw(CONFIG.variables))),
    metadata: namesOf(recordAt(config.raw(CONFIG.metadata))),
    globals: templateGlobalsOf(project),
  };
}, isDeepStrictEqual);

export function promptScopeOf(project: Project, { kind, id }: Resource): PromptScope {
  const [roots, isNode] = [rootsOf(project), kind === 'node'];
  if (roots === OUR_ROOTS) return isNode ? OUR_SCOPES.node : OUR_SCOPES.system;
  const places = Object.values(roots).map((path) => path.join('.'));
  // Only where names share a place does a prompt's reading depend on other files.
  if (!places.includes('') && new Set(places).size === places.length) return new PromptScope(isNode, roots);
  const inputs = isNode ? namesOf(viewOf(project, 'node', id).get(NODE.inputs)) : [];
  return new PromptScope(isNode, roots, { ...sharedMembersOf(project), inputs });
}
