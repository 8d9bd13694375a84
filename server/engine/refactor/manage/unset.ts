import { changeOf, type Plan } from '../../base/change.ts';
import { editYaml } from '../../edit/yaml/edit.ts';
import type { Project } from '../../model/project.ts';
import { viewOf } from '../../model/views.ts';
import { pairAt } from '../../syntax/yaml/navigate.ts';
import { requireParsed } from './broken-files.ts';
import { type Keyed, keyedOf, shownAt, typedKeyOf, unknownKey } from './keys.ts';
import type { SetValue } from './set.ts';

/** Removes a key with all that is under it. */
export function planUnset(project: Project, target: Keyed, key: string): Plan<SetValue> {
  const { kind, id, file } = keyedOf(project, target);
  const typed = typedKeyOf(project, target, key);
  const { path, field } = typed;
  requireParsed(project, [file]);
  const view = viewOf(project, kind, id);
  if (!(field ? view.has(field) : pairAt(view.tree, path))) throw unknownKey(file, view.written, path);
  const before = project.store.text(file) ?? '';
  const operations = field ? view.remove(field) : [{ op: 'remove', path } as const];
  return {
    change: changeOf({ edits: [{ path: file, before, edits: editYaml(file, before, operations) }] }),
    notices: [],
    details: { key, before: shownAt(project, target, typed) ?? null, after: null },
  };
}
