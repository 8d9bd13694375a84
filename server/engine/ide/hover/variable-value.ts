import type { Project } from '../../model/project.ts';
import { type SymbolId, variablePath } from '../../model/reference.ts';
import { redactData } from '../../secrets/redact.ts';
import { redactedViewOf } from '../../model/redacted-data.ts';
import { viewOf } from '../../model/views.ts';
import { variableField } from '../../model/declarations.ts';

/** A variable's value with its secrets masked. Undefined while the Config does not parse: a key could be misread. */
export function shownValueOf(project: Project, { id }: SymbolId): unknown {
  const path = variablePath(id);
  return redactData(redactedViewOf(project, viewOf(project, 'config')).raw(variableField(id)), path.slice(1).join('.'));
}
