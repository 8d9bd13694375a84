import { posix } from 'node:path';
import { changeOf, type Move } from '../../base/change.ts';
import { parentOf } from '../../base/paths.ts';
import { relocator } from '../../base/relocation.ts';
import { fragmentsOf } from '../../model/fragments.ts';
import { soleResource } from '../../model/layout.ts';
import { searchedResourcesOf } from './bystanders.ts';
import { lookUpTemplate, searchFoldersOf } from '../../model/template-lookup.ts';
import type { Mending } from './mending.ts';

/** Keeps each `include` and its like on its fragment when files or folders move. The edits are at the old paths. */
export function mendIncludes(mending: Mending, moves: readonly Move[]): void {
  const { project } = mending;
  const owners = [soleResource('prompt'), ...searchedResourcesOf(project, 'node')];
  const inclusions = new Set(owners.flatMap((owner) => fragmentsOf(project, owner).inclusions));
  if (inclusions.size === 0) return;
  const change = changeOf({ moves });
  const [after, relocate] = [project.after(change), relocator(change)];
  for (const { file, choices } of inclusions) {
    for (const { status, path, reference } of choices) {
      const [template, fragment] = [relocate(file) ?? file, relocate(path) ?? path];
      const leadsThere = (name: string): boolean => lookUpTemplate(after, template, name).path === fragment;
      if (
        status !== 'found' ||
        (leadsThere(reference.name) && lookUpTemplate(after, template, reference.name).status === 'found')
      )
        continue;
      // Jinja's own loader refuses "..", so such a name is the last choice.
      const names = [...searchFoldersOf(after, template), parentOf(template)]
        .map((folder) => posix.relative(`/${folder}`, `/${fragment}`))
        .sort((a, b) => Number(a.startsWith('../')) - Number(b.startsWith('../')));
      const text = names.find(leadsThere)?.replace(/["'\\]/g, '\\$&');
      if (text !== undefined) mending.editText(file, { start: reference.start, end: reference.end, text });
    }
  }
}
