import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { spawn } from '@lydell/node-pty';
import { BIN, ENV, medians, printHeader, printRow, ratio, runNode, time, verdict } from './measure.ts';

function firstPrompt(root, scratch) {
  const started = performance.now();
  const shell = spawn(process.execPath, [BIN, 'shell'], { cwd: root, env: { ...ENV, XDG_STATE_HOME: scratch } });
  return new Promise((resolve, reject) => {
    let ms: number | undefined;
    shell.onData((text) => {
      if (ms !== undefined || !text.includes('▸')) return;
      ms = performance.now() - started;
      shell.kill();
    });
    shell.onExit(() => (ms === undefined ? reject(new Error('the shell showed no prompt')) : resolve({ ms })));
  });
}

export async function startUp({ scratch, runs }) {
  const root = join(scratch, 'example');
  runNode([BIN, 'init', root, '--example']);
  const [tool] = readdirSync(join(root, 'tools/local'));
  const plain =
    (...args) =>
    () =>
      runNode(args, { memory: false });
  const { validate, python, version, node, shell } = await medians(runs * 3, {
    validate: plain(BIN, '-C', root, 'validate'),
    python: plain(join(import.meta.dirname, 'python-floor.cjs'), join(root, 'tools/local', tool, 'tool.py')),
    version: plain(BIN, '--version'),
    node: plain('-e', '0'),
    shell: () => firstPrompt(root, scratch),
  });
  printHeader('', 'trismind-lsp', 'Floor', 'Ratio', 'Target');
  const within = (label, ours, floor, what) =>
    printRow(
      label,
      time(ours.ms),
      `${time(floor.ms)} (${what})`,
      ratio(ours.ms, floor.ms),
      verdict('within 2×', ours.ms <= 2 * floor.ms),
    );
  within('`validate` with nothing kept, the example', validate, python, 'the Python parser on one file');
  within('`--version`', version, node, '`node -e 0`');
  printRow("The shell's first prompt", time(shell.ms), '', '', verdict('300 ms', shell.ms <= 300));
}
