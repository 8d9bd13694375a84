import { valueAt } from '../../base/data.ts';
import type { Field } from '../../model/fields.ts';
import type { Project } from '../../model/project.ts';
import { redactedViewOf } from '../../model/redacted-data.ts';
import type { View } from '../../model/view.ts';
import { viewOfFile } from '../../model/views.ts';
import { bundledSchema } from '../../schema/bundled.ts';
import { fieldAt } from '../../schema/fields.ts';

export interface RespeltKey {
  readonly view: View;
  readonly field: Field;
  readonly types: readonly string[];
  /** Its masked value, in this state of the project or a later one. */
  shownIn(state: Project): unknown;
}

/** A key is the project's own. But one that only we know, by our name, means that field wherever the project writes it. */
export function respeltKey(project: Project, file: string, path: readonly string[]): RespeltKey | undefined {
  const view = viewOfFile(project, file);
  if (!view?.parsed || valueAt(view.written, path) !== undefined) return undefined;
  const { kind, schema } = view.spelling;
  const ours = fieldAt(bundledSchema(kind), path, undefined);
  const field = { fileKind: kind, steps: path };
  const isElsewhere = view.spelling.lacks(field) || view.pathOf(field).join('.') !== path.join('.');
  if (!ours || !isElsewhere || fieldAt(schema, path, view.written)) return undefined;
  return {
    view,
    field,
    types: ours.types,
    shownIn: (state) => redactedViewOf(state, viewOfFile(state, file) ?? view).raw(field),
  };
}
