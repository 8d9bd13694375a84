import { readFileSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Refusal } from '../../server/engine/base/refusal.ts';
import { recoverInterruptedWrite } from '../../server/engine/host/transaction/transaction.ts';
import { planCreate } from '../../server/engine/refactor/manage/create.ts';
import { planDelete } from '../../server/engine/refactor/manage/delete.ts';
import { planRename } from '../../server/engine/refactor/manage/rename.ts';
import { planSet } from '../../server/engine/refactor/manage/set.ts';
import { BASE, PATHS, projectOf } from '../support/fixture.ts';
import { writeFiles } from '../support/scratch.ts';
import { childRunner, project } from './project.ts';
import { diskStruckAt, interrupt, quickDisk, snapshot, systemError, write } from './writes.ts';

const FILES = {
  ...Object.fromEntries(Object.entries(BASE).filter(([path]) => !/^(?:tools|knowledge)\//.test(path))),
  [PATHS.config]: '\uFEFFmetadata:\r\n  name: 旅行 # kept\r\n',
  [PATHS.ability]: `${BASE[PATHS.ability]}skills: [parse_intent]\n`,
  [PATHS.respond]: 'name: Respond\nskills:\n  - parse_intent\n',
  'skills/parse_intent/templates/intent.md': 'Where to?\n',
};

const PLANNERS = {
  create: (project) => planCreate(project, 'node', 'general/review'),
  delete: (project) => planDelete(project, 'skill', 'parse_intent'),
  rename: (project) => planRename(project, 'skill', 'parse_intent', 'intent'),
  set: (project) => planSet(project, 'config', 'metadata.name', 'trip'),
};

const failWith = (code: string) => () => {
  throw systemError(code);
};

/** The cell of the docs' table of points tried. The counts are Linux's. */
function expectDocumented(write: string, column: number, points: number) {
  expect(points).toBeGreaterThan(5);
  if (process.platform !== 'linux') return;
  const docs = readFileSync(new URL('../../docs/writes.md', import.meta.url), 'utf8');
  const row = docs.split('\n').find((line) => line.startsWith(`| ${write} |`));
  expect(Number(row?.split('|')[column + 1]), `docs/writes.md, ${write}, column ${column}`).toBe(points);
}

describe.each(Object.entries(PLANNERS))('a %s', (name, plan) => {
  const { change } = plan(projectOf(FILES));

  async function setUp() {
    const root = project(FILES);
    const before = snapshot(root);
    await write(root, change);
    const after = snapshot(root);
    const reset = () => {
      rmSync(root, { recursive: true });
      writeFiles(root, FILES);
    };
    const recovered = async () => {
      await recoverInterruptedWrite(root, { disk: quickDisk });
      return snapshot(root);
    };
    return { root, before, after, reset, recovered };
  }

  test.each([
    ['once', 'ENOSPC', false],
    ['for good', 'EIO', true],
  ])('is whole, and says which way, whichever operation fails %s', async (_, code, forGood) => {
    const { root, before, after, reset, recovered } = await setUp();
    for (let point = 0; ; point++) {
      reset();
      const { disk, counter } = diskStruckAt(point, failWith(code), { forGood });
      const error = await write(root, change, { disk }).catch((thrown: unknown) => thrown);
      if (!counter.struck) return expectDocumented(name, 1, point);
      if (error) expect(error, `point ${point}`).toBeInstanceOf(Refusal);
      // One failure is undone at once. Only the write's own folder may wait for the next command.
      const own = Object.entries(snapshot(root)).filter(([path]) => !path.startsWith('.trismind-lsp'));
      if (!forGood) expect(Object.fromEntries(own), `point ${point}`).toEqual(error ? before : after);
      expect(await recovered(), `point ${point}`).toEqual(error ? before : after);
    }
  });

  test('is whole wherever its process is killed', async () => {
    const { root, before, after, reset, recovered } = await setUp();
    const run = childRunner();
    const outcomes: string[] = [];
    for (reset(); !(await run(root, 'write', String(outcomes.length), JSON.stringify(change)).succeeded); reset()) {
      const found = await recovered();
      expect([before, after], `point ${outcomes.length}`).toContainEqual(found);
      outcomes.push(JSON.stringify(found) === JSON.stringify(before) ? 'b' : 'a');
    }
    expect(outcomes.join('')).toMatch(/^b+a+$/);
    expectDocumented(name, 2, outcomes.length);
  });

  test('is undone whichever operation of its recovery fails', async () => {
    const { root, before, reset, recovered } = await setUp();
    for (let point = 0; ; point++) {
      reset();
      await interrupt(root, change);
      const { disk, counter } = diskStruckAt(point, failWith('EIO'));
      await recoverInterruptedWrite(root, { disk });
      expect(await recovered(), `point ${point}`).toEqual(before);
      if (!counter.struck) return expectDocumented(name, 3, point);
    }
  });

  test('is undone wherever its recovery is killed', async () => {
    const { root, before, reset, recovered } = await setUp();
    const run = childRunner();
    for (let point = 0; ; point++) {
      reset();
      await interrupt(root, change);
      const survived = await run(root, 'recover', String(point)).succeeded;
      expect(await recovered(), `point ${point}`).toEqual(before);
      if (survived) return expectDocumented(name, 4, point);
    }
  });
});
