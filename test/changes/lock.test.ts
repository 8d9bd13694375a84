import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { intercept } from '../../server/engine/host/transaction/disk.ts';
import { recoverInterruptedWrite, withWriteLock } from '../../server/engine/host/transaction/transaction.ts';
import { readFiles, writeFiles } from '../support/scratch.ts';
import { childRunner, project } from './project.ts';
import { FILES, lockOf, quickDisk, snapshot, WRITES, write } from './writes.ts';

const LOCK = '.trismind-lsp/lock';

test('real processes that write at once, over a dead lock, lose no write', async () => {
  const root = project({ 'one.log': '', 'two.log': '', [LOCK]: lockOf({}) });
  const run = childRunner();
  const names = ['a', 'b', 'c', 'd', 'e'];
  expect(await Promise.all(names.map((name) => run(root, 'append', name).succeeded))).not.toContain(false);
  const { 'one.log': log, ...others } = readFiles(root);
  expect(new Set(log!.trim().split('\n')).size).toBe(names.length * 15);
  expect(others).toEqual({ 'two.log': log });
});

test('two writes of one process take turns', async () => {
  const root = project();
  const log: string[] = [];
  const task = async () => {
    log.push('in');
    await sleep(5);
    log.push('out');
  };
  await Promise.all([1, 2, 3].map(() => withWriteLock(root, task)));
  expect(log.join()).toBe('in,out,in,out,in,out');
  expect(existsSync(join(root, '.trismind-lsp'))).toBe(false);
});

test('of two that take over a dead lock, one gets it, wherever the second cuts in', async () => {
  for (let point = 0, reached = true; reached; point++) {
    const root = project({ [LOCK]: lockOf({}) });
    let [inside, calls] = [0, 0];
    const task = async () => {
      expect(++inside, `point ${point}`).toBe(1);
      await sleep(2);
      inside--;
    };
    let second: Promise<void> | undefined;
    const disk = intercept(quickDisk, (run) => {
      if (calls++ === point) second = withWriteLock(root, task);
      return run();
    });
    await withWriteLock(root, task, { disk });
    await second;
    reached = second !== undefined;
  }
});

test('the lock names its process and host, in a folder that git ignores', async () => {
  const root = project();
  await withWriteLock(root, () => {
    expect(JSON.parse(readFileSync(join(root, LOCK), 'utf8'))).toMatchObject({ pid: process.pid, host: hostname() });
    expect(readFiles(root)['.trismind-lsp/.gitignore']).toBe('*\n');
  });
});

test.each([
  ['is gone', lockOf({})],
  ['died while writing it', '{"pid":1'],
  ['had the id that is now ours', lockOf({ pid: process.pid })],
  ...(process.platform === 'linux'
    ? [['had an id that another process has now', lockOf({ pid: process.ppid, started: '1' })]]
    : []),
])('a lock is taken over when its process %s', async (_, lock) => {
  const root = project({ ...FILES, [LOCK]: lock! });
  await write(root, WRITES.set, { waitMs: 0 });
  expect(readdirSync(root)).not.toContain('.trismind-lsp');
});

test.each([{ host: 'elsewhere' }, { machine: 'a_container' }])('a lock of %j is never taken over', async (fields) => {
  const root = project({ ...FILES, [LOCK]: lockOf(fields) });
  const before = snapshot(root);
  await expect(write(root, WRITES.set, { waitMs: 20 })).rejects.toMatchObject({ code: 'locked' });
  expect(snapshot(root)).toEqual(before);
});

test.runIf(process.platform !== 'win32')(
  "a dead writer's lock is taken over after the host's name has changed",
  async () => {
    const root = project();
    const own = await withWriteLock(root, () => JSON.parse(readFileSync(join(root, LOCK), 'utf8')));
    const renamed = { ...own, host: 'cafe.local', machine: 'of_that_name', started: '' };
    writeFiles(root, { [LOCK]: lockOf({ ...renamed, pid: process.ppid }) });
    await expect(write(root, WRITES.set, { waitMs: 0 })).rejects.toMatchObject({ code: 'locked' });
    writeFiles(root, { [LOCK]: lockOf({ ...renamed, pid: 2 ** 30 }) });
    await write(root, WRITES.set, { waitMs: 0 });
    expect(readdirSync(root)).not.toContain('.trismind-lsp');
  },
);

test('a waiting writer can be cancelled', async () => {
  const root = project({ [LOCK]: lockOf({ host: 'elsewhere' }) });
  await expect(write(root, {}, { signal: AbortSignal.timeout(10) })).rejects.toMatchObject({ code: 'cancelled' });
});

test("a live writer's journal is left alone, until that writer dies", async () => {
  const root = project();
  const { child, succeeded } = childRunner()(root, 'hang');
  onTestFinished(() => void child.kill('SIGKILL'));
  await once(child.stdout, 'data');
  const midway = snapshot(root);

  expect(await recoverInterruptedWrite(root, { waitMs: 20 })).toMatchObject([{ code: 'write-in-progress' }]);
  const { message } = await write(root, WRITES.set, { waitMs: 20 }).catch((error) => error);
  for (const part of [String(child.pid), hostname(), join(root, LOCK)]) expect(message).toContain(part);
  expect(snapshot(root)).toEqual(midway);

  const waiting = withWriteLock(root, (recovered) => recovered);
  child.kill('SIGKILL');
  await succeeded;
  expect(await waiting).toMatchObject([{ code: 'write-undone' }]);
  expect(readFiles(root)).toEqual(FILES);
});
