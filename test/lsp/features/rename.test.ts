import { renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { type Editor, startEditor } from '../../support/lsp.ts';
import { scratchFolder, writeFiles } from '../../support/scratch.ts';

/** As Neovim does, it leaves out `documentChanges`. */
const MOVES_FOLDERS = {
  capabilities: {
    workspace: { workspaceEdit: { resourceOperations: ['create', 'rename', 'delete'] } },
    textDocument: { rename: { prepareSupport: true } },
  },
};

const FIXTURE = `
  //- respond
  name: Respond
  tools: [wea$0ther]
  skills: [parse_intent]
  //- prompt
  😀 {{ variables.region }}`;

const range = (line: number, from: number, to: number) => ({
  start: { line, character: from },
  end: { line, character: to },
});
const edit = (editor: Editor, file: string, span: object, newText: string) => ({
  textDocument: { uri: editor.uri(file), version: null },
  edits: [{ range: span, newText }],
});
const rename = (editor: Editor, at: object | undefined, newName: string) =>
  editor.request('textDocument/rename', { ...at, newName });
const refusal = (code: string, part: string) => ({ data: { code }, message: expect.stringContaining(part) });

test('a rename moves the folder first, and then edits at the new URIs', async () => {
  const editor = await startEditor(FIXTURE, MOVES_FOLDERS);
  expect(editor.capabilities.renameProvider).toEqual({ prepareProvider: true });
  expect(await editor.request('textDocument/prepareRename', editor.cursor)).toEqual({
    range: range(1, 8, 15),
    placeholder: 'weather',
  });
  expect(await rename(editor, editor.cursor, 'weather')).toBeNull();
  expect(await rename(editor, editor.cursor, 'forecast')).toEqual({
    documentChanges: [
      { kind: 'rename', oldUri: editor.uri('tools/local/weather'), newUri: editor.uri('tools/local/forecast') },
      edit(editor, 'respond', range(1, 8, 15), 'forecast'),
      edit(editor, 'tools/local/forecast/tool.py', range(0, 4, 11), 'forecast'),
    ],
  });
  expect(editor.exists('tool')).toBe(true);
});

test('a client with no file operations can rename a variable, but no resource', async () => {
  const editor = await startEditor(FIXTURE);
  expect(editor.capabilities.renameProvider).toBe(true);
  expect(await rename(editor, editor.at('config', 'region'), 'area')).toEqual({
    changes: {
      [editor.uri('config')]: [{ range: range(3, 2, 8), newText: 'area' }],
      [editor.uri('prompt')]: [{ range: range(0, 16, 22), newText: 'area' }],
    },
  });
  await expect(rename(editor, editor.cursor, 'forecast')).rejects.toMatchObject(
    refusal('client-unsupported', 'trismind.rename'),
  );
});

test('unsaved text is renamed where it stands, unless its folder would move', async () => {
  const editor = await startEditor(FIXTURE, MOVES_FOLDERS);
  editor.change('plan', 'name: Plan\r\n\r\ntools: [weather] # weather\r\n');
  const { documentChanges } = await rename(editor, editor.cursor, 'forecast');
  expect(documentChanges).toContainEqual(edit(editor, 'plan', range(2, 8, 15), 'forecast'));
  expect(editor.all('window/showMessage')).toMatchObject([
    { type: 3, message: expect.stringContaining('plan/node.yaml:3') },
  ]);
  await expect(rename(editor, editor.at('ability', 'plan'), 'think')).rejects.toMatchObject({
    data: { code: 'unsaved-changes', files: [expect.stringMatching(/^file:/)] },
  });
});

test('text that is older than the disk is not edited', async () => {
  const editor = await startEditor(FIXTURE, MOVES_FOLDERS);
  await editor.settled();
  editor.write('respond', '\n\nname: Respond\ntools: [weather]\n');
  const at = editor.at('tool', 'weather');
  await editor.eventually(() =>
    expect(rename(editor, at, 'forecast')).rejects.toMatchObject(refusal('file-changed', 'Reload')),
  );
});

test.skipIf(process.platform === 'win32')('no link is moved or written through', async () => {
  const editor = await startEditor(`${FIXTURE}\n  //- plan\n  name: Plan\n  skills: [shared]`, MOVES_FOLDERS);
  const outside = scratchFolder();
  writeFiles(outside, { 'SKILL.md': '---\nname: shared\ndescription: Shared.\n---\nText.\n' });
  symlinkSync(outside, join(editor.root, 'skills/shared'));
  await editor.eventually(() =>
    expect(rename(editor, editor.at('plan', 'shared'), 'own')).rejects.toMatchObject(
      refusal('write-through-link', 'trismind.rename'),
    ),
  );
  const files = [{ oldUri: editor.uri('skills/shared'), newUri: editor.uri('skills/own') }];
  expect(await editor.request('workspace/willRenameFiles', { files })).toEqual({
    documentChanges: [edit(editor, 'plan', range(1, 9, 15), 'own')],
  });
});

test("an explorer's rename is mended at the old URIs, unless it is the move that a rename returned", async () => {
  const editor = await startEditor(FIXTURE, MOVES_FOLDERS);
  const [from, to] = ['tools/local/weather', 'tools/local/forecast'];
  const announce = () =>
    editor.request('workspace/willRenameFiles', { files: [{ oldUri: editor.uri(from), newUri: editor.uri(to) }] });
  const mended = {
    documentChanges: [
      edit(editor, 'respond', range(1, 8, 15), 'forecast'),
      edit(editor, 'tool', range(0, 4, 11), 'forecast'),
    ],
  };
  expect(await announce()).toEqual(mended);
  await rename(editor, editor.cursor, 'forecast');
  expect(await announce()).toBeNull();
  expect(await announce()).toEqual(mended);

  // Neovim makes the move without announcing it. Then it is undone outside the editor.
  await rename(editor, editor.cursor, 'forecast');
  renameSync(join(editor.root, from), join(editor.root, to));
  await editor.eventually(async () => expect(await editor.diagnosticsOf('respond')).toHaveLength(1));
  renameSync(join(editor.root, to), join(editor.root, from));
  await editor.eventually(async () => expect(await editor.diagnosticsOf('respond')).toEqual([]));
  expect(await announce()).toEqual(mended);
});

test("an explorer's delete removes the references", async () => {
  const editor = await startEditor(FIXTURE, MOVES_FOLDERS);
  const announce = (...paths: string[]) =>
    editor.request('workspace/willDeleteFiles', { files: paths.map((path) => ({ uri: editor.uri(path) })) });
  expect(await announce('tools/local/weather', 'skills/parse_intent')).toEqual({
    documentChanges: [
      {
        textDocument: { uri: editor.uri('respond'), version: null },
        edits: [
          { range: range(1, 8, 15), newText: '' },
          { range: range(2, 9, 21), newText: '' },
        ],
      },
    ],
  });
  expect(await announce('skill')).toBeNull();
  expect(await announce('')).toBeNull();
});
