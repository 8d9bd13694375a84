// A long session of the language server: npx tsx test/bench/soak.ts [STEPS=10000] [NODES=5000]
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { fresh, shown } from '../lsp/agreement.ts';
import { LspClient } from '../support/lsp-client.ts';
import { ENV, printHeader, printRow, verdict } from './measure.ts';
import { generateProject, nodeFolder } from './projects.ts';

const [steps = 10_000, nodes = 5000] = process.argv.slice(2).map(Number);
const MAX_OPEN = 20;

const root = realpathSync(mkdtempSync(join(tmpdir(), 'trismind-soak-')));
const read = (file: string) => readFileSync(join(root, file), 'utf8');
const git = (...args: string[]) =>
  execFileSync('git', ['-c', 'user.name=Soak', '-c', 'user.email=soak@example.com', '-c', 'gc.auto=0', ...args], {
    cwd: root,
    stdio: 'ignore',
  });
let seed = Number(process.env.SEED ?? 1);
const random = (count: number) => (seed = (seed * 48271) % 2147483647) % count;
const folderOf = (node: number) => nodeFolder(Math.floor(node / 10), node % 10);

/** On the branch `other`, every Node names a Skill that is not there. */
function makeBranches() {
  generateProject(root, { nodes });
  git('init', '-b', 'main');
  git('add', '-A');
  git('commit', '--no-gpg-sign', '-m', 'main');
  git('checkout', '-b', 'other');
  for (let node = 0; node < nodes; node++) {
    const file = `${folderOf(node)}/node.yaml`;
    writeFileSync(join(root, file), read(file).replace('- skill_', '- gone_'));
  }
  git('commit', '--no-gpg-sign', '-am', 'other');
  git('checkout', 'main');
}

function megabytes() {
  const kilobytes = execFileSync('ps', ['-o', 'rss=', '-p', String(client.process.pid)], { encoding: 'utf8' });
  return Math.round(Number(kilobytes) / 1024);
}

/** Keeps asking about one file while `work` goes on. */
async function probeDuring(label: string, work: () => Promise<unknown>) {
  const started = performance.now();
  const state = { done: false };
  const finished = work().finally(() => (state.done = true));
  const waits: number[] = [];
  for (; !state.done; await sleep(10)) {
    const asked = performance.now();
    await client.request('textDocument/diagnostic', { textDocument: { uri: client.uri('prompts/system.md') } });
    waits.push(performance.now() - asked);
  }
  await finished;
  waits.sort((a, b) => a - b);
  const [median, worst] = [waits[waits.length >> 1], waits.at(-1)!].map(Math.round);
  const seconds = ((performance.now() - started) / 1000).toFixed(1);
  console.log(
    `${label}: ${seconds} s; ${waits.length} requests, median ${median} ms, worst ${worst} ms; ${megabytes()} MB`,
  );
}

async function switchTo(branch: string) {
  for (const file of client.buffers.keys()) client.close(file);
  unsaved.clear();
  git('reset', '--hard');
  git('clean', '-fd');
  git('checkout', branch);
  const faulty = () => [...client.diagnostics.values()].filter((found) => found.length > 0).length;
  await probeDuring(`switch to ${branch}`, async () => {
    while (faulty() !== (branch === 'other' ? nodes : 0)) await sleep(50);
  });
}

/** Each change writes a name never seen before, so that a cache without bounds would show. */
const changed = (text: string, step: number) =>
  text.replace(/- (skill|gone|typed)_\w+|variables\.\w+|^ {2}(season|typed_\d+):/m, (old) =>
    old.startsWith('-') ? `- typed_${step}` : old.startsWith('v') ? `variables.typed_${step}` : `  typed_${step}:`,
  );

function takeStep(step: number) {
  const open = [...client.buffers.keys()];
  const some = open[random(open.length || 1)];
  // Outside changes and the editor keep to different Nodes, so that it is certain which text is unsaved.
  const fileOf = (parity: number) => `${folderOf(2 * random(100) + parity)}/${random(2) ? 'node.yaml' : 'prompt.md'}`;
  const dice = random(100);
  if (dice < 10 || !some) {
    const file = random(20) === 0 ? 'trismind/config.yaml' : fileOf(0);
    if (open.length < MAX_OPEN && !client.buffers.has(file)) client.open(file);
  } else if (dice < 70) {
    unsaved.set(some, changed(client.buffers.get(some)!.text, step));
    client.change(some, unsaved.get(some)!);
  } else if (dice < 80) {
    if (dice < 73) client.save(some);
    else client.close(some);
    unsaved.delete(some);
  } else if (dice < 97) {
    const file = fileOf(1);
    writeFileSync(join(root, `${file}.tmp`), changed(read(file), step));
    renameSync(join(root, `${file}.tmp`), join(root, file));
  } else {
    const [from, to] = step % 2 ? ['skill_1', 'moved'] : ['moved', 'skill_1'];
    if (existsSync(join(root, 'skills', from))) renameSync(join(root, 'skills', from), join(root, 'skills', to));
  }
}

makeBranches();
const client = new LspClient(root, ENV);
const unsaved = new Map<string, string>();
try {
  await client.initialize();
  await probeDuring(`indexing ${nodes} Nodes`, () => client.settled());
  for (let step = 1; step <= steps; step++) {
    takeStep(step);
    if (step % 10 === 0) await client.command('status');
    client.received.length = 0;
    if (step % Math.ceil(steps / 10) === 0) console.log(`step ${step}: ${megabytes()} MB`);
    if (step === Math.floor(steps / 2)) for (const branch of ['other', 'main']) await switchTo(branch);
  }
  await sleep(1000);
  await client.settled();
  const resident = megabytes();
  const expected = await fresh(root, unsaved);
  const isEqual = isDeepStrictEqual(shown(client), expected);
  console.log(`${expected.length} diagnostics; equal to a fresh validate: ${isEqual ? 'yes' : 'NO'}`);
  printHeader('After the soak', 'Resident', 'Target');
  printRow("The server's memory", `${resident} MB`, verdict('300 MB', resident <= 300));
  process.exitCode = isEqual ? 0 : 1;
} finally {
  await client.kill();
  rmSync(root, { recursive: true, force: true });
}
