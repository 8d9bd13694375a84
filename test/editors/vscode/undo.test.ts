import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import {
  at,
  BOOKS,
  createdByCli,
  disk,
  editor,
  expectSettled,
  FILES,
  FIND,
  PICKS,
  press,
  project,
  quickFix,
  skillInExplorer,
  type,
  unfold,
  withoutSkill,
  withProjectEach,
  withSkillRenamed,
  withWindow,
} from './support/shop.ts';

const TOOL = Object.keys(FILES)
  .find((path) => path.endsWith('/tool.py'))!
  .split('/')[2];

const renamedByCli = (kind: string, id: string, name: string) => createdByCli([kind, 'rename', id, name, '--yes']);

async function renameInExplorer(name: string, newName: string) {
  await editor.row('Files Explorer', name).click();
  await press('F2');
  await editor.page.locator('.explorer-item-edited input').fill(newName);
  await press('Enter');
}

async function startRename(newName: string) {
  await editor.open(at(PICKS), '- shelf');
  await press('F2');
  await editor.page.locator('.rename-box input:focus').fill(newName);
}

withWindow();
beforeAll(() => editor.trust());

describe('undo, and folders that move', () => {
  withProjectEach();

  test("the explorer's undo of a rename reaches the files that are not open", async () => {
    await unfold('Files Explorer', project, 'abilities');
    await renameInExplorer('general', 'desk');
    await editor.dialogButton('OK').click();
    await expectSettled(renamedByCli('ability', 'general', 'desk'));
    await editor.row('Files Explorer', 'desk').click();
    await press('Control+z');
    await expectSettled(FILES);
  });

  test('an undo in one file of a write says so, and one click undoes the rest', async () => {
    await editor.open(at(`${BOOKS}/ability.yaml`));
    await editor.palette('TrisMind: Rename Resource…');
    await editor.pick('Which kind?', 'Node');
    await editor.pick('Which Node?', 'recommend_books/find_books');
    await editor.answer('New id of the Node recommend_books/find_books', 'seek');
    await editor.pick('Rename the Node recommend_books/find_books to seek?', 'Rename');
    await editor.notification('Renamed').waitFor();
    await editor.open(at(`${BOOKS}/ability.yaml`), 'seek');
    await press('Control+z');
    await editor.act('ability.yaml alone', 'Undo the Whole Write');
    await expectSettled(FILES);
  });

  test('a delete in the explorer says what went with it, and one click brings all back', async () => {
    await (await skillInExplorer()).click();
    await press('Shift+Delete');
    await editor.dialogButton('Delete').click();
    await editor.dialogButton('OK').click();
    await expectSettled(withoutSkill(FILES));
    await editor.act('its references in 1 file', 'Undo');
    await expectSettled(FILES);
  });

  test('the undo and the redo of F2 reach the disk', async () => {
    await startRename('book_card');
    await press('Enter');
    await expectSettled(withSkillRenamed());
    await press('Control+z');
    await expectSettled(FILES);
    await editor.open(at(PICKS));
    await press('Control+y');
    await expectSettled(withSkillRenamed());
  });

  test('references follow a folder through an invalid id', async () => {
    await unfold('Files Explorer', project, 'tools', 'local');
    await renameInExplorer(TOOL, 'Due Day');
    await editor.notification('Try "due_day"').waitFor();
    await renameInExplorer('Due Day', 'due_day');
    await editor.dialogButton('OK').click();
    await expectSettled(renamedByCli('tool', TOOL, 'due_day'));
  });

  test('after a discarded preview of F2, one click makes the references follow the explorer', async () => {
    await startRename('book_card');
    await press('Control+Enter');
    await editor.page.getByRole('button', { name: 'Discard', exact: true }).click();
    await skillInExplorer();
    await renameInExplorer('shelf-card', 'book_card');
    await editor.act('have not followed', 'Update References');
    await expectSettled(withSkillRenamed());
  });

  test('a folder that another program moved has one quick fix', async () => {
    const skills = join(editor.workspace, project, 'skills');
    renameSync(join(skills, 'shelf-card'), join(skills, 'book_card'));
    await editor.open(at(PICKS), '- shelf');
    await editor.poll('faults').not.toEqual([]);
    await quickFix('Update all references');
    await expectSettled(withSkillRenamed());
  });

  test('a missing file is reported, and created, from a file that opens', async () => {
    rmSync(join(editor.workspace, at('prompts/system.md')));
    await editor.poll('faults').toEqual([expect.stringContaining(`${at('trismind/config.yaml')}:1 prompts/system.md`)]);
    await editor.open(at('trismind/config.yaml'));
    await quickFix('Create "system.md"');
    await expect.poll(disk).toHaveProperty(['prompts/system.md']);
  });

  test('accepting "type" or "from" opens its values', async () => {
    await editor.open(at(FIND), 'inputs:');
    await press('Enter');
    await type('  city:');
    await press('Enter');
    await type('  typ');
    const offered = (label: string) =>
      editor.page.locator('.suggest-widget .label-name').getByText(label, { exact: true });
    await editor.insist(() => press('Control+Space'), offered('type'));
    await press('Enter');
    await offered('string').click();
    await press('Enter');
    await type('fro');
    await editor.insist(() => press('Control+Space'), offered('from'));
    await press('Enter');
    await editor.page.locator('.suggest-widget .label-name', { hasText: 'learn_taste' }).first().waitFor();
  });
});
