import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Refusal } from '../../server/engine/base/refusal.ts';
import { HISTORY_LIMITS } from '../../server/engine/host/history/history.ts';
import { openProject } from '../../server/engine/host/open.ts';
import { idsOf } from '../../server/engine/model/resources.ts';
import { snapshot } from '../changes/writes.ts';
import { runCli } from '../support/cli.ts';
import { PATHS } from '../support/fixture.ts';
import { startEditor } from '../support/lsp.ts';
import { writeFiles } from '../support/scratch.ts';
import { FILES, onDisk } from './support.ts';

const SKILL = { kind: 'skill', id: 'parse_intent' };
const setName = (value: string) => ({ kind: 'config', key: 'metadata.name', value });
const isWindows = process.platform === 'win32';
const entriesIn = (state: string) => {
  const folder = join(state, 'trismind-lsp/undo');
  return readdirSync(folder)
    .sort()
    .map((name) => join(folder, name));
};

/** With what git would not have: a clone's own folder, bytes that are no text, modes, a link, an empty folder. */
function untidy() {
  const project = onDisk({
    ...FILES,
    [PATHS.ability]: `\uFEFF${FILES[PATHS.ability].replaceAll('\n', '\r\n')}`,
    'skills/parse_intent/.git/HEAD': 'ref\n',
    'skills/parse_intent/scripts/run.sh': 'true\n',
    '.trellis/tasks/a/check.jsonl': `{"file": "${PATHS.skill}"}\n{"file": "${PATHS.plan}"}\n`,
  });
  const inSkill = (path: string) => join(project.root, 'skills/parse_intent', path);
  writeFileSync(inSkill('笔记.bin'), Buffer.from([0, 255, 254]), { mode: 0o600 });
  mkdirSync(inSkill('empty'), { mode: 0o700 });
  chmodSync(inSkill('scripts/run.sh'), 0o755);
  chmodSync(join(project.root, PATHS.ability), 0o640);
  if (!isWindows) symlinkSync('scripts/run.sh', inSkill('run'));
  return project;
}

const choices = fc.record({
  op: fc.constantFrom('create', 'delete', 'rename', 'copy', 'move', 'set', 'unset'),
  kind: fc.constantFrom('ability', 'node', 'skill', 'tool'),
  pick: fc.nat(9),
  name: fc.constantFrom('a', 'b', 'plan', 'general', 'parse_intent'),
});

function stepFor(root: string, { op, kind, pick, name }) {
  const one = (of) => idsOf(openProject(root), of).at(pick % idsOf(openProject(root), of).length) ?? 'no/ne';
  if (op === 'create') return { op, kind, id: kind === 'node' ? `${one('ability')}/${name}` : name };
  if (op === 'delete') return { op, kind, id: one(kind) };
  if (op === 'move')
    return { op, ids: [one('node')], to: idsOf(openProject(root), 'ability').at(-name.length % 2), force: true };
  if (op === 'set') return { op, kind: 'node', id: one('node'), key: 'name', value: `名 ${name}` };
  return op === 'unset'
    ? { op, kind: 'ability', id: one('ability'), key: 'skills' }
    : { op, kind, id: one(kind), newId: name };
}

const unlessRefused = (error: unknown) => {
  if (!(error instanceof Refusal)) throw error;
};

test('random writes and as many undos restore every byte, one by one or as one apply', async () => {
  let written = 0;
  const property = fc.asyncProperty(fc.array(choices, { minLength: 3, maxLength: 8 }), async (list) => {
    const { root, run, refusal } = untidy();
    const states = [snapshot(root)];
    const steps: object[] = [];
    for (const choice of list) {
      const { op, ...input } = stepFor(root, choice);
      if (!(await run(op, input).catch(unlessRefused))?.undoId) continue;
      steps.push({ op, ...input });
      states.push(snapshot(root));
    }
    written += steps.length;
    const end = states.pop()!;
    for (const state of states.toReversed()) {
      await run('undo');
      expect(snapshot(root)).toEqual(state);
    }
    expect(await refusal('undo')).toMatch(/^nothing-to-undo/);

    const start = snapshot(root);
    const { undoId } = await run('apply', { steps });
    // One write makes no folder that it would leave empty.
    const filesOf = (state) => Object.entries(state).filter(([, what]) => !/^40\d+ $/.test(String(what)));
    expect(filesOf(snapshot(root))).toEqual(filesOf(end));
    if (undoId) await run('undo', { undoId });
    expect(snapshot(root)).toEqual(start);
  });
  await fc.assert(property, { numRuns: Number(process.env.RUNS ?? 20) });
  expect(written).toBeGreaterThan(40);
});

test('a deleted folder comes back whole, and the history is private', async () => {
  const { root, state, run } = untidy();
  const before = snapshot(root);
  await run('delete', SKILL);
  const [entry] = entriesIn(state);
  if (!isWindows) expect([entry, join(entry, '..')].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o700]);
  await run('undo', {}, { dryRun: true });
  expect((await run('undo')).undone).toMatchObject({ title: 'delete skill parse_intent' });
  expect([snapshot(root), entriesIn(state)]).toEqual([before, []]);
});

test.each([
  ['delete', SKILL, PATHS.ability],
  ['delete', SKILL, 'skills/parse_intent/mine.md'],
  ['rename', { kind: 'node', id: 'general/spare', newId: 'idle' }, 'abilities/general/nodes/idle/prompt.md'],
  ['create', { kind: 'skill', id: 'a' }, 'skills/a/scripts/mine.sh'],
  ['copy', { ...SKILL, newId: 'a' }, 'skills/a/.env'],
])('after %s %j, it refuses over %s and names it', async (name, input, file) => {
  const { root, run, refusal } = onDisk();
  await run(name, input);
  writeFiles(root, { [file]: 'name: mine\n' });
  expect(await refusal('undo')).toMatch(new RegExp(`^file-changed: [^]*${file.replace('/mine.md', '')}`));
});

test('edits elsewhere are no obstacle, even one that the undo breaks', async () => {
  const { root, run, files } = onDisk();
  await run('create', { kind: 'skill', id: 'a' });
  const mine = { 'abilities/other/nodes/rest/node.yaml': 'name: Rest\nskills: [a]\n' };
  writeFiles(root, { ...mine, 'skills/a/.DS_Store': '' });
  expect((await run('undo')).notices).toMatchObject([{ code: 'ref-unresolved' }]);
  expect(files()).toEqual({ ...FILES, ...mine });
});

test('an undoId takes back exactly its write, or says which stands in the way', async () => {
  const { run, refusal, ask } = onDisk();
  const { undoId } = await run('delete', SKILL);
  await run('set', setName('secret-ish'));
  expect(await refusal('undo', { undoId })).toMatch(/^undo-not-last: [^]*set config metadata\.name$/);
  expect(await ask('history.forget', { what: 'last' })).toEqual({ forgotten: 1 });
  await run('undo', { undoId });
  expect(await refusal('undo', { undoId })).toMatch(/^nothing-to-undo/);
});

test('a write too large to keep says so in its plan, and is not passed over', async () => {
  const { root, run, refusal } = onDisk({ ...FILES, 'skills/parse_intent/model.bin': '' });
  truncateSync(join(root, 'skills/parse_intent/model.bin'), HISTORY_LIMITS.bytesOfOneWrite + 1);
  await run('set', setName('a'));
  expect((await run('delete', SKILL, { dryRun: true })).notices[0].code).toBe('undo-too-large');
  expect(await run('delete', SKILL)).not.toHaveProperty('undoId');
  expect(await refusal('undo')).toMatch(/^undo-too-large: [^]*--skip/);
});

test('a history that cannot be written is a notice', async () => {
  const { state, run, files } = onDisk();
  writeFiles(state, { 'trismind-lsp': 'a file' });
  expect(await run('set', setName('a'))).toMatchObject({ notices: [{ code: 'history-not-written' }] });
  expect(files()[PATHS.config]).toContain('name: a');
});

test('it is bounded by count, size and age', async () => {
  const limits = { ...HISTORY_LIMITS };
  onTestFinished(() => void (Object.assign(HISTORY_LIMITS, limits), vi.useRealTimers()));
  const { state, run, ask } = onDisk();
  HISTORY_LIMITS.writesOfOneProject = 3;
  for (const name of 'abcd') await run('set', setName(name));
  expect(entriesIn(state)).toHaveLength(3);
  HISTORY_LIMITS.bytes = statSync(entriesIn(state)[0]).size * 2;
  await run('set', setName('e'));
  expect(entriesIn(state)).toHaveLength(2);
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 31 * 24 * 3600_000 });
  expect(await ask('history.list')).toEqual([]);
  await run('set', setName('f'));
  expect(entriesIn(state)).toHaveLength(1);
});

test('a write or an undo that is rolled back leaves the history as it was', async () => {
  const { run, ask, files } = onDisk();
  const cancelled = (name: string, input = {}) => {
    const controller = new AbortController();
    const onProgress = (step: string, done: number) => step === 'Writing files' && done > 0 && controller.abort();
    return expect(run(name, input, { signal: controller.signal, onProgress })).rejects.toMatchObject({
      code: 'cancelled',
    });
  };
  await cancelled('delete', SKILL);
  expect(await ask('history.list')).toEqual([]);
  await run('delete', SKILL);
  await cancelled('undo');
  await run('undo');
  expect(files()).toEqual(FILES);
});

test('an entry left pending by a kill counts only if its write stands', async () => {
  const { root, state, run, ask } = onDisk();
  await run('set', setName('a'));
  const [entry] = entriesIn(state);
  renameSync(entry, entry.replace(/jsonl$/, 'pending'));
  expect(await ask('history.list')).toHaveLength(1);
  writeFiles(root, FILES);
  expect(await ask('history.list')).toEqual([]);
  await run('set', setName('a'));
  expect(await ask('history.list')).toHaveLength(1);
});

test.each([
  ['"version":1', '"version":2', /^history-version/],
  ['"edits":', '"edit":', /^history-invalid/],
  ['"path":"trismind', '"path":"../trismind', /^history-invalid/],
])('an entry with %s as %s is refused', async (old, text, said) => {
  const { state, run, refusal } = onDisk();
  await run('set', setName('a'));
  const [entry] = entriesIn(state);
  writeFileSync(entry, readFileSync(entry, 'utf8').replace(old, text));
  expect(await refusal('undo')).toMatch(said);
});

test('it can be turned off, by a command or a variable', async () => {
  const { state, run, ask, refusal } = onDisk();
  await run('set', setName('a'));
  await ask('history.turn', { on: false });
  expect(await run('set', setName('b'))).not.toHaveProperty('undoId');
  expect(await refusal('undo')).toMatch(/^history-off/);
  await ask('history.turn', { on: true });
  await run('set', setName('c'), { env: { XDG_STATE_HOME: state, TRISMIND_UNDO: 'off' } });
  expect(entriesIn(state)).toEqual([]);
});

test('the command line undoes what an editor wrote, and the editor asks before it undoes', async () => {
  const editor = await startEditor(FILES);
  const before = snapshot(editor.root);
  const { undoId } = await editor.command('move', { ids: ['general/spare'], to: 'other' });
  await editor.command('copy', { ...SKILL, newId: 'twin' });
  expect(runCli(editor.root, 'undo --list').stdout).toMatch(
    /copy skill parse_intent → twin[^]*move general\/spare → other/,
  );
  expect(runCli(editor.root, 'undo --json').json().error.code).toBe('confirmation-required');
  expect(runCli(editor.root, 'undo --yes').status).toBe(0);
  const asked: string[] = [];
  editor.handlers['window/showMessageRequest'] = ({ message, actions }) => (asked.push(message), actions[1]);
  await editor.command('undo', { undoId });
  expect(asked).toEqual([expect.stringContaining('Undo "move general/spare → other"?')]);
  expect(snapshot(editor.root)).toEqual(before);
});
