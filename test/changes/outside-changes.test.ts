import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { intercept } from '../../server/engine/host/transaction/disk.ts';
import { recoverInterruptedWrite } from '../../server/engine/host/transaction/transaction.ts';
import { readFiles, writeFiles } from '../support/scratch.ts';
import { childRunner, project } from './project.ts';
import { FILES, interrupt, quickDisk, replacing, snapshot, WRITES, write } from './writes.ts';

const STATE = '.trismind-lsp';
const ABILITY = 'abilities/a/ability.yaml';
const NODE = 'abilities/a/nodes/n/node.yaml';

const recover = (root: string) => recoverInterruptedWrite(root, { disk: quickDisk });
const ownFiles = (root: string) =>
  Object.fromEntries(Object.entries(readFiles(root)).filter(([path]) => !/^\.(git|trismind-lsp)\//.test(path)));

/** What version 1 left at each kill that left a journal, as what differs from the kill before. */
const STORED = JSON.parse(readFileSync(new URL('kills-v1.json', import.meta.url), 'utf8'));

function storedKills(name: string) {
  let files: Record<string, string | null> = FILES;
  return STORED[name].map((difference) => {
    files = { ...files, ...difference };
    const root = project({});
    for (const [path, text] of Object.entries(files)) {
      if (text === null) continue;
      if (path.endsWith('/')) mkdirSync(join(root, path), { recursive: true });
      else writeFiles(root, { [path]: text });
    }
    return root;
  });
}

async function realKills(name: string) {
  const run = childRunner();
  const roots: string[] = [];
  for (let point = 0; ; point++) {
    const root = project();
    if (await run(root, 'write', String(point), JSON.stringify(WRITES[name])).succeeded) return roots;
    if (existsSync(join(root, STATE, 'journal.json'))) roots.push(root);
  }
}

describe.each([
  ['this version', realKills],
  ['the first release', storedKills],
])('after a kill of %s', (_, kills) => {
  test.each(['create', 'delete', 'rename'])('a %s is undone only if that leaves all as before', async (name) => {
    const done = project();
    await write(done, WRITES[name]);
    const after = readFiles(done);
    const roots = await kills(name);
    expect(roots.length).toBeGreaterThan(3);
    for (const [point, killed] of roots.entries()) {
      const midway = ownFiles(killed);
      const copy = () => {
        const root = project({});
        cpSync(killed, root, { recursive: true });
        return root;
      };
      const replaceAll = (root: string, files: Record<string, string>) => {
        for (const folder of ['abilities', 'skills']) rmSync(join(root, folder), { recursive: true });
        writeFiles(root, files);
      };

      let root = copy();
      expect(await recover(root), `untouched, ${point}`).toMatchObject([{ code: 'write-undone' }]);
      expect(snapshot(root)).toEqual(snapshot(project()));

      for (const path of Object.keys(midway).filter((file) => file in FILES)) {
        root = copy();
        appendFileSync(join(root, path), '# mine\n');
        const reached = midway[path] !== FILES[path];
        const code = reached ? 'recovery-stopped' : 'write-undone';
        expect(await recover(root), `${path} edited, ${point}`).toMatchObject([{ code }]);
        expect(ownFiles(root)).toEqual({ ...(reached ? midway : FILES), [path]: `${midway[path]}# mine\n` });
      }

      // Once the last step is made, or about to be, nothing tells a finishing hand from the write's own.
      if (point >= roots.length - (name === 'rename' ? 2 : 1)) continue;
      root = copy();
      replaceAll(root, after);
      const notices = await recover(root);
      expect(notices.map(({ code }) => code)).toEqual(point === 0 ? [] : ['recovery-stopped']);
      expect(ownFiles(root), `finished by hand, ${point}`).toEqual(after);

      root = copy();
      replaceAll(root, FILES);
      await recover(root);
      expect(readFiles(root), `put back by hand, ${point}`).toEqual(FILES);
    }
  });
});

/** A disk that lets `act` cut in just after the write has replaced this file. */
function diskCutInto(path: string, act: () => void) {
  let acted = false;
  return intercept(quickDisk, (run, name, [, to]) => {
    const result = run();
    if (name === 'rename' && String(to).replaceAll('\\', '/').endsWith(path) && !acted) {
      acted = true;
      act();
    }
    return result;
  });
}

test('an edit that was finished by hand, with more besides, is not half undone', async () => {
  const root = project();
  await interrupt(root, { edits: WRITES.rename.edits });
  writeFiles(root, { [`${STATE}/files/2.new`]: 'name: new\n', 'skills/old/SKILL.md': 'name: new\nmore: mine\n' });
  const before = ownFiles(root);
  expect(await recover(root)).toMatchObject([{ code: 'recovery-stopped' }]);
  expect(ownFiles(root)).toEqual(before);
});

describe('in a git repository', () => {
  function repository() {
    const root = project();
    const git = (words: string) =>
      execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...words.split(' ')], {
        cwd: root,
        encoding: 'utf8',
        stdio: 'pipe',
      });
    const commit = () => ['add -A', 'commit -m change --no-gpg-sign'].forEach(git);
    ['init -b main', 'config core.autocrlf false'].forEach(git);
    commit();
    return { root, git, commit };
  }

  test('a write that was killed after its last step, and then committed, stays', async () => {
    const { root, git, commit } = repository();
    await interrupt(root, WRITES.rename);
    commit();
    expect(await recover(root)).toMatchObject([{ code: 'recovery-stopped' }]);
    expect(git('status --short')).toBe('');
  });

  test('packing the refs is no move', async () => {
    const { root, git } = repository();
    await interrupt(root, WRITES.rename);
    git('pack-refs --all');
    expect(await recover(root)).toMatchObject([{ code: 'write-undone' }]);
  });

  test.each([
    ['checkout -- .', {}],
    ['checkout other', { 'abilities/a/nodes/m/node.yaml': 'skills: [old]\n' }],
    ['checkout -f other', { [ABILITY]: 'skills: [old]\n' }],
    ['checkout other -- .', { [ABILITY]: 'skills: [old]\n' }],
  ])('`git %s` in the middle of a write leaves what git checked out', async (command, theirs) => {
    const { root, git, commit } = repository();
    git('checkout -b other');
    writeFiles(root, { ...theirs, mark: '' });
    commit();
    git('checkout main');
    const disk = diskCutInto(ABILITY, () => git(command));
    await expect(write(root, WRITES.rename, { disk })).rejects.toMatchObject({ code: 'file-changed' });
    const { mark: _, ...files } = ownFiles(root);
    expect(files).toEqual({ ...FILES, ...theirs });
    expect(existsSync(join(root, STATE))).toBe(false);
  });

  test.each(['checkout -f other', 'checkout other -- .'])(
    '`git %s` of the same change in the middle of a write is not half taken back',
    async (command) => {
      const { root, git, commit } = repository();
      git('checkout -b other');
      await write(root, WRITES.rename);
      commit();
      git('checkout main');
      const disk = diskCutInto(ABILITY, () => git(command));
      await expect(write(root, WRITES.rename, { disk })).rejects.toMatchObject({ code: 'recovery-stopped' });
      expect(await recover(root)).toMatchObject([{ code: 'recovery-stopped' }]);
      expect(git('diff other --name-only --diff-filter=MD')).toBe('');
    },
  );

  test('a write in a hook, while git holds its lock, counts', async () => {
    const { root } = repository();
    writeFileSync(join(root, '.git/index.lock'), '');
    await write(root, WRITES.rename, { disk: quickDisk });
    expect(ownFiles(root)[NODE]).toBe('skills: [new]\n');
  });
});

test('a save on top of what the write has just written does not stop it', async () => {
  const root = project();
  const disk = diskCutInto(ABILITY, () => appendFileSync(join(root, ABILITY), '# mine\n'));
  await write(root, WRITES.rename, { disk });
  expect(readFiles(root)[ABILITY]).toBe('nodes: [n]\nskills: [new]\n# mine\n');
});

test('a write whose journal will not go does not count', async () => {
  const root = project();
  const disk = intercept(
    quickDisk,
    (run, name, [path]) => (name === 'remove' && /journal/.test(String(path))) || run(),
  );
  await expect(write(root, { edits: [replacing(NODE, 'old', 'new')] }, { disk })).rejects.toMatchObject({
    message: expect.stringContaining('journal.json could not be removed'),
  });
  expect(ownFiles(root)).toEqual(FILES);
});
