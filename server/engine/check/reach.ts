import { abilityOf, type Resource, resourceAt } from '../model/layout.ts';
import type { Project } from '../model/project.ts';
import { allResources, nodesOf, resourcesOf } from '../model/resources.ts';
import { settingsOf } from '../model/settings.ts';
import type { Change } from '../base/change.ts';

/**
 * The resources whose errors a change can alter. Checking only these keeps a small write quick in a large project.
 * It rests on three facts: the checks of a Skill, Tool or MCP server read only its own folder; all that others need
 * of a Skill or Tool is that it exists; and no Ability reads another.
 */
export function resourcesInReach(project: Project, change: Change): readonly Resource[] {
  const removed = [...change.deletions, ...change.moves.map(({ from }) => from)];
  const written = [
    ...[...change.edits, ...change.creations].map(({ path }) => path),
    ...change.moves.map(({ to }) => to),
  ];
  const owners = [...removed, ...written].map(resourceAt);
  if (owners.length === 0) return [];
  const touched = owners.filter((owner) => owner !== undefined);
  // A path of no resource may be a folder of many, and a project's own schema can put a reference anywhere.
  const reachesAll =
    touched.length < owners.length ||
    touched.some(({ kind }) => kind === 'settings') ||
    settingsOf(project).schemas !== undefined;
  if (reachesAll) return allResources(project);

  const keys = new Set(touched.map(keyOf));
  const isTouched = (resource: Resource): boolean => keys.has(keyOf(resource));
  const reachesAbilities =
    touched.some(({ kind }) => ['config', 'policy', 'mcp', 'retrieval', 'knowledge'].includes(kind)) ||
    removed.some((path) => !path.startsWith('abilities/'));
  const abilities = resourcesOf(project, 'ability').filter((ability) => reachesAbilities || isTouched(ability));
  const hasNewEntries = touched.some(({ kind }) => kind === 'retrieval');
  return [
    ...(['config', 'policy', 'prompt', 'retrieval'] as const).flatMap((kind) => resourcesOf(project, kind)),
    ...(['skill', 'tool', 'mcp'] as const).flatMap((kind) => resourcesOf(project, kind).filter(isTouched)),
    ...resourcesOf(project, 'knowledge').filter((knowledge) => hasNewEntries || isTouched(knowledge)),
    ...abilities.flatMap((ability) => [ability, ...nodesOf(project, ability.id)]),
  ];
}

/** A Node counts as its Ability. */
function keyOf({ kind, id }: Resource): string {
  return kind === 'node' ? `ability/${abilityOf(id)}` : `${kind}/${id}`;
}
