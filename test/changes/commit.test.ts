import { chmodSync, existsSync, readFileSync, renameSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import type { Change } from '../../server/engine/base/change.ts';
import { MAX_FLUSHED_STEPS } from '../../server/engine/host/transaction/commit.ts';
import { intercept, retryingWhileBusy, systemDisk } from '../../server/engine/host/transaction/disk.ts';
import { readFiles, scratchFolder } from '../support/scratch.ts';
import { project } from './project.ts';
import { FILES, quickDisk, replacing, snapshot, systemError, WRITES, write } from './writes.ts';

const onPosix = test.skipIf(process.platform === 'win32');
const creating = (path: string) => ({ creations: [{ path, content: 'new' }] });

async function expectRefusal(root: string, change: Partial<Change>, code: string, named: string, disk = quickDisk) {
  const before = snapshot(root);
  await expect(write(root, change, { disk })).rejects.toMatchObject({ code, message: expect.stringContaining(named) });
  expect(snapshot(root)).toEqual(before);
}

describe('a commit', () => {
  test('edits, deletes, moves and creates, in that order', async () => {
    const root = project({ 'a/x': 'one', 'b/y': 'two' });
    await write(root, {
      edits: [replacing('a/x', 'one', '1', 'one'), replacing('b/y', 'two', '2', 'two')],
      deletions: ['b', 'b/y'],
      moves: [{ from: 'a', to: 'b/deep' }],
      creations: [{ path: 'a/x', content: new Uint8Array([33]) }],
    });
    expect(readFiles(root)).toEqual({ 'a/x': '!', 'b/deep/x': '1' });
    expect(existsSync(join(root, '.trismind-lsp'))).toBe(false);
  });

  onPosix('keeps the BOM, the line ends and the mode', async () => {
    const root = project();
    const file = join(root, 'trismind/config.yaml');
    chmodSync(file, 0o750);
    await write(root, WRITES.set);
    expect(readFileSync(file, 'utf8')).toBe('\uFEFFmetadata:\r\n  name: trip # kept\r\n');
    expect(statSync(file).mode & 0o777).toBe(0o750);
  });

  test('changes the case of a name, on a disk that takes both for one', async () => {
    const root = project({ 'skill.md': 'x' });
    const rename = (from: string, to: string) => {
      if (from.toLowerCase() !== to.toLowerCase()) renameSync(from, to);
    };
    await write(root, { moves: [{ from: 'skill.md', to: 'SKILL.md' }] }, { disk: { ...quickDisk, rename } });
    expect(readFiles(root)).toEqual({ 'SKILL.md': 'x' });
  });

  onPosix('deletes a link, and not what it leads to', async () => {
    const [root, outside] = [project(), project({ kept: 'x' })];
    symlinkSync(outside, join(root, 'skills/linked'));
    symlinkSync(outside, join(root, 'skills/old/inner'));
    await write(root, { deletions: ['skills/linked', 'skills/old'] });
    expect(Object.keys(snapshot(join(root, 'skills')))).toEqual([]);
    expect(readFiles(outside)).toEqual({ kept: 'x' });
  });

  test('makes a root that does not exist, and removes it again on failure', async () => {
    const parent = scratchFolder();
    const root = join(parent, 'new/agent');
    const full = intercept(quickDisk, (run, name, [, to]) => {
      if (name === 'rename' && String(to).endsWith('config.yaml')) throw systemError('ENOSPC');
      return run();
    });
    await expect(write(root, creating('trismind/config.yaml'), { disk: full })).rejects.toMatchObject({
      code: 'disk-full',
    });
    expect(snapshot(parent)).toEqual({});
    await write(root, creating('trismind/config.yaml'));
    expect(readFiles(root)).toEqual({ 'trismind/config.yaml': 'new' });
  });

  test('is undone by Ctrl-C at any moment', async () => {
    for (let moment = 0; moment < 8; moment++) {
      const root = project();
      const before = snapshot(root);
      const control = new AbortController();
      let calls = 0;
      const onProgress = () => {
        if (calls++ === moment) control.abort();
      };
      await expect(
        write(root, WRITES.rename, { signal: control.signal, onProgress, disk: quickDisk }),
      ).rejects.toMatchObject({ code: 'cancelled' });
      expect(snapshot(root)).toEqual(before);
    }
  });

  test('flushes new content and the journal before the first rename in the project', async () => {
    const log: string[] = [];
    const disk = intercept(systemDisk, (run, name, [path, to, options]) => {
      if (name === 'create' && (options as any)?.flush) log.push(`flush ${basename(String(path))}`);
      if (name === 'flushFolder') log.push(`flush ${basename(String(path))}/`);
      if (name === 'rename') log.push(`put ${basename(String(to))}`);
      if (name === 'remove' && /journal|\.old/.test(String(path))) log.push(`remove ${basename(String(path))}`);
      return run();
    });
    await write(project(), WRITES.set, { disk });
    expect(log.join(', ')).toBe(
      'flush 0.new, flush 0.old, flush journal.new, flush files/, put journal.json, flush .trismind-lsp/, flush project/, ' +
        'put config.yaml, flush trismind/, remove journal.json, flush .trismind-lsp/, remove 0.old',
    );
  });

  test('waits for a slow flush before the journal, and writes nothing if it fails', async () => {
    const log: string[] = [];
    const flushingLate = (failure?: Error) =>
      intercept(quickDisk, (run, name, [path, , options]: any) => {
        const ended = () => (log.push('flushed'), failure);
        if (name === 'create') options?.flushing?.push(sleep(20).then(ended));
        if (name === 'create' && path.endsWith('journal.new')) log.push('journal');
        return run();
      });
    await write(project(), WRITES.set, { disk: flushingLate() });
    expect(log).toEqual(['flushed', 'flushed', 'journal']);
    await expectRefusal(project(), WRITES.set, 'disk-full', 'config.yaml', flushingLate(systemError('ENOSPC')));
  });

  test('of many files costs the same for each, and reports its progress', async () => {
    const operations = async (count: number) => {
      const paths = Array.from({ length: count }, (_, index) => `nodes/n${index}/node.yaml`);
      const root = project(Object.fromEntries(paths.map((path) => [path, 'old'])));
      const progress: number[] = [];
      let calls = 0;
      const disk = intercept(quickDisk, (run) => (calls++, run()));
      await write(
        root,
        { edits: paths.map((path) => replacing(path, 'old', 'new', 'old')) },
        { disk, onProgress: (_, done) => progress.push(done) },
      );
      expect(new Set(Object.values(readFiles(root)))).toEqual(new Set(['new']));
      expect([...new Set(progress)]).toEqual(Array.from({ length: count + 1 }, (_, index) => index));
      return calls;
    };
    const count = MAX_FLUSHED_STEPS + 1;
    expect(await operations(2 * count)).toBeLessThan(2 * (await operations(count)));
  });

  test('of many files is undone too, whether or not the disk has hard links', async () => {
    const paths = Array.from({ length: MAX_FLUSHED_STEPS + 1 }, (_, index) => `file${index}`);
    const root = project(Object.fromEntries(paths.map((path) => [path, 'old'])));
    let links = 0;
    const disk = intercept(quickDisk, (run, name, [, to]) => {
      if (name === 'hardLink' && links++ % 2) throw systemError('EPERM');
      if (name === 'rename' && to === join(root, 'file150')) throw systemError('ENOSPC');
      return run();
    });
    await expectRefusal(
      root,
      { edits: paths.map((path) => replacing(path, 'old', 'new', 'old')) },
      'disk-full',
      'file150',
      disk,
    );
    expect(links).toBe(paths.length);
  });

  test('outlasts a file that Windows holds for a moment, but not for ever', async () => {
    let refusals = 0;
    const busy = (times: number) =>
      retryingWhileBusy(
        intercept(quickDisk, (run, name, [, to]) => {
          if (name === 'rename' && String(to).endsWith('config.yaml') && refusals++ < times)
            throw systemError(refusals % 2 ? 'EPERM' : 'EBUSY');
          return run();
        }),
        () => {},
      );
    const root = project();
    await expectRefusal(root, WRITES.set, 'write-denied', 'trismind/config.yaml', busy(Infinity));
    refusals = 0;
    await write(root, WRITES.set, { disk: busy(4) });
    expect(readFiles(root)['trismind/config.yaml']).toContain('trip');
  });
});

describe('a refusal names the file and changes nothing', () => {
  onPosix.each([
    ['abilities/a/nodes/n/node.yaml', WRITES.delete],
    ['abilities/a/nodes/n', WRITES.rename],
    ['abilities/a/nodes', WRITES.create],
    ['skills', WRITES.rename],
    ['skills/old/scripts', WRITES.delete],
    ['skills/old/scripts/run.sh', WRITES.delete],
    ['', WRITES.set],
  ])('read-only "%s"', async (path, change) => {
    const root = project();
    chmodSync(join(root, path), 0o555);
    onTestFinished(() => chmodSync(join(root, path), 0o755));
    await expectRefusal(root, change, 'read-only', `${path || root} is read-only`);
  });

  test('a file changed, or gone, since the plan', async () => {
    await expectRefusal(
      project({ ...FILES, 'skills/old/SKILL.md': 'name: mine\n' }),
      WRITES.rename,
      'file-changed',
      'skills/old/SKILL.md',
    );
    await expectRefusal(project(), { deletions: ['skills/gone'] }, 'file-changed', 'skills/gone');
  });

  test.each([
    ['skills/old/SKILL.md', WRITES.rename],
    ['skills/old/new.md', WRITES.delete],
  ])('%s, saved in the middle of the commit', async (saved, change) => {
    const root = project();
    const onProgress = (_: string, done: number) => {
      if (done === change.edits.length) writeFileSync(join(root, saved), 'mine');
    };
    await expect(write(root, change, { onProgress })).rejects.toMatchObject({
      code: 'file-changed',
      message: expect.stringContaining(saved),
    });
    expect(readFiles(root)).toEqual({ ...FILES, [saved]: 'mine' });
  });

  test('a file that is not UTF-8', async () => {
    const root = project({ gbk: new Uint8Array([0x61, 0xd6, 0xd0]) });
    await expectRefusal(root, { edits: [replacing('gbk', 'a', 'b', readFiles(root).gbk)] }, 'file-encoding', 'gbk');
  });

  test.each([
    [creating('skills/old/SKILL.md'), 'skills/old/SKILL.md already'],
    [creating('skills/old/skill.md'), 'skills/old/SKILL.md exists'],
    [creating('Skills/new/SKILL.md'), 'skills exists'],
    [creating('skills/old/SKILL.md/x'), 'skills/old/SKILL.md already'],
    [{ moves: [{ from: 'skills/old', to: 'abilities/A' }] }, 'abilities/a exists'],
  ])('a target that exists: %j', (change, named) => expectRefusal(project(), change, 'target-exists', named));

  test.each(['../x', 'a/../../x', '/x', 'C:/x', 'a\\..\\x', '', '.git/config', 'a/.GIT./x', '.trismind-lsp/lock'])(
    'the path "%s"',
    async (path) => {
      const root = project();
      for (const change of [creating(path), { deletions: [path] }, { moves: [{ from: 'skills', to: path }] }]) {
        await expectRefusal(root, change, 'path-outside-root', path);
      }
    },
  );

  onPosix('a write through a link', async () => {
    const [root, outside] = [project(), project({ file: 'old' })];
    symlinkSync(outside, join(root, 'folder'));
    symlinkSync(join(outside, 'file'), join(root, 'file'));
    for (const change of [
      { edits: [replacing('file', 'old', 'new', 'old')] },
      { edits: [replacing('folder/file', 'old', 'new', 'old')] },
      { deletions: ['folder/file'] },
      { moves: [{ from: 'skills', to: 'folder/skills' }] },
      creating('folder/new'),
    ]) {
      await expectRefusal(root, change, 'write-through-link', 'link');
    }
    symlinkSync(outside, join(root, '.trismind-lsp'));
    await expectRefusal(root, WRITES.set, 'state-folder-invalid', '.trismind-lsp');
    expect(readFiles(outside)).toEqual({ file: 'old' });
  });
});
