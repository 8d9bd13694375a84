import { execSync } from 'node:child_process';
import { mkdirSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { startEditor } from './editor.ts';
import { BIN, cost, FLOOR, median, medians, printHeader, printRow, ratio, runNode, time, verdict } from './measure.ts';
import { DEPENDENTS, nodeFolder } from './projects.ts';
import { resourceAt } from '../../server/engine/model/layout.ts';

const PEER = 'yaml-language-server@1.25';
const NODE = `${nodeFolder(3, 5)}/node.yaml`;
const CONFIG = 'trismind/config.yaml';
const GLOBS = {
  ability: '**/ability.yaml',
  node: '**/node.yaml',
  config: '**/trismind/config.yaml',
  policy: '**/policy.yaml',
  retrieval: '**/retrieval.yaml',
};
const PEER_SETTINGS = {
  yaml: {
    validate: true,
    // Neither side may touch the network.
    schemaStore: { enable: false },
    kubernetesCRDStore: { enable: false },
    schemas: Object.fromEntries(
      Object.entries(GLOBS).map(([kind, glob]) => [pathToFileURL(resolve(`schemas/${kind}.schema.json`)).href, glob]),
    ),
  },
};

function installPeer(scratch) {
  const folder = join(scratch, 'peer');
  mkdirSync(folder);
  execSync(`npm install --silent --ignore-scripts --prefix . ${PEER}`, { cwd: folder, stdio: 'inherit' });
  return join(folder, 'node_modules/yaml-language-server/bin/yaml-language-server');
}

/** The peer checks only open files, so all are opened. */
async function peerChecksAll(peer, root) {
  const files = readdirSync(root, { recursive: true }).filter((file) => String(file).endsWith('.yaml'));
  const editor = await startEditor(peer, root, PEER_SETTINGS);
  // Until it has its settings, it would answer each file without a schema.
  editor.open(NODE, 'name: []');
  await editor.until(() => editor.faultsIn(NODE) > 0);
  for (const file of files) if (editor.uri(file) !== editor.uri(NODE)) editor.open(file);
  await editor.until(() => editor.publishedFiles() === files.length);
  return { ms: editor.sinceStart(), mb: await editor.stop() };
}

/** A fault that both sides find, so that neither is timed on an empty answer. */
async function firstDiagnosticAndEdits(bin, root, isOurs) {
  const editor = await startEditor(bin, root, PEER_SETTINGS);
  const broken = editor.read(NODE).replace('type: string', 'type: text');
  editor.open(NODE, broken);
  await editor.until(() => editor.faultsIn(NODE) > 0);
  const first = editor.sinceStart();
  const edit = await editor.editLatency(
    NODE,
    broken.replace('type: string', 'type: text'),
    () => editor.faultsIn(NODE) === 2,
    () => editor.faultsIn(NODE) === 0,
  );
  const ours = isOurs ? await projectWideFigures(editor) : {};
  return { first, edit, ...ours, mb: await editor.stop() };
}

async function projectWideFigures(editor) {
  await editor.request('workspace/executeCommand', { command: 'trismind.status', arguments: [{}] });
  const lines = editor.read(NODE).split('\n');
  const at = {
    textDocument: { uri: editor.uri(NODE) },
    position: { line: lines.indexOf('knowledge: [manual]'), character: 13 },
  };
  // It waits for the whole index.
  await editor.request('textDocument/references', { ...at, context: { includeDeclaration: false } });
  editor.open(CONFIG);
  const felt = await editor.editLatency(
    CONFIG,
    editor.read(CONFIG).replace('season', 'month'),
    () => editor.faultyFiles() === DEPENDENTS,
    () => editor.faultyFiles() === 0,
  );
  const latency = async (method, params) => {
    const samples: number[] = [];
    for (let run = 0; run < 21; run++) {
      const sent = performance.now();
      if (!(await editor.request(method, params))) throw new Error(`${method} gave nothing`);
      samples.push(performance.now() - sent);
    }
    return median(samples);
  };
  const id = resourceAt(NODE)!.id;
  const inSkills = { ...at, position: { line: lines.indexOf('skills:') + 1, character: 6 } };
  return {
    felt,
    hover: await latency('textDocument/hover', at),
    completion: await latency('textDocument/completion', inSkills),
    render: await latency('workspace/executeCommand', { command: 'trismind.render', arguments: [{ id }] }),
  };
}

export async function againstPeer({ scratch, project, runs }) {
  const peerBin = installPeer(scratch);
  printHeader('', 'trismind-lsp', PEER, 'Ratio', 'Target');
  for (const [nodes, validateRatio, firstRatio] of [
    [1000, 3, 2],
    [10_000, 5, 1],
  ]) {
    const root = project({ nodes });
    const size = `${nodes.toLocaleString('en')} Nodes`;
    const all = await medians(runs, {
      ours: () => runNode([BIN, '-C', root, 'validate']),
      peer: () => peerChecksAll(peerBin, root),
      floor: () => runNode([FLOOR, root]),
    });
    const { ours, peer } = await medians(runs, {
      ours: () => firstDiagnosticAndEdits(BIN, root, true),
      peer: () => firstDiagnosticAndEdits(peerBin, root, false),
    });
    const faster = (label, mine, theirs, wanted) =>
      printRow(
        `${label}, ${size}`,
        time(mine),
        time(theirs),
        ratio(theirs, mine),
        verdict(`${wanted}×`, theirs / mine >= wanted),
      );
    const leaner = nodes < 10_000 || all.ours.mb < all.peer.mb;
    const target = verdict(
      `${validateRatio}×${nodes < 10_000 ? '' : ', less memory'}`,
      all.peer.ms / all.ours.ms >= validateRatio && leaner,
    );
    printRow(
      `\`validate\` with nothing kept, ${size}`,
      cost(all.ours),
      cost(all.peer),
      ratio(all.peer.ms, all.ours.ms),
      target,
    );
    printRow(
      `Floor: only reading every file, ${size}`,
      cost(all.floor),
      '',
      `\`validate\` takes ${ratio(all.ours.ms, all.floor.ms)}`,
      '',
    );
    faster('Start to first diagnostic', ours.first, peer.first, firstRatio);
    faster('Edit to diagnostics', ours.edit, peer.edit, 10);
    faster(`Edit that ${DEPENDENTS} other files feel`, ours.felt, peer.edit, 10);
    printRow(`Completion, ${size}`, time(ours.completion), '', '', verdict('10 ms', ours.completion <= 10));
    printRow(`Hover on what every Node uses, ${size}`, time(ours.hover), '', '', verdict('10 ms', ours.hover <= 10));
    printRow(`\`render\` of a Node, ${size}`, time(ours.render), '', '', verdict('20 ms', ours.render <= 20));
    printRow(`Server's peak memory, ${size}`, `${ours.mb.toFixed(0)} MB`, '', '', '');
  }
}
