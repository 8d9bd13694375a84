import { isRecord } from '../base/data.ts';
import { namesSecret } from '../secrets/names.ts';
import { secretsInText } from '../secrets/patterns.ts';
import { findVariables } from '../secrets/variables.ts';
import { VARIABLE_ROOTS, variableNameOf } from './declarations.ts';
import type { Resource } from './layout.ts';
import { memoized, type Project } from './project.ts';
import { type PromptRead, readsOfPrompt } from './prompt-reads.ts';
import { variableId } from './reference.ts';
import { templateGlobalsOf } from './settings.ts';
import { viewOf } from './views.ts';

/** The paths of the Config's variables that hold a secret, by their name or by their value. */
const secretPathsOf = memoized((project): string[][] => {
  const visit = (value: unknown, path: string[]): string[][] => {
    if (typeof value === 'boolean') return [];
    if (namesSecret(path.at(-1) ?? '') && (typeof value !== 'number' || !/token/i.test(path.at(-1) ?? '')))
      return [path];
    if (Array.isArray(value) || isRecord(value))
      return Object.entries(value).flatMap(([key, inner]) => visit(inner, [...path, key]));
    const text = typeof value === 'string' ? value : '';
    return findVariables(text).some(({ name }) => namesSecret(name)) || secretsInText(text).length > 0 ? [path] : [];
  };
  return VARIABLE_ROOTS.flatMap((root) => visit(viewOf(project, 'config').raw(root), root.steps.map(String)));
});

/** Each place where a prompt reads a secret, or a map that holds one. `secret` is its name as a prompt writes it. */
export function secretsReadBy(project: Project, resource: Resource): (PromptRead & { secret: string })[] {
  const [paths, globals] = [secretPathsOf(project), templateGlobalsOf(project)];
  if (paths.length === 0 && globals.length === 0) return [];
  return readsOfPrompt(project, resource).flatMap((read) => {
    if (read.isGlobal)
      return globals.includes(read.path[0] ?? '') && read.path.some(namesSecret)
        ? { ...read, secret: read.path.join('.') }
        : [];
    const path = paths.find((each) =>
      each.every((key, depth) => depth >= read.path.length || key === read.path[depth]),
    );
    if (!path) return [];
    return { ...read, secret: variableNameOf(project, variableId(path.length > read.path.length ? path : read.path)) };
  });
}
