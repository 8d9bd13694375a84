import { chmodSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { hashOf } from '../../server/engine/base/hash.ts';
import { intercept } from '../../server/engine/host/transaction/disk.ts';
import { recoverInterruptedWrite } from '../../server/engine/host/transaction/transaction.ts';
import { readFiles, writeFiles } from '../support/scratch.ts';
import { project } from './project.ts';
import {
  diskStruckAt,
  FILES,
  interrupt,
  quickDisk,
  replacing,
  snapshot,
  systemError,
  WRITES,
  write,
} from './writes.ts';

const JOURNAL = '.trismind-lsp/journal.json';
const onPosix = test.skipIf(process.platform === 'win32');
const journalOf = (...steps: unknown[]) => JSON.stringify({ version: 1, steps });

/** Readers are told, writers are refused, and neither touches anything. */
async function expectStop(root: string, code: string, ...named: string[]) {
  const kept = () => Object.entries(snapshot(root)).filter(([path]) => path !== '.trismind-lsp/lock');
  const before = kept();
  const [notice] = await recoverInterruptedWrite(root);
  expect(notice?.code).toBe(code);
  for (const part of named) expect(notice?.message).toContain(part);
  await expect(write(root, WRITES.set)).rejects.toMatchObject({ code });
  expect(kept()).toEqual(before);
}

test('a project at rest costs one stat', async () => {
  const calls: string[] = [];
  const disk = intercept(quickDisk, (run, name) => (calls.push(name), run()));
  expect(await recoverInterruptedWrite(project(), { disk })).toEqual([]);
  expect(calls).toEqual(['stat']);
});

test('a stored version 1 journal recovers', async () => {
  const { interrupted, recovered } = JSON.parse(readFileSync(new URL('journal-v1.json', import.meta.url), 'utf8'));
  const root = project(interrupted);
  expect(await recoverInterruptedWrite(root)).toMatchObject([{ code: 'write-undone' }]);
  expect(snapshot(root)).toEqual(snapshot(project(recovered)));
});

test('it is only reported on request, or where nothing can be written', async () => {
  const root = project();
  await interrupt(root, WRITES.delete);
  const midway = snapshot(root);
  expect(await recoverInterruptedWrite(root, { reportOnly: true })).toMatchObject([{ code: 'write-interrupted' }]);
  if (process.platform !== 'win32') {
    chmodSync(root, 0o555);
    onTestFinished(() => chmodSync(root, 0o755));
    expect(await recoverInterruptedWrite(root)).toMatchObject([{ code: 'write-interrupted' }]);
  }
  expect(snapshot(root)).toEqual(midway);
});

test.each([
  ['rename', 'abilities/a/ability.yaml', 'abilities/a/ability.yaml'],
  ['rename', 'skills/new/SKILL.md', 'SKILL.md'],
  ['rename', 'skills/old/SKILL.md', 'skills/old'],
  ['delete', 'skills/old/SKILL.md', 'skills/old'],
  ['create', 'abilities/a/nodes/m/prompt.md', 'prompt.md'],
  ['set', '.trismind-lsp/files/0.old', '0.old'],
] as const)('after a %s, an edit of %s stops it', async (name, path, named) => {
  const root = project();
  await interrupt(root, WRITES[name]);
  writeFiles(root, { [path]: 'mine' });
  await expectStop(root, 'recovery-stopped', named, join(root, '.trismind-lsp/files'));
});

test.each(['create', 'delete', 'set'] as const)(
  'a %s that the user has undone by hand is cleared away',
  async (name) => {
    const root = project();
    await interrupt(root, WRITES[name]);
    rmSync(join(root, 'abilities/a/nodes/m'), { recursive: true, force: true });
    writeFiles(root, FILES);
    expect(await recoverInterruptedWrite(root)).toMatchObject([{ code: 'write-undone' }]);
    expect(snapshot(root)).toEqual(snapshot(project()));
  },
);

test("a file that the user added to the write's new folder stays", async () => {
  const root = project();
  await interrupt(root, WRITES.create);
  writeFiles(root, { 'abilities/a/nodes/m/notes.md': 'mine' });
  await recoverInterruptedWrite(root);
  expect(readFiles(root)).toEqual({ ...FILES, 'abilities/a/nodes/m/notes.md': 'mine' });
});

test.each([
  '',
  '{"version":1,"steps":[{"do":"mkdir","pa',
  'null',
  '{"version":1}',
  journalOf(null),
  journalOf({ do: 'chmod', path: 'skills' }),
  journalOf({ do: 'create', path: 'skills/old/SKILL.md' }),
  ...['../outside', '/outside', '.git/hooks/x', '.trismind-lsp/lock'].flatMap((path) => [
    journalOf({ do: 'delete', path, old: hashOf('backup') }),
    journalOf({ do: 'move', path: 'skills/x', to: path }),
  ]),
])('the journal %j is not followed', (journal) =>
  expectStop(
    project({ ...FILES, [JOURNAL]: journal, '.trismind-lsp/files/0.old': 'backup' }),
    'journal-invalid',
    'journal.json',
  ),
);

test('a journal of a later version is left for that version', () =>
  expectStop(project({ ...FILES, [JOURNAL]: '{"version":2}' }), 'journal-version', 'format 2'));

onPosix.each(['abilities/a', '.trismind-lsp/files'])('it does not follow %s once that is a link', async (folder) => {
  const [root, outside] = [project(), project({ other: '' })];
  await interrupt(root, WRITES.delete);
  renameSync(join(root, folder), join(outside, 'moved'));
  symlinkSync(join(outside, 'moved'), join(root, folder));
  const before = snapshot(outside);
  await expectStop(root, 'recovery-stopped');
  expect(snapshot(outside)).toEqual(before);
});

test('any change, cut off anywhere, with its recovery cut off too, ends wholly before or after', async () => {
  const files = { 'a/x': 'same', 'a/y': 'same', 'b/x': 'same', c: 'same' };
  const path = fc.constantFrom('a', 'a/x', 'a/y', 'b', 'b/x', 'c', 'C', 'd', 'd/x', 'c/x');
  const few = <T>(item: fc.Arbitrary<T>) => fc.array(item, { maxLength: 2 });
  const changes = fc.record({
    edits: few(fc.constantFrom(...Object.keys(files)).map((file) => replacing(file, 'same', 'new', 'same'))),
    deletions: few(fc.constantFrom('a', 'a/x', 'b', 'c')),
    moves: few(fc.record({ from: path, to: path }).filter(({ from, to }) => !to.startsWith(`${from}/`))),
    creations: few(fc.record({ path, content: fc.constantFrom('same', 'new') })),
  });
  const root = project(files);
  const before = snapshot(root);
  const reset = () => {
    rmSync(root, { recursive: true });
    writeFiles(root, files);
  };
  const dyingAt = (point: number) =>
    diskStruckAt(
      point,
      () => {
        throw systemError('EIO');
      },
      { changingOnly: true, forGood: true },
    );
  await fc.assert(
    fc.asyncProperty(changes, fc.nat(12), fc.nat(10), async (change, beforeTheEnd, inRecovery) => {
      reset();
      const whole = dyingAt(-1);
      fc.pre(
        await write(root, change, whole).then(
          () => true,
          () => false,
        ),
      );
      const after = snapshot(root);
      reset();
      const failed = await write(root, change, dyingAt(whole.counter.seen - 5 - beforeTheEnd)).then(
        () => false,
        () => true,
      );
      await recoverInterruptedWrite(root, dyingAt(6 + inRecovery));
      await recoverInterruptedWrite(root, { disk: quickDisk });
      expect(snapshot(root)).toEqual(failed ? before : after);
    }),
    { numRuns: Math.ceil(fc.readConfigureGlobal().numRuns! / 4) },
  );
});
