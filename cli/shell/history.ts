import { closeSync, fchmodSync, fstatSync, mkdirSync, openSync, readFileSync, renameSync, writeSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { userStateFolder } from '../../server/engine/api/operations.ts';

export interface HistoryEntry {
  readonly line: string;
  /** Whether later shells get it too. */
  readonly isSaved: boolean;
}

const MOST_LINES = 1000;
const LONGEST_LINE = 1000;
const FULL_BYTES = 64 * 1024;

/**
 * A line of UTF-8 for each command. Shells only append, so several can share the file. A full one becomes `.old`, in
 * place of the one before. A history that cannot be read or written is no reason to stop, so errors are dropped.
 */
export class History {
  /** Oldest first. */
  readonly lines: string[];
  readonly #path: string;

  constructor(path = join(userStateFolder(), 'history')) {
    this.#path = path;
    this.lines = [...linesIn(`${path}.old`), ...linesIn(path)].slice(-MOST_LINES);
  }

  add({ line, isSaved }: HistoryEntry): void {
    if (!isUsable(line)) return;
    const isRepeat = this.lines.at(-1) === line;
    if (!isRepeat) this.lines.push(line);
    if (this.lines.length > MOST_LINES) this.lines.shift();
    try {
      if (isSaved && linesIn(this.#path).at(-1) !== line) this.#append(line);
    } catch {}
  }

  #append(line: string): void {
    mkdirSync(dirname(this.#path), { recursive: true, mode: 0o700 });
    const file = openSync(this.#path, 'a', 0o600);
    let isFull: boolean;
    try {
      const found = fstatSync(file);
      // People link a history to /dev/null.
      if (!found.isFile()) return;
      fchmodSync(file, 0o600);
      isFull = found.size + writeSync(file, `${line}\n`) > FULL_BYTES;
    } finally {
      closeSync(file);
    }
    if (isFull) renameSync(this.#path, `${this.#path}.old`);
  }
}

function isUsable(line: string): boolean {
  return line !== '' && line.length <= LONGEST_LINE && !/\p{Cc}/u.test(line);
}

function linesIn(path: string): string[] {
  try {
    return readFileSync(path, 'utf8').split(/\r?\n/).filter(isUsable);
  } catch {
    return [];
  }
}
