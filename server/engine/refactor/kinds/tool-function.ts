/** Renames a Tool's function in all the Python files of its folder, by Python's scopes, or refuses. */
import { t } from '../../base/language.ts';
import { LineIndex } from '../../base/line-index.ts';
import { nameOf } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import { applyEdits, type Span, type TextEdit } from '../../base/text.ts';
import { changeOf } from '../../base/change.ts';
import { offsetMover } from '../../base/relocation.ts';
import { listOf } from '../manage/broken-files.ts';
import type { Mending } from '../manage/mending.ts';
import { walk } from '../../db/walk.ts';
import { folderOf, mainFileOf } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import type { NameUse, PythonImport, PythonNames } from '../../syntax/script/outline.ts';
import { checkScript, pythonNames } from '../../syntax/script/parsers.ts';
import { baseOf, boundBy, descend, moduleOfFile, stepsOf } from './python-modules.ts';

interface Module extends PythonNames {
  readonly file: string;
  readonly text: string;
}

/** With `withFolder`, imports that go through the folder's name follow too. */
export function addFunctionRename(
  mending: Mending,
  id: string,
  name: string,
  newName: string,
  { withFolder = false } = {},
): void {
  const search = new FunctionSearch(mending.project, id, name);
  for (const module of search.modules) {
    const variables = search.variablesIn(module);
    const spans = [...variables.flat(), ...search.qualifiedIn(module, withFolder)];
    const edits = [...new Set(spans.map(({ start }) => start))]
      .sort((a, b) => a - b)
      .map((start) => ({ start, end: start + name.length, text: newName }));
    if (variables.length > 0) requireFree(module, edits, variables, newName);
    for (const edit of edits) mending.editText(module.file, edit);
  }
}

class FunctionSearch {
  readonly modules: readonly Module[];
  readonly #project: Project;
  readonly #folder: string;
  readonly #main: string;
  readonly #name: string;
  /** The modules that have the function under its own name. */
  readonly #holders: Set<string>;

  constructor(project: Project, id: string, name: string) {
    this.#project = project;
    this.#folder = folderOf({ kind: 'tool', id });
    this.#main = mainFileOf({ kind: 'tool', id });
    this.#name = name;
    this.modules = modulesIn(project, this.#folder, name);
    this.#holders = new Set([moduleOfFile(this.#main)]);
    for (let known = 0; known < this.#holders.size; ) {
      known = this.#holders.size;
      for (const module of this.modules) if (this.#holds(module)) this.#holders.add(moduleOfFile(module.file));
    }
  }

  /** The uses that mean the function, one list for each variable. */
  variablesIn(module: Module): NameUse[][] {
    const imported = this.#importedIn(module);
    return module.variables.flatMap(({ isGlobal, uses }) => {
      const foreign = uses.filter(({ role, start }) => role === 'import' && !imported.has(start));
      if (isGlobal && module.file === this.#main) return [this.#ownUses(module, uses, foreign)];
      if (!uses.some(({ start }) => imported.has(start)) && !(isGlobal && this.#holds(module))) return [];
      if (foreign[0]) throw ambiguous(module, foreign[0], this.#name);
      return [[...uses]];
    });
  }

  /** Where the name is taken from a module, as in `from .tool import name as other` and `tool.name`. */
  qualifiedIn(module: Module, withFolder: boolean): Span[] {
    const written = module.imports.map((found) => ({
      found,
      names: found.member ? [...found.module, found.member] : found.module,
    }));
    const reached = module.attributes.flatMap(([head, ...rest]) => {
      if (!head || !module.imports.some((found) => boundBy(found)?.name === head.name)) return [];
      const { variables } = pythonNames(module.text, head.name);
      const uses = variables.find((variable) => variable.uses.some(({ start }) => start === head.start))?.uses ?? [];
      return module.imports
        .filter((found) => uses.some(({ start }) => start === boundBy(found)?.start))
        .map((found) => ({ found, names: [...stepsOf(found), ...rest] }));
    });
    return [...written, ...reached].flatMap(({ found, names }) => {
      const base = baseOf(this.#project, this.#folder, module.file, found);
      if (base === undefined) return [];
      return names.filter((word, depth) => {
        if (word.name !== this.#name) return false;
        const parent = descend(base, names.slice(0, depth));
        if (descend(parent, [word]) !== this.#folder) return this.#holders.has(parent) && !found.module.includes(word);
        if (withFolder && boundBy(found) === word) throw ambiguous(module, word, word.name);
        return withFolder;
      });
    });
  }

  #isFromHolder({ file }: Module, found: PythonImport): boolean {
    const base = baseOf(this.#project, this.#folder, file, found);
    return base !== undefined && this.#holders.has(descend(base, found.module));
  }

  /** The offsets of the imports that bring the function in under its own name. */
  #importedIn(module: Module): Set<number | undefined> {
    const named = module.imports.filter(({ member, alias }) => member?.name === this.#name && !alias);
    return new Set(named.filter((found) => this.#isFromHolder(module, found)).map(({ member }) => member?.start));
  }

  #holds(module: Module): boolean {
    const uses = module.variables.find(({ isGlobal }) => isGlobal)?.uses ?? [];
    const imported = this.#importedIn(module);
    if (uses.some(({ start }) => imported.has(start))) return true;
    const star = module.imports.find((found) => found.member?.name === '*' && this.#isFromHolder(module, found));
    if (!star) return false;
    const own = uses.find(({ role }) => role === 'binding' || role === 'import');
    if (own && module.file !== this.#main) throw ambiguous(module, own, this.#name);
    return true;
  }

  /** Until the `def` has run, the name means an import or a built-in. */
  #ownUses(module: Module, uses: readonly NameUse[], foreign: readonly NameUse[]): NameUse[] {
    const definition = this.#project.facts(this.#main).python?.functions.find(({ name }) => name === this.#name);
    const first = uses.find(({ role }) => role === 'binding');
    const boundAt = definition && first?.start === definition.start ? definition.whole : first;
    if (!boundAt) return [];
    // A function above the `def` sees the import or ours, by when it is called.
    const unclear = foreign.length > 0 && uses.find(({ role, start }) => role === 'later' && start < boundAt.start);
    const fault = unclear || foreign.find(({ start }) => start > boundAt.start);
    if (fault) throw ambiguous(module, fault, this.#name);
    return uses.filter(({ role, start }) => role !== 'import' && (role !== 'read' || start >= boundAt.end));
  }
}

/** The Python files that could name the function, or hand it on by `import *`. */
function modulesIn(project: Project, folder: string, name: string): Module[] {
  const found = walk(project.store, folder);
  const environments = found.filter(({ path }) => nameOf(path) === 'pyvenv.cfg').map(({ path }) => path.slice(0, -10));
  return found.flatMap(({ path: file, kind }) => {
    if (kind !== 'file' || !/\.pyi?$/.test(file) || environments.some((start) => file.startsWith(start))) return [];
    const text = project.store.text(file);
    if (text !== undefined && !text.includes(name) && !/import\s*\*/.test(text)) return [];
    const problem = text === undefined ? undefined : checkScript('python', text);
    if (text !== undefined && !problem) return [{ file, text, ...pythonNames(text, name) }];
    const list = listOf([
      problem
        ? `${placeOf({ file, text: text ?? '' }, problem)}: ${problem.message}`
        : t(`${file} cannot be read as UTF-8 text.`, `${file} 无法按 UTF-8 文本读取。`),
    ]);
    throw new Refusal(
      'file-broken',
      t(
        `A use of "${name}" could be missed. Mend this first:${list}`,
        `可能会遗漏对 "${name}" 的使用。请先修复：${list}`,
      ),
    );
  });
}

/** Each renamed variable must stay one of its own: it may neither join one of the new name nor lose a use to one. */
function requireFree({ file, text }: Module, edits: TextEdit[], renamed: readonly NameUse[][], newName: string): void {
  const usesIn = (source: string): (readonly NameUse[])[] =>
    pythonNames(source, newName).variables.map(({ uses }) => uses);
  const move = offsetMover(changeOf({ edits: [{ path: file, before: text, edits }] }));
  const expected = [...usesIn(text), ...renamed].map((uses) => String(uses.map(({ start }) => move(file, start))));
  const found = new Set(usesIn(applyEdits(text, edits)).map((uses) => String(uses.map(({ start }) => start))));
  if (expected.every((places) => places === '' || found.has(places))) return;
  throw new Refusal(
    'name-conflict',
    t(
      `${file} already uses the name "${newName}", so the function cannot take it. Rename that first, or choose another id.`,
      `${file} 已经用到名称 "${newName}"，函数不能再使用它。请先修改该名称，或换一个 id。`,
    ),
  );
}

function placeOf({ file, text }: Pick<Module, 'file' | 'text'>, { start }: Span): string {
  return `${file}:${new LineIndex(text).positionAt(start).line + 1}`;
}

function ambiguous(module: Module, span: Span, name: string): Refusal {
  const place = placeOf(module, span);
  return new Refusal(
    'name-conflict',
    t(
      `At ${place}, "${name}" may mean the Tool's function or something else of that name. Give the other one a name of its own, as with "import … as …", and try again.`,
      `${place} 处的 "${name}" 既可能指 Tool 的函数，也可能指同名的其它对象。请先给后者另起名称（例如用 "import … as …"），然后重试。`,
    ),
  );
}
