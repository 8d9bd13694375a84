import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { stringAt, recordAt } from '../base/data.ts';
import { t } from '../base/language.ts';
import { isAbsolutePath } from '../base/paths.ts';
import type { SchemaKind } from '../base/kinds.ts';
import { compileProjectSchema, type ProjectSchema } from '../schema/project-schema.ts';
import { MISSING } from '../db/disk.ts';
import { findPath } from '../db/walk.ts';
import { memoized } from './project.ts';
import { viewOf } from './views.ts';
import { type Field, SETTINGS } from './fields.ts';
import { validItems } from './values.ts';

export const settingsOf = memoized((project) => viewOf(project, 'settings').values, isDeepStrictEqual);

export const templateGlobalsOf = memoized(
  (project) => validItems(settingsOf(project).template?.globals),
  isDeepStrictEqual,
);

/** The levels that the settings give to rules in some files, or in all. The last that applies wins. */
export interface RuleLayer {
  readonly globs: readonly string[] | undefined;
  readonly levels: Readonly<Record<string, unknown>>;
}

/** One glob needs no list around it. */
export const ruleSettingsOf = memoized((project): { ignored: string[]; layers: RuleLayer[] } => {
  const view = viewOf(project, 'settings');
  const globsAt = (field: Field): string[] =>
    [view.raw(field)].flat().filter((glob): glob is string => typeof glob === 'string' && glob !== '');
  const overrides = (view.values.overrides ?? []).map((override, index) => ({
    globs: globsAt(SETTINGS.overrides.at(index).files),
    levels: recordAt(override?.rules),
  }));
  return {
    ignored: globsAt(SETTINGS.ignore),
    layers: [{ globs: undefined, levels: recordAt(view.values.rules) }, ...overrides],
  };
}, isDeepStrictEqual);

export const schemaPathOf = memoized((project, kind) => stringAt(settingsOf(project).schemas, kind));

/** Where the settings name a project's own schema. */
export function schemaFieldOf(kind: string): Field<string> {
  return { fileKind: 'settings', steps: [...SETTINGS.schemas.steps, kind] };
}

/** The schema that the settings name for a kind of file, or why it cannot be used. */
export const projectSchemaOf = memoized((project, kind): ProjectSchema | { problem: string } | undefined => {
  const written = schemaPathOf(project, kind);
  if (written === undefined) return undefined;
  const path = posix.normalize(written.replaceAll('\\', '/'));
  if (/^[a-z]+:\/\//i.test(written) || isAbsolutePath(path) || path.startsWith('../')) {
    return { problem: t('It must be a file in the project.', '它必须是项目内的文件。') };
  }
  const found = findPath(project.store, path);
  const content = found === undefined ? MISSING : project.store.file(found);
  if (content.status === 'text') return compileProjectSchema(kind as SchemaKind, content.text);
  if (content.status === 'missing') return { problem: t('There is no such file.', '该文件不存在。') };
  return { problem: t('It cannot be read as UTF-8 text.', '无法将它作为 UTF-8 文本读取。') };
});
