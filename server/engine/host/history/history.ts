/** The writes that can be undone: one file for each, in the user's state folder. See docs/undo.md. */
import { commandFor } from '../../base/advice.ts';
import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod/mini';
import { valueAt } from '../../base/data.ts';
import { hashOf } from '../../base/hash.ts';
import { t } from '../../base/language.ts';
import { errorCode, Refusal } from '../../base/refusal.ts';
import { type Environment, userStateFolder } from '../user-folders.ts';
import { systemDisk as disk } from '../transaction/disk.ts';
import { parseJson } from '../transaction/journal.ts';
import { changedSince, REVERSAL, type Reversal } from './reversal.ts';

const VERSION = 1;
const MIB = 1024 * 1024;

export const HISTORY_LIMITS = {
  bytesOfOneWrite: 32 * MIB,
  writesOfOneProject: 100,
  writes: 2000,
  bytes: 256 * MIB,
  days: 30,
};

const count = z.int();
const HEADER = z.object({
  version: z.literal(VERSION),
  /** The operation and what it named, such as `rename skill a → b`. Never a value. */
  title: z.string(),
  files: z.object({ created: count, updated: count, deleted: count, moved: count }),
  /** False for a write that was too large. */
  kept: z.boolean(),
});

export type Header = Omit<z.infer<typeof HEADER>, 'version'>;

/** All that pruning needs is in the name, so that a write reads one listing and no file. */
export interface Entry {
  readonly project: string;
  readonly id: string;
  readonly time: number;
  readonly bytes: number;
  /** Its write, or the undoing of it, had begun and is not known to have ended. */
  readonly isPending: boolean;
}

const NAME = /^(\w{16})-((\d+)-\w{6})-(\d+)\.(jsonl|pending)$/;

export class History {
  readonly folder: string;
  readonly root: string;
  readonly #env: Environment;

  constructor(root: string, env: Environment = {}) {
    this.root = root;
    // A program that lends only a server's variables still has the user's own state folder.
    this.#env = { ...process.env, ...env };
    this.folder = join(userStateFolder(this.#env), 'undo');
  }

  get isOn(): boolean {
    return !/^(?:off|0|false|no)$/i.test(this.#env.TRISMIND_UNDO ?? '') && !fs.existsSync(join(this.folder, 'off'));
  }

  /** For every front and project of this user. Turning it off forgets everything. */
  turn(on: boolean): void {
    if (on) return disk.remove(join(this.folder, 'off'));
    makePrivateFolder(this.folder);
    fs.writeFileSync(join(this.folder, 'off'), '', { mode: 0o600 });
    for (const entry of this.ofAllProjects()) this.remove(entry);
  }

  /** Newest first, and whether or not they still count. */
  ofAllProjects(): Entry[] {
    const names = fs.existsSync(this.folder) ? fs.readdirSync(this.folder) : [];
    return names
      .flatMap((name): Entry[] => {
        const [, project, id = '', time, bytes, suffix] = NAME.exec(name) ?? [];
        return project
          ? [{ project, id, time: Number(time), bytes: Number(bytes), isPending: suffix !== 'jsonl' }]
          : [];
      })
      .sort((a, b) => b.time - a.time);
  }

  ofProject(): Entry[] {
    const project = this.#project();
    return this.ofAllProjects().filter((entry) => entry.project === project);
  }

  /** This project's writes that stand, newest first. */
  entries(): Entry[] {
    return this.ofProject().filter((entry) => !isExpired(entry) && this.#stands(entry));
  }

  headerOf(entry: Entry): Header {
    const descriptor = fs.openSync(this.#fileOf(entry), 'r');
    try {
      const start = Buffer.alloc(8192);
      const [line = ''] = start.toString('utf8', 0, fs.readSync(descriptor, start)).split('\n', 1);
      const data = parseJson(line);
      const version = valueAt(data, ['version']);
      if (typeof version === 'number' && version > VERSION) throw fromNewerVersion(this.#fileOf(entry));
      return this.#parsed(entry, HEADER, data);
    } finally {
      fs.closeSync(descriptor);
    }
  }

  reversalOf(entry: Entry): Reversal {
    const text = fs.readFileSync(this.#fileOf(entry), 'utf8');
    return this.#parsed(entry, REVERSAL, parseJson(text.slice(text.indexOf('\n') + 1)));
  }

  /** Adds a pending entry. Nothing is flushed: a history must not slow a write down. */
  add(header: Header, reversal: Reversal | undefined): Entry {
    makePrivateFolder(this.folder);
    const earlier = this.ofProject();
    const text = `${JSON.stringify({ version: VERSION, ...header })}\n${JSON.stringify(reversal ?? null)}\n`;
    // The order must hold even if the clock is put back.
    const time = Math.max(Date.now(), (earlier[0]?.time ?? 0) + 1);
    const id = `${time}-${randomBytes(3).toString('hex')}`;
    const entry = { project: this.#project(), id, time, bytes: Buffer.byteLength(text), isPending: true };
    try {
      disk.create(this.#fileOf(entry), text, { mode: 0o600 });
    } catch (error) {
      this.remove(entry);
      throw error;
    }
    return entry;
  }

  mark(entry: Entry, isPending: boolean): Entry {
    const marked = { ...entry, isPending };
    disk.rename(this.#fileOf(entry), this.#fileOf(marked));
    return marked;
  }

  remove(entry: Entry): void {
    disk.remove(this.#fileOf(entry));
  }

  /** Decides what killed processes left pending, before another write hides the evidence. It needs the write lock. */
  settle(): void {
    for (const entry of this.ofProject().filter(({ isPending }) => isPending)) {
      if (this.#stands(entry)) this.mark(entry, false);
      else this.remove(entry);
    }
  }

  prune(): void {
    const counts = new Map<string, number>();
    let [writes, bytes] = [0, 0];
    for (const entry of this.ofAllProjects()) {
      const own = (counts.get(entry.project) ?? 0) + 1;
      counts.set(entry.project, own);
      const isSurplus =
        isExpired(entry) ||
        own > HISTORY_LIMITS.writesOfOneProject ||
        ++writes > HISTORY_LIMITS.writes ||
        (bytes += entry.bytes) > HISTORY_LIMITS.bytes;
      if (isSurplus) this.remove(entry);
    }
  }

  /** A pending write counts if the files are as it would leave them. */
  #stands(entry: Entry): boolean {
    try {
      return !entry.isPending || changedSince(this.root, this.reversalOf(entry)).length === 0;
    } catch (error) {
      if (errorCode(error) === undefined) throw error;
      return false;
    }
  }

  #project(): string {
    return hashOf(fs.realpathSync.native(this.root)).slice(0, 16);
  }

  #fileOf({ project, id, bytes, isPending }: Entry): string {
    return join(this.folder, `${project}-${id}-${bytes}.${isPending ? 'pending' : 'jsonl'}`);
  }

  #parsed<Value>(entry: Entry, schema: z.ZodMiniType<Value>, data: unknown): Value {
    const result = schema.safeParse(data);
    if (result.success) return result.data;
    const file = this.#fileOf(entry);
    throw new Refusal('history-invalid', t(`${file} is damaged.`, `${file} 已损坏。`) + skipAdvice());
  }
}

function isExpired({ time }: Entry): boolean {
  return Date.now() - time > HISTORY_LIMITS.days * 24 * 60 * 60 * 1000;
}

/** A recursive `mkdir` can loop for ever where a folder cannot be made, as under `/proc`. */
function makePrivateFolder(folder: string): void {
  if (fs.existsSync(folder)) return;
  if (dirname(folder) !== folder) makePrivateFolder(dirname(folder));
  try {
    fs.mkdirSync(folder, { mode: 0o700 });
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw error;
  }
}

export function skipAdvice(): string {
  return t(
    `\nTo leave that write as it is and reach the one before, run ${commandFor('skipUndo')}.`,
    `\n如需保留那次写入并继续撤销更早的写入，请运行 ${commandFor('skipUndo')}。`,
  );
}

function fromNewerVersion(file: string): Refusal {
  const message = t(
    `${file} was written by a newer trismind-lsp. Undo it with that version.`,
    `${file} 由更新版本的 trismind-lsp 写入，请用该版本撤销。`,
  );
  return new Refusal('history-version', message + skipAdvice());
}
