import { setTimeout as sleep } from 'node:timers/promises';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { LspClient } from '../support/lsp-client.ts';
import { ENV, median, printHeader, printRow, ratio, time, verdict } from './measure.ts';
import { generateProject, nodeFolder } from './projects.ts';

const RENAME = { kind: 'skill', id: 'skill_1', newId: 'renamed' };
const HOVERED = `${nodeFolder(1, 1)}/prompt.md`;

/** As VS Code's. Hints make the server know what every file uses. */
const CAPABILITIES = {
  textDocument: { publishDiagnostics: { tagSupport: { valueSet: [1] } } },
  workspace: { workspaceEdit: { documentChanges: true, resourceOperations: ['rename'] } },
};

async function withServer<Result>(root: string, use: (client: LspClient) => Promise<Result>) {
  const client = new LspClient(root, ENV);
  try {
    await client.initialize({ capabilities: CAPABILITIES, initializationOptions: { reloadsFiles: true } });
    return await use(client);
  } finally {
    await client.kill();
  }
}

async function timed(work: () => Promise<unknown>) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

async function longestHoverDuring(client: LspClient, work: Promise<unknown>) {
  const state = { done: false };
  const finished = work.finally(() => (state.done = true));
  const place = { textDocument: { uri: client.uri(HOVERED) }, position: { line: 0, character: 20 } };
  let longest = 0;
  for (; !state.done; await sleep(2))
    longest = Math.max(longest, await timed(() => client.request('textDocument/hover', place)));
  await finished;
  return longest;
}

async function hovers(root: string) {
  generateProject(root, { nodes: 10_000, commonSkill: true });
  for (const words of ['init -q', 'add -A', 'commit -q --no-gpg-sign -m first'])
    execFileSync(
      'git',
      ['-c', 'user.name=t', '-c', 'user.email=t@example.com', '-c', 'gc.auto=0', ...words.split(' ')],
      { cwd: root },
    );
  const command = (name: string, input?: object) => (client: LspClient) => client.command(name, input);
  // The cursor is on `skill_0`, which every Node uses.
  const request = (name: string, params?: object) => (client: LspClient) =>
    client.request(`textDocument/${name}`, {
      textDocument: { uri: client.uri(`${nodeFolder(0, 0)}/node.yaml`) },
      position: { line: 5, character: 6 },
      ...params,
    });
  const jobs = {
    'a rename with 20 uses': command('rename', RENAME),
    '`config set`': command('set', { kind: 'config', key: 'variables.city', value: 'Nara' }),
    '`diff`': command('diff'),
    '`audit`': command('audit'),
    'the graph of all Abilities': command('graph', { format: 'chart' }),
    '`search`': command('search', { text: 'part 77' }),
    'finding 10,000 references': request('references'),
    'F2 with 10,000 uses': request('rename', { newName: 'common' }),
    'a deletion with 10,000 uses': command('delete', { kind: 'skill', id: 'skill_0', confirmed: true }),
  };
  await withServer(root, async (client) => {
    client.open(HOVERED);
    await client.command('list', { kind: 'prompt' });
    await client.settled();
    for (const [label, job] of Object.entries(jobs)) {
      const longest = await longestHoverDuring(client, job(client));
      printRow(`A hover's longest wait during ${label}, 10,000 Nodes`, time(longest), verdict('50 ms', longest <= 50));
    }
  });
}

const planning = (root: string, runs: number) =>
  withServer(root, async (client) => {
    await client.settled();
    const samples: number[] = [];
    for (let run = 0; run <= runs; run++)
      samples.push(await timed(() => client.command('rename', { ...RENAME, dryRun: true })));
    return { first: samples[0], later: median(samples.slice(1)) };
  });

/** Asked as soon as the file's own diagnostics are there, while the rest is still being indexed. */
const firstCompletion = (root: string) =>
  withServer(root, async (client) => {
    const file = `${nodeFolder(0, 2500)}/node.yaml`;
    client.open(file, 'name: Step\nschedule:\n  after: []\n');
    await client.request('textDocument/diagnostic', { textDocument: { uri: client.uri(file) } });
    return timed(async () => {
      const place = { textDocument: { uri: client.uri(file) }, position: { line: 2, character: 10 } };
      const { items } = await client.request('textDocument/completion', place);
      if (items.length === 0) throw new Error('No Node was offered.');
    });
  });

export async function waiting({ scratch, project, runs }) {
  printHeader('In a running server', 'Time', 'Target');
  const [small, large] = [
    await planning(project({ nodes: 1000 }), runs),
    await planning(project({ nodes: 10_000 }), runs),
  ];
  for (const [label, { first, later }] of [
    ['1,000', small],
    ['10,000', large],
  ] as const)
    printRow(`Planning a rename with 20 uses, ${label} Nodes`, `${time(later)} (the first: ${time(first)})`, '');
  printRow(
    'Its growth for ten times the Nodes',
    ratio(large.later, small.later),
    verdict('2×', large.later <= 2 * small.later),
  );
  const samples: number[] = [];
  for (let run = 0; run < runs; run++)
    samples.push(await firstCompletion(project({ nodes: 5000, nodesPerAbility: 5000 })));
  printRow(
    'The first `after:` completion, one Ability of 5,000 Nodes',
    time(median(samples)),
    verdict('200 ms', median(samples) <= 200),
  );
  await hovers(join(scratch, 'waiting'));
}
