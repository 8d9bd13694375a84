import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { commitAll, git } from '../support/git.ts';
import { BIN, cost, medians, printHeader, printRow, ratio, runNode, verdict } from './measure.ts';
import { generateProject, nodeFolder } from './projects.ts';

/** Each is an edit of one file, a command, and how many times the cost of `validate` it may take, as neither caches. */
const CASES: [label: string, file: string | undefined, added: string, command: string, most: number][] = [
  ["`diff`, one Node's YAML", `${nodeFolder(7, 3)}/node.yaml`, 'runtime: {max_steps: 3}\n', 'diff', 2],
  ['`diff`, one prompt', `${nodeFolder(7, 3)}/prompt.md`, 'Be brief.\n', 'diff', 2],
  ['`diff`, the Policy', 'trismind/policy.yaml', 'permissions: {tools: {mcp: allow}}\n', 'diff', 2],
  ['`audit`', undefined, '', 'audit', 1.5],
];

/** Against the same project in our spelling, which is the quicker one to validate. */
async function adoption(root: string, runs: number) {
  const respelt = `${root}-respelt`;
  generateProject(respelt, { nodes: 10_000, mcpTools: 20 });
  for (let node = 0; node < 10_000; node++) {
    const file = join(respelt, nodeFolder(Math.floor(node / 10), node % 10), 'node.yaml');
    writeFileSync(
      file,
      readFileSync(file, 'utf8')
        .replace(/^skills:/m, 'uses_skills:')
        .replace('  after:', '  depends_on:'),
    );
  }
  const figures = await medians(runs, {
    own() {
      const figures = runNode([BIN, '-C', respelt, 'adopt', '--yes']);
      // It fails if nothing was learnt.
      rmSync(join(respelt, '.trismind-lsp.yaml'));
      return figures;
    },
    base: () => runNode([BIN, '-C', root, 'validate', '--no-cache']),
  });
  rmSync(respelt, { recursive: true });
  return figures;
}

export async function review({ scratch, runs }) {
  const root = join(scratch, 'review');
  generateProject(root, { nodes: 10_000, mcpTools: 20 });
  commitAll(root);
  const run = (command: string) => () => runNode([BIN, '-C', root, ...command.split(' ')]);
  printHeader('10,000 Nodes', 'The command', '`validate --no-cache`', 'Ratio of time, memory', 'Target');
  for (const [label, file, added, command, most] of CASES) {
    if (file) appendFileSync(join(root, file), added);
    const { own, base } = await medians(runs, { own: run(command), base: run('validate --no-cache') });
    const met = own.ms <= most * base.ms && own.mb <= most * base.mb;
    printRow(
      label,
      cost(own),
      cost(base),
      `${ratio(own.ms, base.ms)}, ${ratio(own.mb, base.mb)}`,
      verdict(`${most}×`, met),
    );
    if (file) git(root, 'checkout', '--', file);
  }
  const { own, base } = await adoption(root, runs);
  printRow(
    '`adopt`, every Node in another spelling',
    cost(own),
    cost(base),
    `${ratio(own.ms, base.ms)}, ${ratio(own.mb, base.mb)}`,
    verdict('3× in time', own.ms <= 3 * base.ms),
  );
  rmSync(root, { recursive: true, force: true });
}
