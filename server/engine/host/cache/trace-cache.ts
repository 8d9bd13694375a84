import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { currentFront } from '../../base/advice.ts';
import { currentLanguage } from '../../base/language.ts';
import type { Trace, TraceSet } from '../../db/traces.ts';
import { SystemDisk } from '../disk/system-disk.ts';
import type { Environment } from '../user-folders.ts';
import { CacheFile, isCacheOff } from './cache-file.ts';

/** One project's traces. The settings need no place in the key: they are among what each result read. */
export class TraceCache {
  readonly #file: CacheFile;

  private constructor(file: CacheFile) {
    this.#file = file;
  }

  static of(root: string, env: Environment): TraceCache | undefined {
    if (isCacheOff(env)) return undefined;
    return new TraceCache(
      new CacheFile(['traces', new SystemDisk(root).realRoot, currentLanguage(), currentFront()], env),
    );
  }

  get exists(): boolean {
    return existsSync(this.#file.path);
  }

  load(): TraceSet {
    const body = this.#file.read();
    const [salt, traces] = body ? (JSON.parse(body.toString()) as [string, [string, Trace][]]) : [randomUUID(), []];
    return { salt, traces: new Map(traces) };
  }

  save({ salt, traces }: TraceSet): void {
    this.#file.write(Buffer.from(JSON.stringify([salt, [...traces]])));
  }
}
