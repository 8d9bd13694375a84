import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createMessageConnection } from 'vscode-languageserver/node';
import { ENV, median, peakMegabytes, REPORT_PEAK } from './measure.ts';

const PATIENCE_MS = 300_000;
const HINT = 4;

/** Starts any language server, ours or the peer, as an editor would. */
export async function startEditor(bin: string, root: string, settings: object = {}) {
  const started = performance.now();
  const server = spawn(process.execPath, [...REPORT_PEAK, bin, '--stdio'], { env: ENV, cwd: root });
  let stderr = '';
  server.stderr.on('data', (chunk) => (stderr += chunk));
  const connection = createMessageConnection(server.stdout, server.stdin);
  const counts = new Map<string, number>();
  let onPublish = () => {};
  connection.onNotification('textDocument/publishDiagnostics', ({ uri, diagnostics }) => {
    counts.set(uri, diagnostics.filter(({ severity }) => severity !== HINT).length);
    onPublish();
  });
  connection.onRequest((method, params: any) =>
    method === 'workspace/configuration' ? params.items.map(({ section }) => settings[section] ?? {}) : null,
  );
  connection.listen();

  const uri = (file) => pathToFileURL(join(root, file)).href;
  const capabilities = {
    workspace: { configuration: true },
    textDocument: { publishDiagnostics: { tagSupport: { valueSet: [1] } } },
  };
  await connection.sendRequest('initialize', {
    processId: process.pid,
    rootUri: uri(''),
    workspaceFolders: [{ uri: uri(''), name: 'project' }],
    capabilities,
  });
  await connection.sendNotification('initialized', {});
  let version = 1;

  const editor = {
    uri,
    read: (file) => readFileSync(join(root, file), 'utf8'),
    request: (method, params) => connection.sendRequest<any>(method, params),
    sinceStart: () => performance.now() - started,
    publishedFiles: () => counts.size,
    faultsIn: (file) => counts.get(uri(file)),
    faultyFiles: () => [...counts.values()].filter(Boolean).length,
    open(file, text = readFileSync(join(root, file), 'utf8')) {
      void connection.sendNotification('textDocument/didOpen', {
        textDocument: { uri: uri(file), languageId: 'yaml', version: 1, text },
      });
    },
    until: (holds) =>
      new Promise<void>((resolve, reject) => {
        const timer = setTimeout(() => reject(new Error(`never saw ${holds}: ${stderr}`)), PATIENCE_MS);
        onPublish = () => holds() && resolve(clearTimeout(timer));
        onPublish();
      }),
    /** The median time from an edit to its diagnostics, breaking and mending a file in turn. */
    async editLatency(file, broken, isBroken, isMended) {
      const mended = editor.read(file);
      const samples: number[] = [];
      for (let edit = 0; edit < 20; edit++) {
        const text = edit % 2 ? mended : broken;
        const sent = performance.now();
        void connection.sendNotification('textDocument/didChange', {
          textDocument: { uri: uri(file), version: ++version },
          contentChanges: [{ text }],
        });
        await editor.until(edit % 2 ? isMended : isBroken);
        samples.push(performance.now() - sent);
        await new Promise((resolve) => setTimeout(resolve, 30));
      }
      return median(samples);
    },
    /** Gives the peak memory. */
    async stop() {
      const closed = once(server, 'close');
      await connection.sendRequest('shutdown');
      await connection.sendNotification('exit');
      await closed;
      connection.dispose();
      return peakMegabytes(stderr);
    },
  };
  return editor;
}
