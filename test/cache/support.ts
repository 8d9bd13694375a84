import { join } from 'node:path';
import { openProject, validate, withTraces } from '../../server/engine/api/index.ts';
import type { ValidateOptions } from '../../server/engine/check/validate/validate.ts';
import { BASE, type Files } from '../support/fixture.ts';
import { scratchFolder, writeFiles } from '../support/scratch.ts';

/** A project on the disk, with a cache folder of its own beside it. */
export function cachedProject(files: Files = BASE) {
  const scratch = scratchFolder();
  const root = join(scratch, 'project');
  writeFiles(root, files);
  const env = { XDG_CACHE_HOME: join(scratch, 'cache'), XDG_STATE_HOME: join(scratch, 'state') };
  /** `parsed` is every file whose text was taken apart. */
  async function run(cache: boolean, options: ValidateOptions = {}) {
    const project = openProject(root);
    const parsed = new Set<string>();
    const facts = project.facts.bind(project);
    project.facts = (path) => (project.store.entry(path) && parsed.add(path), facts(path));
    const check = () => validate(project, options);
    const { report, branches } = await (cache ? withTraces(project, check, env) : check());
    return { result: { report, branches }, parsed: [...parsed].sort() };
  }
  return { scratch, root, env, run, write: (changed: Files) => writeFiles(root, changed) };
}
