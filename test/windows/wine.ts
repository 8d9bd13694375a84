import { execFileSync, spawnSync } from 'node:child_process';
import { closeSync, cpSync, mkdirSync, mkdtempSync, openSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { buildSync } from 'esbuild';

const NODE = 'C:\\node\\node.exe';
const BIN = 'C:\\npm\\node_modules\\trismind-lsp\\dist\\trismind-lsp.js';

/** A new Windows with Node, and the packed package installed by Windows' own npm. */
export function startWindows() {
  const windowsNode = process.env.WINDOWS_NODE;
  if (!windowsNode) throw new Error('Set WINDOWS_NODE to the folder of node.exe, as .ci/run does.');
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'trismind-wine-')));
  const drive = join(folder, 'prefix', 'drive_c');
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    LC_ALL: 'C.UTF-8',
    TRISMIND_LANG: 'en',
    WINEPREFIX: join(folder, 'prefix'),
    WINEARCH: 'win64',
    WINEDEBUG: '-all',
    WINEDLLOVERRIDES: 'mscoree,mshtml=;winemenubuilder.exe=d',
    WINEPATH: 'C:\\node;C:\\npm',
  };

  /** Through files, because Windows' Node cannot write to a Unix pipe. */
  function wine(cwd: string, args: string[]) {
    const paths = ['stdin', 'stdout', 'stderr'].map((name) => join(folder, name));
    const stdio = paths.map((path) => openSync(path, 'w+'));
    const { status, error } = spawnSync('wine', args, { cwd, env, stdio, timeout: 150_000 });
    stdio.forEach(closeSync);
    if (error) throw error;
    return { status, stdout: readFileSync(paths[1]!, 'utf8'), stderr: readFileSync(paths[2]!, 'utf8') };
  }

  function setUp(...args: string[]) {
    const { status, stderr } = wine(folder, args);
    if (status !== 0) throw new Error(`wine ${args.join(' ')} failed: ${stderr}`);
  }

  const pathOf = (path: string) => `C:\\${relative(drive, path).replaceAll('/', '\\')}`;

  mkdirSync(env.WINEPREFIX);
  // Otherwise Wine starts its services anew for each command.
  execFileSync('wineserver', ['-p60'], { env, stdio: 'ignore' });
  setUp('wineboot', '-i');
  setUp('winecfg', '-v', 'win10');
  cpSync(windowsNode, join(drive, 'node'), { recursive: true });
  const pack = ['pack', '--ignore-scripts', '--silent', '--pack-destination', drive];
  const tarball = execFileSync('npm', pack, { encoding: 'utf8' }).trim().split('\n').at(-1);
  const install = ['install', '--global', '--prefix', 'C:\\npm', '--offline', '--no-audit', '--no-update-notifier'];
  setUp(NODE, 'C:\\node\\node_modules\\npm\\bin\\npm-cli.js', ...install, `C:\\${tarball}`);

  /** Bundles a script of the tests onto the drive, and gives its path there. */
  function script(source: string) {
    const outfile = join(drive, 'scripts', source.replace(/\W/g, '-') + '.mjs');
    const banner = { js: "import { createRequire as cr } from 'node:module'; const require = cr(import.meta.url);" };
    const entryPoints = [join(import.meta.dirname, source)];
    buildSync({ entryPoints, outfile, bundle: true, platform: 'node', format: 'esm', banner });
    return pathOf(outfile);
  }

  return {
    drive,
    script,
    /** Runs the installed program. */
    cli: (cwd: string, args: string[], nodeOptions: string[] = []) => wine(cwd, [NODE, ...nodeOptions, BIN, ...args]),
    /** The same from cmd.exe, which stays in `cwd`. Wine's cannot run the `.cmd` that npm writes. */
    fromCmd: (cwd: string, args: string[]) => wine(cwd, ['cmd', '/c', NODE, BIN, ...args]),
    /** Runs a script of the tests, which is given the installed program. */
    inside: (cwd: string, source: string) => wine(cwd, [NODE, script(source), BIN]),
    stop() {
      // The server of this prefix alone.
      spawnSync('wineserver', ['-k'], { env });
      spawnSync('wineserver', ['-w'], { env });
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
