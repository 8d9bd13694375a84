import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { Script } from 'node:vm';
import { CacheFile, isCacheOff } from '../server/engine/api/index.ts';

type Program = typeof import('./program.ts');

const PROGRAM = new URL('./program.cjs', import.meta.url);

/**
 * The build writes all the commands as one script, because Node 20 can keep compiled code for a script and not for a
 * module. V8 compiles a function when it first runs, so the code is kept at the end of a run, for each command apart.
 */
export function loadProgram(command: string): Program {
  const file = isCacheOff(process.env) ? undefined : new CacheFile(['code', command], process.env);
  const cachedData = file?.read();
  const script = new Script(readFileSync(PROGRAM, 'latin1'), { filename: fileURLToPath(PROGRAM), cachedData });
  const exports = (script.runInThisContext() as (require: unknown, url: string) => Program)(
    createRequire(PROGRAM),
    PROGRAM.href,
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
