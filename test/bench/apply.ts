import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BIN, cost, medians, printHeader, printRow, ratio, runNode, verdict } from './measure.ts';
import { generateProject } from './projects.ts';

const renameSkill = (n) => ({ op: 'rename', kind: 'skill', id: `skill_${n}`, newId: `renamed_${n}` });
const renameNode = (n) => ({ op: 'rename', kind: 'node', id: `ability_${n}/step_3`, newId: 'renamed' });
const createNode = (n) => ({ op: 'create', kind: 'node', id: `ability_${n}/added` });
const setNode = (n) => ({ op: 'set', kind: 'node', id: `ability_${n}/step_3`, key: 'name', value: 'Set' });
const deleteSkill = (n) => ({ op: 'delete', kind: 'skill', id: `skill_${n}` });
const MIXED = [renameSkill, createNode, setNode, renameNode, deleteSkill];

const CASES = {
  'rename a Skill': renameSkill,
  'rename a Node': renameNode,
  'create a Node': createNode,
  'set a key of a Node': setNode,
  'those four, and delete a Skill': (n) => MIXED[n % MIXED.length](n),
};

/** Each run commits, and is then undone. */
export async function applySteps({ scratch, runs }) {
  printHeader('`apply` at 1,000 Nodes', 'The first step', '50 steps', 'Ratio', 'Target');
  const [root, file] = [join(scratch, 'applying'), join(scratch, 'steps.json')];
  generateProject(root, { nodes: 1000 });
  for (const [label, stepOf] of Object.entries(CASES)) {
    const apply = (length) => () => {
      writeFileSync(file, JSON.stringify(Array.from({ length }, (_, n) => stepOf(n))));
      const figures = runNode([BIN, '-C', root, 'apply', file, '--yes']);
      runNode([BIN, '-C', root, 'undo', '--yes']);
      return figures;
    };
    const { one, fifty } = await medians(runs, { one: apply(1), fifty: apply(50) });
    printRow(label, cost(one), cost(fifty), ratio(fifty.ms, one.ms), verdict('3×', fifty.ms <= 3 * one.ms));
  }
}
