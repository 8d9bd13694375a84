import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { commitAll } from '../../support/git.ts';
import {
  at,
  BOOKS,
  change,
  edited,
  editor,
  FILES,
  FIND,
  GENERAL,
  misspell,
  PICKS,
  press,
  project,
  type,
  withProjectEach,
  withWindow,
} from './support/shop.ts';

const PROMPT = `${BOOKS}/nodes/write_picks/prompt.md`;

const card = (title: string) => editor.webview.locator('g.card', { hasText: title });
const shown = (selector: string) => expect.poll(() => editor.webview.locator(selector).textContent());
const report = () => editor.page.locator('.part.panel').getByRole('treeitem');

async function showGraph() {
  await editor.probe('command', 'trismind.showGraph', join(editor.workspace, at(PICKS)));
  await card('Write the picks').waitFor();
}

async function clickCard(title: string, clickCount = 1) {
  const { x, y } = (await card(title).boundingBox())!;
  await editor.page.mouse.click(x + 20, y + 15, { clickCount });
}

withWindow();
beforeAll(() => editor.trust());
withProjectEach();

test('the overview leads to an Ability, whose cards are searched, lit and opened by keys', async () => {
  await editor.palette('TrisMind: Show Graph');
  await clickCard('Book recommendations', 2);
  await card('Write the picks').waitFor();
  await editor.poll('tabs').toEqual(['Graph: recommend_books']);
  await press('/');
  await type('find_books');
  await press('Enter');
  await expect.poll(() => card('Find books').getAttribute('data-light')).toBe('selected');
  expect(await card('Learn their taste').getAttribute('data-light')).toBe('before');
  expect(await card('Write the picks').getAttribute('data-light')).toBe('after');
  await press('Escape');
  await press('Enter');
  await editor.poll('active').toEqual({ path: at(FIND), line: 1 });
});

test('the graph shows names as text, follows edits, and holds still while a key is half typed', async () => {
  await editor.open(at(FIND));
  await showGraph();
  await editor.open(at(FIND), 'name: ');
  await type('<b>查找</b> ');
  await card('<b>查找</b> Find books').waitFor();

  const picture = await editor.webview.locator('main svg').innerHTML();
  await editor.open(at(FIND), 'Find books\n');
  await type('skil');
  await shown('.notice').toContain(`Waiting for ${FIND}`);
  expect(await editor.webview.locator('main svg').innerHTML()).toBe(picture);
  await type('ls: [shelf-cardx]');
  await card('shelf-cardx').and(editor.webview.locator('.error')).waitFor();
  await shown('.notice').toBe('');
});

test('the graph follows its Ability through any rename, and survives a reload', async () => {
  await showGraph();
  await clickCard('Find books');
  await editor.palette('TrisMind: Rename Resource…');
  await editor.pick('Which kind?', 'Ability');
  await editor.pick('Which Ability?', 'recommend_books');
  await editor.answer('New id of the Ability recommend_books', 'advise');
  await editor.pick('Rename the Ability recommend_books to advise?', 'Rename');
  await editor.poll('tabs').toEqual(['Graph: advise']);
  const abilities = join(editor.workspace, project, 'abilities');
  renameSync(join(abilities, 'advise'), join(abilities, 'suggest'));
  await editor.poll('tabs').toEqual(['Graph: suggest']);
  await shown('main svg').toContain('Ability suggest');
  await expect.poll(() => card('Find books').getAttribute('data-light')).toBe('selected');

  await editor.reload();
  await shown('main svg').toContain('Ability suggest');
  expect(await card('Find books').getAttribute('data-light')).toBe('selected');
});

test('a question stays open when the graph takes the focus', async () => {
  await showGraph();
  await editor.palette('TrisMind: Rename Resource…');
  await editor.asked('Which kind?');
  await clickCard('Write the picks');
  await expect.poll(() => card('Write the picks').getAttribute('data-light')).toBe('selected');
  await editor.pick('Which kind?', 'Skill');
  await editor.asked('Which Skill?');
});

test("a prompt's preview follows typing and its fields, and keeps its text while a tag is open", async () => {
  await editor.open(at(PROMPT));
  await editor.page.getByRole('button', { name: 'Preview Prompt' }).first().click();
  await shown('pre').toContain('Choose at most 3 of these');
  await shown('header').toContain('37 tokens, 112 with Skills and tools');
  await editor.webview.getByLabel('books').fill('12');
  await shown('.notice').toContain('takes a value of type array');
  await editor.webview.getByLabel('books').fill('[{title: <i>围城</i>, author: 钱锺书}]');
  await shown('pre').toContain('1. <i>围城</i>, by 钱锺书');

  await editor.open(at(PROMPT));
  await type('{% if ');
  await shown('.notice').not.toBe('');
  await shown('pre').toContain('围城');
  await type('true %}Now. {% endif %}');
  await shown('pre').toMatch(/^Now\. Choose.*围城/s);

  await editor.open(at('prompts/system.md'));
  await shown('h1').toBe('system');
  await editor.open(at(PROMPT));
  await shown('h1').toBe('recommend_books/write_picks');
  expect(await editor.webview.getByLabel('books').inputValue()).toContain('围城');
});

test('the changes since a revision put access first, and lead to their lines', async () => {
  commitAll(join(editor.workspace, project));
  change({
    ...edited({ [PICKS]: FILES[PICKS] }, PICKS, '0.8', '0.2'),
    [GENERAL]: `${FILES[GENERAL]}tools: [catalog/search_books]\n`,
  });
  await editor.palette('TrisMind: Show Changes Since…');
  await editor.answer('Changes since which revision?', 'nowhere');
  await editor.page.locator('.quick-input-message', { hasText: 'nowhere' }).waitFor();
  await editor.answer('Changes since which revision?', 'HEAD');
  await expect.poll(() => report().first().textContent()).toContain('Access');
  await report().filter({ hasText: 'catalog/search_books' }).first().click();
  await editor.poll('active').toEqual({ path: at(GENERAL), line: 10 });
  await report().filter({ hasText: 'temperature' }).waitFor();
});

test("the audit, the prompts' sizes and a Node's files are reports, and a rule is explained", async () => {
  await editor.palette('TrisMind: Audit');
  await report().filter({ hasText: 'CATALOG_TOKEN' }).waitFor();
  await report()
    .filter({ hasText: 'catalog/search_books' })
    .filter({ hasText: 'allow · read network · 1 Node' })
    .click();
  await report().filter({ hasText: 'recommend_books/find_books' }).click();
  await editor.poll('active').toEqual({ path: at(FIND), line: 4 });

  await editor.palette('TrisMind: Show Prompt Sizes');
  await expect.poll(() => report().first().textContent()).toMatch(/write_picks.*112 tokens/);
  await editor.probe('command', 'trismind.showNeededFiles', join(editor.workspace, at(PICKS)));
  await report().filter({ hasText: 'skills/shelf-card/SKILL.md' }).waitFor();

  await misspell(PICKS, 'shelf-card');
  await editor.palette('TrisMind: Explain Rule…');
  await editor.asked('Code of the rule');
  await press('Enter');
  await editor.webview.getByRole('heading', { name: 'ref-unresolved' }).waitFor();
});
