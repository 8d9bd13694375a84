import { changeOf, type Plan } from '../../base/change.ts';
import { valueAt } from '../../base/data.ts';
import { editYaml } from '../../edit/yaml/edit.ts';
import type { Project } from '../../model/project.ts';
import { writtenDataOf, yamlTreeOf } from '../../model/views.ts';
import { pairAt } from '../../syntax/yaml/navigate.ts';
import { requireParsed } from './broken-files.ts';
import { type Keyed, keyedOf, requireKey, shownDataOf, unknownKey } from './keys.ts';
import { respeltKey } from './respelt-key.ts';
import type { SetValue } from './set.ts';

/** Removes a key with all that is under it. */
export function planUnset(project: Project, target: Keyed, key: string): Plan<SetValue> {
  const { kind, file } = keyedOf(project, target);
  const path = requireKey(key, kind);
  requireParsed(project, [file]);
  const respelt = respeltKey(project, file, path);
  if (!(respelt?.view.has(respelt.field) ?? pairAt(yamlTreeOf(project, file), path)))
    throw unknownKey(file, writtenDataOf(project, file), path);
  const before = project.store.text(file) ?? '';
  const operations = respelt?.view.remove(respelt.field) ?? [{ op: 'remove', path } as const];
  return {
    change: changeOf({ edits: [{ path: file, before, edits: editYaml(file, before, operations) }] }),
    notices: [],
    details: {
      key,
      before: respelt?.shownIn(project) ?? valueAt(shownDataOf(project, file), path) ?? null,
      after: null,
    },
  };
}
