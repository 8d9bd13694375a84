import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { readFiles, writeFiles } from '../../support/scratch.ts';
import { startNeovim } from './neovim.ts';
import { ABILITY, BOOK, GUIDE, PLAN, PROJECT, SKILL, TOOL, WITHOUT_SKILL, withSkillRenamed } from './project.ts';

test('delete shows its plan, cancels by default, then reloads and closes the open files', async () => {
  const nvim = await startNeovim();
  await nvim.open(BOOK);
  await nvim.open(PLAN);
  await nvim.open(SKILL, 'vsplit');
  for (const keys of ['<CR>', '<Esc>', ':quit<CR>', '<C-w>w']) {
    await nvim.command('Trismind delete skill packing');
    expect(await nvim.preview()).toEqual(
      expect.arrayContaining(['Delete  skills/packing', `Update  ${PLAN}`, '-  - packing # what to take']),
    );
    await nvim.type(keys);
    await nvim.told('Cancelled');
    await nvim.expectFiles(PROJECT);
  }

  await nvim.command('Trismind delete skill packing');
  await nvim.preview();
  await nvim.type('y');
  await nvim.told('2 updated, 0 moved, 1 deleted');
  await nvim.expectFiles(WITHOUT_SKILL);
  expect(await nvim.lua('{ vim.fn.bufexists(...), vim.fn.winnr("$") }', SKILL)).toEqual([0, 2]);
  await nvim.sees('Test.diagnostics()').toEqual([]);
});

test('delete commits only the plan that was shown', async () => {
  const nvim = await startNeovim();
  await nvim.command('Trismind delete skill packing');
  await nvim.preview();
  const meanwhile = { [ABILITY]: `${PROJECT[ABILITY]}skills: [packing]\n` };
  writeFiles(nvim.root, meanwhile);
  await nvim.type('y');
  await nvim.sees('Test.notices').toMatchObject([{ isError: true }]);
  await nvim.expectFiles({ ...PROJECT, ...meanwhile });
});

test('delete offers to save the unsaved files in its way, and no others', async () => {
  const notes = 'skills/packing/notes.txt';
  const nvim = await startNeovim({ files: { [notes]: 'socks\n' } });
  await nvim.command(`edit ${notes} | substitute/socks/boots/`);
  await nvim.open(TOOL);
  await nvim.command('substitute/city/town/');
  await nvim.open(PLAN);
  await nvim.command('substitute/计划/Plan/');

  await nvim.command('Trismind delete skill packing');
  expect(await nvim.answer('Save and continue')).toMatchObject({ prompt: `Unsaved changes in ${PLAN}:` });
  expect(await nvim.answer('Save and continue')).toMatchObject({ prompt: `Unsaved changes in ${notes}:` });
  await nvim.preview();
  await nvim.type('y');
  await nvim.told('Done');
  expect(readFiles(nvim.root)).toEqual({ ...WITHOUT_SKILL, [PLAN]: WITHOUT_SKILL[PLAN].replace('计划', 'Plan') });
  expect(await nvim.lua('Test.stale()')).toEqual([TOOL]);
});

test('an empty file, or one that Neovim saved with a new last line break, is not taken for unsaved', async () => {
  const empty = 'skills/packing/references/later.md';
  const nvim = await startNeovim({ files: { [empty]: '' } });
  await nvim.open(empty);
  await nvim.open(SKILL);
  await nvim.command('$substitute/light/less/ | write');
  await nvim.command('Trismind delete skill packing');
  await nvim.preview();
  await nvim.type('y');
  await nvim.told('Done');
  await nvim.expectFiles(WITHOUT_SKILL);
});

test('an unmodified buffer that the server takes for unsaved is reloaded without a question', async () => {
  const nvim = await startNeovim();
  await nvim.open(PLAN);
  await nvim.command('substitute/计划/Draft/');
  writeFiles(nvim.root, { [PLAN]: PROJECT[PLAN].replace('计划', 'Plan') });
  await nvim.command('undo | Trismind delete skill packing');
  await nvim.preview();
  await nvim.type('y');
  await nvim.told('Done');
  await nvim.expectFiles({ ...WITHOUT_SKILL, [PLAN]: WITHOUT_SKILL[PLAN].replace('计划', 'Plan') });
});

test('text typed while a write is under way is kept', async () => {
  const nvim = await startNeovim();
  await nvim.open(SKILL);
  await nvim.command('substitute/---/typed/');
  await nvim.lua(
    `require('trismind.buffers').catch_up(..., { moved = {}, created = {}, updated = {}, deleted = { 'skills' } })`,
    nvim.root,
  );
  await nvim.told('keeps your text');
  expect(await nvim.lua('{ Test.name(0), vim.fn.getline(1) }')).toEqual([SKILL, 'typed']);
});

test('only :Trismind! deletes an id that stands under an unknown key', async () => {
  const ability = { [ABILITY]: `${PROJECT[ABILITY]}fallback: packing\n` };
  const nvim = await startNeovim({ files: ability });
  await nvim.command('Trismind delete skill packing');
  await nvim.told('use :Trismind!');
  await nvim.command('Trismind! delete skill packing');
  expect(await nvim.preview()).toContainEqual(expect.stringContaining(`Note    ${ABILITY}:7: `));
  await nvim.type('y');
  await nvim.told('Done');
  await nvim.expectFiles({ ...WITHOUT_SKILL, ...ability });
});

test('rename asks for what is left out, and an open file follows its folder', async () => {
  const nvim = await startNeovim();
  await nvim.open(BOOK);
  await nvim.open(SKILL);
  await nvim.cursorOn('light');
  const place = await nvim.lua('{ vim.fn.bufnr(), vim.fn.getpos(".") }');
  await nvim.command('Trismind rename');
  await nvim.answer('skill');
  await nvim.answer('packing');
  await nvim.answer('luggage');
  expect(await nvim.preview()).toContain('Move    skills/packing → skills/luggage');
  await nvim.type('y');
  await nvim.told('Done');
  await nvim.expectFiles(withSkillRenamed(PROJECT, 'luggage'));
  expect(await nvim.lua('{ vim.fn.bufnr(), vim.fn.getpos(".") }')).toEqual(place);
  expect(await nvim.lua('{ Test.name(0), vim.fn.bufexists(...) }', SKILL)).toEqual(['skills/luggage/SKILL.md', 0]);

  await nvim.command('2substitute/luggage/other/');
  await nvim.sees('Test.diagnostics()').toEqual(['skills/luggage/SKILL.md:2 skill-name']);
  await nvim.command('write');
  expect(await nvim.lua('Test.stale()')).toEqual([]);
});

test('a listed file that is not loaded follows its folder, with its diagnostics', async () => {
  const nvim = await startNeovim({ files: { [BOOK]: `${PROJECT[BOOK]}tools: [wether]\r\n` } });
  await nvim.command(`badd ${BOOK} | Trismind rename node trip/book pay`);
  await nvim.preview();
  await nvim.type('y');
  await nvim.told('Done');
  const moved = BOOK.replace('book', 'pay');
  await nvim.sees('Test.diagnostics()').toEqual([`${moved}:5 ref-unresolved`]);
  expect(await nvim.lua('vim.tbl_map(vim.fn.buflisted, { ... })', BOOK, moved)).toEqual([0, 1]);
});

test('new opens the Node, and reloads the files that now list it', async () => {
  const nvim = await startNeovim();
  await nvim.open(GUIDE);
  await nvim.open(ABILITY);
  await nvim.command('Trismind new node trip/pay');
  await nvim.sees('Test.name(0)').toBe('abilities/trip/nodes/pay/node.yaml');
  await nvim.expectFiles({
    ...PROJECT,
    [ABILITY]: `${PROJECT[ABILITY]}  - pay\n`,
    [GUIDE]: expect.stringContaining(`${PROJECT[GUIDE]}- \`pay\``),
    'abilities/trip/nodes/pay/node.yaml': expect.stringContaining('name: '),
    'abilities/trip/nodes/pay/description.md': expect.any(String),
    'abilities/trip/nodes/pay/prompt.md': expect.any(String),
  });
  await nvim.command('Trismind new node trip/pay');
  await nvim.told('already');
});

test('new asks for the URL or the command of an MCP server', async () => {
  const nvim = await startNeovim();
  await nvim.command('Trismind new mcp maps');
  await nvim.answer('https://maps.example/mcp');
  await nvim.told('Done');
  await nvim.command('Trismind new mcp files');
  await nvim.answer('serve "my files');
  await nvim.told('not closed');
  await nvim.command('Trismind new mcp files');
  await nvim.answer(String.raw`serve "my files" C:\data`);
  await nvim.told('Done');
  const files = readFiles(nvim.root);
  expect(parse(files['tools/mcp/maps/config.yaml'] ?? '')).toMatchObject({ url: 'https://maps.example/mcp' });
  expect(parse(files['tools/mcp/files/config.yaml'] ?? '')).toMatchObject({
    command: 'serve',
    args: ['my files', 'C:\\data'],
  });
});

test('validate and list fill the quickfix list', async () => {
  const nvim = await startNeovim({ files: { [PLAN]: '{ name: 计划🧳, skills: [pakcing] }\n' } });
  await nvim.command('Trismind validate');
  await nvim.told('errors: 1');
  const column = Buffer.byteLength('{ name: 计划🧳, skills: [') + 1;
  expect(await nvim.lua('Test.quickfix()')).toEqual([
    { file: PLAN, line: 1, column, type: 'E', text: expect.stringMatching(/"pakcing".*\[ref-unresolved\]$/) },
  ]);
  await nvim.open(SKILL, 'split');
  await nvim.command('Trismind validate % tool.weather');
  await nvim.told('errors: 0');
  expect(await nvim.lua('Test.quickfix()')).toEqual([]);

  for (const [kind, file, text] of [
    ['skill', SKILL, 'Lists what to take'],
    ['node trip', BOOK, 'Book'],
    ['config', 'trismind/config.yaml', 'travel'],
    ['prompt', 'prompts/system.md', expect.any(String)],
  ]) {
    await nvim.command(`Trismind list ${kind}`);
    await nvim.sees('Test.quickfix()[1]').toMatchObject({ file, text });
  }
});

test('completes each argument, and explains a wrong one', async () => {
  const nvim = await startNeovim();
  const completions = {
    'Trismind c': ['copy', 'changes', 'context', 'control'],
    'Trismind mcp d': ['discover', 'disable'],
    'Trismind move trip trip/plan trip/b': ['trip/book'],
    'Trismind sync claude co': ['codex', 'copilot'],
    'Trismind explain id-': ['id-invalid', 'id-mismatch'],
    'Trismind nonsense ': [],
    'Trismind list p': ['prompt', 'policy'],
    'Trismind delete p': [],
    'silent Tris! delete node trip/': ['trip/book', 'trip/plan'],
    'Trismind rename skill ': ['packing'],
    'Trismind rename skill packing ': [],
    'Trismind new node ': ['trip/'],
    'Trismind validate skill tool.': ['tool.weather'],
  };
  for (const [line, expected] of Object.entries(completions))
    await nvim.sees(`vim.fn.getcompletion('${line}', 'cmdline')`).toEqual(expected);

  await nvim.command('Trismind remove');
  await nvim.told('"remove" is not one of: new, delete');
  await nvim.command('Trismind delete skill packing now');
  await nvim.told('Usage: :Trismind delete KIND ID');
  await nvim.command('cd .. | Trismind validate');
  await nvim.told('No TrisMind project');
});
