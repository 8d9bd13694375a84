import { type Change, pathsOf } from '../base/change.ts';
import type { ResourceKind } from '../base/kinds.ts';
import { abilityOf, type Resource, resourceAt } from '../model/layout.ts';
import type { Project } from '../model/project.ts';
import type { Check } from '../model/resource-type.ts';
import { settingsOf } from '../model/settings.ts';
import { isOn, NOTHING_ASKED } from './opt-in.ts';
import { mayHoldFragments } from '../model/fragments.ts';
import { fieldMapOf } from '../model/field-map/spellings.ts';

/**
 * Whose files a confined check may read, beside its own resource's and the settings. A Node counts as its Ability,
 * and may also ask whether a Skill or Tool exists, and read its prompt's fragments.
 * A kind without a row may read anything.
 */
const ALSO_READS: Partial<Record<ResourceKind, readonly ResourceKind[]>> = {
  ability: ['config', 'policy', 'mcp', 'retrieval', 'knowledge'],
  skill: [],
  tool: [],
  mcp: [],
  knowledge: ['retrieval'],
};

const unitOf = (resource: Resource): Resource =>
  resource.kind === 'node' ? { kind: 'ability', id: abilityOf(resource.id) } : resource;
const keyOf = ({ kind, id }: Resource): string => `${kind}/${id}`;

/**
 * For a resource whose checks have not run, and so have left no trace: whether they could see a change.
 * They could, unless each of them is confined and the change is out of their bounds.
 */
export function couldSee(project: Project, change: Change): (resource: Resource) => boolean {
  const owners = pathsOf(change).map(resourceAt);
  if (owners.length === 0) return () => false;
  const touched = owners.filter((owner) => owner !== undefined).map(unitOf);
  const kinds = new Set(touched.map(({ kind }) => kind));
  // A path of no resource may be a folder of many, and a project's own schema or field map can put a reference anywhere.
  if (touched.length < owners.length || kinds.has('settings') || settingsOf(project).schemas) return () => true;
  if (Object.values(fieldMapOf(project).kinds).some(({ references }) => references.length > 0)) return () => true;

  const isConfined = ({ confined, onlyFor }: Check): boolean =>
    confined ?? onlyFor?.every(({ code }) => !isOn(project, code, NOTHING_ASKED)) ?? false;
  const removed = [...change.deletions, ...change.moves.map(({ from }) => from)];
  const seesAll = (kind: ResourceKind): boolean =>
    !project.types[kind].checks.every(isConfined) ||
    (ALSO_READS[kind]?.some((read) => kinds.has(read)) ?? true) ||
    (kind === 'ability' &&
      (!project.types.node.checks.every(isConfined) ||
        removed.some((path) => !path.startsWith('abilities/')) ||
        [...removed, ...change.edits.map(({ path }) => path)].some((path) => mayHoldFragments(project, path))));
  const seeing = new Set((Object.keys(project.types) as ResourceKind[]).filter(seesAll));
  const keys = new Set(touched.map(keyOf));
  return (resource) => seeing.has(unitOf(resource).kind) || keys.has(keyOf(unitOf(resource)));
}
