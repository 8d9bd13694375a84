import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { exampleFiles } from '../../../server/engine/integrations/init/example-files.ts';
import { page, scriptedServer } from '../../mcp/support/scripted.ts';
import { readFiles, writeFiles } from '../../support/scratch.ts';
import {
  at,
  BOOKS,
  change,
  createdByCli,
  disk,
  edited,
  editor,
  expectSettled,
  FILES,
  FIND,
  GENERAL,
  PICKS,
  press,
  project,
  removeProject,
  SKILL,
  type,
  unfold,
  withoutSkill,
  withProjectEach,
  withSkillRenamed,
  withWindow,
} from './support/shop.ts';

const CATALOG = 'tools/mcp/catalog/config.yaml';
const POLICY = 'trismind/policy.yaml';

const row = (label: string) => editor.row('TrisMind', label);
const complaint = (words: string) => editor.page.locator('.quick-input-message', { hasText: words });
const input = () => editor.page.locator('.quick-input-box input');
const hits = () => editor.page.locator('.quick-input-list .monaco-list-row');
const dialog = (words: string) => editor.page.locator('.monaco-dialog-box', { hasText: words });

/** A tree that was hidden shows the last project's rows for a moment. */
async function select(label: string, file: string) {
  await unfold('TrisMind');
  await vi.waitFor(
    async () => {
      await row(label).locator('.label-name').click();
      expect((await editor.state()).active?.path).toBe(at(file));
    },
    { timeout: 60_000, interval: 1000 },
  );
}

withWindow();

test('an empty folder offers a new project, whose tree starts unfolded and in running order', async () => {
  await editor.trust();
  await editor.page.getByRole('button', { name: 'New Project…' }).click();
  await editor.pick('New TrisMind project', 'With the example');
  await editor.poll('active').toMatchObject({ path: 'trismind/config.yaml' });
  expect(readFiles(editor.workspace)).toEqual(exampleFiles());
  await row('write_picks').waitFor();
  const labels = await editor.page.getByRole('tree', { name: 'TrisMind' }).locator('.label-name').allTextContents();
  expect(labels.slice(3, 9)).toEqual([
    'recommend_books',
    'learn_taste',
    'find_books',
    'write_picks',
    'Skill',
    SKILL.split('/')[1],
  ]);

  await editor.act('Created the project.', 'Undo');
  await expect.poll(() => readFiles(editor.workspace)).toEqual({});
});

describe('in a project', () => {
  beforeAll(async () => {
    await editor.trust();
    await editor.reset();
    for (const name of readdirSync(editor.workspace)) removeProject(name);
    await editor.statusItem.waitFor({ state: 'hidden' });
  });
  withProjectEach();

  test('F2 in the tree renames the row that has the focus, and the message takes it back', async () => {
    await select('write_picks', PICKS);
    await press('ArrowDown');
    await press('ArrowDown');
    await press('F2');
    await editor.answer('New id of the Skill shelf-card', 'book_card');
    await editor.pick('Rename the Skill shelf-card to book_card?', 'Rename');
    await expectSettled(withSkillRenamed());
    await editor.act('Renamed the Skill shelf-card to book_card.', 'Undo');
    await expectSettled(FILES);
  });

  test("the tree's title buttons do not act on the selected row", async () => {
    change(edited({ [FIND]: FILES[FIND] }, FIND, 'taste.themes', 'taste.theme'));
    await editor.poll('faults').toHaveLength(1);
    await select('general', GENERAL);
    await editor.page.getByRole('button', { name: 'Validate', exact: true }).click();
    await editor.notification('bookshop-assistant: 1 error.').waitFor();
  });

  test('a Node is copied and moved, and the history takes both back', async () => {
    await editor.palette('TrisMind: Copy Resource…');
    await editor.pick('Which kind?', 'Node');
    await editor.pick('Which Node?', 'general/respond');
    await editor.pick('Copy into', 'general');
    await editor.answer('Id of the copy of general/respond', 'respond');
    await complaint('already exists').waitFor();
    await editor.answer('Id of the copy of general/respond', 'greet');
    await editor.poll('active').toMatchObject({ path: at('abilities/general/nodes/greet/node.yaml') });
    await expectSettled(createdByCli(['node', 'copy', 'general/respond', 'greet']));

    await editor.palette('TrisMind: Move Nodes…');
    await editor.pick('Which Ability?', 'general');
    await editor.tick('Nodes to move out of general');
    await editor.pick('Move into', 'recommend_books');
    await editor.pick('Move greet to recommend_books?', 'Move');
    await editor.poll('tabs').toEqual([at(`${BOOKS}/nodes/greet/node.yaml`)]);

    await editor.act('Copied the Node', 'Undo');
    await editor.act('move general/greet', 'Write History…');
    await editor.pick('Write history', 'copy node general/respond → general/greet');
    await editor.dialogButton('Undo').click();
    await expectSettled(FILES);
  });

  test('Delete in the tree asks first, and Undo Last Write brings all back', async () => {
    await select('shelf-card', SKILL);
    await press('Delete');
    await editor.pick('Delete the Skill shelf-card?', 'Delete');
    await expectSettled(withoutSkill(FILES));
    await editor.palette('TrisMind: Undo Last Write…');
    await editor.pick('Undo "delete skill shelf-card"?', 'Undo');
    await expectSettled(FILES);
  });

  test('an MCP server is added, started only at a click, and its tools are chosen', async () => {
    const { config } = scriptedServer({ pages: { first: page(['lend', 'renew']) } });
    const command = [config.command, ...config.args].join(' ');
    const file = 'tools/mcp/library/config.yaml';
    await editor.palette('TrisMind: New Resource…');
    await editor.pick('Which kind?', 'MCP');
    await editor.answer('Id of the new MCP', 'catalog');
    await complaint('already exists').waitFor();
    await editor.answer('Id of the new MCP', 'library');
    await editor.answer('URL or command of the MCP server library', 'https://');
    await editor.page.locator('.quick-input-box .monaco-inputbox.error').waitFor();
    expect(await input().inputValue()).toBe('https://');
    await editor.answer('URL or command of the MCP server library', command);

    await editor.act('Created the MCP library.', 'Discover Tools…');
    await dialog(command).waitFor();
    await editor.dialogButton('Cancel').click();
    // Nor does the server's own command start it unasked.
    const asked = editor.probe('run', 'trismind.mcp.discover', { id: 'library' });
    await dialog(command).waitFor();
    expect(disk()[file]).not.toContain('lend');
    await editor.dialogButton('Run').click();
    await asked;
    await editor.act('library has 2 tools: 2 new, 0 gone, 2 disabled.', 'Choose Tools…');
    await editor.tick('Enabled tools of library', 'renew');
    await expect.poll(() => disk()[file]).toMatch(/lend\s+enabled: false[^]*renew\s+enabled: true/);

    await editor.palette('TrisMind: Connect to MCP Server…');
    await editor.pick('Which MCP?', 'library');
    await dialog(command).waitFor();
    // What runs is what was shown: a change behind the question is shown in its turn.
    change(edited({ [file]: disk()[file] }, file, 'command:', 'env: { MODE: late }\ncommand:'));
    await expect.poll(() => editor.textOf(at(file))).toContain('MODE');
    await editor.dialogButton('Run').click();
    await dialog('With MODE set').waitFor();
    await editor.dialogButton('Run').click();
    await editor.notification('Connected to library.').waitFor();
  });

  test("an MCP server's tools stand in the tree with their control, to enable", async () => {
    await select('general', GENERAL);
    await unfold('TrisMind', 'catalog');
    expect(await row('refund_order').textContent()).toContain('deny · write destructive network');
    await row('refund_order').getByRole('checkbox').click();
    await expect.poll(disk).toEqual(edited(FILES, CATALOG, 'enabled: false', 'enabled: true'));
    await editor.act('Enabled refund_order of catalog.', 'Undo');
    await expectSettled(FILES);
    await row('refund_order').getByRole('checkbox', { checked: false }).waitFor();
  });

  // Apart from any write: VS Code gives a menu's command no row while the tree is being redrawn.
  test("a tool's menu shows its schema and explains its control", async () => {
    await select('general', GENERAL);
    await unfold('TrisMind', 'catalog');
    await row('refund_order').click({ button: 'right' });
    await editor.menu('Show Tool Schema');
    await expect.poll(() => editor.textOf('trismind-plan:')).toContain('"order_id"');
    await row('refund_order').click({ button: 'right' });
    await editor.menu("Explain Tool's Control");
    await editor.notification('catalog/refund_order: deny, by tools.deny').waitFor();
    await editor.poll('active').toEqual({ path: at(POLICY), line: 18 });
  });

  test("MCP servers are imported from the workspace's file", async () => {
    const servers = { docs: { type: 'http', url: 'https://docs.example/mcp' } };
    writeFiles(editor.workspace, { '.vscode/mcp.json': JSON.stringify({ servers }) });
    await editor.palette('TrisMind: Import MCP Servers…');
    await editor.pick('File that lists the MCP servers', '.vscode/mcp.json');
    await editor.pick('Import 1 MCP server?', 'Import');
    await editor.notification('Imported docs.').waitFor();
    expect(disk()['tools/mcp/docs/config.yaml']).toContain('https://docs.example/mcp');
    removeProject('.vscode');
  });

  test("resources and Knowledge are searched as one types, in the engine's order", async () => {
    await editor.palette('TrisMind: Search Resources…');
    await editor.asked('Search resources');
    await type('book');
    await expect
      .poll(async () => (await hits().locator('.label-name').allTextContents()).filter((_, at) => at < 3))
      .toEqual(['recommend_books/find_books', expect.stringContaining('Searches the catalog'), 'catalog/search_books']);
    await hits().filter({ hasText: 'catalog/search_books' }).click();
    await editor.poll('active').toEqual({ path: at(CATALOG), line: 9 });

    change({ 'knowledge/shop_handbook/gifts.md': '# Gifts\n\nCards.\n\n# 包装\n\n礼品包装免费。\n' });
    await editor.palette('TrisMind: Search Knowledge…');
    await editor.asked('Search the Knowledge shop_handbook');
    await type('礼品');
    await expect.poll(() => hits().allTextContents()).toEqual([expect.stringContaining('礼品包装免费')]);
    await press('Enter');
    await editor.poll('active').toMatchObject({ path: at('knowledge/shop_handbook/gifts.md') });
  });

  test('a project in another spelling is offered adopt, which asks what it cannot tell', async () => {
    change({
      ...edited({ [PICKS]: FILES[PICKS] }, PICKS, 'skills:', 'uses_skills:'),
      [POLICY]: `${FILES[POLICY]}  special:\n    - catalog/get_order\n`,
    });
    await select('general', GENERAL);
    await unfold('TrisMind', 'catalog');
    await expect.poll(() => row('get_order').textContent()).toContain('allow?');
    await editor.act('under keys that', 'Adopt This Spelling…');
    await editor.page.locator('.quick-input-title', { hasText: /1\/1.*special/ }).waitFor();
    await editor.poll('active').toMatchObject({ path: at(POLICY) });
    await press('Enter');
    await expect.poll(() => editor.textOf('trismind-plan:')).toContain('skills: uses_skills');
    await editor.pick("Adopt this project's spelling?", 'Adopt');
    await expect.poll(() => disk()['.trismind-lsp.yaml']).toContain('uses_skills');
    await editor.poll('faults').not.toContainEqual(expect.stringContaining('uses_skills'));
  });

  test('Fix All, the files for coding agents and an exported graph are written', async () => {
    change(
      edited({ [GENERAL]: FILES[GENERAL] }, GENERAL, '  - shop_handbook\n', '  - shop_handbook\n  - shop_handbook\n'),
    );
    await editor.poll('faults').toHaveLength(1);
    await editor.palette('TrisMind: Fix All…');
    await editor.pick('Fix 1 fault?', 'Fix');
    await expectSettled(FILES);

    await editor.palette('TrisMind: Set Up Coding Agents…');
    await editor.tick('Coding agents to set up', 'cursor');
    await editor.pick('Write the files for coding agents?', 'Write');
    await expectSettled(createdByCli(['sync', '--for', 'cursor']));

    await editor.palette('TrisMind: Export Graph…');
    await editor.pick('Export the graph', 'SVG');
    await expect.poll(() => input().inputValue()).toMatch(/graph\.svg$/);
    await press('Enter');
    const file = join(editor.workspace, project, 'graph.svg');
    await expect.poll(() => existsSync(file) && readFileSync(file, 'utf8')).toContain('Write the picks');
  });
});
