import type { Span } from '../../base/text.ts';
import { findPython } from './find-python.ts';
import { importTools } from './import-tools.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { mainFileOf, type Resource } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { lineIndexOf } from '../../check/silencing.ts';
import { checkRelativeImports, failedImport } from '../../check/rules/imports.ts';
import type { Host } from '../../base/host.ts';

/** The result for each Tool that was imported. One that is already known not to load is left out. */
export async function runImports(
  project: Project,
  tools: readonly Resource[],
  python: string | undefined,
  host: Host,
): Promise<Map<string, Diagnostic[]>> {
  const importable = tools.filter((tool) => checkRelativeImports(project, tool)?.length === 0);
  if (importable.length === 0) return new Map();
  const failures = await importTools(
    project.root,
    findPython(project.root, python),
    importable.map(({ id }) => id),
    host,
  );
  return new Map(
    importable.map((tool) => {
      const failure = failures.get(tool.id);
      return [tool.id, failure ? [failedImport(tool, failure.message, codeOnLine(project, tool, failure.line))] : []];
    }),
  );
}

function codeOnLine(project: Project, tool: Resource, line: number | undefined): Span | undefined {
  if (line === undefined) return undefined;
  const file = mainFileOf(tool);
  const { start, end } = lineIndexOf(project, file).line(line - 1);
  const text = project.store.text(file)?.slice(start, end) ?? '';
  return {
    start: end - text.trimStart().length,
    end: Math.max(end - text.trimStart().length, start + text.trimEnd().length),
  };
}
