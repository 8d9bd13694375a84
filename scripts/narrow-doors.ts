import { readFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import type { Plugin } from 'esbuild';

const DOOR = /[\\/]engine[\\/]api[\\/](base|index|operations|editor)\.ts$/;
const STATIC_IMPORT = /import (?:type )?\{([^{}]*)\} from '([^']+)'/g;
const DYNAMIC_IMPORT = /(?:\{([^{}]*)\} =\s+await )?import\('([^']+)'\)/g;
const EXPORT = /export (?:type )?\{([^{}]*)\} from '[^']+';/g;

const valuesIn = (list: string): string[] =>
  Array.from(list.matchAll(/(?:^|,)\s*(?!type\s)(\w+)/g), ([, name = '']) => name);

/**
 * esbuild splits chunks by file, so to import one name from a door of `server/engine/api` would load all that is behind
 * it. This gives each importer its own copy of the door, with only the lines that export what it names.
 */
export const narrowDoors: Plugin = {
  name: 'narrow-doors',
  setup(hooks) {
    hooks.onResolve({ filter: DOOR }, ({ path, importer, resolveDir, kind }) => {
      const source = readFileSync(importer, 'utf8');
      const imports = [...source.matchAll(kind === 'dynamic-import' ? DYNAMIC_IMPORT : STATIC_IMPORT)];
      const lists = imports.filter(([, , from]) => from === path).map(([, list]) => list);
      if (lists.length === 0 || lists.includes(undefined))
        return { errors: [{ text: 'Name what you take from a door: `import { a } from` or `{ a } = await import`.' }] };
      const names = imports.flatMap(([all, list = '', from]) =>
        from === path && !all.startsWith('import type') ? valuesIn(list) : [],
      );
      const suffix = `?${kind}:${relative('.', importer)}`;
      return { path: resolve(resolveDir, path), suffix, pluginData: names };
    });
    hooks.onLoad({ filter: DOOR }, ({ path, pluginData }) => {
      const wanted = (list: string): boolean => valuesIn(list).some((name) => (pluginData as string[]).includes(name));
      const contents = readFileSync(path, 'utf8').replace(EXPORT, (line, list: string) => (wanted(list) ? line : ''));
      return { contents, loader: 'ts', resolveDir: dirname(path) };
    });
  },
};
