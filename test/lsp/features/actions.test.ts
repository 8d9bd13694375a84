import { expect, test } from 'vitest';
import { LineIndex } from '../../../server/engine/base/line-index.ts';
import { applyEdits } from '../../../server/engine/base/text.ts';
import { BASE, PATHS } from '../../support/fixture.ts';
import { startEditor } from '../../support/lsp.ts';

const LITERALS = { textDocument: { codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: [] } } } } };
const start = (fixture, options = {}) => startEditor(fixture, { capabilities: LITERALS, ...options });

function actionsAt(editor, { textDocument, position }, only?: string[]) {
  const range = { start: position, end: position };
  return editor.request('textDocument/codeAction', { textDocument, range, context: { diagnostics: [], only } });
}

const titlesOf = (actions) => actions.map(({ title }) => title);
const run = (editor, { command, arguments: args }) =>
  editor.request('workspace/executeCommand', { command, arguments: args });

function edited(editor, file, { changes }) {
  const lines = new LineIndex(editor.text(file));
  const edits = changes[editor.uri(file)].map(({ range, newText }) => ({
    start: lines.offsetAt(range.start),
    end: lines.offsetAt(range.end),
    text: newText,
  }));
  return applyEdits(editor.text(file), edits);
}

test('a misspelling in unsaved text gets edits, a command and a way to fix all', async () => {
  const editor = await start('');
  editor.open('respond', '{name: 回答 🚄, skills: [parse_intnet]}\r\n');
  const at = editor.at('respond', 'intnet');
  const actions = await actionsAt(editor, at);
  expect(actions.map(({ title, kind, isPreferred }) => [title, kind, isPreferred])).toEqual([
    ['Change "parse_intnet" to "parse_intent"', 'quickfix', true],
    ['Create Skill "parse_intnet"', 'quickfix', undefined],
    ['Remove the reference to "parse_intnet"', 'quickfix', undefined],
    ['Ignore ref-unresolved on this line', 'quickfix', undefined],
    ['Fix 1 problem in this file automatically', 'source.fixAll', undefined],
  ]);
  expect(actions[0].diagnostics).toEqual(await editor.diagnosticsOf('respond'));
  expect(edited(editor, 'respond', actions[0].edit)).toBe('{name: 回答 🚄, skills: [parse_intent]}\r\n');
  expect(await actionsAt(editor, editor.at('respond', 'name'))).toEqual(actions);
  expect(await actionsAt(editor, at, ['quickfix'])).toEqual(actions.slice(0, 4));
  expect(await actionsAt(editor, at, ['source'])).toEqual(actions.slice(4));
  expect(await actionsAt(editor, at, ['refactor', 'source.organizeImports', 'quick'])).toEqual([]);
  expect(await actionsAt(editor, editor.atOffset('plan', 0))).toEqual([]);
  expect(await actionsAt(editor, { ...at, textDocument: { uri: 'untitled:one' } })).toEqual([]);

  await run(editor, actions[1].command);
  expect(editor.exists('skills/parse_intnet/SKILL.md')).toBe(true);
  expect(await editor.diagnosticsOf('respond')).toEqual([]);
});

test('source.fixAll edits only its file, and only with the sure fixes', async () => {
  const editor = await start(`
    //- plan
    name: Plan
    tools: [waether]
    //- prompt (gone)
    //- abilities/general/nodes/respond/Prompt.md
    //- respond
    $0nmae: Respond
    tools: [waether, waether, github/serch, gone]
  `);
  const [{ edit }] = await actionsAt(editor, editor.cursor, ['source.fixAll']);
  expect(Object.keys(edit.changes)).toEqual([editor.uri('respond')]);
  expect(edited(editor, 'respond', edit)).toBe('name: Respond\ntools: [weather, github/serch, gone]\n');
});

test('edits carry versions for a client that takes them', async () => {
  const capabilities = { ...LITERALS, workspace: { workspaceEdit: { documentChanges: true } } };
  const editor = await start('//- plan\nname: P\ntools: [wether]\n//- respond\nname: R\ntools: [wet$0her]\n', {
    capabilities,
  });
  const every = (await actionsAt(editor, editor.cursor)).find(({ title }) => title.includes('every'));
  expect(new Set(every.edit.documentChanges.map(({ textDocument }) => textDocument))).toEqual(
    new Set([
      { uri: editor.uri('plan'), version: null },
      { uri: editor.uri('respond'), version: editor.buffers.get(PATHS.respond)!.version },
    ]),
  );
});

test('files are created and moved by trismind.fix, also for unsaved text', async () => {
  const editor = await start('//- prompt (gone)\n//- abilities/general/nodes/respond/Prompt.md\nAnswer.\n');
  const [rename] = await actionsAt(editor, editor.atOffset('respond', 0));
  expect(rename).toMatchObject({ isPreferred: true, command: { command: 'trismind.fix' } });
  expect(rename.edit).toBeUndefined();
  await run(editor, rename.command);
  expect(editor.read('prompt')).toBe('Answer.\n');
  await expect(run(editor, rename.command)).rejects.toMatchObject({ data: { code: 'fix-not-found' } });

  editor.open('skill', `${editor.read('skill')}See [the notes](references/notes.md).\n`);
  const [create] = await actionsAt(editor, editor.at('skill', 'notes.md'));
  expect(await run(editor, create.command)).toMatchObject({ created: ['skills/parse_intent/references/notes.md'] });
  expect(await editor.diagnosticsOf('skill')).toEqual([]);
});

test('a disabled tool is enabled by its command', async () => {
  const server = 'type: local\ncommand: x\ntools:\n  - name: erase\n    permissions: [write]\n';
  const editor = await start(`//- server\n${server}//- respond\nname: R\ntools: [github/er$0ase]\n`);
  const [{ command }] = await actionsAt(editor, editor.cursor);
  expect(command).toMatchObject({
    command: 'trismind.mcp.enable',
    arguments: [{ id: 'github', root: editor.uri('') }],
  });
  await run(editor, command);
  expect(editor.read('server')).toBe(`${server}    enabled: true\n`);
});

test('Knowledge is offered only to a client that can ask for its source', async () => {
  const fixture = '//- respond\nname: R\nknowledge: [f$0aq]\n';
  const plain = await start(fixture);
  expect(titlesOf(await actionsAt(plain, plain.cursor)).join()).not.toContain('Create');
  const ours = await start(fixture, { initializationOptions: { clientCommands: ['trismind.createWithSource'] } });
  expect((await actionsAt(ours, ours.cursor))[0].command).toEqual({
    title: 'Create Knowledge "faq"…',
    command: 'trismind.createWithSource',
    arguments: [{ kind: 'knowledge', id: 'faq', root: ours.uri('') }],
  });
});

test('a client without literals gets commands, which work', async () => {
  const editor = await startEditor('//- respond\nname: R\ntools: [wether]\n');
  expect(editor.capabilities.codeActionProvider).toBe(true);
  const commands = await actionsAt(editor, editor.at('respond', 'wether'));
  expect(commands.map(({ command }) => command)).toEqual(
    ['fix', 'create', 'fix', 'fix'].map((name) => `trismind.${name}`),
  );
  await run(editor, commands[0]);
  expect(editor.read('respond')).toBe('name: R\ntools: [weather]\n');
});

test('a misspelling in many files is changed everywhere in one write', async () => {
  const nodes = Array.from({ length: 40 }, (_, index) => `abilities/general/nodes/n${index}/node.yaml`);
  const editor = await start({
    ...BASE,
    ...Object.fromEntries(nodes.map((path) => [path, 'name: N\ntools: [wether]\n'])),
  });
  const every = (await actionsAt(editor, editor.at(nodes[0], 'wether')))[1];
  expect((await run(editor, every.command)).updated).toEqual(nodes.toSorted());
  expect(editor.read(nodes[39])).toBe('name: N\ntools: [weather]\n');
});

test.each([
  ['node.yaml', 'node.yml'],
  ['prompt.md', 'Prompt.md'],
])('a file that stands for %s offers its renaming on every line', async (wanted, name) => {
  const folder = 'abilities/general/nodes/plan';
  const editor = await start(`//- ${folder}/${wanted} (gone)\n//- ${folder}/${name}\n# A\nname: Plan\n`);
  editor.open(`${folder}/${name}`);
  const actions = await actionsAt(editor, editor.at(`${folder}/${name}`, 'Plan'));
  expect(titlesOf(actions)).toContain(`Rename "${name}" to "${wanted}"`);
});
