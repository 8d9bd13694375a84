// The orders of events that a busy VS Code gives now and then, and a real window cannot be made to.
import { mkdirSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { scratchFolder } from '../support/scratch.ts';

const listeners = {};
const listen = (name) => (listener) => (listeners[name] = listener);
const workspace = {
  textDocuments: [],
  onDidChangeTextDocument: listen('change'),
  onDidRenameFiles: listen('rename'),
  onDidDeleteFiles: listen('delete'),
  applyEdit: (edit) => edit.apply(),
};
const uriOf = (...parts) => {
  const path = join(...parts);
  return { path, fsPath: path, toString: () => path };
};

vi.doMock('vscode', () => ({
  workspace,
  window: { showErrorMessage: expect.unreachable },
  Uri: { joinPath: ({ path }, rest) => uriOf(path, rest) },
  Disposable: { from: () => undefined },
  CancellationTokenSource: Object,
}));
const { ExplorerEdits } = await import('../../client-vscode/src/writes/explorer-edits.ts');

const UNDO = 1;
const idle = () => vi.advanceTimersByTimeAsync(0);
const endPauses = () => vi.runAllTimersAsync();

/** One open file, whose whole text names the folder. */
let file, root, ownEdits, whileAsking, whileApplying;

function change(text, reason) {
  file.text = text;
  listeners.change({ document: file, contentChanges: [{}], reason });
  file.isDirty = true;
  listeners.change({ document: file, contentChanges: [] });
}

function move(from, to) {
  renameSync(join(root, from), join(root, to));
  listeners.rename({ files: [{ oldUri: uriOf(root, from), newUri: uriOf(root, to) }] });
}

async function server({ files }) {
  const read = file.text;
  const found = files.find(({ oldUri }) => basename(oldUri.path) === read);
  whileAsking.shift()?.();
  const apply = () => {
    whileApplying.shift()?.();
    if (file.text !== read) return false;
    ownEdits++;
    change(basename(found.newUri.path));
    return true;
  };
  return found && { size: 1, entries: () => [[file.uri]], apply };
}

afterEach(() => vi.useRealTimers());
beforeEach(async () => {
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  [root, ownEdits, whileAsking, whileApplying] = [scratchFolder(), 0, [], []];
  file = { uri: uriOf(root, 'node.yaml'), text: 'b', saved: 'b', isDirty: false };
  file.save = () =>
    listeners.change({ document: Object.assign(file, { saved: file.text, isDirty: false }), contentChanges: [] });
  workspace.textDocuments = [file];
  mkdirSync(join(root, 'a'));
  await new ExplorerEdits().middleware.willRenameFiles({ files: [] }, server);
  move('a', 'b');
  await endPauses();
});

test('a file that an undo passed over follows the folder', async () => {
  move('b', 'a');
  await endPauses();
  expect([file.saved, ownEdits]).toEqual(['a', 1]);
});

test('a redo right after an undo is not taken back', async () => {
  change('a', UNDO);
  move('b', 'a');
  await idle();
  move('a', 'b');
  change('b', UNDO);
  await endPauses();
  expect([file.saved, ownEdits]).toEqual(['b', 0]);
});

test.each([
  ['the server is asked', () => whileAsking],
  ['its edit is applied', () => whileApplying],
])('text that is undone only while %s is saved', async (_, steps) => {
  steps().push(() => change('a', UNDO));
  move('b', 'a');
  await endPauses();
  expect([file.saved, ownEdits]).toEqual(['a', 0]);
});

test('text that is typed after an undo is not saved', async () => {
  change('a', UNDO);
  move('b', 'a');
  await idle();
  change('typed');
  await endPauses();
  expect(file).toMatchObject({ text: 'typed', saved: 'a' });
});
