import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LiveFindings } from '../../server/engine/api/index.ts';
import { MemoGraph, MemoTable } from '../../server/engine/db/memo.ts';
import { Project } from '../../server/engine/model/project.ts';
import { promptScopeOf, spellingOf } from '../../server/engine/model/field-map/spellings.ts';
import { RESOURCE_TYPES } from '../../server/engine/check/checks.ts';
import { BASE, type Files, memoryDisk, PATHS, projectOf } from '../support/fixture.ts';

const INPUTS = 3;

test('any graph gives the values of a fresh one, whether or not changes are narrowed', () => {
  // Each cell reads one earlier cell, and by its value one of two others. Early cells get many readers.
  const source = fc.oneof(fc.nat(7), fc.nat(60));
  const cells = fc.array(fc.tuple(source, source, source), { minLength: 60, maxLength: 60 });
  const change = fc.record({ input: fc.nat(INPUTS - 1), value: fc.nat(2), narrowly: fc.boolean(), from: fc.nat(30) });
  fc.assert(
    fc.property(cells, fc.array(change, { minLength: 8 }), (recipes, changes) => {
      const inputs = Array(INPUTS).fill(0);
      const tableIn = (graph: MemoGraph) => {
        const table: MemoTable<number> = new MemoTable(graph, (key) => {
          const at = Number(key);
          if (at < INPUTS) return inputs[at];
          const read = (which: number) => table.get(String(recipes[at][which] % at));
          return (read(0) + read(read(0) === 1 ? 1 : 2) + at) % 3;
        });
        return table;
      };
      const graph = new MemoGraph(true);
      const table = tableIn(graph);
      for (const { input, value, narrowly, from } of changes) {
        inputs[input] = value;
        if (narrowly) graph.changeNarrowly(() => table.invalidate(String(input)));
        else table.invalidate(String(input));
        const valuesOf = (one: MemoTable<number>) => recipes.slice(from).map((_, at) => one.get(String(from + at)));
        expect(valuesOf(table)).toEqual(valuesOf(tableIn(new MemoGraph(false))));
      }
    }),
  );
});

test('a narrowed change leaves alone the readers of a much-read value that stays the same', () => {
  const graph = new MemoGraph(true);
  const disturbed: string[] = [];
  let number = 1;
  const input = new MemoTable(graph, () => number);
  const isOdd = new MemoTable(graph, () => input.get('') % 2 === 1);
  const readers = new MemoTable(
    graph,
    () => isOdd.get(''),
    Object.is,
    (key) => void disturbed.push(key),
  );
  for (let key = 0; key < 50; key++) readers.get(String(key));
  for (const [next, count] of [
    [3, 0],
    [4, 50],
  ]) {
    number = next;
    graph.changeNarrowly(() => input.invalidate(''));
    expect(disturbed).toHaveLength(count);
  }
});

test('a check that throws is reported, spares the others, and runs again after an edit', () => {
  const [file, ...others] = RESOURCE_TYPES.node.files;
  const read: typeof file.read = (source) => {
    if (source.text.includes('boom')) throw new Error('boom');
    return file.read(source);
  };
  const types = { ...RESOURCE_TYPES, node: { ...RESOURCE_TYPES.node, files: [{ ...file, read }, ...others] } };
  const project = new Project('/project', memoryDisk({ ...BASE, [PATHS.system]: '{{' }), {
    types,
    spellingOf,
    scopeOf: promptScopeOf,
    live: true,
  });
  const failures: unknown[] = [];
  const live = new LiveFindings(project, (error) => failures.push(error));
  const filesAfter = (text: string) => {
    project.store.setUnsaved(PATHS.respond, text);
    expect(live.update()).toBe(true);
    return live.files().sort();
  };
  expect(filesAfter('name: R\nskills: [gone]\n')).toEqual([PATHS.respond, PATHS.system]);
  expect(filesAfter('name: boom\n')).toEqual([PATHS.system]);
  expect(failures[0]).toMatchObject({ message: 'boom' });
  expect(filesAfter('name: R\nskills: [gone]\n')).toEqual([PATHS.respond, PATHS.system]);
});

test('a folder that was away while its parent was listed is still read again', () => {
  const files: Files = { 'skills/a/old.md': '' };
  const { store } = projectOf(files, { live: true });
  store.list('skills/a');
  delete files['skills/a/old.md'];
  store.refresh(['skills/other']);
  files['skills/a/new.md'] = '';
  store.refresh(['skills']);
  expect([...store.list('skills/a').entries.keys()]).toEqual(['new.md']);
});
