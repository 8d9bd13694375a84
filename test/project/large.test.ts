import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { openProject, validate } from '../../server/engine/api/index.ts';
import { ReadAhead } from '../../server/engine/host/disk/read-ahead.ts';
import { generateProject, nodeFolder } from '../bench/projects.ts';
import { scratchFolder, writeFiles } from '../support/scratch.ts';

test('plain folders are read ahead, and unusual ones are left to the caller', async () => {
  const root = scratchFolder();
  writeFiles(root, { 'binary/a.md': Buffer.from([0, 255]), 'nested/inner/a.md': 'x', 'plain/a.md': '\uFEFF行\r\n' });
  // Each try needs its own reader, because a folder that has been asked for is not delivered later.
  const ahead = await vi.waitFor(
    async () => {
      const reader = new ReadAhead(root, ['binary', 'nested', 'gone', 'plain']);
      await new Promise((resolve) => setTimeout(resolve, 500));
      expect([...reader.takeListing('plain')!.entries.keys()]).toEqual(['a.md']);
      return reader;
    },
    { timeout: 60_000 },
  );
  expect(ahead.takeFile('plain/a.md')).toEqual({ status: 'text', text: '行\r\n' });
  expect(['binary', 'nested', 'gone'].map((folder) => ahead.takeListing(folder))).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test('a tree that is read ahead is the one that the caller would make', async () => {
  const root = scratchFolder();
  writeFiles(root, { 'top/a.md': '行', 'top/.keep': '', 'top/inner/b.md': 'b' });
  const tree = await vi.waitFor(
    async () => {
      const reader = new ReadAhead(root, ['top'], new Set(['top']));
      await new Promise((resolve) => setTimeout(resolve, 500));
      expect(reader.takeListing('top')).toBeUndefined();
      return reader.takeTree('top')!.toString();
    },
    { timeout: 60_000 },
  );
  expect(tree).toBe(openProject(root).store.tree('top'));
});

test.skipIf(process.platform === 'win32')('reading ahead and forgetting change no result', async () => {
  const root = scratchFolder();
  generateProject(root, { nodes: 2000 });
  writeFiles(root, {
    [`${nodeFolder(150, 0)}/node.yaml`]:
      'name: a\nschedule: { after: [step_9] }\noutputs: { revised: { type: number } }\n',
    [`${nodeFolder(160, 3)}/prompt.md`]: Buffer.from('\uFEFFx', 'utf16le'),
    [`${nodeFolder(170, 3)}/dod.md`]: '',
  });
  rmSync(join(root, nodeFolder(180, 1), 'description.md'));
  symlinkSync('gone', join(root, nodeFolder(190, 1), 'dod.md'));

  // A live project does neither.
  const [once, live] = [await validate(openProject(root)), await validate(openProject(root, { live: true }))];
  expect(once.report.diagnostics).toHaveLength(7);
  expect(once.report).toEqual(live.report);
  expect(once.report.diagnostics.map(once.excerpt)).toEqual(live.report.diagnostics.map(live.excerpt));
});
