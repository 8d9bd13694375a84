import { renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { readFiles } from '../../support/scratch.ts';
import { setupWith, startNeovim } from './neovim.ts';
import { BOOK, PLAN, PROJECT, SKILL, TOOL, withSkillRenamed } from './project.ts';

test('sees a misspelt reference, fixes it, completes a name, jumps and renames', async () => {
  const nvim = await startNeovim({ files: { [PLAN]: 'name: 计划\nskills:\n  - pakcing # what to take\n' } });
  await nvim.open(BOOK);
  await nvim.sees('Test.diagnostics()').toEqual([`${PLAN}:3 ref-unresolved`]);

  await nvim.open(PLAN);
  await nvim.cursorOn('pakcing');
  await nvim.type('gra');
  await nvim.answer(/"packing"/);
  await nvim.sees('Test.diagnostics()').toEqual([`${TOOL}:1 unused-resource`]);

  await nvim.command('set completeopt=menuone');
  await nvim.type('Gotools:<CR><C-u>  - wea<C-x><C-o>');
  await nvim.sees('vim.fn.pumvisible()').toBe(1);
  await nvim.type('<C-y><Esc>:write<CR>');
  await nvim.sees('vim.bo.modified').toBe(false);
  await nvim.expectFiles(PROJECT);

  // Not CTRL-], for which Neovim waits only a second.
  await nvim.lua('vim.lsp.buf.definition()');
  await nvim.sees('{ Test.name(0), vim.fn.expand("<cword>") }').toEqual([TOOL, 'weather']);

  await nvim.open(SKILL, 'split');
  await nvim.open(PLAN, 'split');
  await nvim.command('autocmd BufWritePre * call append(0, "# a formatter ran")');
  await nvim.cursorOn('packing');
  await nvim.type('grn');
  expect(await nvim.answer('luggage')).toMatchObject({ default: 'packing' });
  await nvim.told('Renamed. Files saved: 3.');
  await nvim.expectFiles(withSkillRenamed(PROJECT, 'luggage'));
  await nvim.command('wincmd j');
  expect(await nvim.lua('{ Test.name(0), Test.clients() }')).toEqual(['skills/luggage/SKILL.md', ['trismind']]);
  await nvim.command('Trismind validate');
  await nvim.told('errors: 0, warnings: 0');
  await nvim.sees('Test.diagnostics()').toEqual([]);
});

test('a rename offers to save a file in the folder that moves', async () => {
  const nvim = await startNeovim();
  await nvim.open(SKILL);
  await nvim.command('$substitute/light/less/');
  await nvim.open(PLAN);
  await nvim.cursorOn('packing');
  await nvim.lua('vim.lsp.buf.rename("luggage")');
  await nvim.answer('Cancel');
  await nvim.told('Cancelled');
  expect(readFiles(nvim.root)).toEqual(PROJECT);

  await nvim.lua('vim.lsp.buf.rename("luggage")');
  await nvim.answer('Save and continue');
  await nvim.told('Renamed');
  await nvim.expectFiles(withSkillRenamed({ ...PROJECT, [SKILL]: PROJECT[SKILL].replace('light', 'less') }, 'luggage'));
});

test('a rename first saves a buffer whose text the server does not have', async () => {
  const nvim = await startNeovim({
    init: `${setupWith()} vim.filetype.add({ pattern = { ['.*/book/node.yaml'] = 'text' } })`,
  });
  await nvim.command(`edit ${BOOK} | call append(1, '# a note')`);
  await nvim.open(PLAN);
  await nvim.cursorOn('packing');
  await nvim.lua('vim.lsp.buf.rename("luggage")');
  await nvim.answer('Save and continue');
  await nvim.told('Renamed');
  const noted = { ...PROJECT, [BOOK]: PROJECT[BOOK].replace('\r\n', '\r\n# a note\r\n') };
  await nvim.expectFiles(withSkillRenamed(noted, 'luggage'));
});

test('a rename does not start if the name is refused, or a buffer to edit is read-only', async () => {
  const nvim = await startNeovim();
  await nvim.open(BOOK, 'view');
  await nvim.open(PLAN);
  await nvim.cursorOn('packing');
  await nvim.lua('vim.lsp.buf.rename("Not An Id")');
  await nvim.told('Not An Id');
  await nvim.lua('vim.lsp.buf.rename("luggage")');
  await nvim.told(`${BOOK} is read-only`);
  await nvim.expectFiles(PROJECT);
});

test('code actions create what unsaved text names, and ask for a source where one is needed', async () => {
  const nvim = await startNeovim({ files: { 'notes/visas.md': '# Visas\n\nBring one.\n' } });
  await nvim.open(PLAN);
  await nvim.lua(`vim.fn.append(3, '  - haggling') vim.fn.append('$', { 'knowledge:', '  - visas' })`);
  await nvim.sees('Test.diagnostics()').toHaveLength(2);

  await nvim.cursorOn('haggling');
  await nvim.type('gra');
  await nvim.answer(/^Create.*haggling/);
  await nvim.told('Done');
  await nvim.sees('Test.name(0)').toBe('skills/haggling/SKILL.md');
  await nvim.command(`buffer ${PLAN}`);
  await nvim.cursorOn('visas');
  await nvim.type('gra');
  await nvim.answer(/^Create.*visas/);
  expect(await nvim.answer('notes/visas.md')).toEqual({ prompt: 'File or folder for Knowledge "visas": ' });
  await nvim.told('Done');

  await nvim
    .sees('Test.diagnostics()')
    .toEqual([3, 8].map((line) => `skills/haggling/SKILL.md:${line} unused-scaffold`));
  expect(readFiles(nvim.root)).toMatchObject({
    [PLAN]: PROJECT[PLAN],
    'skills/haggling/SKILL.md': expect.stringContaining('name: haggling'),
    'knowledge/visas/visas.md': '# Visas\n\nBring one.\n',
  });
  expect(await nvim.lua('Test.stale()')).toEqual([PLAN]);
});

test('the command of a code action reloads the open file that it changes', async () => {
  const server = 'tools/mcp/maps/config.yaml';
  const config =
    'type: remote\nurl: https://maps.example/mcp\ntools:\n  - name: route\n    enabled: false\n    permissions: [read]\n';
  const nvim = await startNeovim({ files: { [server]: config, [PLAN]: `${PROJECT[PLAN]}  - maps/route\n` } });
  await nvim.open(server);
  await nvim.open(PLAN);
  await nvim.cursorOn('route');
  await nvim.type('gra');
  await nvim.answer(/^Enable/);
  await nvim.told('Done');
  await nvim.expectFiles({ ...nvim.before, [server]: config.replace('false', 'true') });
});

test('a fix that renames a file takes its buffer along', async () => {
  const prompt = join(dirname(PLAN), 'prompt.md');
  const nvim = await startNeovim();
  renameSync(join(nvim.root, prompt), join(nvim.root, `${prompt}.txt`));
  await nvim.command(`edit ${prompt}.txt`);
  await nvim.open(PLAN, 'split');
  await nvim.type('gra');
  await nvim.answer(/^Rename "prompt.md.txt"/);
  await nvim.told('1 moved');
  await nvim.expectFiles(PROJECT);
  await nvim.command('wincmd j');
  await nvim.sees('{ Test.name(0), Test.clients() }').toEqual([prompt, ['trismind']]);
});

test('a code lens lists the uses in the quickfix list', async () => {
  const nvim = await startNeovim();
  await nvim.open(SKILL);
  await nvim.lua(`
    local client = vim.lsp.get_clients({ name = 'trismind' })[1]
    client:request('textDocument/codeLens', { textDocument = vim.lsp.util.make_text_document_params() }, function(_, lenses)
      client:request('codeLens/resolve', lenses[1], function(_, lens) client:exec_cmd(lens.command) end)
    end)`);
  await nvim.sees('Test.quickfix()').toMatchObject([
    { file: BOOK, line: 4, column: 10 },
    { file: PLAN, line: 3, column: 5 },
  ]);
});
