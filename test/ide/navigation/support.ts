import { expect } from 'vitest';
import { LineIndex } from '../../../server/engine/base/line-index.ts';
import type { Location } from '../../../server/engine/base/text.ts';
import type { Project } from '../../../server/engine/api/index.ts';
import { parseFixture, projectOf } from '../../support/fixture.ts';

export function open(fixture: string) {
  const { files, marks, cursor } = parseFixture(fixture);
  return { project: projectOf(files), files, marks, file: cursor?.file as string, offset: cursor?.offset as number };
}

export function textOf(project: Project, { file, start, end }: Location) {
  return project.store.text(file)!.slice(start, end);
}

/** Asserts that what is found at the cursor is exactly what the fixture underlines, with the same labels. */
export function expectPlaces(
  fixture: string,
  find: (project: Project, file: string, offset: number) => readonly (Location & { label?: string })[],
) {
  const { project, marks, file, offset } = open(fixture);
  const found = find(project, file, offset).map(({ file, start, end, label = '' }) => {
    const { line, character } = new LineIndex(project.store.text(file) ?? '').positionAt(start);
    return `${file}:${line + 1}:${character + 1}-${character + 1 + end - start} ${label}`;
  });
  const marked = marks.map(
    ({ file, line, column, endColumn, label }) => `${file}:${line}:${column}-${endColumn} ${label}`,
  );
  expect(found.sort()).toEqual(marked.sort());
}
