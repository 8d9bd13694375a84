/**
 * A rename or deletion searches the whole project for a name. A live project knows which resources cannot hold it,
 * so that the plan, which is made from the disk, need read only the others.
 */
import type { ResourceKind } from '../../base/kinds.ts';
import { isIgnoredName, joinPath } from '../../base/paths.ts';
import { fragmentsOf } from '../../model/fragments.ts';
import { HAS_IGNORED_NAME } from '../../db/tree.ts';
import { isSound } from '../../check/units.ts';
import { folderOf, type Resource, resourceAt } from '../../model/layout.ts';
import { memoized, type Project } from '../../model/project.ts';
import { candidatesOf, hasResource, nodesOf, resourcesOf } from '../../model/resources.ts';
import { plainValue } from '../../syntax/yaml/plain-value.ts';

const MANY_OF: readonly ResourceKind[] = ['ability', 'skill', 'tool'];
const MOST_BYTES = 64 * 1024;
const MOST_ENTRIES = 500;
/** YAML can spell a name without its letters. */
const ESCAPE = /\\[xuU\r\n]/;
/** A prompt without such a tag need not be parsed to know that it has no fragment. */
const NAMES_A_TEMPLATE = /\{%\W*(?:include|import|from|extends)/;

/** Every name and text under a folder. Undefined if something there is odd: a link, a fault, a hidden or large file. */
const plainTextUnder = memoized((project, top): string | undefined => {
  const { store } = project;
  if (store.entry(top)?.link !== undefined) return undefined;
  const owner = project.traces && resourceAt(top);
  const allParse = owner !== undefined && isSound(project, owner);
  const whole = allParse ? store.tree(top) : undefined;
  if (
    whole !== undefined &&
    whole.length <= MOST_BYTES &&
    ![HAS_IGNORED_NAME, ESCAPE, NAMES_A_TEMPLATE].some((odd) => odd.test(whole))
  )
    return `${top}${whole}`;
  const parts = [top];
  const folders = [top];
  for (const folder of folders) {
    const { entries, failure } = store.list(folder);
    if (failure || store.entry(folder)?.kind !== 'folder' || parts.length + entries.size > 2 * MOST_ENTRIES)
      return undefined;
    for (const [name, { kind, link }] of entries) {
      const path = joinPath(folder, name);
      const text = kind === 'file' && link === undefined ? plainTextOf(project, path, allParse) : undefined;
      if (kind === 'folder' && link === undefined && !isIgnoredName(name) && !project.fileTypeAt(path))
        folders.push(path);
      else if (text === undefined || (isIgnoredName(name) && text !== '')) return undefined;
      parts.push(name, text ?? '');
    }
  }
  return parts.join('\n');
});

function plainTextOf(project: Project, path: string, isKnownToParse: boolean): string | undefined {
  const type = project.fileTypeAt(path);
  if (!type) return project.store.stamp(path).size > MOST_BYTES ? undefined : project.store.text(path);
  const text = project.store.text(path);
  const owner = type.isTemplate && NAMES_A_TEMPLATE.test(text ?? '') ? resourceAt(path) : undefined;
  // A fragment can lead anywhere.
  if (owner && fragmentsOf(project, owner).inclusions.length > 0) return undefined;
  const isPlain = text !== undefined && text.length <= MOST_BYTES && !(type.schema && ESCAPE.test(text));
  // Prompts and Python name no resource, so a fault in one stops no rename.
  const mayBeBroken = !isKnownToParse && !type.isTemplate && !path.endsWith('.py');
  return isPlain && (!mayBeBroken || project.facts(path).parsed) ? text : undefined;
}

/** Without quotes, `null` and `2024` have other spellings too. */
const hasOneSpelling = (name: string): boolean => /^[\w/-]+$/.test(name) && plainValue(name) === name;

/** Whether a name can be in a YAML text, which is far quicker to tell than whether it is. */
export function maySpell(yaml: string, name: string): boolean {
  return yaml.includes(name) || yaml.includes('\\') || !hasOneSpelling(name);
}

/** Gives for each resource that there may be many of, in turn, its folder if none of the names stands in it. */
export function* bystandersOf(project: Project, names: readonly string[]): Generator<string | undefined> {
  if (!names.every(hasOneSpelling)) return;
  const named = new RegExp(`(?<![a-z\\d])(?:${names.join('|')})(?![a-z\\d])`, 'i');
  for (const folder of MANY_OF.flatMap((kind) => resourcesOf(project, kind)).map(folderOf)) {
    const text = plainTextUnder(project, folder);
    yield text === undefined || named.test(text) ? undefined : folder;
  }
}

export function bystandersAmong(project: Project, names: readonly string[]): Set<string> {
  return new Set([...bystandersOf(project, names)].filter((folder) => folder !== undefined));
}

/** The resources of a kind, without bystanders. */
export function searchedResourcesOf(project: Project, kind: ResourceKind): Resource[] {
  if (kind === 'node') return searchedResourcesOf(project, 'ability').flatMap(({ id }) => nodesOf(project, id));
  return candidatesOf(project, kind).filter(
    (resource) => !project.isBystander(folderOf(resource)) && hasResource(project, resource),
  );
}
