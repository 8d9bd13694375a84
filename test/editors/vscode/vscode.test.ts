import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { writeFiles } from '../../support/scratch.ts';
import {
  addProject,
  at,
  createdByCli,
  disk,
  edited,
  editor,
  enter,
  expectSettled,
  FILES,
  FIND,
  GENERAL,
  misspell,
  PICKS,
  press,
  project,
  quickFix,
  removeProject,
  SKILL,
  skillInExplorer,
  type,
  unfold,
  withoutSkill,
  withProjectEach,
  withSkillRenamed,
  withWindow,
} from './support/shop.ts';

withWindow(() => {
  enter(addProject(FILES));
  writeFiles(editor.workspace, { 'other/skills/notes.yaml': 'skills: [nothing]\n' });
});

test('nothing runs in a folder that is not trusted', async () => {
  await editor.open(at(GENERAL));
  expect(await editor.state()).toMatchObject({ trusted: false, extension: 'disabled' });
});

describe('in a trusted folder', () => {
  beforeAll(async () => {
    await editor.reset();
    removeProject(project);
    await editor.trust();
    await editor.open('other/skills/notes.yaml');
    await editor.until(({ extension }) => extension === 'active');
    // With no project there is no server, and so nothing to show.
    expect(await editor.statusItem.count()).toBe(0);
    await editor.reset();
  });

  withProjectEach();

  test('a misspelt reference is shown and fixed, and files outside the project are left alone', async () => {
    await editor.open('other/skills/notes.yaml');
    await misspell(PICKS, 'shelf-ca');
    await editor.poll('faults').toEqual([expect.stringContaining(`${at(PICKS)}:8 Unknown skill "shelf-caxrd"`)]);
    await editor.page.locator('.squiggly-error').waitFor();
    await expect.poll(() => editor.statusItem.textContent()).toMatch(/TrisMind\s+1\s+0/);
    await press('Control+s');
    await expect.poll(disk).toEqual(edited(FILES, PICKS, 'shelf-card', 'shelf-caxrd'));
    await quickFix('"shelf-card"');
    await editor.poll('faults').toEqual([]);
    await press('Control+s');
    await expectSettled(FILES);
    await editor.poll('documents').toContainEqual(expect.objectContaining({ path: at(PICKS), language: 'yaml' }));
  });

  test('a name is completed, and leads to its definition and its uses', async () => {
    await editor.open(at(GENERAL), 'shop_handbook\n');
    await type('skills: [she');
    const suggestion = editor.page.locator('.suggest-widget .monaco-list-row.focused', { hasText: 'shelf-card' });
    await editor.insist(() => press('Control+Space'), suggestion);
    await press('Enter');
    await expect.poll(() => editor.textOf(at(GENERAL))).toContain('[shelf-card');
    await type(']');
    await press('Control+s');
    await expectSettled({ ...FILES, [GENERAL]: `${FILES[GENERAL]}skills: [shelf-card]` });

    await editor.open(at(GENERAL), '[shelf');
    await press('F12');
    await editor.poll('active').toMatchObject({ path: at(SKILL) });
    const lens = editor.page.locator('.codelens-decoration a', { hasText: '2 uses' });
    await editor.insist(() => lens.click(), editor.page.locator('.peekview-title', { hasText: '(2)' }));

    await editor.open(at(GENERAL), 'entr');
    await editor.probe('command', 'editor.action.goToTypeDefinition');
    await editor.poll('active').toMatchObject({ path: expect.stringMatching(/schemas\/ability\.schema\.json$/) });
  });

  test('F2 renames a Skill whose own file is open', async () => {
    await editor.open(at(SKILL));
    await editor.open(at(PICKS), 'shelf-');
    await press('F2');
    await editor.page.locator('.rename-box input:focus').fill('book_card');
    await press('Enter');
    await expectSettled(withSkillRenamed());
  });

  test('F2 offers to save a file that is in its way', async () => {
    await editor.open(at(SKILL), 'description: ');
    await type('New. ');
    await editor.open(at(PICKS), 'shelf-');
    await press('F2');
    await editor.page.locator('.rename-box input:focus').fill('book_card');
    await press('Enter');
    await editor.dialogButton('Save and Continue').click();
    await expectSettled(edited(withSkillRenamed(), 'skills/book_card/SKILL.md', 'description: ', 'description: New. '));
  });

  test('a rename in the explorer mends the references on the disk', async () => {
    await editor.open(at(PICKS));
    await (await skillInExplorer()).click();
    await press('F2');
    await editor.page.locator('.explorer-item-edited input').fill('book_card');
    await press('Enter');
    await editor.dialogButton('OK').click();
    await expectSettled(withSkillRenamed());
  });

  test('a delete in the explorer mends the references on the disk', async () => {
    await (await skillInExplorer()).click();
    await press('Shift+Delete');
    await editor.dialogButton('Delete').click();
    await editor.dialogButton('OK').click();
    await expectSettled(withoutSkill(FILES));
  });

  test('a previewed rename takes the open tabs along', async () => {
    await editor.open(at(PICKS));
    await editor.open(at(SKILL), 'name: ');
    await editor.palette('TrisMind: Rename Resource…');
    await editor.pick('Which kind?', 'Skill');
    await editor.pick('Which Skill?', 'shelf-card');
    await editor.answer('New id of the Skill shelf-card', 'book_card');
    await expect.poll(() => editor.textOf('trismind-plan:')).toContain('+name: book_card');
    await editor.pick('Rename the Skill shelf-card to book_card?', 'Rename');
    await expectSettled(withSkillRenamed());
    await editor.poll('tabs').toEqual([at(PICKS), at('skills/book_card/SKILL.md')]);
    await editor.poll('active').toEqual({ path: at('skills/book_card/SKILL.md'), line: 2 });
  });

  test('a Node is created from the tree, and listed in the open Ability', async () => {
    await editor.open(at(GENERAL));
    await unfold('TrisMind', 'Ability');
    await editor.row('TrisMind', 'general').click({ button: 'right' });
    await editor.menu('New Resource…');
    await editor.answer('Id of the new Node in general', 'greet');
    await editor.poll('active').toMatchObject({ path: at('abilities/general/nodes/greet/node.yaml') });
    await expect
      .poll(() => editor.textOf(at(GENERAL)))
      .toBe(FILES[GENERAL].replace('- respond\n', '- respond\n  - greet\n'));
    await expectSettled(createdByCli(['node', 'new', 'general/greet']));
  });

  test('a quick fix creates and opens the Skill that an unsaved line names', async () => {
    await misspell(PICKS, 'shelf-card');
    await quickFix('Create');
    await editor.poll('active').toMatchObject({ path: at('skills/shelf-cardx/SKILL.md') });
    await editor.notification('Created the Skill shelf-cardx.').waitFor();
    await editor.poll('faults').toEqual([]);
    await editor.open(at(PICKS));
    await press('Control+s');
    await expectSettled(edited(createdByCli(['skill', 'new', 'shelf-cardx']), PICKS, 'shelf-card', 'shelf-cardx'));
  });

  test('a quick fix asks for the URL of a missing MCP server', async () => {
    await misspell(FIND, '- catalog');
    await quickFix('Create');
    await editor.answer('URL or command of the MCP server catalogx', 'https://books.example/mcp');
    await expect.poll(disk).toEqual(createdByCli(['mcp', 'add', 'catalogx', '--url', 'https://books.example/mcp']));
  });

  test('Knowledge is created from a file that the user chooses', async () => {
    const source = 'skills/shelf-card/templates/card.md';
    await editor.palette('TrisMind: New Resource…');
    await editor.pick('Which kind?', 'Knowledge');
    await editor.answer('Id of the new Knowledge', 'cards');
    await editor.pick('Source of the Knowledge cards', 'One file');
    for (const name of source.split('/')) await editor.pick('Source of the Knowledge cards', name);
    await editor.poll('active').toMatchObject({ path: at('knowledge/retrieval.yaml') });
    await expectSettled(createdByCli(['knowledge', 'add', 'cards', source]));
  });

  async function previewDeletion() {
    await editor.palette('TrisMind: Delete Resource…');
    await editor.pick('Which kind?', 'Skill');
    await editor.pick('Which Skill?', 'shelf-card');
  }

  test('a delete saves first, and leaves no stale tab', async () => {
    await editor.open(at(SKILL));
    await editor.open(at(PICKS), 'Write the picks');
    await type(' 推荐');
    await previewDeletion();
    await editor.dialogButton('Save and Continue').click();
    await expect.poll(() => editor.textOf('trismind-plan:')).toContain('-  - shelf-card');
    await editor.pick('Delete the Skill shelf-card?', 'Delete');
    const saved = edited(FILES, PICKS, 'Write the picks', 'Write the picks 推荐');
    await expectSettled(withoutSkill(saved));
    await editor.poll('tabs').toEqual([at(PICKS)]);
  });

  test('Enter cancels a delete, and a plan that went stale in the preview is refused', async () => {
    await (await skillInExplorer()).click({ button: 'right' });
    await editor.menu('TrisMind', 'ArrowRight');
    await editor.menu('Delete Resource…');
    await editor.asked('Delete the Skill shelf-card?');
    await press('Enter');
    await editor.poll('tabs').toEqual([]);

    await previewDeletion();
    await editor.asked('Delete the Skill shelf-card?');
    const late = { 'skills/shelf-card/templates/new.md': 'Written meanwhile.\n' };
    writeFiles(join(editor.workspace, project), late);
    await editor.pick('Delete the Skill shelf-card?', 'Delete');
    await editor.notification('no longer the one that was previewed').waitFor();
    expect(disk()).toEqual({ ...FILES, ...late });
  });

  test('the tree leads to a fault in a file that is not open', async () => {
    writeFiles(join(editor.workspace, project), edited({ [FIND]: FILES[FIND] }, FIND, 'taste.themes', 'taste.theme'));
    await expect.poll(() => editor.statusItem.textContent()).toMatch(/TrisMind\s+1\s+0/);
    await unfold('TrisMind', 'Ability', 'recommend_books', 'find_books');
    await expect.poll(() => editor.row('TrisMind', 'recommend_books').textContent()).toContain('1 error');
    expect(await editor.row('TrisMind', 'general').textContent()).not.toContain('error');
    await editor.page.getByRole('tree', { name: 'TrisMind' }).getByText('learn_taste.theme').click();
    await editor.poll('active').toEqual({ path: at(FIND), line: 10 });
  });

  test('with two projects, a command asks which, and changes only that one', async () => {
    const second = addProject(edited(FILES, 'trismind/config.yaml', 'bookshop-assistant', 'branch-shop'));
    try {
      await unfold('TrisMind');
      await editor.row('TrisMind', 'branch-shop').waitFor();
      await editor.palette('TrisMind: New Resource…');
      await editor.pick('Which project?', 'branch-shop');
      await editor.pick('Which kind?', 'Tool');
      await editor.answer('Id of the new Tool', 'gift_wrap');
      await editor.poll('active').toMatchObject({ path: `${second}/tools/local/gift_wrap/tool.py` });
      expect(disk()).toEqual(FILES);
    } finally {
      await editor.reset();
      removeProject(second);
    }
  });

  test('the server and the questions speak Chinese', async () => {
    await misspell(PICKS, 'shelf-card');
    await editor.probe('configure', 'trismind.language', 'zh');
    await editor.poll('faults').toEqual([expect.stringContaining('未知的 Skill "shelf-cardx"')]);
    await editor.palette('TrisMind: Validate');
    await editor.notification('bookshop-assistant：1 个错误。').waitFor();
    await editor.probe('configure', 'trismind.language', null);
    await editor.poll('faults').toEqual([expect.stringContaining('Unknown skill')]);
  });
});
