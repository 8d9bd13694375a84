import { t } from '../../base/language.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { mapProblemsOf } from '../../model/field-map/spellings.ts';
import { SETTINGS } from '../../model/fields.ts';
import { SETTINGS_FILE } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { locationOf } from '../../model/view.ts';
import { viewOf } from '../../model/views.ts';
import { nodeAt, pairAt } from '../../syntax/yaml/navigate.ts';
import { defineRule, mend } from './rule.ts';

export const fieldMap = defineRule({
  code: 'field-map',
  level: 'error',
  origin: 'inferred',
  summary: () =>
    t(
      'A line of the field map names no field, is no place, or contradicts another line.',
      '字段映射中的某一行没有对应的字段、不是合法的位置，或与另一行矛盾。',
    ),
  why: () =>
    t(
      'The line has no effect, so the keys that it meant go unchecked.',
      '这一行不会生效，它本想描述的键也就得不到校验。',
    ),
  ...mend(
    SETTINGS_FILE,
    (place) => `fields:\n  node:\n    runtime.model: llm\n    runtime.max_steps: ${place}\n`,
    'llm',
    'steps',
  ),
});

export function checkFieldMap(project: Project): Diagnostic[] {
  const settings = viewOf(project, 'settings');
  return mapProblemsOf(project).map(({ at, message }) => {
    const path = [...settings.pathOf(SETTINGS.fields), ...at];
    const place = pairAt(settings.tree, path)?.key ?? nodeAt(settings.tree, path);
    return { ...locationOf(settings.file, place), code: 'field-map', message };
  });
}
