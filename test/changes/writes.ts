import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { type Change, changeOf } from '../../server/engine/base/change.ts';
import { type Disk, intercept, systemDisk } from '../../server/engine/host/transaction/disk.ts';
import { commitChange, type LockOptions, withWriteLock } from '../../server/engine/host/transaction/transaction.ts';

// A child process loads this file too, so it does without vitest.

export const FILES: Record<string, string> = {
  'trismind/config.yaml': '\uFEFFmetadata:\r\n  name: 旅行 # kept\r\n',
  'abilities/a/ability.yaml': 'nodes: [n]\nskills: [old]\n',
  'abilities/a/nodes/n/node.yaml': 'skills: [old]\n',
  'skills/old/SKILL.md': 'name: old\n',
  'skills/old/scripts/run.sh': 'true\n',
};

export function replacing(path: string, word: string, text: string, content = FILES[path]!) {
  const before = content.replace(/^\uFEFF/, '');
  const start = before.indexOf(word);
  return { path, before, edits: [{ start, end: start + word.length, text }] };
}

const referrers = (id: string) =>
  ['abilities/a/ability.yaml', 'abilities/a/nodes/n/node.yaml'].map((path) => replacing(path, 'old', id));

export const WRITES = {
  create: changeOf({
    edits: [replacing('abilities/a/ability.yaml', '[n]', '[n, m]')],
    creations: [
      { path: 'abilities/a/nodes/m/node.yaml', content: 'name: m\n' },
      { path: 'abilities/a/nodes/m/prompt.md', content: 'Go.\n' },
    ],
  }),
  delete: changeOf({ edits: referrers(''), deletions: ['skills/old'] }),
  rename: changeOf({
    edits: [...referrers('new'), replacing('skills/old/SKILL.md', 'old', 'new')],
    moves: [{ from: 'skills/old', to: 'skills/new' }],
  }),
  set: changeOf({ edits: [replacing('trismind/config.yaml', '旅行', 'trip')] }),
};

export function write(root: string, change: Partial<Change>, options: LockOptions = {}) {
  return withWriteLock(root, () => commitChange(root, changeOf(change), options), options);
}

/** Every file, folder and link under `root`, with its mode and bytes. */
export function snapshot(root: string, folder = '', found: Record<string, string> = {}) {
  for (const name of existsSync(root) ? readdirSync(join(root, folder)) : []) {
    const path = folder + name;
    const stats = lstatSync(join(root, path));
    if (stats.isSymbolicLink()) found[path] = `link ${readlinkSync(join(root, path))}`;
    else found[path] = `${stats.mode.toString(8)} ${stats.isFile() ? readFileSync(join(root, path), 'latin1') : ''}`;
    if (stats.isDirectory()) snapshot(root, `${path}/`, found);
  }
  return found;
}

export const systemError = (code: string) => Object.assign(new Error(code), { code });

const CHANGING = new Set<keyof Disk>([
  'create',
  'link',
  'setMode',
  'hardLink',
  'rename',
  'makeFolder',
  'removeEmptyFolder',
  'remove',
]);

/** The real disk without its flushes, which only a power cut could tell from it. */
export const quickDisk: Disk = {
  ...systemDisk,
  create: (file, content, options) => systemDisk.create(file, content, { ...options, flush: false }),
  flushFolder() {},
};

/** Calls `strike` in place of the operation with this number. A file being written is left half written. */
export function diskStruckAt(point: number, strike: () => void, { changingOnly = false, forGood = false } = {}) {
  const counter = { seen: 0, struck: false };
  const disk = intercept(quickDisk, (run, name, [path, content]) => {
    if (counter.struck && forGood) strike();
    if ((changingOnly && !CHANGING.has(name)) || counter.seen++ !== point) return run();
    counter.struck = true;
    if (name === 'create' && typeof content === 'string')
      quickDisk.create(String(path), content.slice(0, content.length / 2));
    return strike();
  });
  return { disk, counter };
}

/** A disk that stops for good when the journal is about to go: all is done, and none of it counts. */
export function diskDyingAtTheEnd(die: () => void = () => {}) {
  let dead = false;
  return intercept(quickDisk, (run, name, [path]) => {
    dead ||= name === 'remove' && String(path).endsWith('journal.json');
    if (!dead) return run();
    die();
    throw systemError('EIO');
  });
}

/** By default, the lock of a process that is gone. */
export const lockOf = (fields: object) => JSON.stringify({ pid: 2 ** 30, host: hostname(), ...fields });

export async function interrupt(root: string, change: Partial<Change>) {
  await write(root, change, { disk: diskDyingAtTheEnd() }).catch(() => {});
  writeFileSync(join(root, '.trismind-lsp/lock'), lockOf({}));
}
