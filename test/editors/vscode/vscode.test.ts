import { renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { exampleFiles } from '../../../server/engine/integrations/init/example-files.ts';
import { runCli } from '../../support/cli.ts';
import { readFiles, scratchFolder, writeFiles } from '../../support/scratch.ts';
import { Editor } from './support/editor.ts';

const GENERAL = 'abilities/general/ability.yaml';
const BOOKS = 'abilities/recommend_books';
const FIND = `${BOOKS}/nodes/find_books/node.yaml`;
const PICKS = `${BOOKS}/nodes/write_picks/node.yaml`;
const SKILL = 'skills/shelf_card/SKILL.md';

const example = exampleFiles();
/** The example project, with one file as Windows tools write it. */
const FILES: Files = { ...example, [PICKS]: `\uFEFF${example[PICKS].replaceAll('\n', '\r\n')}` };

type Files = Record<string, string>;

function edited(files: Files, path: string, from: string, to: string) {
  expect(files[path]).toContain(from);
  return { ...files, [path]: files[path].replaceAll(from, to) };
}
const moved = (files: Files, from: string, to: string) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path.replace(`${from}/`, `${to}/`), text]));
const without = (files: Files, folder: string) =>
  Object.fromEntries(Object.entries(files).filter(([path]) => !path.startsWith(`${folder}/`)));

/** The Skill shelf_card, renamed to book_card. */
const withSkillRenamed = () =>
  moved(
    edited(edited(FILES, PICKS, 'shelf_card', 'book_card'), SKILL, 'name: shelf_card', 'name: book_card'),
    'skills/shelf_card',
    'skills/book_card',
  );

const withoutSkill = (files: Files) =>
  without(edited(files, PICKS, 'skills:\r\n  - shelf_card', 'skills: []'), 'skills/shelf_card');

// One window serves all the tests, since starting it takes most of the time. Each test has a project of its own.
const editor = new Editor();
let project = '';
let count = 0;
const at = (path: string) => `${project}/${path}`;
const disk = () => readFiles(join(editor.workspace, project));
const press = (keys: string) => editor.page.keyboard.press(keys);
const type = (text: string) => editor.page.keyboard.insertText(text);

function addProject(files: Files) {
  const name = `shop${++count}`;
  // Moved in whole: VS Code's watcher then misses the files deep in it, as after any rename of a folder on Linux.
  writeFiles(join(editor.home, name), files);
  renameSync(join(editor.home, name), join(editor.workspace, name));
  return name;
}

const removeProject = (name: string) => rmSync(join(editor.workspace, name), { recursive: true, force: true });

async function expectSettled(files: Files) {
  await expect.poll(disk).toEqual(files);
  await expect.poll(() => editor.staleTabs()).toEqual([]);
  await editor.poll('faults').toEqual([]);
}

/** Changes an open file without saving it, and waits for the fault. */
async function misspell(path: string, words: string) {
  await editor.open(at(path), words);
  await type('x');
  await editor.poll('faults').toHaveLength(1);
}

async function quickFix(title: string) {
  const action = editor.page.locator('.action-widget .monaco-list-row', { hasText: title }).first();
  await editor.insist(() => press('Control+.'), action);
  // The list takes no click until the mouse has moved over it.
  await editor.page.mouse.move(0, 0);
  await action.hover({ force: true });
  await action.click();
}

async function unfold(view: 'TrisMind' | 'Files Explorer', ...labels: string[]) {
  const focus = view === 'TrisMind' ? 'trismind.resources.focus' : 'workbench.explorer.fileView.focus';
  await editor.insist(() => editor.probe('command', focus), editor.page.getByRole('tree', { name: view }));
  for (const label of labels) {
    const twistie = editor.row(view, label).locator('.monaco-tl-twistie');
    await editor.insist(() => twistie.click(), twistie.and(editor.page.locator('.collapsible:not(.collapsed)')));
  }
}

async function skillInExplorer() {
  await unfold('Files Explorer', project, 'skills');
  return editor.row('Files Explorer', 'shelf_card');
}

beforeAll(async () => {
  project = addProject(FILES);
  writeFiles(editor.workspace, { 'other/skills/notes.yaml': 'skills: [nothing]\n' });
  await editor.start();
});
afterAll(() => editor.stop());
afterEach(async ({ task }) => {
  if (task.result?.state !== 'fail') return;
  const path = join(tmpdir(), `trismind-vscode-failure-${count}.png`);
  await editor.page.screenshot({ path });
  console.error(`The window is pictured in ${path}`);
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

  beforeEach(async () => {
    project = addProject(FILES);
    await editor.statusItem.locator('.codicon-check').waitFor();
    return async () => {
      await editor.reset();
      removeProject(project);
      await editor.statusItem.waitFor({ state: 'hidden' });
    };
  });

  test('a misspelt reference is shown and fixed, and files outside the project are left alone', async () => {
    await editor.open('other/skills/notes.yaml');
    await misspell(PICKS, 'shelf_ca');
    await editor.poll('faults').toEqual([expect.stringContaining(`${at(PICKS)}:8 Unknown skill "shelf_caxrd"`)]);
    await editor.page.locator('.squiggly-error').waitFor();
    await expect.poll(() => editor.statusItem.textContent()).toMatch(/TrisMind\s+1\s+0/);
    await press('Control+s');
    await expect.poll(disk).toEqual(edited(FILES, PICKS, 'shelf_card', 'shelf_caxrd'));
    await quickFix('"shelf_card"');
    await editor.poll('faults').toEqual([]);
    await press('Control+s');
    await expectSettled(FILES);
    await editor.poll('documents').toContainEqual(expect.objectContaining({ path: at(PICKS), language: 'yaml' }));
  });

  test('a name is completed, and leads to its definition and its uses', async () => {
    await editor.open(at(GENERAL), 'shop_handbook\n');
    await type('skills: [she');
    const suggestion = editor.page.locator('.suggest-widget .monaco-list-row.focused', { hasText: 'shelf_card' });
    await editor.insist(() => press('Control+Space'), suggestion);
    await press('Enter');
    await expect.poll(() => editor.textOf(at(GENERAL))).toContain('[shelf_card');
    await type(']');
    await press('Control+s');
    await expectSettled({ ...FILES, [GENERAL]: `${FILES[GENERAL]}skills: [shelf_card]` });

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
    await editor.open(at(PICKS), 'shelf_');
    await press('F2');
    await editor.page.locator('.rename-box input:focus').fill('book_card');
    await press('Enter');
    await expectSettled(withSkillRenamed());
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
    await editor.pick('Which Skill?', 'shelf_card');
    await editor.answer('New id of the Skill shelf_card', 'book_card');
    await expect.poll(() => editor.textOf('trismind-plan:')).toContain('+name: book_card');
    await editor.pick('Rename the Skill shelf_card to book_card?', 'Rename');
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

  test('a quick fix creates the Skill that an unsaved line names', async () => {
    await misspell(PICKS, 'shelf_card');
    await quickFix('Create');
    await editor.poll('faults').toEqual([]);
    await press('Control+s');
    await expectSettled(edited(createdByCli(['skill', 'new', 'shelf_cardx']), PICKS, 'shelf_card', 'shelf_cardx'));
  });

  test('a quick fix asks for the URL of a missing MCP server', async () => {
    await misspell(FIND, '- catalog');
    await quickFix('Create');
    await editor.answer('URL or command of the MCP server catalogx', 'https://books.example/mcp');
    await expect.poll(disk).toEqual(createdByCli(['mcp', 'add', 'catalogx', '--url', 'https://books.example/mcp']));
  });

  test('Knowledge is created from a file that the user chooses', async () => {
    const source = 'skills/shelf_card/templates/card.md';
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
    await editor.pick('Which Skill?', 'shelf_card');
  }

  test('a delete saves first, and leaves no stale tab', async () => {
    await editor.open(at(SKILL));
    await editor.open(at(PICKS), 'Write the picks');
    await type(' 推荐');
    await previewDeletion();
    await editor.dialogButton('Save and Continue').click();
    await expect.poll(() => editor.textOf('trismind-plan:')).toContain('-  - shelf_card');
    await editor.pick('Delete the Skill shelf_card?', 'Delete');
    const saved = edited(FILES, PICKS, 'Write the picks', 'Write the picks 推荐');
    await expectSettled(withoutSkill(saved));
    await editor.poll('tabs').toEqual([at(PICKS)]);
  });

  test('Enter cancels a delete, and a plan that went stale in the preview is refused', async () => {
    await (await skillInExplorer()).click({ button: 'right' });
    await editor.menu('TrisMind', 'ArrowRight');
    await editor.menu('Delete Resource…');
    await editor.asked('Delete the Skill shelf_card?');
    await press('Enter');
    await editor.poll('tabs').toEqual([]);

    await previewDeletion();
    await editor.asked('Delete the Skill shelf_card?');
    const late = { 'skills/shelf_card/templates/new.md': 'Written meanwhile.\n' };
    writeFiles(join(editor.workspace, project), late);
    await editor.pick('Delete the Skill shelf_card?', 'Delete');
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

  test('the graph shows names as text, follows edits, and opens a file at a click', async () => {
    await editor.palette('TrisMind: Show Graph');
    await editor.pick('Which Ability?', 'recommend_books');
    const graph = editor.page.frameLocator('iframe.webview').frameLocator('#active-frame');
    await graph.getByRole('link', { name: /^Write the picks/ }).click();
    await editor.poll('active').toEqual({ path: at(PICKS), line: 1 });

    await editor.open(at(FIND), 'name: ');
    await type('<b>查找</b> ');
    await graph.locator('text', { hasText: '<b>查找</b> Find books' }).waitFor();
    await misspell(PICKS, 'shelf_card');
    await graph.locator('.box.error.missing', { hasText: 'shelf_cardx' }).waitFor();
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
    await misspell(PICKS, 'shelf_card');
    await editor.probe('configure', 'trismind.language', 'zh');
    await editor.poll('faults').toEqual([expect.stringContaining('未知的 Skill "shelf_cardx"')]);
    await editor.palette('TrisMind: Validate');
    await editor.notification('bookshop-assistant：1 个错误。').waitFor();
    await editor.probe('configure', 'trismind.language', null);
    await editor.poll('faults').toEqual([expect.stringContaining('Unknown skill')]);
  });
});

/** What the same command leaves on the disk from the command line. */
function createdByCli(args: string[]) {
  const folder = scratchFolder();
  writeFiles(folder, FILES);
  expect(runCli(folder, args)).toMatchObject({ status: 0 });
  return readFiles(folder);
}
