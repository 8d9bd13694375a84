import type { Location } from '../base/text.ts';
import { analyzeTemplate } from '../syntax/template/analyze.ts';
import { ELEMENT } from '../syntax/template/uses.ts';
import type { Resource } from './layout.ts';
import type { Project } from './project.ts';

/** A path that a prompt reads, with all that lies under it. */
export interface PromptRead extends Location {
  /** In the Config, from its top; or else as written, for a global. */
  readonly path: readonly string[];
  readonly isGlobal: boolean;
}

export function promptFilesOf(project: Project, resource: Resource): string[] {
  return project.presentFilesOf(resource).filter((file) => project.fileTypeAt(file)?.isTemplate);
}

/** What a prompt reads of the Config and the globals. Unlike its references, this has `{{ variables | tojson }}` too. */
export function readsOfPrompt(project: Project, resource: Resource): PromptRead[] {
  const scope = project.scopeOf(resource);
  return promptFilesOf(project, resource).flatMap((file) =>
    analyzeTemplate(project.store.text(file) ?? '').uses.flatMap(({ prefix, segments }) => {
      const written = [...prefix, ...segments.map(({ name }) => name)];
      const read = scope.read(written);
      if (read?.root === 'inputs' || read?.root === 'abilities') return [];
      const path = read ? [read.root, ...read.names] : written;
      const span = { start: segments[0]?.start ?? 0, end: segments.at(-1)?.end ?? 0 };
      return { file, ...span, isGlobal: !read, path: path.includes(ELEMENT) ? path.slice(0, path.indexOf(ELEMENT)) : path };
    }),
  );
}
