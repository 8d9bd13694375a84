import { readFileSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Refusal } from '../../server/engine/base/refusal.ts';
import { recoverInterruptedWrite } from '../../server/engine/host/transaction/transaction.ts';
import { planCreate } from '../../server/engine/refactor/manage/create.ts';
import { planDelete } from '../../server/engine/refactor/manage/delete.ts';
import { planRename } from '../../server/engine/refactor/manage/rename.ts';
import { planSet } from '../../server/engine/refactor/manage/set.ts';
import { planMove } from '../../server/engine/refactor/reshape/move.ts';
import { planSteps } from '../../server/engine/refactor/reshape/apply.ts';
import { History } from '../../server/engine/host/history/history.ts';
import { planUndo } from '../../server/engine/host/history/undo.ts';
import { onDisk } from '../reshape/support.ts';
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

const OTHER = {
  'abilities/other/ability.yaml': 'name: Other\ndescription: Rests.\nnodes: []\n',
  'abilities/other/ability.md': 'Rest.\n',
};
const renaming = (id: string, newId: string) => ({
  op: 'rename',
  title: '',
  plan: (project) => planRename(project, 'node', `general/${id}`, newId),
});

const PLANNERS = {
  create: (project) => planCreate(project, 'node', 'general/review'),
  delete: (project) => planDelete(project, 'skill', 'parse_intent'),
  rename: (project) => planRename(project, 'skill', 'parse_intent', 'intent'),
  set: (project) => planSet(project, 'config', 'metadata.name', 'trip'),
  move: (project) => planMove(project, ['general/respond'], 'other'),
  apply: (project) =>
    planSteps(project, [renaming('plan', 'tmp'), renaming('respond', 'plan'), renaming('tmp', 'respond')]),
};

/** The files that a write starts from, and its change. */
async function planned(name: string) {
  const files = name === 'move' ? { ...FILES, ...OTHER } : FILES;
  if (name !== 'undo') return { files, change: PLANNERS[name](projectOf(files)).change };
  const deleted = onDisk(files);
  await deleted.run('delete', { kind: 'skill', id: 'parse_intent' });
  const { change } = planUndo(new History(deleted.root, deleted.env));
  // A child process gets it as JSON.
  const creations = change.creations.map((each) => ({ ...each, content: String(each.content) }));
  return { files: deleted.files(), change: { ...change, creations } };
}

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

describe.each([...Object.keys(PLANNERS), 'undo'])('a %s', (name) => {
  async function setUp() {
    const { files, change } = await planned(name);
    const root = project(files);
    const before = snapshot(root);
    await write(root, change);
    const after = snapshot(root);
    const reset = () => {
      rmSync(root, { recursive: true });
      writeFiles(root, files);
    };
    const recovered = async () => {
      await recoverInterruptedWrite(root, { disk: quickDisk });
      return snapshot(root);
    };
    return { root, change, before, after, reset, recovered };
  }

  test.each([
    ['once', 'ENOSPC', false],
    ['for good', 'EIO', true],
  ])('is whole, and says which way, whichever operation fails %s', async (_, code, forGood) => {
    const { root, change, before, after, reset, recovered } = await setUp();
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
    const { root, change, before, after, reset, recovered } = await setUp();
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
    const { root, change, before, reset, recovered } = await setUp();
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
    const { root, change, before, reset, recovered } = await setUp();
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
