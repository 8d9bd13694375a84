import { spawn } from 'node:child_process';
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import * as protocol from 'vscode-languageserver';
import { BASE, PATHS } from '../support/fixture.ts';
import { launchEditor, startEditor } from '../support/lsp.ts';
import { scratchFolder } from '../support/scratch.ts';

const BROKEN = { ...BASE, [PATHS.respond]: 'name: Respond\nskills: [gone]\n' };

test('exits with 0 after shutdown, and refuses requests in between', async () => {
  const editor = await startEditor();
  await editor.request('shutdown');
  await expect(editor.command('status')).rejects.toMatchObject({ code: -32600 });
  editor.notify('exit');
  expect([await editor.exited, editor.stderr]).toEqual([0, '']);
});

test('exits with 1 without a shutdown, or when its input closes', async () => {
  const [first, second] = await Promise.all([startEditor(), startEditor()]);
  await second.settled();
  first.notify('exit');
  second.process.stdin.end();
  expect(await Promise.all([first.exited, second.exited])).toEqual([1, 1]);
});

test('exits when the process of its client is gone', async () => {
  const client = spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)']);
  onTestFinished(() => void client.kill());
  const editor = await startEditor('', { params: { processId: client.pid } });
  client.kill();
  expect(await editor.exited).toBe(1);
});

test('survives requests that are early, unknown or malformed', async () => {
  const editor = launchEditor(scratchFolder());
  await expect(editor.command('status')).rejects.toMatchObject({ code: -32002 });
  await expect(editor.request('shutdown', undefined)).rejects.toMatchObject({ code: -32002 });
  await expect(editor.request('initialize', { capabilities: null })).rejects.toMatchObject({ code: -32602 });
  await editor.initialize();
  await expect(editor.initialize()).rejects.toMatchObject({ code: -32600 });
  await expect(editor.request('textDocument/nothing', {})).rejects.toMatchObject({ code: -32601 });
  const textDocument = { uri: editor.uri('a') };
  for (const [method, params, place] of [
    ['textDocument/diagnostic', {}, 'params.textDocument'],
    ['textDocument/hover', undefined, 'params'],
    ['textDocument/hover', { textDocument, position: { line: '1', character: 0 } }, 'params.position.line'],
    ['textDocument/rename', { textDocument, position: { line: 1, character: 0 } }, 'params.newName'],
    ['workspace/executeCommand', { command: 3 }, 'params.command'],
    ['workspace/willRenameFiles', { files: [null] }, 'params.files.0'],
  ] as const) {
    const message = expect.stringContaining(`"${place}"`);
    await expect(editor.request(method, params)).rejects.toMatchObject({ code: -32602, message });
  }
  editor.notify('textDocument/didOpen', {});
  editor.notify('textDocument/didChange', { textDocument: { uri: editor.uri('a'), version: 2 }, contentChanges: [] });
  editor.process.stdin.write('Content-Length: 5\r\n\r\n{"a":');
  expect(await editor.command('status')).toMatchObject({ projects: [] });
});

test.each([
  [{ params: { locale: 'zh-cn' } }, '未知'],
  [{ params: { locale: 'zh-cn' }, env: { TRISMIND_LANG: 'en' } }, 'Unknown'],
  [{ env: { TRISMIND_LANG: 'en' }, args: ['--lang', 'zh'] }, '未知'],
  [{ params: { locale: 'fr' }, env: { LANG: 'zh_CN.UTF-8' } }, '未知'],
])('chooses its language from %j', async (options, word) => {
  const editor = await startEditor(BROKEN, options);
  const { items } = await editor.request('textDocument/diagnostic', editor.document('respond'));
  expect(items[0].message).toContain(word);
});

test('says once that a parser cannot start, and checks the rest', async () => {
  const copy = scratchFolder();
  cpSync('dist', copy, { recursive: true, filter: (path) => !path.endsWith('.wasm') });
  cpSync('package.json', join(copy, 'package.json'));
  rmSync(join(copy, 'script-worker.js'));
  const editor = await startEditor(BROKEN, { bin: join(copy, 'trismind-lsp.js') });
  editor.change('tool', 'x = 1\n');
  expect(await editor.diagnosticsOf('respond')).toMatchObject([{ code: 'ref-unresolved' }]);
  expect(editor.all('window/showMessage')).toMatchObject([{ message: expect.stringContaining('cannot start') }]);
});

test('says once that the system has no watches left, and still follows the disk', async () => {
  const preload = join(scratchFolder(), 'no-watches.cjs');
  writeFileSync(preload, `require('fs').watch = () => { throw Object.assign(new Error(), { code: 'ENOSPC' }); };`);
  const editor = await startEditor('', { env: { NODE_OPTIONS: `--require ${JSON.stringify(preload)}` } });
  await editor.settled();
  editor.write('respond', BROKEN[PATHS.respond]);
  await editor.eventually(() => expect(editor.codes('respond')).toEqual(['ref-unresolved']));
  expect(editor.all('window/showMessage')).toMatchObject([{ message: expect.stringContaining('rescans') }]);
});

test('each request that the server handles has its parameters checked', async () => {
  const editor = await startEditor('');
  const methods = Object.entries(protocol).flatMap(([name, type]: [string, any]) =>
    name.endsWith('Request') && type.method && !['initialize', 'shutdown'].includes(type.method) ? type.method : [],
  );
  const codeOf = (method: string) => editor.request(method, [null]).catch(({ code }) => code);
  const answers = await Promise.all(methods.map(async (method) => [method, await codeOf(method)]));
  expect(answers.filter(([, code]) => code === -32602).length).toBeGreaterThan(20);
  expect(answers.filter(([, code]) => code !== -32602 && code !== -32601)).toEqual([]);
});
