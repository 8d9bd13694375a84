// npm run bench [-- SECTION…]. Prints Markdown tables of medians; RUNS sets how many runs each is the median of.
import { execSync } from 'node:child_process';
import { existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEdit } from './after-edit.ts';
import { againstPeer } from './against-peer.ts';
import { applySteps } from './apply.ts';
import { growth } from './growth.ts';
import { generateProject } from './projects.ts';
import { review } from './review.ts';
import { startUp } from './start-up.ts';
import { waiting } from './waiting.ts';

const soak = () => execSync('tsx test/bench/soak.ts', { stdio: 'inherit' });
const SECTIONS = {
  edit: afterEdit,
  peer: againstPeer,
  start: startUp,
  growth,
  waiting,
  review,
  apply: applySteps,
  soak,
};
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS);
if (!chosen.every((name) => name in SECTIONS)) throw new Error(`The sections are ${Object.keys(SECTIONS).join(', ')}.`);

const runs = Number(process.env.RUNS ?? 3);
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'trismind-bench-')));

function project(shape) {
  const root = join(scratch, Object.entries(shape).flat().join('-'));
  if (!existsSync(root)) generateProject(root, shape);
  return root;
}

execSync('npm run --silent build', { stdio: 'inherit' });
console.log(
  `Node ${process.version}, ${process.platform}, ${cpus().length} cores of ${cpus()[0].model}; medians of ${runs} runs`,
);
try {
  for (const name of chosen) await SECTIONS[name]({ scratch, project, runs });
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
