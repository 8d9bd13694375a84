import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Discovery, MAX_DEPTH } from '../../server/engine/host/watch/discovery.ts';
import { scratchFolder, writeFiles } from '../support/scratch.ts';

const markers = (...roots: string[]) => Object.fromEntries(roots.map((root) => [`${root}/trismind/policy.yaml`, '']));

async function discover(folder: string) {
  const discovery = new Discovery(folder, { changed() {}, limitReached() {} });
  onTestFinished(() => discovery.close());
  await discovery.finished();
  return () => [...discovery.roots].sort();
}

test('stops at its depth, and looks neither into resources nor through links', async () => {
  const folder = scratchFolder();
  const deepest = Array(MAX_DEPTH).fill('d').join('/');
  writeFiles(folder, markers('w/a', 'w/a/skills/s/assets', `w/${deepest}`, `w/${deepest}/d`, 'out/b', 'out/b/c'));
  symlinkSync(join(folder, 'out/b'), join(folder, 'w/to-project'), 'junction');
  symlinkSync(folder, join(folder, 'w/circle'), 'junction');
  expect((await discover(join(folder, 'w')))()).toEqual(['a', deepest, 'to-project']);
});

test('sees a marker written into a folder that was already there', async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'a/trismind'), { recursive: true });
  const roots = await discover(folder);
  expect(roots()).toEqual([]);
  writeFiles(folder, markers('a'));
  await vi.waitFor(() => expect(roots()).toEqual(['a']), 10_000);
});
