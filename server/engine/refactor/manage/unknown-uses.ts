import { forcing } from '../../base/advice.ts';
import { t } from '../../base/language.ts';
import { nameOf } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import { quoted } from '../../base/text.ts';
import { rangeOf } from '../../check/findings.ts';
import { abilityOf, mainFileOf, type Resource, soleResource } from '../../model/layout.ts';
import type { FolderKind, ResourceKind } from '../../base/kinds.ts';
import { memoized, type Project } from '../../model/project.ts';
import { hasResource, nodesOf } from '../../model/resources.ts';
import { maySpell, searchedResourcesOf } from './bystanders.ts';
import { yamlTreeOf } from '../../model/views.ts';
import { fieldAt, unknownKeyPaths } from '../../schema/fields.ts';
import type { FileSchema, ReferenceKind } from '../../schema/file-schema.ts';
import { shapeAt } from '../../schema/shape.ts';
import { plainValue } from '../../syntax/yaml/plain-value.ts';
import type { YamlPath } from '../../syntax/yaml/tree.ts';
import { listOf } from './broken-files.ts';
import { mayHold, type Referrer, referenceKindsFor, referrersOf } from './referrers.ts';
import { offsetsOfWord } from './whole-words.ts';
import { locationOf, writtenLocation } from '../../model/view.ts';
import { namesInText } from '../../model/named-in.ts';
import { pairAt } from '../../syntax/yaml/navigate.ts';

/** Whose unknown keys may well hold references. */
const GUARDED_KINDS: readonly ResourceKind[] = ['ability', 'node', 'policy', 'config'];

export class PossibleReference extends Refusal {
  readonly holders: readonly string[];

  constructor(holders: readonly string[], message: string) {
    super('possible-reference', message);
    this.holders = holders;
  }
}

/** Refuses if the id stands in YAML, as a value or a key, where it may be a reference that the index cannot see. */
export function refuseUnknownUses(
  project: Project,
  target: Resource<FolderKind>,
  counts = (_file: string) => true,
): void {
  const abilities = searchedResourcesOf(project, 'ability').filter((ability) =>
    namesOf(project, ability, target).some((name) => maySpell(yamlOfAbility(project, ability.id), name)),
  );
  const guarded = [
    ...abilities,
    ...abilities.flatMap(({ id }) => nodesOf(project, id)),
    soleResource('policy'),
    soleResource('config'),
  ].map((resource) => ({ resource, file: mainFileOf(resource) }));
  const files = new Map([...guarded, ...referrersOf(project, target.kind, target.id)].map((it) => [it.file, it]));
  const found = [...files.values()]
    .filter(({ file }) => counts(file))
    .flatMap((referrer) => unknownUsesIn(project, referrer, target).map((use) => ({ use, file: referrer.file })));
  if (found.length === 0) return;
  const [name, list] = [quoted(nameOf(target.id)), listOf(found.map(({ use }) => use))];
  throw new PossibleReference(
    found.map(({ file }) => file),
    t(
      `${name} stands where it may be a reference that cannot be mended. Change it by hand, or ${forcing()} to go ahead:${list}`,
      `${name} 出现在可能是引用、却无法自动修复的位置。请手动修改，或${forcing()} 继续：${list}`,
    ),
  );
}

/** Whether a place lies at or under one of the file's unknown keys. */
export function underUnknownKey(project: Project, file: string): (path: YamlPath) => boolean {
  const kind = project.fileTypeAt(file)?.schema;
  const unknown = kind ? unknownKeyPaths(project.schemaFor(kind), yamlTreeOf(project, file)) : [];
  const keys = new Set(unknown.map(keyOf));
  return (path) => path.some((_, depth) => keys.has(keyOf(path.slice(0, depth + 1))));
}

/** Whether a bare Node id in this resource's files names a Node of its own Ability, and not the target. */
export function hasOwnNamesake(project: Project, holder: Resource | undefined, target: Resource): boolean {
  if (target.kind !== 'node' || (holder?.kind !== 'ability' && holder?.kind !== 'node')) return false;
  const ability = abilityOf(holder.id);
  return (
    ability !== abilityOf(target.id) && hasResource(project, { kind: 'node', id: `${ability}/${nameOf(target.id)}` })
  );
}

function namesOf(project: Project, holder: Resource, target: Resource): string[] {
  return hasOwnNamesake(project, holder, target) ? [target.id] : [target.id, nameOf(target.id)];
}

/** Each step of an `apply` searches them all, and few change in between. */
const yamlOfAbility = memoized((project, id) =>
  [{ kind: 'ability', id } as const, ...nodesOf(project, id)]
    .map((resource) => project.store.text(mainFileOf(resource)) ?? '')
    .join('\n'),
);

const keyOf = (path: YamlPath): string => JSON.stringify(path);

/** Whether a text is one of the target's names, alone or inside any notation: `mcp__github__search`, `${collect.days}`. */
function standsIn(text: string, target: Resource<FolderKind>, names: readonly string[]): boolean {
  if (!names.some((name) => text.includes(name))) return false;
  return namesInText(text).some((written) => {
    const words = written.replaceAll('__', ' ');
    const isOwner =
      target.kind === 'mcp' &&
      offsetsOfWord(written.replaceAll('_', ' '), target.id.replaceAll('_', ' '), false).length > 0;
    return isOwner || names.some((name) => written === name || offsetsOfWord(words, name, true).length > 0);
  });
}

function unknownUsesIn(project: Project, { resource, file }: Referrer, target: Resource<FolderKind>): string[] {
  const schemaKind = project.fileTypeAt(file)?.schema;
  if (!schemaKind) return [];
  const names = namesOf(project, resource, target);
  const text = project.store.text(file) ?? '';
  if (!names.some((name) => maySpell(text, name))) return [];
  const { view, references, parsed } = project.facts(file);
  const data = view?.withBareKeys;
  if (!parsed) {
    const isNamed = names.some((name) => offsetsOfWord(text, name, target.kind === 'skill').length > 0);
    return isNamed ? [file + t(' (does not parse)', '（无法解析）')] : [];
  }
  // Without quotes, the ids `null` and `2024` are not strings.
  const plain: unknown[] = names.map(plainValue);
  const named = pathsOfNames(data, (value) =>
    typeof value === 'string' ? standsIn(value, target, names) : plain.includes(value),
  );
  if (named.length === 0) return [];
  const known = new Set(references.flatMap(({ site }) => (site.form === 'yaml' ? keyOf(site.path) : [])));
  const found = named.filter(({ path }) => !known.has(keyOf(path)));
  if (!view || found.length === 0) return [];

  const isUnknown = underUnknownKey(project, file);
  const kinds = referenceKindsFor(target.kind, resource.kind);
  const schema = project.schemaFor(schemaKind);
  const uses = found.flatMap(({ path, isKey }) => {
    const location = isKey ? locationOf(file, pairAt(view.tree, path)?.key) : writtenLocation(view, path);
    const place = `${file}:${rangeOf(project, location).line}: ${quoted(path.join('.'))}`;
    if (isUnknown(path))
      return GUARDED_KINDS.includes(resource.kind) ? place + t(' (unknown key)', '（未知的 key）') : [];
    // A key that the schema describes is a field or a member, such as an input that is named after a Node.
    if (isKey && fieldAt(schema, path, data)) return [];
    return isReferencePlace(schema, path, data, kinds) ? place + t(' (wrong type)', '（类型不正确）') : [];
  });
  return [...new Set(uses)];
}

function pathsOfNames(data: unknown, matches: (value: unknown) => boolean): { path: YamlPath; isKey: boolean }[] {
  const found: { path: YamlPath; isKey: boolean }[] = [];
  const path: (string | number)[] = [];
  const visit = (value: unknown): void => {
    if (typeof value !== 'object' || value === null) {
      if (path.length > 0 && matches(value)) found.push({ path: [...path], isKey: false });
      return;
    }
    for (const [step, inner] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
      path.push(step);
      if (typeof step === 'string' && matches(step)) found.push({ path: [...path], isKey: true });
      visit(inner);
      path.pop();
    }
  };
  visit(data);
  return found;
}

/** Whether the last place on the path that a schema describes is one for references, as in `skills: x`. */
function isReferencePlace(schema: FileSchema, path: YamlPath, data: unknown, kinds: ReferenceKind[]): boolean {
  for (let length = path.length; length >= 0; length--) {
    const shapes = schema.shapes
      .flatMap((root) => shapeAt(root, path.slice(0, length), data) ?? [])
      .filter(({ parts }) => parts.length > 0);
    if (shapes.length > 0) return shapes.some((shape) => mayHold(shape, kinds));
  }
  return false;
}
