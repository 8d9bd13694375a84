import { randomUUID } from 'node:crypto';
import { existsSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { currentLanguage } from '../../base/language.ts';
import { isWithin, withSlashes } from '../../base/paths.ts';
import type { Trace, TraceSet } from '../../db/traces.ts';
import type { Environment } from '../user-folders.ts';
import { CacheFile, isCacheOff } from './cache-file.ts';

/** One project's traces. The settings need no place in the key: they are among what each result read. */
export class TraceCache {
  readonly #file: CacheFile;

  private constructor(file: CacheFile) {
    this.#file = file;
  }

  /** None if the cache is off, or if it would lie in the project. */
  static of(root: string, env: Environment): TraceCache | undefined {
    if (isCacheOff(env)) return undefined;
    try {
      const real = realPathOf(root);
      const file = new CacheFile(['traces', real, currentLanguage()], env);
      let folder = file.folder;
      while (!existsSync(folder) && dirname(folder) !== folder) folder = dirname(folder);
      return isWithin(real, realPathOf(folder)) ? undefined : new TraceCache(file);
    } catch {
      return undefined;
    }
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

const realPathOf = (path: string): string => withSlashes(realpathSync.native(path));
