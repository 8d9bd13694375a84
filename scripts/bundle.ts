import { hash } from 'node:crypto';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type BuildOptions, build, type Metafile, type Plugin } from 'esbuild';
import { narrowDoors } from './narrow-doors.ts';
import { thirdPartyNotices } from './third-party-notices.ts';
import { BUILD_ID } from '../server/engine/base/build-id.ts';
import { removePath } from '../server/engine/host/transaction/remove.ts';

const ENTRY_POINTS = {
  program: 'cli/program.ts',
  server: 'server/lsp/main.ts',
  library: 'server/engine/api/library.ts',
  'read-ahead-worker': 'server/engine/host/disk/read-ahead-worker.ts',
  'operation-worker': 'server/lsp/aside/worker.ts',
  'script-worker': 'server/engine/syntax/script/worker.ts',
};

/** Files that the bundle reads at run time, by their names beside it. */
const ASSETS = {
  'ruff_wasm_bg.wasm': 'node_modules/@astral-sh/ruff-wasm-nodejs/ruff_wasm_bg.wasm',
  'sh-syntax.wasm': 'node_modules/sh-syntax/main.wasm',
};

/** Few commands need these, and each is entered by one path only, so a file of its own holds no second copy. */
const LARGE_LIBRARIES = ['undici', '@modelcontextprotocol/client', '@dagrejs/dagre'];

// Bundled CommonJS libraries expect these names.
const COMMONJS_BANNER = [
  "import { createRequire as __createRequire } from 'node:module';",
  'const require = __createRequire(import.meta.url), __dirname = import.meta.dirname;',
].join('');

const SHARED_OPTIONS = {
  outdir: 'dist',
  bundle: true,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  metafile: true,
  logLevel: 'warning',
} satisfies BuildOptions;

/**
 * Our code loads a few libraries by `require`, synchronously and only when needed. Inside a chunk they would still be
 * read and scanned at every start, so each is left out, and noted in `libraries` to get a file of its own.
 */
function deferLibraries(libraries: Record<string, string>, also: readonly string[] = []): Plugin {
  return {
    name: 'defer-required-libraries',
    setup: (hooks) =>
      hooks.onResolve({ filter: /^[@a-z][^:]*$/ }, ({ path, kind, importer }) => {
        const isDeferred = kind === 'require-call' || also.includes(path);
        if (!isDeferred || /[\\/](node_modules|generated)[\\/]/.test(importer)) return undefined;
        const name = `library-${path.replace(/\W+/g, '-')}`;
        libraries[name] = path;
        return { path: `./${name}.cjs`, external: true };
      }),
  };
}

/** The `bin` is one small file, which imports an entry point or runs the script. */
const leaveOutEntryPoints: Plugin = {
  name: 'leave-out-entry-points',
  setup: (hooks) =>
    hooks.onResolve({ filter: /\/(lsp\/main|program)\.ts$/ }, ({ path }) => ({
      path: path.endsWith('program.ts') ? './program.js' : './server.js',
      external: true,
    })),
};

/** Node builds an ES module of one of its own by reading each export, and so loads all that `fs` and `crypto` defer. */
const requireBuiltIns: Plugin = {
  name: 'require-built-ins',
  setup(hooks) {
    hooks.onResolve({ filter: /^node:/ }, ({ path }) => ({ path, namespace: 'built-in' }));
    hooks.onLoad({ filter: /^/, namespace: 'built-in' }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule('${path}');`,
    }));
  },
};

/** V8 scans all of a script before it runs any, so each holds the work of only the commands that `cli/main.ts` gives it. */
const SCRIPTS = {
  checking: { actions: /\/(validate|head-start|hook)\.ts$/, without: ['./fix.ts', './watch.ts'] },
  changing: { actions: /\/(validate|head-start|change)\.ts$/, without: [] as string[] },
};

/** A module that declares commands loads each one's action on demand. Only the script's own are bundled. */
function onlyWorkOf(name: keyof typeof SCRIPTS): Plugin {
  const { actions, without } = SCRIPTS[name];
  const isLeftOut = (path: string, importer: string): boolean =>
    /commands[\\/]validate\.ts$/.test(importer)
      ? without.includes(path)
      : !actions.test(path) && readFileSync(importer, 'utf8').includes("/declare.ts';");
  return {
    name: 'only-work-of',
    setup: (hooks) =>
      hooks.onResolve({ filter: /\.ts$/ }, ({ path, kind, importer }) =>
        kind === 'dynamic-import' && isLeftOut(path, importer) ? { external: true } : undefined,
      ),
  };
}

/** One script whose value is a function, as `cli/load-program.ts` expects. Its modules still run only when imported. */
async function bundleScript(name: keyof typeof SCRIPTS, plugins: Plugin[]): Promise<{ metafile: Metafile }> {
  const result = await build({
    ...SHARED_OPTIONS,
    entryPoints: { [name]: 'cli/program.ts' },
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    banner: { js: "(function (require, __url) { 'use strict'; const module = {};" },
    footer: { js: 'return module.exports; })' },
    define: { 'import.meta.url': '__url' },
    // Names stay, for the sake of a stack trace.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 400,
    supported: { 'dynamic-import': false },
    plugins: [onlyWorkOf(name), ...plugins],
  });
  // esbuild leaves other characters in comments and patterns, and one of them doubles the cost of reading the file.
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  writeFileSync(`dist/${name}.cjs`, readFileSync(`dist/${name}.cjs`, 'utf8').replace(/[\u0080-\uffff]/g, escape));
  return result;
}

function stampBuildId(files: readonly string[]): void {
  const texts = files.map((file) => readFileSync(file, 'utf8'));
  const assets = Object.values(ASSETS).map((file) => hash('sha256', readFileSync(file)));
  const id = hash('sha256', [...texts, ...assets].join('\0'));
  for (const [at, file] of files.entries())
    if (texts[at]?.includes(BUILD_ID)) writeFileSync(file, texts[at].replaceAll(BUILD_ID, id));
}

/** Writes `dist/`, which runs on its own: every library is inside it. */
export async function bundle(): Promise<void> {
  removePath('dist');
  const libraries: Record<string, string> = {};
  const main = await build({
    ...SHARED_OPTIONS,
    entryPoints: ENTRY_POINTS,
    splitting: true,
    format: 'esm',
    banner: { js: COMMONJS_BANNER },
    plugins: [narrowDoors, deferLibraries(libraries)],
  });
  const forScripts = [narrowDoors, deferLibraries(libraries, LARGE_LIBRARIES)];
  const scripts = [await bundleScript('checking', forScripts), await bundleScript('changing', forScripts)];
  const launcher = await build({
    ...SHARED_OPTIONS,
    entryPoints: { 'trismind-lsp': 'cli/main.ts' },
    format: 'esm',
    plugins: [narrowDoors, leaveOutEntryPoints, requireBuiltIns],
  });
  const deferred = await build({
    ...SHARED_OPTIONS,
    entryPoints: libraries,
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
  });
  for (const [name, source] of Object.entries(ASSETS)) copyFileSync(source, join('dist', name));
  const outputs = Object.assign({}, ...[main, ...scripts, launcher, deferred].map(({ metafile }) => metafile.outputs));
  stampBuildId(Object.keys(outputs).sort());
  writeFileSync('dist/THIRD-PARTY-NOTICES.txt', thirdPartyNotices({ inputs: {}, outputs }));
}
