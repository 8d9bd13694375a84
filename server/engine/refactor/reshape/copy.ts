import { changeOf, editedContent, type FileCreation, type Plan } from '../../base/change.ts';
import type { ScaffoldedKind } from '../../base/kinds.ts';
import { t } from '../../base/language.ts';
import { isWithin, joinPath, nameOf } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import { relocator } from '../../base/relocation.ts';
import { compareText, quoted } from '../../base/text.ts';
import { readFailure } from '../../check/rules/files.ts';
import { decisionFor } from '../../model/controls.ts';
import { idFieldOf } from '../../model/declarations.ts';
import { abilityOf, folderOf, mainFileOf, type Resource } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { partsOf } from '../../model/reference.ts';
import { requireFreeId, requireResource } from '../../model/require.ts';
import { nodesOf } from '../../model/resources.ts';
import { MANAGED_KINDS } from '../kinds/index.ts';
import { renameOwnId } from '../kinds/kind.ts';
import { abilityFilesOf, addListings } from '../kinds/node.ts';
import { listOf, requireParsed } from '../manage/broken-files.ts';
import { uncoveredNotices } from '../manage/ignored-files.ts';
import { mendIncludes } from '../manage/mend-includes.ts';
import { addRenaming } from '../manage/mend-references.ts';
import { Mending } from '../manage/mending.ts';
import { isMarkdown, type Relocate, relinkEdits } from '../manage/relink.ts';
import { keepGrants } from './grants.ts';
import { cutLinks, linksFrom } from './links.ts';
import { besideListing, liftEntries } from './node-entries.ts';

export interface CopiedResource {
  readonly kind: ScaffoldedKind;
  readonly id: string;
  /** For a Node, its whole address. */
  readonly newId: string;
  /** The copy's folder. */
  readonly path: string;
}

const MOST_BYTES = 256 * 1024 * 1024;
/** What a program made, and would be wrong or useless in another place. */
const NOT_COPIED = /^(?:\.git|\.DS_Store|__pycache__|node_modules|\.\w*_cache)$/;

/** A Node's `newId` is a name in the same Ability, or an address. */
export function planCopy(project: Project, kind: ScaffoldedKind, id: string, newId: string): Plan<CopiedResource> {
  const source = requireResource(project, kind, id);
  const isBare = kind === 'node' && !newId.includes('/');
  const copy = requireFreeId(project, kind, isBare ? `${abilityOf(id)}/${newId}` : newId);
  const [from, to, newName] = [folderOf(source), folderOf(copy), nameOf(copy.id)];
  MANAGED_KINDS[kind].checkName?.(newName);
  requireParsed(project, [mainFileOf(source)]);
  const moves = [{ from, to }];
  const follow = relocator(changeOf({ moves }));
  const relocate: Relocate = (path) => follow(path) ?? path;

  // The copy is planned as a rename of which only the edits in the folder are made, and those to new files.
  const mending = new Mending(project);
  const items = contentsOf(mending, from);
  renameOwnId(mending, mainFileOf(source), idFieldOf(source), nameOf(id), newName);
  MANAGED_KINDS[kind].rename?.(mending, id, newName);
  for (const { file } of [source, ...(kind === 'ability' ? nodesOf(project, id) : [])].map((it) => ({
    file: mainFileOf(it),
  }))) {
    for (const part of project.facts(file).references.flatMap(partsOf))
      if (part.target.kind === kind && part.target.id === id) addRenaming(mending, part, newName);
  }
  for (const { path, kind: itemKind } of items) {
    if (itemKind === undefined && isMarkdown(path))
      for (const edit of relinkEdits(project, path, relocate)) mending.editText(path, edit);
  }
  mendIncludes(mending, moves);
  if (kind === 'node') addNodeCopy(mending, source, copy, relocate);
  if (kind === 'tool') noteControl(mending, id, copy.id);
  const { change, notices } = mending.finish({ moves });

  const inner = new Map(change.edits.filter(({ path }) => isWithin(from, path)).map((edit) => [edit.path, edit]));
  const creations = items.map((item): FileCreation => {
    const edit = inner.get(item.path);
    const content = edit ? editedContent(item.content, edit) : item.content;
    return { ...item, path: relocate(item.path), content, copyOf: item.path };
  });
  const listings = kind === 'node' ? Object.values(abilityFilesOf(copy.id)) : [];
  const outer = change.edits.filter(({ path }) => listings.includes(path));
  return {
    change: changeOf({ edits: outer, creations }),
    notices: [...notices, ...uncoveredNotices(project.store, from, to)],
    details: { kind, id, newId: copy.id, path: to },
  };
}

function addNodeCopy(mending: Mending, { id }: Resource, { id: newId }: Resource, relocate: Relocate): void {
  const { project } = mending;
  const [entry] = liftEntries(project, [{ id, newId }], relocate);
  addListings(mending, [{ id: newId, entry, beside: besideListing(project, id) }]);
  if (abilityOf(id) === abilityOf(newId)) return;
  requireParsed(project, [mainFileOf({ kind: 'ability', id: abilityOf(id) })]);
  cutLinks(
    mending,
    linksFrom(project, id).filter(({ target }) => target.id !== id),
  );
  keepGrants(mending, id, abilityOf(newId));
}

/** The Policy names Tools, so its word on the original does not hold for the copy. */
function noteControl(mending: Mending, id: string, newId: string): void {
  const [was, is] = [id, newId].map((name) => decisionFor(mending.project, name)?.control);
  if (was === is) return;
  const message = t(
    `The Policy's control of ${quoted(id)} is ${was}, but that of the copy is ${is}.`,
    `Policy 对 ${quoted(id)} 的控制方式是 ${was}，对副本则是 ${is}。`,
  );
  mending.notice('control-differs', message);
}

/** All that is in a folder, parents first. If the folder is a link, the copy is of what it leads to. */
function contentsOf(mending: Mending, top: string): FileCreation[] {
  const { store } = mending.project;
  const items: FileCreation[] = [];
  const skipped: string[] = [];
  let room = MOST_BYTES;
  const visit = (path: string): void => {
    const found = store.exact(path, room);
    if ('status' in found && found.status === 'too-large') {
      const message = t(
        `${top}/ is too large to copy: the limit is 256 MiB.`,
        `${top}/ 太大，无法复制：上限是 256 MiB。`,
      );
      throw new Refusal('limit-exceeded', message);
    }
    const { entries, failure } = store.list(path);
    if ('status' in found || failure) {
      const { code, message } = readFailure(
        path,
        'status' in found ? found : { status: 'unreadable', cause: `${failure}` },
      );
      throw new Refusal(code, message);
    }
    // A copy is there to be edited, even if the original is read-only.
    const mode = found.mode === undefined ? undefined : found.mode | 0o200;
    const item: FileCreation =
      path === top && found.kind === 'link' ? { path, kind: 'folder', content: '' } : { ...found, mode };
    items.push(item);
    room -= item.content.length;
    for (const name of item.kind === 'folder' ? [...entries.keys()].sort(compareText) : []) {
      const inner = joinPath(path, name);
      if (!NOT_COPIED.test(name) && !store.list(inner).entries.has('pyvenv.cfg')) visit(inner);
      else if (name !== '.DS_Store' && name !== '__pycache__') skipped.push(inner);
    }
  };
  visit(top);
  if (skipped.length > 0) {
    const list = listOf(skipped);
    mending.notice('not-copied', t(`These are not copied:${list}`, `以下内容不会被复制：${list}`));
  }
  return items;
}
