import { renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, expect } from 'vitest';
import { exampleFiles } from '../../../../server/engine/integrations/init/example-files.ts';
import { runCli } from '../../../support/cli.ts';
import { readFiles, scratchFolder, writeFiles } from '../../../support/scratch.ts';
import { Editor } from './editor.ts';

export const GENERAL = 'abilities/general/ability.yaml';
export const BOOKS = 'abilities/recommend_books';
export const FIND = `${BOOKS}/nodes/find_books/node.yaml`;
export const PICKS = `${BOOKS}/nodes/write_picks/node.yaml`;
export const SKILL = 'skills/shelf-card/SKILL.md';

const example = exampleFiles();
/** The example project, with one file as Windows tools write it. */
export const FILES: Files = { ...example, [PICKS]: `\uFEFF${example[PICKS].replaceAll('\n', '\r\n')}` };

export type Files = Record<string, string>;

export function edited(files: Files, path: string, from: string, to: string) {
  expect(files[path]).toContain(from);
  return { ...files, [path]: files[path].replaceAll(from, to) };
}
export const moved = (files: Files, from: string, to: string) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path.replace(`${from}/`, `${to}/`), text]));
export const without = (files: Files, folder: string) =>
  Object.fromEntries(Object.entries(files).filter(([path]) => !path.startsWith(`${folder}/`)));

/** The Skill shelf-card, renamed to book_card. */
export const withSkillRenamed = () =>
  moved(
    edited(edited(FILES, PICKS, 'shelf-card', 'book_card'), SKILL, 'name: shelf-card', 'name: book_card'),
    'skills/shelf-card',
    'skills/book_card',
  );

export const withoutSkill = (files: Files) =>
  without(edited(files, PICKS, 'skills:\r\n  - shelf-card', 'skills: []'), 'skills/shelf-card');

// One window serves all the tests of a file, since starting it takes most of the time. Each test has a project of its own.
export const editor = new Editor();
export let project = '';
let count = 0;
export const at = (path: string) => `${project}/${path}`;
export const disk = () => readFiles(join(editor.workspace, project));
export const press = (keys: string) => editor.page.keyboard.press(keys);
export const type = (text: string) => editor.page.keyboard.insertText(text);

export function addProject(files: Files) {
  const name = `shop${++count}`;
  // Moved in whole: VS Code's watcher then misses the files deep in it, as after any rename of a folder on Linux.
  writeFiles(join(editor.home, name), files);
  renameSync(join(editor.home, name), join(editor.workspace, name));
  return name;
}

export const removeProject = (name: string) => rmSync(join(editor.workspace, name), { recursive: true, force: true });

export async function expectSettled(files: Files) {
  await expect.poll(disk).toEqual(files);
  await expect.poll(() => editor.staleTabs()).toEqual([]);
  await editor.poll('faults').toEqual([]);
}

/** Changes an open file without saving it, and waits for the fault. */
export async function misspell(path: string, words: string) {
  await editor.open(at(path), words);
  await type('x');
  await editor.poll('faults').toHaveLength(1);
}

export async function quickFix(title: string) {
  const action = editor.page.locator('.action-widget .monaco-list-row', { hasText: title }).first();
  await editor.insist(() => press('Control+.'), action);
  // The list takes no click until the mouse has moved over it.
  await editor.page.mouse.move(0, 0);
  await action.hover({ force: true });
  await action.click();
}

export async function unfold(view: 'TrisMind' | 'Files Explorer', ...labels: string[]) {
  const focus = view === 'TrisMind' ? 'trismind.resources.focus' : 'workbench.explorer.fileView.focus';
  await editor.insist(() => editor.probe('command', focus), editor.page.getByRole('tree', { name: view }));
  for (const label of labels) {
    const twistie = editor.row(view, label).locator('.monaco-tl-twistie');
    await editor.insist(() => twistie.click(), twistie.and(editor.page.locator('.collapsible:not(.collapsed)')));
  }
}

export async function skillInExplorer() {
  await unfold('Files Explorer', project, 'skills');
  return editor.row('Files Explorer', 'shelf-card');
}

export const enter = (name: string) => (project = name);
export const change = (files: Files) => writeFiles(join(editor.workspace, project), files);

export function withWindow(before = () => {}) {
  beforeAll(async () => {
    before();
    await editor.start();
  });
  afterAll(() => editor.stop());
  afterEach(async ({ task }) => {
    if (task.result?.state !== 'fail') return;
    const path = join(tmpdir(), `trismind-vscode-failure-${count}.png`);
    await editor.page.screenshot({ path });
    console.error(`The window is pictured in ${path}`);
  });
}

export function withProjectEach() {
  beforeEach(async () => {
    project = addProject(FILES);
    await editor.statusItem.locator('.codicon-check').waitFor();
    return async () => {
      await editor.reset();
      removeProject(project);
      await editor.statusItem.waitFor({ state: 'hidden' });
    };
  });
}

/** What the same command leaves on the disk from the command line. */
export function createdByCli(args: string[]) {
  const folder = scratchFolder();
  writeFiles(folder, FILES);
  expect(runCli(folder, args)).toMatchObject({ status: 0 });
  return readFiles(folder);
}
