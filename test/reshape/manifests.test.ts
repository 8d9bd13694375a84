import { expect, test } from 'vitest';
import { definitionAt } from '../../server/engine/ide/navigation/definition.ts';
import { mendForDeletions, mendForMoves } from '../../server/engine/ide/rename/explorer.ts';
import { completing } from '../ide/completion.support.ts';
import { withEdits } from '../manage/support.ts';
import { runCli } from '../support/cli.ts';
import { diagnosticsOf, expectDiagnostics, PATHS, projectOf } from '../support/fixture.ts';
import { startEditor } from '../support/lsp.ts';
import { FILES, onDisk } from './support.ts';

const TASK = '.trellis/tasks/03-14-trip/implement.jsonl';
const ARCHIVED = '.trellis/tasks/archive/2026-01/old/check.jsonl';
const row = (file: string, rest = '') => `{"file": "${file}", "reason": "Why"${rest}}\n`;

test('a line that Trellis would drop is a warning', async () => {
  await expectDiagnostics(`
    //- ${TASK}
    {"_example": "Fill in", "file": "nothing.md"}

    {"reason": {"file": "x"}, "file": "./prompts/system.md"}
    {"file": "skills/parse_intent/", "type": "directory"}
    {"file": "prompts/sytsem.md"}
              ^^^^^^^^^^^^^^^^^ warning manifest-file-missing: Did you mean "prompts/system.md"
    {"path": "skills"}
              ^^^^^^ warning manifest-file-missing: is a folder
    {"file"："a"}
    ^^^^^^^^^^^^ warning manifest-line: full-width sign ：
    ["a"]
    ^^^^^ warning manifest-line: names no file
    //- ${ARCHIVED}
    not JSON
    //- .trellis/tasks/archive/check.jsonl
    not JSON`);
});

test("context over Trellis's caps is a warning, counted in bytes", async () => {
  const sized = async (files: Record<string, string>, manifest: string) =>
    (await diagnosticsOf({ ...FILES, ...files, [TASK]: manifest })).map(({ code, line }) => `${code}:${line}`);
  const full = Object.fromEntries([1, 2, 3, 4].map((n) => [`docs/${n}.md`, 'x'.repeat(32 * 1024)]));
  const folder = row('docs', ', "type": "directory"');
  expect(await sized({ ...full, 'docs/other.txt': 'x' }, folder)).toEqual([]);
  expect(await sized(full, folder + row(PATHS.system) + row(PATHS.skill))).toEqual(['manifest-size:2']);
  expect(await sized({ 'a.md': '字'.repeat(11_000) }, row('a.md'))).toEqual(['manifest-size:1']);
});

test('rename, move and delete mend the paths, and leave the archive', async () => {
  const rows = (skill: string, node: string) =>
    `\uFEFF${row(`./skills/${skill}/`, ', "type": "directory"')}${row(`abilities/${node}/prompt.md`)}`.replaceAll(
      '\n',
      '\r\n',
    );
  const manifest = rows('parse_intent', 'general/nodes/spare');
  const { run, files } = onDisk({ ...FILES, [TASK]: manifest, [ARCHIVED]: manifest });
  await run('rename', { kind: 'skill', id: 'parse_intent', newId: 'intent' });
  await run('move', { ids: ['general/spare'], to: 'other' });
  expect(files()[TASK]).toBe(rows('intent', 'other/nodes/spare'));
  await run('copy', { kind: 'node', id: 'other/spare', newId: 'twin' });
  const { notices } = await run('delete', { kind: 'skill', id: 'intent' });
  expect(notices).toContainEqual(expect.objectContaining({ code: 'manifest-line-removed', file: TASK }));
  expect(files()[TASK]).toBe(`\uFEFF${row('abilities/other/nodes/spare/prompt.md').replace('\n', '\r\n')}`);
  expect(files()[ARCHIVED]).toBe(manifest);
});

test("an editor's explorer mends them too", () => {
  const files = { ...FILES, [TASK]: row('knowledge/guides/tokyo.md') + row('abilities/general/nodes/spare/prompt.md') };
  const moves = [
    { from: 'knowledge/guides/tokyo.md', to: 'knowledge/guides/东京.md' },
    { from: 'abilities/general/nodes/spare', to: 'abilities/other/nodes/spare' },
  ];
  expect(withEdits(files, mendForMoves(projectOf(files), moves).edits)[TASK]).toBe(
    row('knowledge/guides/东京.md') + row('abilities/other/nodes/spare/prompt.md'),
  );
  expect(withEdits(files, mendForDeletions(projectOf(files), [moves[0].from]).edits)[TASK]).not.toContain('tokyo');
});

test('a path is completed and followed', () => {
  expect(completing(TASK, '{"file": "skills/pa‸x", "reason": ""}').accept(PATHS.skill)).toBe(
    `{"file": "${PATHS.skill}", "reason": ""}`,
  );
  expect(completing(TASK, '{"file": "‸').labels).toMatch(/^\.trellis\/ abilities\/ /);
  expect(completing(TASK, '{"file": "a", "reason": "‸').labels).toBe('');
  expect(definitionAt(projectOf({ ...FILES, [TASK]: row(PATHS.skill) }), TASK, 15).targets).toMatchObject([
    { file: PATHS.skill },
  ]);
});

test('a manifest is a target of validate, and is checked as it is edited', async () => {
  const editor = await startEditor({ ...FILES, [TASK]: row('skills/a/SKILL.md') });
  expect(runCli(editor.root, `validate ${TASK} --format json`).json().diagnostics).toMatchObject([{ file: TASK }]);
  expect(await editor.diagnosticsOf(TASK)).toHaveLength(1);
  await editor.command('create', { kind: 'skill', id: 'a' });
  expect(editor.codes(TASK)).toEqual([]);
});
