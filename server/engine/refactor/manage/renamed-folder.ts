// A folder that was renamed by other means, such as `git mv`, leaves its references under the former id.
import { type Change, changeOf } from '../../base/change.ts';
import type { FolderKind } from '../../base/kinds.ts';
import { nameOf } from '../../base/paths.ts';
import { relocator } from '../../base/relocation.ts';
import { compareText } from '../../base/text.ts';
import { ChangedDisk } from '../../db/changed-disk.ts';
import { ownNameFieldsOf } from '../../model/declarations.ts';
import { ABILITY, NODE } from '../../model/fields.ts';
import { isValidId, validSpelling } from '../../model/ids.ts';
import { abilityOf, folderOf, mainFileOf, type Resource } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { partsOf } from '../../model/reference.ts';
import { readyIndexOf } from '../../model/reference-index.ts';
import { idsOf, nodesOf } from '../../model/resources.ts';
import { viewOf } from '../../model/views.ts';
import { bystandersAmong } from './bystanders.ts';
import { mentionsById } from './referrers.ts';
import { planRename } from './rename.ts';

export interface RenamedFolder {
  readonly resource: Resource<FolderKind>;
  readonly formerId: string;
  /** The folder's files still bear the former id, or nothing else can be meant. */
  readonly isSure: boolean;
  /** How many places hold the former id. */
  readonly mentions: number;
}

/** The renames that may have given this id or taken it away, the sure ones first. */
export function renamesAround(project: Project, { kind, id }: Resource<FolderKind>): RenamedFolder[] {
  const hasFolder = (other: string): boolean => project.store.entry(folderOf({ kind, id: other })) !== undefined;
  const isSibling = (other: string): boolean => kind !== 'node' || abilityOf(other) === abilityOf(id);
  const siblings = kind === 'node' ? nodesOf(project, abilityOf(id)).map((node) => node.id) : idsOf(project, kind);
  const byId = mentionsById(project, kind, id);
  const named = [...byId.keys()].filter(isSibling).sort(compareText);
  // Knowledge is also named by its own entry.
  const lost = [...new Set([...named, ...siblings])].filter(
    (other) => isValidId(kind, nameOf(other)) && !hasFolder(other),
  );
  // A Node that others name can still be missing from its Ability's list.
  const list =
    kind === 'node' ? project.facts(mainFileOf({ kind: 'ability', id: abilityOf(id) })).references : undefined;
  const used = new Set(
    list?.flatMap(partsOf).flatMap(({ target }) => (target.kind === kind ? target.id : [])) ?? named,
  );
  const isStray = (other: string): boolean =>
    kind === 'knowledge' ? !viewOf(project, 'retrieval').values.knowledge?.[other] : !used.has(other);
  const pairs = hasFolder(id)
    ? lost.map((formerId) => ({ resource: { kind, id }, formerId }))
    : siblings.filter(hasFolder).map((other) => ({ resource: { kind, id: other }, formerId: id }));
  const found = pairs.flatMap(({ resource, formerId }) => {
    const stray = isStray(resource.id);
    const isOnlyOne = lost.length === 1 && stray && !isValidId(kind, nameOf(resource.id));
    const isSure = isOnlyOne || stillBears(project, resource, nameOf(formerId), stray);
    return isSure || stray
      ? { resource, formerId, isSure, mentions: [...(byId.get(formerId)?.values() ?? [])].flat().length }
      : [];
  });
  const sure = found.filter(({ isSure }) => isSure);
  if (sure.length > 0) return sure.map((one) => ({ ...one, isSure: sure.length === 1 }));
  // A Skill or a Tool that was only moved would still bear its former id, so several that do not are merely unused.
  return found.length > 1 && (kind === 'skill' || kind === 'tool') ? [] : found;
}

function stillBears(project: Project, resource: Resource<FolderKind>, name: string, isStray: boolean): boolean {
  const { kind, id } = resource;
  const { view, python } =
    kind === 'knowledge' ? { view: undefined, python: undefined } : project.facts(mainFileOf(resource));
  const functions = python?.functions.map((found) => found.name) ?? [];
  if (kind === 'tool') return functions.includes(name) && !functions.includes(id);
  if (ownNameFieldsOf(resource).some((field) => view?.raw(field) === name)) return true;
  const title = kind === 'ability' ? view?.raw(ABILITY.name) : kind === 'node' ? view?.raw(NODE.name) : undefined;
  return isStray && typeof title === 'string' && validSpelling(kind, title) === name;
}

/** The rest of the rename, at the paths that the files have now. With another `newName`, the folder moves once more. */
export function finishRename(
  project: Project,
  { resource, formerId }: Pick<RenamedFolder, 'resource' | 'formerId'>,
  newName = nameOf(resource.id),
): Change {
  const { kind, id } = resource;
  const [former, now] = [folderOf({ kind, id: formerId }), folderOf(resource)];
  const to = now.slice(0, now.length - nameOf(id).length) + newName;
  const moves = to === now ? [] : [{ from: now, to }];
  if (to === former) return changeOf({ moves });
  // An editor asks at each move of the cursor, and remembers what each resource holds.
  const bystanders =
    kind !== 'node' && readyIndexOf(project) ? bystandersAmong(project, [formerId, newName]) : undefined;
  const before = project.on(new ChangedDisk(project.store, changeOf({ moves: [{ from: now, to: former }] })), {
    bystanders,
  });
  const { edits } = planRename(before, kind, formerId, newName, { force: true, isStep: true }).change;
  const relocate = relocator(changeOf({ moves: [{ from: former, to: now }] }));
  return changeOf({ moves, edits: edits.map((edit) => ({ ...edit, path: relocate(edit.path) ?? edit.path })) });
}
