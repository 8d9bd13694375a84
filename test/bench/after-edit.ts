import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { BIN, FLOOR, medians, printHeader, printRow, ratio, runNode, time, verdict } from './measure.ts';
import { generateProject, nodeFolder } from './projects.ts';

const NODE = `${nodeFolder(3, 5)}/node.yaml`;
const VALIDATE = ['validate'];

const CASES: [label: string, nodes: number | undefined, edited: string, command: string[], most?: number][] = [
  ['`validate`, the example', undefined, 'abilities/general/nodes/respond/node.yaml', VALIDATE, 4],
  ['`validate`, 1,000 Nodes', 1000, NODE, VALIDATE, 3],
  ['`validate`, 10,000 Nodes', 10_000, NODE, VALIDATE, 2],
  [
    '`skill rename --dry-run` with 20 uses, 10,000 Nodes',
    10_000,
    NODE,
    ['skill', 'rename', 'skill_1', 'renamed', '--dry-run'],
    2.5,
  ],
  ['`validate`, 10,000 Nodes, the Config edited', 10_000, 'trismind/config.yaml', VALIDATE],
  ['`validate`, the example, its Python edited', undefined, 'tools/local/delivery_date/tool.py', VALIDATE],
];

/** Each run follows one of the same command, and a new line in one file. */
export async function afterEdit({ scratch, runs }) {
  printHeader('After one edit', 'Time', 'Floor', 'Ratio', 'Target');
  const rootOf = (nodes?: number) => join(scratch, `edited-${nodes ?? 'example'}`);
  runNode([BIN, 'init', rootOf(), '--example']);
  for (const nodes of [1000, 10_000]) generateProject(rootOf(nodes), { nodes });
  let edits = 0;
  for (const [label, nodes, edited, command, most] of CASES) {
    const root = rootOf(nodes);
    const run = (cache) => runNode([BIN, '-C', root, ...command], { memory: false, cache });
    run('empty');
    const { ours, floor } = await medians(nodes === 10_000 ? runs : 3 * runs, {
      ours() {
        appendFileSync(join(root, edited), `# ${++edits}\n`);
        return run('kept');
      },
      floor: () => runNode([FLOOR, root], { memory: false, cache: 'kept' }),
    });
    const target = most === undefined ? '' : verdict(`${most}×`, ours.ms <= most * floor.ms);
    printRow(label, time(ours.ms), time(floor.ms), ratio(ours.ms, floor.ms), target);
  }
  for (const nodes of [undefined, 1000, 10_000]) rmSync(rootOf(nodes), { recursive: true });
}
