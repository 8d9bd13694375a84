import { renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { changeOf } from '../../server/engine/base/change.ts';
import { tracedResources } from '../../server/engine/check/compare.ts';
import { LiveFindings } from '../../server/engine/check/live-findings.ts';
import { openProject } from '../../server/engine/host/open.ts';
import { planRename } from '../../server/engine/refactor/manage/rename.ts';
import { bystandersOf } from '../../server/engine/refactor/manage/bystanders.ts';
import { runCli } from '../support/cli.ts';
import { BASE, type Files, memoryDisk, projectOf } from '../support/fixture.ts';
import { startEditor } from '../support/lsp.ts';
import { readFiles } from '../support/scratch.ts';

const SKILL = { kind: 'skill', id: 'parse_intent' };
const RENAME = { ...SKILL, newId: 'grasp' };
const RELOADS = { initializationOptions: { reloadsFiles: true } };
const node = (ability: number, file = 'node.yaml') => `abilities/a${ability}/nodes/plan/${file}`;

/** Large enough for the server to use its second thread. */
function large(abilities = 24): Files {
  const general = Object.entries(BASE).filter(([path]) => path.startsWith('abilities/general/'));
  const copies = Array.from({ length: abilities }, (_, at) =>
    general.map(([path, text]) => [path.replace('general', `a${at}`), text]),
  );
  return { ...BASE, ...Object.fromEntries(copies.flat()), [node(1)]: 'name: Plan\nskills: [parse_intent]\n' };
}

test.each<[string, Files]>([
  ['only references', {}],
  ['a mention in prose', { [node(2, 'description.md')]: 'Uses parse_intent.\n' }],
  ['the new name', { [node(2)]: 'name: Plan\nskills: [grasp]\n' }],
  ['an escaped name', { [node(2)]: 'name: Plan\nskills: ["\\x70arse_intent"]\n' }],
  ['an unknown key', { [node(2)]: 'name: Plan\nskils: [parse_intent]\n' }],
  ['a file that does not parse', { [node(2)]: 'name: [\n' }],
  ['an ignore file', { [node(2, '.gitignore')]: 'parse_*\n' }],
  [
    'an include through a fragment',
    {
      [node(2, 'prompt.md')]: '{% include "part.md" %}\n',
      'prompts/part.md': '{% include "skills/parse_intent/SKILL.md" %}\n',
    },
  ],
  ['a link', { link: '' }],
])('with %s, a large project is planned as on the command line', async (_, extra) => {
  const editor = await startEditor({ ...large(), ...extra });
  if ('link' in extra) {
    symlinkSync(join(editor.root, 'skills/parse_intent'), join(editor.root, node(2, 'skill')), 'junction');
    await editor.command('reload');
  }
  const answer = await editor
    .command('rename', { ...RENAME, dryRun: true })
    .catch(({ data, message }) => ({ error: { code: data.code, message } }));
  expect(runCli(editor.root, 'skill rename parse_intent grasp --dry-run --json').json()).toMatchObject(answer);
});

test('it commits, refuses a new error far away, and minds unsaved text', async () => {
  const files = { ...large(), [node(3, 'prompt.md')]: 'In {{ variables.region }}.\n' };
  const editor = await startEditor(files, RELOADS);
  await editor.settled();
  const dropRegion = () => editor.command('set', { kind: 'config', key: 'variables', value: { other: 1 } });
  await expect(dropRegion()).rejects.toMatchObject({ data: { code: 'adds-error' } });
  // The saved text is what the write must not break.
  editor.change(node(3, 'prompt.md'), 'Anywhere.\n');
  await expect(dropRegion()).rejects.toMatchObject({ data: { code: 'adds-error' } });
  editor.change(node(1), 'name: Plan\n');
  await expect(editor.command('rename', RENAME)).rejects.toMatchObject({
    data: { code: 'unsaved-changes', files: [editor.uri(node(1))] },
  });
  await expect(editor.command('rename', { ...RENAME, id: 'absent' })).rejects.toMatchObject({
    data: { code: 'not-found' },
  });
  expect(readFiles(editor.root)).toEqual(files);

  editor.close(node(1));
  expect((await editor.command('rename', RENAME)).updated).toContain(node(1));
  expect(editor.read(node(1))).toContain('[grasp]');
  expect((await editor.command('status')).projects).toMatchObject([{ errors: 0 }]);
  await editor.command('undo', { confirmed: true });
  expect(readFiles(editor.root)).toEqual(files);
});

test('a long query gives what the command line does', async () => {
  const editor = await startEditor(large());
  expect(await editor.command('audit')).toEqual(runCli(editor.root, 'audit --format json').json());
  editor.change(node(2), 'name: Plan\ntools: [weather]\n');
  expect((await editor.command('audit')).access).toMatchObject([{ node: 'a2/plan', tool: 'weather' }]);
});

test('drawings that are asked for together, of unsaved text, are those of the command line', async () => {
  const editor = await startEditor(large());
  editor.change(node(2), 'name: 计划\ntools: [weather]\n');
  const formats = ['json', 'dot', 'mermaid', 'svg'];
  const [graph, ...texts] = await Promise.all(formats.map((format) => editor.command('graph', { format })));
  editor.save(node(2));
  const drawn = formats.map((format) => runCli(editor.root, `graph --format ${format}`));
  expect(graph).toEqual(drawn[0].json());
  expect(texts.map((text) => text.trim())).toEqual(drawn.slice(1).map(({ stdout }) => stdout.trim()));
  await expect(editor.command('graph', { format: 'gif' })).rejects.toMatchObject({ data: { code: 'invalid-input' } });
});

const MOVES = { capabilities: { workspace: { workspaceEdit: { resourceOperations: ['rename'] } } } };
const USES = 'name: Plan\nskills: [parse_intent]\n';
const editedBy = (editor, { documentChanges }) =>
  documentChanges.flatMap(({ textDocument }) => (textDocument ? editor.file(textDocument.uri) : [])).sort();

test('F2 on another thread sees unsaved text, and refuses as it does in a small project', async () => {
  const editor = await startEditor({ ...large(), [node(3, 'prompt.md')]: 'In {{ variables.region }}.\n' }, MOVES);
  const rename = (file, word, newName) => editor.request('textDocument/rename', { ...editor.at(file, word), newName });
  editor.change(node(2), USES);
  expect(editedBy(editor, await rename(node(1), 'parse_intent', 'grasp'))).toEqual([
    node(1),
    node(2),
    'skills/grasp/SKILL.md',
  ]);
  expect(editedBy(editor, await rename('config', 'region', 'area'))).toContain(node(3, 'prompt.md'));
  editor.change('skill', `${editor.text('skill')}More.\n`);
  await expect(rename(node(1), 'parse_intent', 'grasp')).rejects.toMatchObject({
    data: { code: 'unsaved-changes', files: [editor.uri('skill')] },
  });
});

test.each([3, 201])('the %i users of a folder follow it, in the explorer and by a quick fix', async (count) => {
  const users = Array.from({ length: count }, (_, at) => node(at)).sort();
  const editor = await startEditor(
    { ...large(Math.max(24, count)), ...Object.fromEntries(users.map((file) => [file, USES])) },
    MOVES,
  );
  const [oldUri, newUri] = [editor.uri('skills/parse_intent'), editor.uri('skills/grasp')];
  const moved = await editor.request('workspace/willRenameFiles', { files: [{ oldUri, newUri }] });
  expect(editedBy(editor, moved)).toEqual([...users, 'skills/parse_intent/SKILL.md']);
  const deleted = await editor.request('workspace/willDeleteFiles', { files: [{ uri: oldUri }] });
  expect(editedBy(editor, deleted)).toEqual(users);

  renameSync(join(editor.root, 'skills/parse_intent'), join(editor.root, 'skills/grasp'));
  await editor.command('reload');
  const { textDocument, position } = editor.at(node(1), 'parse_intent');
  const range = { start: position, end: position };
  const [fix] = await editor.request('textDocument/codeAction', { textDocument, range, context: { diagnostics: [] } });
  expect(fix.title).toBe('Update all references: "parse_intent" was renamed to "grasp"');
  expect((await editor.command('fix', fix.arguments[0])).updated).toHaveLength(count + 1);
  expect((await editor.command('status')).projects).toMatchObject([{ errors: 0 }]);
});

test('what only hints read is not computed again to trace a change', () => {
  const project = projectOf(large(), { live: true });
  new LiveFindings(project, undefined, { withHints: true }).update();
  const change = changeOf({ edits: [{ path: node(1), before: USES, edits: [{ start: 6, end: 10, text: 'New' }] }] });
  const after = project.after(change);
  const facts = vi.spyOn(after, 'facts');
  expect(tracedResources(project, after, change)).toContainEqual({ kind: 'node', id: 'a1/plan' });
  expect(facts.mock.calls.flat().filter((file) => file.endsWith('prompt.md'))).toEqual([]);
});

test('planning a rename reads as much in a project ten times the size', () => {
  const plan = (files: Files) => {
    const found = [...bystandersOf(projectOf(files, { live: true }), ['parse_intent', 'grasp'])];
    const disk = memoryDisk(files);
    let reads = 0;
    const project = openProject('/project', {
      bystanders: new Set(found.filter((folder) => folder !== undefined)),
      disk: { ...disk, read: (path) => (reads++, disk.read(path)), list: (path) => (reads++, disk.list(path)) },
    });
    return { plan: planRename(project, 'skill', 'parse_intent', 'grasp'), reads };
  };
  expect(plan(large(30))).toEqual(plan(large(3)));
});
