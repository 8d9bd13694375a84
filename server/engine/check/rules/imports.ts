import { posix } from 'node:path';
import { t } from '../../base/language.ts';
import { isWithin, joinPath, parentOf } from '../../base/paths.ts';
import { FILE_START, type Span } from '../../base/text.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { findPath, isBehindUnreadableFolder } from '../../db/walk.ts';
import { folderOf, mainFileOf, type Resource, resourceAt } from '../../model/layout.ts';
import { memoized, type Project } from '../../model/project.ts';
import type { ImportedPath } from '../../syntax/script/jobs.ts';
import type { PythonModule, RelativeImport } from '../../syntax/script/outline.ts';
import { readPythonModule } from '../../syntax/script/parsers.ts';
import { contentsOf } from './file-references.ts';
import { defineRule, EXAMPLE_TOOL } from './rule.ts';

const toolImporting = (module: string): Record<string, string> => ({
  [EXAMPLE_TOOL]: `from .${module} import fetch\n\n\ndef weather(city: str) -> str:\n    return fetch(city)\n`,
  'tools/local/weather/client.py': 'def fetch(city: str) -> str:\n    return city\n',
});

export const toolImport = defineRule({
  code: 'tool-import',
  level: 'error',
  origin: 'manual',
  summary: () =>
    t(
      'A relative import in a Tool names no file or, with `--run-imports`, importing the Tool fails.',
      'Tool 中的相对导入指向不存在的文件，或在使用 `--run-imports` 时导入该 Tool 失败。',
    ),
  why: () =>
    t(
      "The Tool cannot be loaded. Importing runs the Tool's code, so it is done only when you ask for it.",
      'Tool 将无法加载。导入会运行 Tool 的代码，因此只在你明确要求时才执行。',
    ),
  failing: toolImporting('api'),
  fixed: toolImporting('client'),
});

/** The folder that a relative import starts from, unless that is outside the file's resource. */
function packageOf(file: string, { level }: RelativeImport): string | undefined {
  let folder = file;
  for (let up = 0; up < level && folder !== ''; up++) folder = parentOf(folder);
  const resource = resourceAt(file);
  return resource && isWithin(folderOf(resource), folder) ? folder : undefined;
}

function escapingImport(file: string, { start, end }: Span): Diagnostic {
  const message = t(
    "This import leaves the resource's folder. Copy the module into it, or install it as a package.",
    '此导入超出了资源目录。请把该模块复制到目录内，或将它安装为包。',
  );
  return { file, start, end, code: 'path-escape', message };
}

export function escapingImports(file: string, { relativeImports }: PythonModule): Diagnostic[] {
  return relativeImports
    .filter((found) => packageOf(file, found) === undefined)
    .map((found) => escapingImport(file, found));
}

/** The same for the paths that JavaScript imports. */
export function escapingPaths(file: string, imports: readonly ImportedPath[]): Diagnostic[] {
  const resource = resourceAt(file);
  if (!resource) return [];
  return imports
    .filter(({ path }) => /^\.\.?\//.test(path) && !isWithin(folderOf(resource), posix.join(parentOf(file), path)))
    .map((found) => escapingImport(file, found));
}

function hasModule(project: Project, folder: string, name: string): boolean {
  if (isBehindUnreadableFolder(project.store, joinPath(folder, name))) return true;
  if (findPath(project.store, folder) === undefined) return false;
  const { entries } = project.store.list(folder);
  if (entries.has(`${name}.py`) || entries.get(name)?.kind === 'folder') return true;
  return [...entries.keys()].some((other) => other.startsWith(`${name}.`) && /\.(so|pyd|pyc)$/.test(other));
}

function missingImports(project: Project, file: string, { relativeImports }: PythonModule): Diagnostic[] {
  const missing = ({ start, end }: Span, path: string): Diagnostic => ({
    file,
    start,
    end,
    code: 'tool-import',
    message: t(`This import names no file: there is no ${path}.py.`, `此导入指向不存在的文件：没有 ${path}.py。`),
  });
  return relativeImports.flatMap((found) => {
    const base = packageOf(file, found);
    if (base === undefined || found.optional) return [];
    const last = found.module.at(-1);
    const folder = [base, ...found.module.slice(0, -1)].join('/');
    if (last !== undefined) return hasModule(project, folder, last) ? [] : [missing(found, joinPath(folder, last))];
    // In `from . import x`, the package's own file may define the name.
    const own = project.store.text(joinPath(base, '__init__.py')) ?? '';
    return found.names
      .filter(
        ({ name }) => name !== '*' && !own.includes(name) && !own.includes('*') && !hasModule(project, base, name),
      )
      .map((name) => missing(name, joinPath(base, name.name)));
  });
}

const helperModule = memoized((project, file) => {
  const text = project.store.text(file);
  return text !== undefined && /\bfrom *\./.test(text) ? readPythonModule(text) : undefined;
});

export function checkRelativeImports(project: Project, tool: Resource): Diagnostic[] | undefined {
  const main = mainFileOf(tool);
  if (!project.facts(main).parsed) return undefined;
  return contentsOf(project, folderOf(tool)).flatMap(({ path }) => {
    const module =
      path === main ? project.facts(main).python : path.endsWith('.py') ? helperModule(project, path) : undefined;
    return module ? [...escapingImports(path, module), ...missingImports(project, path, module)] : [];
  });
}

export function failedImport(tool: Resource, message: string, line: Span | undefined): Diagnostic {
  return { file: mainFileOf(tool), ...(line ?? FILE_START), code: 'tool-import', message };
}
