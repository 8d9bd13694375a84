import { isWithin, joinPath, nameOf } from '../../base/paths.ts';
import { type Diagnostic, inFile } from '../../model/diagnostic.ts';
import { folderOf, type Resource } from '../../model/layout.ts';
import { kept, onlyIfEmpty } from '../../model/kept.ts';
import type { Project } from '../../model/project.ts';
import { explainScriptProblem } from '../../model/readers/python.ts';
import {
  checkScript,
  importedPathsOf,
  mayBeScript,
  prefetchScript,
  readPythonModule,
  scriptLanguageOf,
} from '../../syntax/script/parsers.ts';
import { contentsOf } from './file-references.ts';
import { readFailure } from './files.ts';
import { escapingImports, escapingPaths } from './imports.ts';

/** The files in a Skill's `scripts/` that may be scripts. Links are left to the check of paths. */
function scriptFilesOf(project: Project, skill: Resource): string[] {
  const folder = folderOf(skill);
  const scripts = joinPath(folder, 'scripts');
  return contentsOf(project, folder)
    .filter(
      ({ path, kind, link }) =>
        link === undefined && (kind === 'file' || kind === 'special') && isWithin(scripts, path) && mayBeScript(path),
    )
    .map(({ path }) => path);
}

const scriptDiagnostics = kept('script', onlyIfEmpty<Diagnostic>(), (project, file) => {
  const content = project.store.file(file);
  // Without an extension, a file that is not text is most likely a compiled program.
  if (content.status !== 'text')
    return content.status === 'unreadable' || nameOf(file).includes('.') ? [readFailure(file, content)] : [];
  const { text } = content;
  const language = scriptLanguageOf(file, text);
  const problem = language && checkScript(language, text);
  if (problem) return inFile(file, explainScriptProblem(text, problem));
  // A second parse is paid for only where an import may climb.
  if (language === 'python') return /\bfrom *\. *\./.test(text) ? escapingImports(file, readPythonModule(text)) : [];
  return language && text.includes('../..') ? escapingPaths(file, importedPathsOf(language, text)) : [];
});

export function checkScripts(project: Project, skill: Resource): Diagnostic[] {
  return scriptFilesOf(project, skill).flatMap((file) => scriptDiagnostics(project, file));
}

export function prefetchScripts(project: Project, skill: Resource): void {
  for (const file of scriptFilesOf(project, skill)) {
    const text = project.store.text(file);
    if (text === undefined || scriptDiagnostics.holds(project, file)) continue;
    const language = scriptLanguageOf(file, text);
    if (language) prefetchScript(language, text);
  }
}
