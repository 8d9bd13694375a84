import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { commitAll, git } from '../support/git.ts';
import { BIN, cost, medians, printHeader, printRow, ratio, runNode, verdict } from './measure.ts';
import { generateProject, nodeFolder } from './projects.ts';

/** Each is an edit of one file, a command, and how many times the cost of `validate` it may take. */
const CASES: [label: string, file: string | undefined, added: string, command: string, most: number][] = [
  ["`diff`, one Node's YAML", `${nodeFolder(7, 3)}/node.yaml`, 'runtime: {max_steps: 3}\n', 'diff', 2],
  ['`diff`, one prompt', `${nodeFolder(7, 3)}/prompt.md`, 'Be brief.\n', 'diff', 2],
  ['`diff`, the Policy', 'trismind/policy.yaml', 'permissions: {tools: {mcp: allow}}\n', 'diff', 2],
  ['`audit`', undefined, '', 'audit', 1.5],
];

export async function review({ scratch, runs }) {
  const root = join(scratch, 'review');
  generateProject(root, { nodes: 10_000, mcpTools: 20 });
  commitAll(root);
  const run = (command: string) => () => runNode([BIN, '-C', root, command]);
  printHeader('10,000 Nodes', 'The command', '`validate`', 'Ratio of time, memory', 'Target');
  for (const [label, file, added, command, most] of CASES) {
    if (file) appendFileSync(join(root, file), added);
    const { own, base } = await medians(runs, { own: run(command), base: run('validate') });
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
  rmSync(root, { recursive: true, force: true });
}
