import { basename, relative, resolve } from 'node:path';
import { stringAt, valueAt } from '../../../base/data.ts';
import { t } from '../../../base/language.ts';
import { mayBeSecret } from '../literal-secrets.ts';
import { isVariableName, mapConnectionStrings, type ServerConfig } from '../server-config.ts';
import { cannotImport, type HostFile } from './entry.ts';
import { holds } from './folders.ts';

/** A value that the host asked for or read from a file, and that must now come from the environment. */
export interface Replaced {
  readonly name: string;
  readonly field: string;
}

const PLACEHOLDER = /\$\{([^${}]*)\}|\$([A-Za-z_]\w*)/g;
/** A value that is nothing but a variable means one, whichever host it was written for. */
const ONLY_A_VARIABLE = /^((?:Bearer|Basic) )?(?:\$([A-Z_][A-Z\d_]*)|%([A-Z_][A-Z\d_]*)%)$/;
const WORKSPACE = ['workspaceFolder', 'workspaceRoot', 'CLAUDE_PROJECT_DIR'];

/** Rewrites each host's variables as `${NAME}`, or as the text that they stood for. `braced` were `$NAME`. */
export function translateVariables(
  config: ServerConfig,
  file: HostFile,
  root: string,
  nameFor: (key: string, placeholder: string) => string,
): { config: ServerConfig; replaced: Replaced[]; braced: Set<string> } {
  const replaced: Replaced[] = [];
  const braced = new Set<string>();
  const translate = (text: string, path: readonly (string | number)[], start: string | undefined): string => {
    const supplied = (key: string, placeholder: string, fallback?: string): string => {
      const name = nameFor(key, placeholder);
      replaced.push({ name, field: path.join('.') });
      return fallback ? `\${${name}:-${fallback}}` : `\${${name}}`;
    };
    const meaningOf = (inner: string): string => {
      const [kind = '', rest = ''] = inner.split(/:(.*)/s);
      if (WORKSPACE.includes(kind)) return pathFrom(start, file.workspace, root);
      if (inner === 'workspaceFolderBasename') return basename(file.workspace);
      if (inner === 'userHome') return '${HOME}';
      if (inner === 'pathSeparator' || inner === '/') return '/';
      if (isVariableName(kind) && (inner === kind || rest.startsWith('-'))) return `\${${inner}}`;
      if (/^(env|localEnv)$/.test(kind) && isVariableName(rest.split(':-')[0] ?? '')) return `\${${rest}}`;
      if (kind === 'input') return supplied(rest, inner, defaultOfInput(file, rest, path));
      if (kind === 'file') return supplied(typeof path[1] === 'string' ? path[1] : basename(rest), inner);
      // Anything else is a shell's own syntax, or part of a password.
      if (!/^(command|config|extensionInstallFolder)$/.test(kind)) return `\${${inner}}`;
      const shown = `\${${kind}:…}`;
      throw cannotImport(t(`Only its host can fill in ${shown}.`, `${shown} 只能由原来的宿主程序填入。`));
    };
    const isValue = path[0] === 'env' || path[0] === 'headers';
    const written = isValue ? text.replace(ONLY_A_VARIABLE, '$1${$2$3}') : text;
    return written.replace(PLACEHOLDER, (all, inner: string | undefined, bare: string) => {
      if (inner !== undefined) return meaningOf(inner);
      if (!file.bareVariables) return all;
      braced.add(bare);
      return `\${${bare}}`;
    });
  };
  // Relative paths start in `cwd`, which itself starts in the root.
  const cwd = config.cwd?.replace(new RegExp(`\\$\\{(${WORKSPACE.join('|')})\\}`), () => file.workspace);
  const start = /^~|\$/.test(cwd ?? '') ? undefined : resolve(root, cwd ?? '');
  return {
    config: mapConnectionStrings(config, (text, path) => translate(text, path, path[0] === 'cwd' ? root : start)),
    replaced,
    braced,
  };
}

/** Relative where the folders move together, so that the config works in another checkout. */
function pathFrom(start: string | undefined, folder: string, root: string): string {
  const together = start !== undefined && holds(folder, root) && holds(folder, start);
  return (together ? relative(start, folder) || '.' : folder).replaceAll('\\', '/');
}

function defaultOfInput(file: HostFile, id: string, path: readonly (string | number)[]): string | undefined {
  const input = file.inputs.find((each) => stringAt(each, 'id') === id);
  const isSecret = valueAt(input, ['password']) === true || mayBeSecret(id) || mayBeSecret(String(path.at(-1)));
  const fallback = stringAt(input, 'default');
  return isSecret || fallback?.includes('}') ? undefined : fallback;
}
