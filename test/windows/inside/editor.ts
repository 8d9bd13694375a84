// An editor's session, in the example project that is the current folder. It prints what it saw.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { LspClient } from '../../support/lsp-client.ts';

const NODE = 'abilities/recommend_books/nodes/write_picks/node.yaml';

/** Spells a URI as VS Code does, with `c%3A` for the drive. */
class Editor extends LspClient {
  override uri(file: string) {
    return super.uri(file).replace('file:///C:', 'file:///c%3A');
  }
}

const editor = new Editor(process.cwd(), process.env, [], process.argv[2]);
const codes = () => editor.diagnostics.get(NODE)?.map(({ code }) => code) ?? [];
const text = readFileSync(NODE, 'utf8');
try {
  await editor.initialize();
  await editor.settled();

  writeFileSync(NODE, text.replace('shelf-card', 'shelf-cart'));
  await editor.eventually(() => assert.notDeepEqual(codes(), []));
  const onDisk = codes();
  writeFileSync(NODE, text);
  await editor.eventually(() => assert.deepEqual(codes(), []));

  editor.open(NODE);
  const lines = text.split('\n');
  const line = lines.findIndex((each) => each.includes('shelf-card'));
  const position = { line, character: lines[line]!.indexOf('shelf-card') + 1 };
  const [target] = await editor.request('textDocument/definition', {
    textDocument: { uri: editor.uri(NODE) },
    position,
  });
  editor.close(NODE);

  // Windows does not rename a folder that holds a watched one.
  await editor.command('rename', { kind: 'skill', id: 'shelf-card', newId: 'card' });
  await editor.request('shutdown');
  editor.notify('exit');
  console.log(JSON.stringify({ onDisk, definition: editor.file(target.uri), exit: await editor.exited }));
} finally {
  await editor.kill();
}
