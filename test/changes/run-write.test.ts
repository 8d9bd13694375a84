import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import * as z from 'zod/mini';
import { Refusal } from '../../server/engine/base/refusal.ts';
import { type Change, changeOf } from '../../server/engine/base/change.ts';
import { defineWrite } from '../../server/engine/operations/operation.ts';
import { runWrite } from '../../server/engine/operations/run-write.ts';
import { BASE, PATHS } from '../support/fixture.ts';
import { readFiles, scratchFolder, writeFiles } from '../support/scratch.ts';
import { project } from './project.ts';
import { interrupt, replacing, snapshot } from './writes.ts';

const append = defineWrite({
  description: () => '',
  input: z.object({ text: z.string() }),
  plan(project, { text }) {
    const before = project.store.text(PATHS.system)!;
    const edits = [{ path: PATHS.system, before, edits: [{ start: before.length, end: before.length, text }] }];
    return { change: changeOf({ edits }), notices: [{ code: 'own', message: '' }], details: { added: text } };
  },
});

const fixed = (change: Partial<Change>) =>
  defineWrite({
    description: () => '',
    input: z.object({}),
    plan: () => ({ change: changeOf(change), notices: [], details: {} }),
  });

const deleteSkill = fixed({ deletions: ['skills/parse_intent'] });

test('a dry run writes nothing, and the write then does what it showed', async () => {
  const root = project(BASE);
  const before = snapshot(root);
  const guard = () => expect(snapshot(root)).toEqual(before);
  const preview = await runWrite(root, append, { text: 'More.\n' }, { dryRun: true, guard });
  expect(preview).toMatchObject({ updated: [PATHS.system], added: 'More.\n', notices: [{ code: 'own' }] });
  guard();
  expect(await runWrite(root, append, { text: 'More.\n' }, { expectPlan: preview.planId })).toEqual({
    ...preview,
    undoId: expect.any(String),
  });
  expect(readFiles(root)).toEqual({ ...BASE, [PATHS.system]: `${BASE[PATHS.system]}More.\n` });
});

test('a step that fails after the commit is a notice, and the write stands', async () => {
  const root = project(BASE);
  const env = new Proxy(
    {},
    {
      get() {
        throw new Error('No room.');
      },
    },
  );
  const { notices } = await runWrite(root, fixed({ deletions: ['tools/mcp/github'] }), {}, { env });
  expect(notices).toMatchObject([{ code: 'state-not-updated', message: expect.stringContaining('No room.') }]);
  expect(existsSync(join(root, 'tools/mcp/github'))).toBe(false);
});

test('a file added since the preview is named, and kept', async () => {
  const root = project(BASE);
  const { planId } = await runWrite(root, deleteSkill, {}, { dryRun: true });
  writeFiles(root, { 'skills/parse_intent/mine.md': 'mine' });
  await expect(runWrite(root, deleteSkill, {}, { expectPlan: planId })).rejects.toMatchObject({
    code: 'plan-changed',
    message: expect.stringContaining('for skills/parse_intent/mine.md.'),
  });
  expect(readFiles(root)).toEqual({ ...BASE, 'skills/parse_intent/mine.md': 'mine' });
});

const refuse = () => {
  throw new Refusal('unsaved', '');
};

test.each([
  ['invalid-input', { text: 1 }, {}],
  ['adds-error', { text: '{% if' }, {}],
  ['adds-error', { text: '{% if' }, { dryRun: true }],
  ['plan-changed', { text: 'x' }, { expectPlan: 'from elsewhere' }],
  ['unsaved', { text: 'x' }, { guard: refuse }],
  ['cancelled', { text: 'x' }, { signal: AbortSignal.abort() }],
])('%s leaves the project as it was', async (code, input, options) => {
  const root = project(BASE);
  const before = snapshot(root);
  await expect(runWrite(root, append, input, options)).rejects.toMatchObject({ code });
  expect(snapshot(root)).toEqual(before);
});

test('each of several writes at once plans on what the last one left', async () => {
  const root = project(BASE);
  await Promise.all(['1', '2', '3', '4'].map((text) => runWrite(root, append, { text })));
  expect(readFiles(root)[PATHS.system]!.match(/\d/g)?.sort()).toEqual(['1', '2', '3', '4']);
});

test('slow preparation holds no lock, and the plan sees what changed meanwhile', async () => {
  const root = project(BASE);
  const slow = defineWrite({
    ...append,
    async prepare(project) {
      project.store.text(PATHS.system);
      expect(existsSync(join(root, '.trismind-lsp'))).toBe(false);
      await runWrite(root, append, { text: 'first ' });
      return 'second';
    },
    plan: (project, _, text) => append.plan(project, { text }, undefined),
  });
  await runWrite(root, slow, { text: '' });
  expect(readFiles(root)[PATHS.system]).toMatch(/first second$/);
});

test('an interrupted write is reported by a dry run, and undone before a write', async () => {
  const root = project(BASE);
  await interrupt(root, { edits: [replacing(PATHS.system, 'You', 'We', BASE[PATHS.system])] });
  const midway = snapshot(root);
  expect((await runWrite(root, fixed({}), {}, { dryRun: true })).notices).toMatchObject([
    { code: 'write-interrupted' },
  ]);
  expect(snapshot(root)).toEqual(midway);
  expect((await runWrite(root, fixed({}), {})).notices).toMatchObject([{ code: 'write-undone' }]);
  expect(readFiles(root)).toEqual(BASE);
});

test.skipIf(process.platform === 'win32')('a read-only checkout can still be previewed', async () => {
  const root = project(BASE);
  chmodSync(join(root, 'skills'), 0o555);
  onTestFinished(() => chmodSync(join(root, 'skills'), 0o755));
  expect(await runWrite(root, deleteSkill, {}, { dryRun: true })).toMatchObject({
    deleted: ['skills/parse_intent'],
    notices: [{ code: 'read-only' }],
  });
});

test('a project can be made where no folder is yet', async () => {
  const root = join(scratchFolder(), 'new/agent');
  const init = fixed({ creations: Object.entries(BASE).map(([path, content]) => ({ path, content })) });
  const { planId } = await runWrite(root, init, {}, { dryRun: true });
  expect(existsSync(root)).toBe(false);
  await runWrite(root, init, {}, { expectPlan: planId });
  expect(readFiles(root)).toEqual(BASE);
});
