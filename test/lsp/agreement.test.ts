import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BASE } from '../support/fixture.ts';
import { type Editor, startEditor, startEditorIn } from '../support/lsp.ts';
import { readFiles, scratchFolder, writeFiles } from '../support/scratch.ts';
import { anyFile, applyOutside, fileWithText, outsideChange } from '../watch/changes.ts';
import { fresh, shown } from './agreement.ts';

async function expectAgreement(editor: Editor, unsaved?: Map<string, string>) {
  const expected = await fresh(editor.root, unsaved);
  await editor.eventually(() => expect(shown(editor)).toEqual(expected), 10_000);
  return expected;
}

const step = fc.oneof(
  { weight: 3, arbitrary: outsideChange },
  { weight: 2, arbitrary: fileWithText.map((edit) => ({ do: 'edit', ...edit })) },
  fc.record({ do: fc.constantFrom('open', 'close', 'save', 'look'), file: anyFile }),
);

test('after any edits, opens, closes and outside changes, the diagnostics equal a fresh validate', async () => {
  // One server lives through all the runs, so that what one leaves behind in it is met by the next.
  const editor = await startEditor();
  const unsaved = new Map<string, string>();
  let edits = 0;
  const take = async (next: any) => {
    const { file } = next;
    const isOpen = editor.buffers.has(file);
    if (next.do === 'look') await expectAgreement(editor, unsaved);
    else if (next.do === 'open') {
      if (!isOpen && editor.exists(file)) editor.open(file);
      // Text that the disk no longer has by the time the server looks cannot be told from unsaved text.
      await editor.settled();
    } else if (next.do === 'edit') {
      unsaved.set(file, `${next.text}# edit ${++edits}\n`);
      if (isOpen) editor.change(file, unsaved.get(file)!);
      else editor.open(file, unsaved.get(file));
    } else if (next.do === 'save') {
      if (!unsaved.delete(file)) return;
      editor.write(file, editor.text(file));
      editor.save(file);
    } else if (next.do === 'close') {
      unsaved.delete(file);
      if (isOpen) editor.close(file);
    } else applyOutside(editor.root, next);
  };
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 25, size: 'max' }), async (steps) => {
      for (const next of steps) await take(next);
      await expectAgreement(editor, unsaved);
      for (const file of editor.buffers.keys()) await take({ do: 'close', file });
      await expectAgreement(editor);
      for (const folder of ['abilities', 'skills', 'tools']) applyOutside(editor.root, { do: 'remove', file: folder });
      writeFiles(editor.root, BASE);
    }),
    { numRuns: Math.ceil(fc.readConfigureGlobal().numRuns! / 8), endOnFailure: true },
  );
  expect(editor.all('window/logMessage')).toEqual([]);
});

test('follows a switch of git branches, and back', async () => {
  const editor = await startEditor();
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      cwd: editor.root,
      stdio: 'pipe',
    });
  const commit = (branch: string) => {
    git('checkout', '-b', branch);
    git('add', '-A');
    git('commit', '--no-gpg-sign', '-m', branch);
  };
  git('init');
  commit('one');
  applyOutside(editor.root, { do: 'move', file: 'abilities/general', to: 'abilities/other' });
  applyOutside(editor.root, { do: 'remove', file: 'skills' });
  editor.write('abilities/other/nodes/plan/node.yaml', 'name: Plan\nskills: [parse_intent]\n');
  commit('two');
  git('checkout', 'one');
  editor.open('skill');
  await editor.settled();
  for (const branch of ['two', 'one', 'two']) {
    git('checkout', branch);
    expect(await expectAgreement(editor)).toHaveLength(branch === 'two' ? 1 : 0);
  }
});

test('undoes an interrupted write before it reads', async () => {
  const stored = JSON.parse(readFileSync(new URL('../changes/journal-v1.json', import.meta.url), 'utf8'));
  const root = scratchFolder();
  // The faults of two missing files would both be shown on the Config, and may come in two slices.
  const system = { 'prompts/system.md': 'Be brief.\n' };
  writeFiles(root, { ...stored.interrupted, ...system });
  const editor = await startEditorIn(root);
  await editor.settled();
  expect(readFiles(root)).toEqual({ ...stored.recovered, ...system });
  expect(shown(editor)).toEqual(await fresh(root));
  expect(editor.all('textDocument/publishDiagnostics')).toHaveLength(editor.diagnostics.size);
  expect(editor.all('window/showMessage')).toMatchObject([{ message: expect.stringContaining('undone') }]);
});
