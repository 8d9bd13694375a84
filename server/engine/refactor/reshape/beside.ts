import { isRecord, valueAt } from '../../base/data.ts';
import type { Project } from '../../model/project.ts';
import { withDigits } from '../../model/redacted-data.ts';
import type { Reference } from '../../model/reference.ts';
import { writtenDataOf } from '../../model/views.ts';

/** What a project writes with a listed name, as in `{id: plan, retries: 2}`. It goes where the name goes. */
export function besideName(project: Project, { file, site }: Reference): unknown {
  if (site.form !== 'yaml') return undefined;
  const path = site.isKey ? site.path : site.entry;
  const content = withDigits(project, file, path, valueAt(writtenDataOf(project, file), path));
  return site.isKey || isRecord(content) ? content : undefined;
}
