import { posix } from 'node:path';
import { isWithin, joinPath, parentOf } from '../../base/paths.ts';
import type { Project } from '../../model/project.ts';
import type { PythonImport, PythonName } from '../../syntax/script/outline.ts';

/** A module goes by its path without `.py`, and a package by its folder. */
export function moduleOfFile(file: string): string {
  return file.replace(/(?:\/__init__)?\.pyi?$/, '');
}

export function descend(module: string, names: readonly PythonName[]): string {
  return names.reduce((path, { name }) => joinPath(path, name), module);
}

/** The folder from which an import in a Tool's file starts. Undefined for a library. */
export function baseOf(project: Project, folder: string, file: string, found: PythonImport): string | undefined {
  if (found.level > 0) return posix.join(parentOf(file), '../'.repeat(found.level - 1), '.').replace(/^\.$/, '');
  const names = found.member ? [...found.module, found.member] : found.module;
  const exists = (path: string): boolean =>
    isWithin(folder, path) && (project.store.entry(path)?.kind === 'folder' || !!project.store.entry(`${path}.py`));
  // A Tool is often named after the library that it wraps, so its own name alone means that library.
  const bases = [parentOf(file), folder, '', ...(found.module.length > 1 ? [parentOf(folder)] : [])];
  return bases.find((base) => exists(descend(base, found.module)) || exists(descend(base, names)));
}

/** The word by which an import is known in its file. */
export function boundBy({ alias, member, module }: PythonImport): PythonName | undefined {
  return alias ?? member ?? module[0];
}

/** The names that lead from an import's base to what it binds. */
export function stepsOf({ alias, member, module }: PythonImport): readonly PythonName[] {
  return member ? [...module, member] : alias ? module : module.slice(0, 1);
}
