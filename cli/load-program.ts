import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { Script } from 'node:vm';
import { CacheFile, isCacheOff } from '../server/engine/api/index.ts';

type Program = typeof import('./program.ts');

/** Those of `scripts/bundle.ts`. Each can do the work of only a few commands. */
export type ScriptName = 'checking' | 'changing';

/**
 * The build writes the commands that follow each edit as scripts, because Node 20 can keep compiled code for a script and
 * not for a module. V8 compiles a function when it first runs, so the code is kept at the end of a run, for each command apart.
 */
export function loadProgram(name: ScriptName, command: string): Program {
  const url = new URL(`./${name}.cjs`, import.meta.url);
  const file = isCacheOff(process.env) ? undefined : new CacheFile(['code', name, command], process.env);
  const cachedData = file?.read();
  const script = new Script(readFileSync(url, 'latin1'), { filename: fileURLToPath(url), cachedData });
  const exports = (script.runInThisContext() as (require: unknown, url: string) => Program)(
    createRequire(url),
    url.href,
  );
  if (file && (!cachedData || script.cachedDataRejected))
    process.once('exit', (code) => {
      // After a mistyped line, little has been compiled.
      if (code > 1) return;
      exports.resetEngineFlags();
      file.write(script.createCachedData());
    });
  return exports;
}
