import { chmodSync, type FSWatcher, mkdirSync, renameSync, rmSync, symlinkSync, unlinkSync, watch } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { LiveFindings, openProject, validate, watchProject } from '../../server/engine/api/index.ts';
import { compareReported } from '../../server/engine/check/findings.ts';
import { BASE, type Files, PATHS } from '../support/fixture.ts';
import { scratchFolder, writeFiles } from '../support/scratch.ts';
import { applyOutside, outsideChange } from './changes.ts';

const SKILL = BASE[PATHS.skill];

/** A watched project that is checked after each change, as the fronts do, with the watches that it holds. */
function follow(files: Files, { limit = Infinity, root = join(scratchFolder(), 'project') } = {}) {
  writeFiles(root, files);
  const watches = new Set<FSWatcher>();
  const onLimit = vi.fn();
  const watched = watchProject(root, {
    onChange: () => live.update(),
    onLimit,
    watchFunction(path, options, listener) {
      if (watches.size >= limit) throw Object.assign(new Error('no more watches'), { code: 'ENOSPC' });
      const watcher = watch(path, options, listener);
      watches.add(watcher);
      return watcher.on('close', () => watches.delete(watcher));
    },
  });
  onTestFinished(() => watched.close());
  const live = new LiveFindings(watched.project);
  live.update();
  const found = () => live.files().flatMap((file) => live.known(file).map(({ reported }) => reported));
  /** Waits until the findings are those of a fresh run, and gives their codes. */
  const agreed = async () => {
    const { diagnostics } = (await validate(openProject(root))).report;
    await vi.waitFor(() => expect(found().sort(compareReported)).toEqual(diagnostics), {
      timeout: 10_000,
      interval: 5,
    });
    return diagnostics.map(({ code }) => code);
  };
  return { root, watched, watches, onLimit, agreed };
}

test('after any outside changes the findings equal a fresh run', async () => {
  const steps = fc.array(fc.tuple(outsideChange, fc.constantFrom(0, 0, 1, 20)), { maxLength: 12, size: 'max' });
  await fc.assert(
    fc.asyncProperty(steps, async (changes) => {
      const { root, watched, agreed } = follow(BASE);
      for (const [change, pause] of changes) {
        applyOutside(root, change);
        if (pause) await sleep(pause);
      }
      await agreed().finally(() => watched.close());
    }),
    { numRuns: Math.ceil(fc.readConfigureGlobal().numRuns! / 8) },
  );
});

test('at the limit on watches it says so once, and rescans', async () => {
  const { root, agreed, onLimit } = follow(BASE, { limit: 0 });
  writeFiles(root, { [PATHS.respond]: 'name: Respond\nskills: [later]\n', 'skills/odd/notes.md': '' });
  expect(await agreed()).toEqual(['ref-unresolved', 'file-missing']);
  writeFiles(root, { 'skills/odd/SKILL.md': SKILL.replace('parse_intent', 'later') });
  renameSync(join(root, 'skills/odd'), join(root, 'skills/later'));
  expect(await agreed()).toEqual([]);
  expect(onLimit).toHaveBeenCalledTimes(1);
});

test('follows a linked Skill whose target changes, goes and comes back', async () => {
  const { root, agreed } = follow({ ...BASE, [PATHS.respond]: 'name: Respond\nskills: [shared]\n' });
  const target = join(root, '../library/shared');
  const good = { 'SKILL.md': SKILL.replace('parse_intent', 'shared') };
  writeFiles(target, good);
  symlinkSync(target, join(root, 'skills/shared'), 'junction');
  const clean = await agreed();
  writeFiles(target, { 'SKILL.md': SKILL });
  expect(await agreed()).not.toEqual(clean);
  rmSync(target, { recursive: true });
  expect(await agreed()).not.toEqual(clean);
  writeFiles(target, good);
  expect(await agreed()).toEqual(clean);
});

test('follows an external Knowledge source, even one whose folders do not exist yet', async () => {
  const outside = join(scratchFolder(), 'mounted/later/docs');
  const retrieval = `knowledge:\n  guides:\n    path: ${JSON.stringify(outside)}\n    external: true\n`;
  const { agreed } = follow({ ...BASE, [PATHS.retrieval]: retrieval });
  const missing = await agreed();
  writeFiles(outside, { 'deep/a.md': 'Text.\n' });
  const present = await agreed();
  expect(present).not.toEqual(missing);
  writeFiles(outside, { 'deep/a.md': Buffer.from('\uFEFFText.\n', 'utf16le') });
  expect(await agreed()).toContain('file-encoding');
  rmSync(outside, { recursive: true });
  expect(await agreed()).toEqual(missing);
});

test('follows a root that is removed and made again', async () => {
  const { root, agreed } = follow(BASE);
  rmSync(root, { recursive: true });
  expect(await agreed()).not.toEqual([]);
  writeFiles(root, BASE);
  expect(await agreed()).toEqual([]);
  writeFiles(root, { [PATHS.plan]: ': [' });
  expect(await agreed()).toHaveLength(1);
});

test.skipIf(process.platform === 'win32' || process.getuid?.() === 0)('follows permissions', async () => {
  const { root, agreed } = follow(BASE);
  chmodSync(join(root, 'skills/parse_intent'), 0);
  await agreed().finally(() => chmodSync(join(root, 'skills/parse_intent'), 0o755));
  writeFiles(root, { [PATHS.skill]: SKILL.replace('parse_intent', 'other') });
  expect(await agreed()).toHaveLength(1);
});

test('holds no watch for ignored or removed folders, and none once closed', async () => {
  const { root, watches, watched, agreed } = follow(BASE);
  const atRest = watches.size;
  mkdirSync(join(root, 'node_modules/a'), { recursive: true });
  writeFiles(root, { 'skills/odd/scripts/a/b.txt': '' });
  await agreed();
  rmSync(join(root, 'skills/odd'), { recursive: true });
  await agreed();
  await vi.waitFor(() => expect(watches.size).toBe(atRest));
  watched.close();
  await vi.waitFor(() => expect(watches.size).toBe(0));
});

test.each(['../current', '../current/.', '../outer'])('follows a link on the way, from %s', async (target) => {
  const { root, agreed } = follow({ ...BASE, [PATHS.respond]: 'name: Respond\nskills: [parse_intent]\n' });
  const beside = (name) => join(root, '..', name);
  renameSync(join(root, 'skills'), beside('v1'));
  mkdirSync(beside('v2'));
  symlinkSync('v1', beside('current'), 'junction');
  symlinkSync('current', beside('outer'), 'junction');
  symlinkSync(target, join(root, 'skills'), 'junction');
  await sleep(100);
  const clean = await agreed();
  unlinkSync(beside('current'));
  symlinkSync('v2', beside('current'), 'junction');
  expect(await agreed()).toContain('ref-unresolved');
  writeFiles(beside('v2'), { 'parse_intent/SKILL.md': SKILL });
  expect(await agreed()).toEqual(clean);
});

test('a watch that names its own folder by its absolute path, as Windows does without end, is closed', async () => {
  const { root, watches, agreed } = follow(BASE);
  await agreed();
  const first = [...watches];
  for (const watcher of first) watcher.emit('change', 'rename', String.raw`\\?\C:\project`);
  await vi.waitFor(() => expect(first.filter((watcher) => watches.has(watcher))).toEqual([]));
  await agreed();
  writeFiles(root, { [PATHS.skill]: '' });
  expect(await agreed()).not.toEqual([]);
});
