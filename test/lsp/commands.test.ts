import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CancellationTokenSource } from 'vscode-languageserver';
import { LineIndex } from '../../server/engine/base/line-index.ts';
import { editBetween } from '../../server/lsp/commands/update-documents.ts';
import { testEnvironment } from '../mcp/support/loopback.ts';
import { browse, startProtectedServer } from '../mcp/support/oauth-server.ts';
import { runCli } from '../support/cli.ts';
import { BASE, PATHS } from '../support/fixture.ts';
import { startEditor } from '../support/lsp.ts';
import { readFiles } from '../support/scratch.ts';

const USER = 'name: Respond\nskills:\n  - parse_intent\ntools: [weather]\n';
const FILES = { ...BASE, [PATHS.respond]: USER };
const SKILL = { kind: 'skill', id: 'parse_intent' };
const RELOADS = { initializationOptions: { reloadsFiles: true } };
const refusal = (code: string, part = '') => ({ data: { code }, message: expect.stringContaining(part) });

test('answers and refuses as the command line does', async () => {
  const editor = await startEditor(FILES);
  const cli = (args: string) => runCli(editor.root, args).json();
  expect(await editor.command('list', { kind: 'skill' })).toEqual(cli('skill list --json'));
  expect(await editor.command('validate')).toEqual(cli('validate --format json'));
  expect(await editor.command('delete', { ...SKILL, dryRun: true })).toEqual(
    cli('skill delete parse_intent --dry-run --json'),
  );
  const { code, message } = cli('skill delete parse_intnet --yes --json').error;
  await expect(editor.command('delete', { ...SKILL, id: 'parse_intnet' })).rejects.toMatchObject(
    refusal(code, message),
  );
  await expect(editor.command('create', { kind: 'skill' })).rejects.toMatchObject({ code: -32602 });
  await expect(editor.command('delete', { ...SKILL, dryRun: 'yes' })).rejects.toMatchObject({ code: -32602 });
  for (const flag of ['dryrun', 'dry_run', 'dry-run'])
    await expect(editor.command('rename', { ...SKILL, newId: 'other', [flag]: true })).rejects.toMatchObject(
      refusal('invalid-input', 'Did you mean "dryRun"?'),
    );
  await expect(editor.command('delte')).rejects.toMatchObject(refusal('unknown-command', '"trismind.delete"'));
  expect(readFiles(editor.root)).toEqual(FILES);
});

test('diagnostics are right when the answer comes', async () => {
  const editor = await startEditor({ ...BASE, [PATHS.respond]: 'name: Respond\nskills: [later]\n' });
  expect(await editor.diagnosticsOf('respond')).toHaveLength(1);
  await editor.command('create', { kind: 'skill', id: 'later' });
  expect(editor.codes('respond')).toEqual([]);
  await editor.command('rename', { kind: 'ability', id: 'general', newId: 'other' });
  expect((await editor.command('status')).projects).toMatchObject([{ errors: 0, resources: { skill: 2, node: 2 } }]);
});

test('delete asks with its preview, and commits only that plan', async () => {
  const editor = await startEditor(FILES);
  const answerWith = (title: string | undefined, meanwhile = () => {}) => {
    editor.handlers['window/showMessageRequest'] = ({ actions }) => {
      meanwhile();
      return actions.find((action) => action.title === title);
    };
    return editor.command('delete', SKILL);
  };
  await expect(answerWith(undefined)).rejects.toMatchObject(refusal('cancelled'));
  await expect(answerWith('Cancel')).rejects.toMatchObject(refusal('cancelled'));
  expect(readFiles(editor.root)).toEqual(FILES);
  expect(editor.all('window/showMessageRequest')[0].message).toMatch(/Skill "parse_intent".*respond\/node\.yaml/s);
  const addFile = () => editor.write('skills/parse_intent/notes.md', 'New.\n');
  await expect(answerWith('Delete', addFile)).rejects.toMatchObject(refusal('plan-changed', 'notes.md'));
  expect(await answerWith('Delete')).toMatchObject({ deleted: ['skills/parse_intent'] });
  expect(editor.exists('skill')).toBe(false);
});

test('a cancelled request stops waiting for its question', async () => {
  const editor = await startEditor(FILES);
  const source = new CancellationTokenSource();
  editor.handlers['window/showMessageRequest'] = () => new Promise(() => source.cancel());
  const params = { command: 'trismind.delete', arguments: [SKILL], workDoneToken: 'bar' };
  const answer = editor.connection.sendRequest('workspace/executeCommand', params, source.token);
  await expect(answer).rejects.toMatchObject({ code: -32800 });
  await editor.eventually(() =>
    expect(editor.all('$/progress').at(-1)).toEqual({ token: 'bar', value: { kind: 'end' } }),
  );
  expect(readFiles(editor.root)).toEqual(FILES);
});

test('refuses to touch unsaved text, or to strand a reference in it', async () => {
  const editor = await startEditor({ ...FILES, [PATHS.plan]: 'name: Plan\n' }, RELOADS);
  for (const [file, text] of [
    ['respond', `${USER}# a note\n`],
    ['skill', `${BASE[PATHS.skill]}More.\n`],
    ['plan', 'name: Plan\nskills: [parse_intent]\n'],
    ['plan', 'name: Plan\nskills: [parse_intent, \n'],
  ]) {
    editor.change(file, text);
    const expected = { data: { code: 'unsaved-changes', files: [editor.uri(file)] } };
    await expect(editor.command('delete', { ...SKILL, confirmed: true })).rejects.toMatchObject(expected);
    await expect(editor.command('rename', { ...SKILL, newId: 'other' })).rejects.toThrow(editor.pathOf(file));
    editor.close(file);
  }
  editor.change('plan', 'name: Planning\n');
  editor.change('respond', `${USER}# a note\n`);
  editor.save('respond');
  expect(await editor.command('delete', { ...SKILL, confirmed: true })).toMatchObject({ updated: [PATHS.respond] });
  expect(editor.all('workspace/applyEdit')).toEqual([]);
});

test('creates the Node that an unsaved list names, and leaves that file alone', async () => {
  const editor = await startEditor('', RELOADS);
  editor.change('ability', 'name: General\ndescription: Answers.\nnodes: [plan, respond, review]\n');
  const { updated } = await editor.command('create', { kind: 'node', id: 'general/review' });
  expect(updated).toEqual([PATHS['ability.md']]);
  expect(editor.codes('ability')).toEqual([]);
});

test('gives an open document its new text', async () => {
  const capabilities = { workspace: { applyEdit: true, workspaceEdit: { documentChanges: true } } };
  const editor = await startEditor({ ...FILES, [PATHS.respond]: USER.replaceAll('\n', '\r\n') }, { capabilities });
  editor.open('respond');
  editor.open('config');
  editor.handlers['workspace/applyEdit'] = () => ({ applied: true });
  await editor.command('rename', { ...SKILL, newId: 'other' });
  const [{ textDocument, edits }, ...others] = editor.all('workspace/applyEdit')[0].edit.documentChanges;
  expect([textDocument, others]).toEqual([{ uri: editor.uri('respond'), version: 1 }, []]);
  expect(edits).toEqual([
    { range: { start: { line: 2, character: 0 }, end: { line: 3, character: 0 } }, newText: '  - other\r\n' },
  ]);
  expect(editor.codes('respond')).toEqual([]);
});

test('the edit for an open document turns any text into any other', () => {
  const text = fc.string({ unit: fc.constantFrom('a', '😀', '\n', '\r', '\r\n') });
  fc.assert(
    fc.property(text, text, (before, after) => {
      const { range, newText } = editBetween(before, after);
      const lines = new LineIndex(before);
      expect(before.slice(0, lines.offsetAt(range.start)) + newText + before.slice(lines.offsetAt(range.end))).toBe(
        after,
      );
    }),
  );
});

test('refuses to change an open file that the client could not update', async () => {
  const editor = await startEditor(FILES);
  editor.open('respond');
  await expect(editor.command('delete', SKILL)).rejects.toMatchObject(refusal('file-open', PATHS.respond));
  expect(editor.all('window/showMessageRequest')).toEqual([]);
  expect(await editor.command('set', { kind: 'config', key: 'variables.region', value: 'cn' })).toMatchObject({
    updated: [PATHS.config],
  });
  expect(await editor.command('get', { kind: 'config', key: 'variables.region' })).toMatchObject({ value: 'cn' });
});

test('writes sent at once are all made', async () => {
  const editor = await startEditor();
  await Promise.all(['a', 'b', 'c'].map((name) => editor.command('create', { kind: 'node', id: `general/${name}` })));
  expect(await editor.command('reload')).toMatchObject({ projects: [{ errors: 0, resources: { node: 5 } }] });
});

test('fix commits the quick fix of a diagnostic that only unsaved text has', async () => {
  const editor = await startEditor('', RELOADS);
  editor.change('skill', `${BASE[PATHS.skill]}\nSee [notes](references/notes.md).\n`);
  const diagnostics = await editor.diagnosticsOf('skill');
  const params = { ...editor.document('skill'), range: diagnostics[0].range, context: { diagnostics } };
  const actions = await editor.request('textDocument/codeAction', params);
  const command = actions.find((action) => action.command === 'trismind.fix');
  expect(await editor.request('workspace/executeCommand', command)).toMatchObject({
    created: ['skills/parse_intent/references/notes.md'],
  });
  expect(editor.codes('skill')).toEqual([]);
});

test('a login page is opened by the editor', async () => {
  const { url } = await startProtectedServer();
  const editor = await startEditor(
    { ...BASE, [PATHS.server]: `type: remote\nurl: ${url}\n` },
    { capabilities: { window: { showDocument: { support: true } } }, env: testEnvironment() },
  );
  editor.handlers['window/showDocument'] = ({ uri }) => {
    browse(uri);
    return { success: true };
  };
  expect(await editor.command('mcp.connect', { id: 'github' })).toMatchObject({ id: 'github' });
  expect(editor.all('window/showDocument')).toMatchObject([{ external: true }]);
});

test('init makes a project in an empty folder, and it is served when the answer comes', async () => {
  const editor = await startEditor({});
  const root = editor.uri('');
  expect((await editor.command('init', { root, dryRun: true })).created).toContain(PATHS.config);
  expect(readFiles(editor.root)).toEqual({});
  const { undoId } = await editor.command('init', { root, example: true });
  expect((await editor.command('status')).projects).toMatchObject([{ errors: 0, resources: { ability: 2 } }]);
  await expect(editor.command('init', { root })).rejects.toMatchObject(refusal('project-exists'));
  await expect(editor.command('init', { root: 'here' })).rejects.toMatchObject(refusal('invalid-input', '"here"'));
  await editor.command('undo', { undoId, confirmed: true });
  expect(readFiles(editor.root)).toEqual({});
});

test('mcp.tools tells what a start would run, without secrets, and the control of each tool', async () => {
  const server = BASE[PATHS.server].replace('tools:', 'args: [--token, hunter2hunter2]\ncwd: bin\nenv: {A: b}\ntools:');
  const editor = await startEditor({
    ...BASE,
    [PATHS.server]: server,
    [PATHS.policy]: 'tools:\n  deny: [github/erase]\n',
  });
  expect(await editor.command('mcp.tools', { id: 'github' })).toMatchObject({
    endpoint: 'github-server --token ******',
    cwd: 'bin',
    env: ['A'],
    tools: [
      { name: 'search', enabled: true, control: 'ask', permissions: ['read'], line: 7 },
      { name: 'erase', enabled: false, control: 'deny', permissions: [], line: 10 },
    ],
  });
});
