import { groupBy } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { applyEdits, quoted, type Span, type TextEdit } from '../../base/text.ts';
import type { FileEdit, Notice } from '../../base/change.ts';
import type { YamlOperation } from '../../edit/yaml/edit.ts';
import { memoized, type Project } from '../../model/project.ts';
import { referencesTo } from '../../model/reference-index.ts';
import { fieldOfReference, offsetInSite, type Reference, type SymbolId } from '../../model/reference.ts';
import { viewOfFile, yamlTreeOf } from '../../model/views.ts';
import { nodeAt, resolve } from '../../syntax/yaml/navigate.ts';
import type { YamlNode, YamlPath } from '../../syntax/yaml/tree.ts';
import { removeFromMarkdown } from './mend-guide.ts';
import { Mending } from './mending.ts';
import { underUnknownKey } from './unknown-uses.ts';
import { controlListNameOf, controlListOf } from '../../model/controls.ts';
import { usersOfFragment } from '../../model/fragments.ts';
import { Refusal } from '../../base/refusal.ts';
import { DICT_METHODS } from '../../syntax/template/builtins.ts';
import { existenceOf } from '../../model/symbols.ts';

/**
 * The edits that make every reference to a symbol say `newName`: its last name alone, without qualifiers.
 * `declaration` renames a YAML key or value along with them, which matters where they share a file.
 */
export function renameReferences(
  project: Project,
  symbol: SymbolId,
  newName: string,
  declaration?: { readonly file: string; readonly operations: readonly YamlOperation[] },
): readonly FileEdit[] {
  const mending = new Mending(project);
  for (const reference of referencesTo(project, symbol)) addRenaming(mending, reference, newName);
  if (declaration) mending.editYaml(declaration.file, ...declaration.operations);
  return mending.finish().change.edits;
}

/** The edits that take references out of their files. One in a template or after `${SKILL_DIR}` stays. */
export function removeReferences(
  project: Project,
  references: readonly Reference[],
): { edits: readonly FileEdit[]; notices: Notice[] } {
  const mending = new Mending(project);
  addRemovals(mending, references);
  const { change, notices } = mending.finish();
  return { edits: change.edits, notices };
}

export function addRenaming(mending: Mending, reference: Reference, newName: string): void {
  const { file, site, name, target, end } = reference;
  if (site.form === 'yaml') {
    const start = offsetInSite(reference);
    const edit = { start, end: start + name.length, text: newName };
    const operation: YamlOperation = site.isKey
      ? { op: 'renameKey', path: site.path, name: applyEdits(site.written, [edit]) }
      : { op: 'replaceInScalar', path: site.path, ...edit };
    return editThroughAlias(mending, reference, operation);
  }
  const text = mending.project.store.text(file) ?? '';
  const folder = target.kind === 'file' ? text.slice(reference.start, end).lastIndexOf('/') + 1 : 0;
  const start = reference.start + folder;
  if (target.kind === 'input' && site.form === 'template') refuseSharedInput(mending.project, reference);
  if (site.form === 'template') return mending.editText(file, templateEdit(text, reference, newName));
  const written = site.form === 'link' ? newName.replace(/[\s%#?()<>]/g, percentEncoded) : newName;
  mending.editText(file, { start, end, text: written });
  // A definition's label is a name of its own, by which other links find it.
  const label = site.form === 'link' && site.link.form === 'link' ? site.link.label : undefined;
  if (label && target.kind === 'node' && text.slice(label.start, label.end) === name) {
    mending.editText(file, { start: label.start, end: label.end, text: newName });
  }
}

function percentEncoded(character: string): string {
  return Buffer.from(character).toString('hex').toUpperCase().replace(/../g, '%$&');
}

/** One name in a fragment stands for the input of each Node that uses it. */
function refuseSharedInput(project: Project, { file, name, target }: Reference): void {
  if (project.fileTypeAt(file)) return;
  const other = usersOfFragment(project, file).find(
    ({ kind, id }) =>
      kind === 'node' &&
      `${id}.${name}` !== target.id &&
      existenceOf(project, { kind: 'input', id: `${id}.${name}` }) === 'found',
  );
  if (!other) return;
  throw new Refusal(
    'shared-fragment',
    t(
      `${file} also reads ${quoted(name)} as an input of the Node ${other.id}. Give the two Nodes their own fragments first, or rename both inputs by hand.`,
      `${file} 还把 ${quoted(name)} 作为 Node ${other.id} 的输入读取。请先让两个 Node 使用各自的片段，或手动重命名这两个输入。`,
    ),
  );
}

function templateEdit(text: string, { start, end }: Span, name: string): TextEdit {
  if (/["']/.test(text.charAt(start - 1))) return { start, end, text: name.replace(/["'\\]/g, '\\$&') };
  let dot = start - 1;
  while (/\s/.test(text.charAt(dot))) dot--;
  const fitsDot = /^[\p{XID_Start}_]\p{XID_Continue}*$/u.test(name) && !DICT_METHODS.has(name);
  return fitsDot || text[dot] !== '.'
    ? { start, end, text: name }
    : { start: dot, end, text: `[${JSON.stringify(name)}]` };
}

/** `quietly` is for a caller that says in its own words what goes. */
export function addRemovals(mending: Mending, references: readonly Reference[], { quietly = false } = {}): void {
  for (const [file, inFile] of groupBy(references, (reference) => reference.file)) {
    for (const reference of inFile) {
      if (reference.site.form !== 'yaml') continue;
      const { field, entry } = reference.site;
      const removals = field && viewOfFile(mending.project, file)?.remove(field);
      for (const operation of removals ?? [{ op: 'remove', path: entry } as const])
        editThroughAlias(mending, reference, operation);
      if (!quietly) noteYamlRemoval(mending, reference, entry);
    }
    removeFromMarkdown(mending, file, inFile);
  }
}

function noteYamlRemoval(mending: Mending, reference: Reference, path: YamlPath): void {
  const { file, site } = reference;
  const control = controlListOf(reference);
  const [place, written] = [{ file, start: site.start }, quoted(site.written)];
  // The item that holds a plain reference may say more than the name.
  if (typeof (fieldOfReference(reference)?.steps ?? (site.form === 'yaml' ? site.path : path)).at(-1) === 'string') {
    const key = quoted(path.join('.'));
    const message = t(`The key ${key} goes, because it names ${written}.`, `${key} 指向 ${written}，因此一并移除。`);
    mending.notice('key-removed', message, place);
  } else if (control === 'deny' || control === 'ask') {
    const list = quoted(controlListNameOf(mending.project, control));
    const message = t(
      `The ${list} entry for ${written} goes. A later tool of that name will not be held to it.`,
      `${written} 的 ${list} 条目一并移除，以后同名的工具不再受它约束。`,
    );
    mending.notice('policy-entry-removed', message, place);
  }
}

/**
 * An anchor that exists to be merged usually stands under a key of its own, such as `x-defaults`. The reference is
 * written there, so it changes there. Any other place that would change with it makes `editYaml` refuse.
 */
function editThroughAlias(mending: Mending, { file, site }: Reference, operation: YamlOperation): void {
  mending.editYaml(file, operation);
  if (site.form !== 'yaml' || !site.alias) return;
  const node = nodeAt(yamlTreeOf(mending.project, file), operation.path);
  const path =
    node && placesUnderUnknownKeys(mending.project, file).get(operation.op === 'remove' ? node : resolve(node));
  if (path) mending.editYaml(file, { ...operation, path });
}

/** Where each node under an unknown key is written. */
const placesUnderUnknownKeys = memoized((project, file) => {
  const isUnknown = underUnknownKey(project, file);
  const places = new Map<YamlNode, YamlPath>();
  const visit = (node: YamlNode | undefined, path: YamlPath): void => {
    if (node?.kind === 'map') for (const { name, value } of node.pairs) visit(value, [...path, name]);
    else if (node?.kind === 'seq') node.items.forEach((item, index) => visit(item, [...path, index]));
    else if (node && !path.includes('<<') && isUnknown(path)) places.set(node, path);
  };
  visit(yamlTreeOf(project, file), []);
  return places;
});
