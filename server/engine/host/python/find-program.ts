import { accessSync, constants, lstatSync, statSync } from 'node:fs';
import { delimiter, extname, isAbsolute, join } from 'node:path';

type Variables = Readonly<Record<string, string | undefined>>;

const ON_WINDOWS = process.platform === 'win32';

/** For a batch file's environment. Without it, cmd.exe looks for `node` and the like in the current folder first. */
export const NOT_IN_CURRENT_FOLDER = ON_WINDOWS ? { NoDefaultCurrentDirectoryInExePath: '1' } : {};

/** A copy of the environment has lost Windows' blindness to case. */
export function variableOf(env: Variables, name: string): string | undefined {
  const key = Object.keys(env).find((each) => (ON_WINDOWS ? each.toUpperCase() === name.toUpperCase() : each === name));
  return key && env[key];
}

export const isBareName = (program: string): boolean => !/[\\/]/.test(program);

export function foldersOnPath(env: Variables): string[] {
  return (variableOf(env, 'PATH') ?? (ON_WINDOWS ? '' : '/usr/bin:/bin')).replaceAll('"', '').split(delimiter);
}

/**
 * The programs of this name on PATH, best first. The system's own search would also look in the current folder, which
 * is a project: Windows always does, and any system does for a relative entry of PATH.
 */
export function programsNamed(name: string, env: Variables = process.env, folders = foldersOnPath(env)): string[] {
  const extensions = (variableOf(env, 'PATHEXT') || '.COM;.EXE;.BAT;.CMD').toLowerCase().split(';').filter(Boolean);
  // Beside `code.cmd` lies `code`, a script for sh.
  const files = ON_WINDOWS ? [...(extname(name) ? [name] : []), ...extensions.map((end) => name + end)] : [name];
  return folders
    .filter((folder) => isAbsolute(folder))
    .flatMap((folder) => files.map((file) => join(folder, file)))
    .filter(isProgram);
}

/** What to give `spawn`: a path as it is, or else the program on PATH. Fails as `spawn` would, with ENOENT. */
export function findProgram(program: string, env?: Variables, folders?: string[]): string {
  const found = isBareName(program) ? programsNamed(program, env, folders)[0] : program;
  if (found === undefined) throw Object.assign(new Error('The program is not on PATH.'), { code: 'ENOENT' });
  return found;
}

function isProgram(path: string): boolean {
  try {
    // An app alias, such as the store's Python, cannot be followed.
    if (ON_WINDOWS) return !lstatSync(path).isDirectory();
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
