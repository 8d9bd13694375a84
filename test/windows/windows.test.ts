import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { offering } from '../mcp/support/scripted.ts';
import { runCli } from '../support/cli.ts';
import { readFiles, scratchFolder, writeFiles } from '../support/scratch.ts';
import { startWindows } from './wine.ts';

const NAME = '我的 项目';
const PICKS = 'abilities/recommend_books/nodes/write_picks';

interface Write {
  /** Command lines, split at their spaces, that each exit 0. */
  run: string[];
  /** Written into the example project first. */
  files?: Record<string, string>;
  /** The folder that the commands start in. Default: the root. */
  from?: string;
}

/** Each starts from the example project, and must leave the same files on Windows as on Linux. */
const WRITES: Record<string, Write> = {
  new: { run: ['ability new trips', 'node new trips/plan', 'skill new packing', 'tool new rates'] },
  rename: {
    run: [
      'skill rename shelf-card card --yes',
      'node rename recommend_books/find_books search --yes',
      'ability rename recommend_books picks --yes',
    ],
  },
  'rename from inside the folder': { run: ['skill rename shelf-card card --yes'], from: 'skills/shelf-card/scripts' },
  delete: { run: ['tool delete delivery_date --yes', 'knowledge delete shop_handbook --yes'] },
  'delete from inside the folder': { run: ['skill delete shelf-card --yes'], from: 'skills/shelf-card' },
  set: { run: ['config set metadata.name 书店', 'policy set tools.default_control deny'] },
  'validate --fix': { run: ['validate --fix'], files: { 'prompts/system.md': 'For {{ metadata.nmae }}.\r\n' } },
  'knowledge add': { run: ['knowledge add notes ./资料'], files: { '资料/亚洲/猫.md': '猫可以带上新干线。\r\n' } },
  'mcp add, import and disable': {
    run: ['mcp add files -- npx -y files-server', 'mcp import hosts.json', 'mcp disable catalog *'],
    files: { 'hosts.json': '{"mcpServers":{"maps":{"command":"maps","args":["${workspaceFolder}/数据"]}}}' },
  },
  'move, copy and unset': {
    run: [
      'skill copy shelf-card card',
      'ability new trips',
      'node move recommend_books/write_picks --to trips --force --yes',
      'config unset metadata.description',
    ],
  },
  adopt: {
    run: ['adopt --yes'],
    files: { [`${PICKS}/node.yaml`]: 'name: Picks\nuses_skills: [shelf-card]\n' },
  },
  sync: { run: ['sync --for claude,cursor,codex,gemini,copilot,opencode,pi --hooks'] },
};

let windows: ReturnType<typeof startWindows>;
let example: string;
let copies = 0;

beforeAll(() => {
  windows = startWindows();
  example = join(windows.drive, NAME);
  expect(windows.cli(windows.drive, ['init', NAME, '--example'])).toMatchObject({ status: 0, stderr: '' });
});

afterAll(() => windows?.stop());

function project(files = {}, parent = join(windows.drive, `用户 ${++copies}`)) {
  const root = join(parent, NAME);
  cpSync(example, root, { recursive: true });
  writeFiles(root, files);
  return root;
}

function succeed(cwd: string, ...args: string[]) {
  const { status, stdout, stderr } = windows.cli(cwd, args);
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

test('init writes what it writes on Linux', () => {
  const parent = scratchFolder();
  runCli(parent, ['init', NAME, '--example']);
  expect(readFiles(example)).toEqual(readFiles(join(parent, NAME)));
});

describe('validate', () => {
  test('passes the example', () => {
    const { status, stdout } = windows.cli(example, ['validate', '--strict']);
    expect([status, stdout]).toEqual([0, expect.stringContaining('status successful')]);
  });

  test('reports what it reports on Linux, from the Python and shell parsers too', () => {
    const root = project({
      'skills/shelf-card/scripts/坏.py': 'if True:\r\nprint(1)\r\n',
      'skills/shelf-card/scripts/run.sh': 'if true\n',
      [`${PICKS}/prompt.md`]: '{{ inputs.absent }}\r\n',
    });
    const { diagnostics } = runCli(root, 'validate --format json').json();
    const { status, stdout } = windows.cli(root, ['validate', '--format', 'json']);
    expect(diagnostics.length).toBeGreaterThanOrEqual(3);
    expect([status, JSON.parse(stdout).diagnostics]).toEqual([1, diagnostics]);
  });

  test.each(['Abilities\\recommend_books\\Nodes\\write_picks\\Node.yaml', 'ABILITIES\\Recommend_Books'])(
    'finds the fault under %s',
    (target) => {
      const root = project({ [`${PICKS}/node.yaml`]: 'name: Picks\nskills: [absent]\n' });
      const { status, stdout } = windows.cli(root, ['validate', target, '--format', 'text']);
      expect([status, stdout]).toEqual([1, expect.stringContaining('"absent"')]);
    },
  );
});

test.each(Object.entries(WRITES))('%s', (_name, { run, files, from = '' }) => {
  const [root, twin] = [project(files), project(files, scratchFolder())];
  for (const line of run) {
    const before = readFiles(twin);
    expect(runCli(join(twin, from), line)).toMatchObject({ status: 0 });
    expect(readFiles(twin)).not.toEqual(before);
    succeed(join(root, from), ...line.split(' '));
    expect(readFiles(root)).toEqual(readFiles(twin));
  }
});

test('knowledge add takes a folder in another letter case', () => {
  const root = project({ 'Docs/Asia/cats.md': 'Cats ride the train.\n' });
  succeed(root, 'knowledge', 'add', 'pets', '.\\docs\\asia');
  expect(readFiles(join(root, 'knowledge/pets'))).toEqual({ 'cats.md': 'Cats ride the train.\n' });
});

test('sync says how a host without a shell starts the language server, and keeps that entry', () => {
  const root = project();
  const { notices } = JSON.parse(succeed(root, 'sync', '--for', 'claude', '--json'));
  const { file, message } = notices.find(({ code }: { code: string }) => code === 'windows-needs-shell');
  const plugin = JSON.parse(readFileSync(join(root, file), 'utf8'));
  Object.assign(plugin.lspServers.trismind, JSON.parse(`{${/"command".*?\]/.exec(message)![0]}}`));
  expect(plugin.lspServers.trismind).toMatchObject({ command: 'cmd', args: ['/c', 'trismind-lsp', '--stdio'] });
  writeFiles(root, { [file]: JSON.stringify(plugin) });
  expect(succeed(root, 'sync', '--for', 'claude', '--json')).not.toContain('windows-needs-shell');
  expect(JSON.parse(readFileSync(join(root, file), 'utf8'))).toEqual(plugin);
});

test('apply, and undo from inside the folder that it made', () => {
  const root = project({
    '步骤.json': JSON.stringify([{ op: 'rename', kind: 'skill', id: 'shelf-card', newId: 'card' }]),
  });
  const before = readFiles(root);
  succeed(root, 'apply', '步骤.json', '--yes');
  succeed(join(root, 'skills/card'), 'undo', '--yes');
  expect(readFiles(root)).toEqual(before);
});

test('a terminal that stands in the folder is named as the cause, and nothing changes', () => {
  const root = project();
  const from = join(root, 'skills/shelf-card');
  const { status, stderr } = windows.fromCmd(from, ['skill', 'rename', 'shelf-card', 'card', '--yes']);
  expect([status, stderr]).toEqual([1, expect.stringContaining('terminal')]);
  expect(readFiles(root)).toEqual(readFiles(example));
});

test('a write that is killed halfway is taken back by the next command', () => {
  const root = project();
  const dying = `file:///${windows.script('inside/die-while-writing.mjs')}`;
  windows.cli(root, ['skill', 'rename', 'shelf-card', 'card', '--yes'], ['--import', dying]);
  expect(existsSync(join(root, 'skills/card'))).toBe(true);
  expect(existsSync(join(root, '.trismind-lsp/journal.json'))).toBe(true);
  succeed(root, 'validate');
  expect(readFiles(root)).toEqual(readFiles(example));
});

test('a local MCP server behind a .cmd', () => {
  const root = project({
    '工具 箱/maps.cmd': `@"C:\\node\\node.exe" "${windows.script('../mcp/support/scripted-server.mjs')}" %*\r\n`,
    '工具 箱/脚本 1.json': JSON.stringify(offering({ name: 'route', description: '查找路线' })),
  });
  succeed(root, 'mcp', 'add', 'maps', '--command', '".\\工具 箱\\maps" "工具 箱\\脚本 1.json"');
  expect(succeed(root, 'mcp', 'connect', 'maps')).toContain('scripted');
  succeed(root, 'mcp', 'discover', 'maps');
  succeed(root, 'mcp', 'enable', 'maps', 'route');
  expect(readFileSync(join(root, 'tools/mcp/maps/config.yaml'), 'utf8')).toMatch(/查找路线[^]*enabled: true/);
});

test('a watched root is reported once when it is deleted, and once when it is back', () => {
  const { status, stdout, stderr } = windows.inside(project(), 'inside/deleted-root.ts');
  expect(status, stderr).toBe(0);
  expect(JSON.parse(stdout)).toEqual({ gone: [''], back: [''] });
});

test('the language server follows the disk, navigates and renames', () => {
  const root = project();
  const { status, stdout, stderr } = windows.inside(root, 'inside/editor.ts');
  expect(status, stderr).toBe(0);
  expect(JSON.parse(stdout)).toEqual({ onDisk: ['ref-unresolved'], definition: 'skills/shelf-card/SKILL.md', exit: 0 });
  expect(existsSync(join(root, 'skills/card/SKILL.md'))).toBe(true);
});
