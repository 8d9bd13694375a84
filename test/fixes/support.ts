import { expect } from 'vitest';
import { applyEdits } from '../../server/engine/base/text.ts';
import { type Fix, fixesFor } from '../../server/engine/refactor/fixes/index.ts';
import { fixAutomatically } from '../../server/engine/operations/fix.ts';
import { createResource } from '../../server/engine/operations/resources.ts';
import { enableMcpTools } from '../../server/engine/operations/mcp.ts';
import { diagnosticsOf } from '../../server/engine/check/resource.ts';
import { findingsOf } from '../../server/engine/check/findings.ts';
import { allResources } from '../../server/engine/model/resources.ts';
import { type Files, parseFixture, projectOf } from '../support/fixture.ts';

export const findingsIn = (project) =>
  findingsOf(
    project,
    allResources(project).flatMap((resource) => diagnosticsOf(project, resource)),
  );

export function applied(files: Files, { edits, moves, creations }): Files {
  const result = { ...files };
  for (const file of edits) result[file.path] = applyEdits(file.before, file.edits);
  for (const { from, to } of moves) {
    for (const path of Object.keys(result).filter((inner) => `${inner}/`.startsWith(`${from}/`))) {
      result[to + path.slice(from.length)] = result[path];
      delete result[path];
    }
  }
  for (const { path, content } of creations) result[path] = content;
  return result;
}

/** Nothing for an operation that needs a source or answers from the user. */
export function changeBy(project, fix: Fix) {
  if ('change' in fix) return fix.change;
  const { name, input } = fix.operation as any;
  if (name === 'fix' || name === 'adopt' || input.kind === 'mcp' || input.kind === 'knowledge') return undefined;
  return (name === 'create' ? createResource : enableMcpTools).plan(project, input, undefined).change;
}

/** The fixes of the diagnostics at a fixture's `$0`, or else of all its diagnostics. */
export function fixesIn(fixture: string): Fix[] {
  const { files, cursor } = parseFixture(fixture);
  const project = projectOf(files);
  const isAtCursor = ({ file, start, end }) =>
    !cursor || (file === cursor.file && start <= cursor.offset && cursor.offset <= end);
  const diagnostics = findingsIn(project)
    .map(({ diagnostic }) => diagnostic)
    .filter(isAtCursor);
  expect(diagnostics, 'diagnostics to fix').not.toEqual([]);
  return diagnostics.flatMap((diagnostic) => fixesFor(project, diagnostic));
}

export const titlesIn = (fixture: string) => fixesIn(fixture).map(({ title }) => title);

const restyled = (files: Files, restyle: (text: string, path: string) => string): Files =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, restyle(text, path)]));

const STYLES = {
  plain: (text) => text,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'no last newline': (text) => text.replace(/\n$/, ''),
  'a wide indent': (text, path) =>
    path.endsWith('.yaml') && !/^ *- \w+:/m.test(text) ? text.replace(/^ +/gm, '$&$&') : text,
  'an indented document': (text, path) => (/\.ya?ml/.test(path) ? text.replace(/^(?=.)/gm, '   ') : text),
};

/** Asserts that the fix with this title turns `before` into `before` with `after` laid over it, in every style. */
export function expectFix(title: string, before: string, after: string) {
  const { files } = parseFixture(before);
  const expected = parseFixture(after, files).files;
  for (const [style, restyle] of Object.entries(STYLES)) {
    const styled = restyled(files, restyle);
    const project = projectOf(styled);
    const fixes = findingsIn(project).flatMap(({ diagnostic }) => fixesFor(project, diagnostic));
    expect(
      fixes.map((fix) => fix.title),
      style,
    ).toContain(title);
    const change = changeBy(project, fixes.find((fix) => fix.title === title)!)!;
    // A file that the fix makes has no style to follow.
    const isNew = (path) => change.creations.some((creation) => creation.path === path);
    expect(applied(styled, change), style).toEqual(
      restyled(expected, (text, path) => (isNew(path) ? text : restyle(text, path))),
    );
  }
}

export function fixAll(files: Files, targets: string[] = []) {
  const { change, details } = fixAutomatically.plan(projectOf(files), { targets }, undefined);
  return { files: applied(files, change), fixes: details.fixes };
}
