import type { Location } from '../base/text.ts';
import { ELEMENT } from '../syntax/template/uses.ts';
import { fragmentsOf, promptFileOf, templateOf } from './fragments.ts';
import type { Resource } from './layout.ts';
import type { Project } from './project.ts';
import { variablePath } from './reference.ts';

/** A path that a prompt reads, with all that lies under it. */
export interface PromptRead extends Location {
  /** In the Config, from its top; or else as written, for a global. */
  readonly path: readonly string[];
  readonly isGlobal: boolean;
}

/** What a prompt and its fragments read of the Config and the globals. Unlike references, it has `{{ variables | tojson }}` too. */
export function readsOfPrompt(project: Project, resource: Resource): PromptRead[] {
  const prompt = promptFileOf(project, resource);
  if (prompt === undefined) return [];
  const scope = project.scopeOf(resource);
  const { files, reads } = fragmentsOf(project, resource);
  const written = [...new Set([prompt, ...files])].flatMap((file) =>
    (templateOf(project, file)?.uses ?? []).flatMap(({ prefix, segments }) => {
      const names = [...prefix, ...segments.map(({ name }) => name)];
      const read = scope.read(names);
      if (read?.root === 'inputs' || read?.root === 'abilities') return [];
      const path = read ? [read.root, ...read.names] : names;
      const span = { start: segments[0]?.start ?? 0, end: segments.at(-1)?.end ?? 0 };
      return {
        file,
        ...span,
        isGlobal: !read,
        path: path.includes(ELEMENT) ? path.slice(0, path.indexOf(ELEMENT)) : path,
      };
    }),
  );
  // A fragment may read a variable by a name that the prompt gave it.
  const known = new Set(written.flatMap(({ file, end, isGlobal }) => (isGlobal ? [] : `${file}:${end}`)));
  const handed = reads.flatMap(({ file, site: { start, end }, target }) =>
    target.kind === 'variable' && !known.has(`${file}:${end}`)
      ? { file, start, end, isGlobal: false, path: variablePath(target.id) }
      : [],
  );
  return [...written, ...handed];
}
