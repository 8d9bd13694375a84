import { existsSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { exampleFiles } from '../../../server/engine/integrations/init/example-files.ts';
import { page, scriptedServer } from '../../mcp/support/scripted.ts';
import { commitAll } from '../../support/git.ts';
import { readFiles, scratchFolder, writeFiles } from '../../support/scratch.ts';
import { startNeovim } from './neovim.ts';
import { BOOK, PLAN, PROJECT, withSkillRenamed } from './project.ts';

const PROMPT = 'abilities/trip/nodes/plan/prompt.md';
const CONFIG = 'tools/mcp/docs/config.yaml';
const linesOf = (name: string) => `table.concat(vim.fn.getbufline('trismind://${name}', 1, '$'), '\\n')`;
const row = (fields: object) => expect.objectContaining(fields);

test('a project is started where there is none', async () => {
  const nvim = await startNeovim();
  const folder = scratchFolder();
  await nvim.lua('vim.cmd.cd(...)', folder);
  await nvim.command('Trismind validate');
  await nvim.told(':Trismind init');
  await nvim.command('Trismind init');
  await nvim.answer('example');
  await nvim.answer('新 shop');
  await nvim.sees('Test.name(0)').toBe('新 shop/trismind/config.yaml');
  await nvim.command('Trismind validate');
  await nvim.told('errors: 0, warnings: 0');
  expect(readFiles(join(folder, '新 shop'))).toEqual(exampleFiles());
});

test('each write says how to undo it, and copy and move are taken back in turn', async () => {
  const nvim = await startNeovim();
  await nvim.command('Trismind copy ability trip tour');
  await nvim.told(':Trismind undo');
  await nvim.sees('Test.name(0)').toBe('abilities/tour/ability.yaml');
  await nvim.command('Trismind rename node tour/book pay');
  await nvim.preview();
  await nvim.type('y');
  await nvim.told(':Trismind undo');
  await nvim.open('abilities/tour/nodes/pay/node.yaml');
  await nvim.command('Trismind move trip');
  await nvim.told('use :Trismind! to cut');
  await nvim.command('Trismind! move trip');
  await nvim.preview();
  await nvim.type('y');
  await nvim.sees('Test.name(0)').toBe('abilities/trip/nodes/pay/node.yaml');
  await nvim.told(':Trismind undo');
  await nvim.command('Trismind history');
  await nvim.sees(linesOf('history')).toMatch(/move.*\n.*rename.*\n.*copy/);
  await nvim.command('bwipeout');
  for (let writes = 3; writes > 0; writes--) {
    await nvim.command('Trismind undo');
    await nvim.preview();
    await nvim.type('y');
    await nvim.told('Done');
  }
  await nvim.expectFiles(PROJECT);
});

test('a folder that git moved has one code action, which leaves the disk valid', async () => {
  const nvim = await startNeovim();
  renameSync(join(nvim.root, 'skills/packing'), join(nvim.root, 'skills/luggage'));
  await nvim.open(PLAN);
  await nvim.sees('Test.diagnostics()').toContain(`${PLAN}:3 ref-unresolved`);
  await nvim.cursorOn('packing');
  await nvim.type('gra');
  const { choices } = await nvim.answer(/Update all references: "packing" was renamed to "luggage"/);
  expect(choices![0]).toContain('Update all');
  await nvim.told(':Trismind undo');
  await nvim.expectFiles(withSkillRenamed(PROJECT, 'luggage'));
});

test('a new MCP server starts only after its command was shown and agreed to, and its tools are switched', async () => {
  const { config } = scriptedServer({ pages: { first: page(['find', 'erase']) } });
  const nvim = await startNeovim();
  const tools = () => parse(readFileSync(join(nvim.root, CONFIG), 'utf8')).tools ?? [];
  await nvim.command('Trismind new mcp docs');
  await nvim.answer([config.command, ...config.args].map((word) => `"${word}"`).join(' '));
  await nvim.answer(/^Yes/);
  expect((await nvim.preview())[0]).toContain(config.args[0]);
  await nvim.type('<CR>');
  await nvim.told('Cancelled');
  expect(tools()).toEqual([]);

  await nvim.command('Trismind mcp discover docs');
  await nvim.preview();
  await nvim.type('y');
  const { choices } = await nvim.answer(/find/);
  expect(choices![0]).toMatch(/^\[ \] find: allow/);
  await nvim.sees('Test.question and Test.question.choices[1]').toMatch(/^\[x\] find/);
  await nvim.lua('Test.question = nil');
  expect(tools()).toMatchObject([{ name: 'find', enabled: true }, { enabled: false }]);
  await nvim.sees(`vim.fn.getcompletion('Trismind mcp disable docs f', 'cmdline')`).toEqual(['find']);
  await nvim.command('Trismind mcp disable docs find');
  await expect.poll(() => tools()[0].enabled).toBe(false);

  await nvim.command('Trismind mcp connect docs');
  await nvim.preview();
  await nvim.type('y');
  await nvim.told('MCP "docs" answers');
  await nvim.command('Trismind mcp schema docs find');
  await nvim.sees(linesOf('schema')).toContain('"input_schema": {\n    "type": "object"\n  }');
});

test('a command that changes while it is shown is shown again', async () => {
  const nvim = await startNeovim({ files: { [CONFIG]: 'type: local\ncommand: first-server\n' } });
  await nvim.command('Trismind mcp connect docs');
  expect((await nvim.preview())[0]).toBe('Command first-server');
  writeFiles(nvim.root, { [CONFIG]: 'type: local\ncommand: second-server\n' });
  await nvim.type('y');
  await nvim.sees('vim.fn.getline(1)').toBe('Command second-server');
});

test('imported servers are offered discovery', async () => {
  const nvim = await startNeovim({ files: { '.mcp.json': '{"mcpServers": {"docs": {"command": "docs-server"}}}' } });
  await nvim.command('Trismind mcp import .mcp.json');
  await nvim.preview();
  await nvim.type('y');
  expect((await nvim.answer('Later')).prompt).toContain('"docs"');
  expect(existsSync(join(nvim.root, CONFIG))).toBe(true);
});

test('adopt is a code action, asks its questions, and writes the field map', async () => {
  const policy = 'trismind/policy.yaml';
  const nvim = await startNeovim({ files: { [policy]: `${PROJECT[policy]}  shortlist: [weather]\n` } });
  await nvim.open(policy);
  await nvim.sees('vim.diagnostic.get(0)').toContainEqual(row({ message: expect.stringContaining(':Trismind adopt') }));
  await nvim.cursorOn('shortlist');
  await nvim.type('gra');
  await nvim.answer(/adopt/);
  expect((await nvim.answer(/never run/)).prompt).toContain('shortlist');
  expect((await nvim.preview()).join('\n')).toMatch(/\+.*deny.*shortlist/);
  await nvim.type('y');
  await nvim.told('1 created');
});

test('search follows typing, and the list opens the passage', async () => {
  const nvim = await startNeovim({
    files: {
      'knowledge/retrieval.yaml': stringify({ knowledge: { notes: { path: 'knowledge/notes' } } }),
      'knowledge/notes/visa.md': '# Food\n\nNoodles.\n\n# 签证\n\n入境需要签证。\n',
    },
  });
  await nvim.command('Trismind search forecast');
  await nvim.sees('Test.quickfix()[1]').toMatchObject({ file: 'tools/local/weather/tool.py' });
  await nvim.command('Trismind knowledge notes');
  await nvim.sees('vim.fn.mode()').toBe('i');
  await nvim.type('签证');
  await nvim.sees('Test.quickfix()').toMatchObject([{ file: 'knowledge/notes/visa.md', line: 5 }]);
  await nvim.type('<CR>');
  await nvim.sees('vim.bo.buftype').toBe('quickfix');
  await nvim.type('<CR>');
  await nvim.sees('{ Test.name(0), vim.fn.line(".") }').toEqual(['knowledge/notes/visa.md', 5]);
});

test('the preview follows the prompt and its inputs as they are typed', async () => {
  const files = { [PLAN]: `${PROJECT[PLAN]}inputs:\n  city:\n    type: string\n`, [PROMPT]: 'To {{ inputs.city }}\n' };
  const nvim = await startNeovim({ files });
  await nvim.open(PROMPT);
  await nvim.command('Trismind preview');
  await nvim.sees(linesOf('inputs')).toBe('city: ');
  expect(await nvim.lua(`vim.wo[vim.fn.bufwinid('trismind://prompt')].winbar`)).toMatch(/\d+ tokens.*trip\/plan/);
  await nvim.type('A now<Esc>');
  await nvim.sees(linesOf('prompt')).toMatch(/^To .*city.* now$/);
  await nvim.lua(`vim.fn.win_gotoid(vim.fn.bufwinid('trismind://inputs'))`);
  await nvim.type('A杭州<Esc>');
  await nvim.sees(linesOf('prompt')).toBe('To 杭州 now');
  await nvim.type('<C-w>hA {%<Esc>');
  await nvim.sees(linesOf('prompt')).toMatch(/prompt\.md[^]*\n\nTo 杭州 now$/);
  await nvim.command('bwipeout trismind://prompt');
  await nvim.sees('vim.fn.winnr("$")').toBe(1);
});

test('changes, audit, context and control fill the quickfix list, and a rule is explained', async () => {
  const nvim = await startNeovim();
  commitAll(nvim.root);
  writeFiles(nvim.root, { [BOOK]: `${PROJECT[BOOK]}tools: [weather]\r\n`, [PROMPT]: 'Make a good plan.\n' });
  await nvim.command('Trismind changes');
  await nvim
    .sees('Test.quickfix()')
    .toMatchObject([{ file: BOOK, text: expect.stringMatching(/^\[access\]/) }, { file: PROMPT }]);
  await nvim.command('Trismind audit');
  await nvim
    .sees('Test.quickfix()')
    .toContainEqual(row({ file: BOOK, line: 5, text: expect.stringContaining('weather: allow') }));
  await nvim.command('Trismind context trip/plan');
  await nvim.sees('Test.quickfix()').toContainEqual(row({ file: 'skills/packing/SKILL.md' }));
  await nvim.command('Trismind control weather');
  await nvim.sees('Test.quickfix()[1]').toMatchObject({ file: 'trismind/policy.yaml', line: 2 });
  await nvim.command('Trismind explain id-mismatch');
  await nvim.sees(linesOf('rule')).toContain('## Fixed');
});

test('fix and sync show their plan first', async () => {
  const nvim = await startNeovim({ files: { [PLAN]: PROJECT[PLAN].replace('packing', 'pakcing') } });
  await nvim.command('Trismind fix');
  await nvim.preview();
  await nvim.type('y');
  await nvim.told('1 updated');
  await nvim.command('Trismind fix');
  await nvim.told('Nothing to change');
  await nvim.command('Trismind sync claude');
  expect(await nvim.preview()).toContain('Create  AGENTS.md');
  await nvim.type('q');
  await nvim.told('Cancelled');
  await nvim.expectFiles(PROJECT);
});

test('the graph opens as one HTML file outside the project', async () => {
  const nvim = await startNeovim({ env: { XDG_CACHE_HOME: scratchFolder() } });
  await nvim.lua('function vim.ui.open(path) Test.opened = path end');
  await nvim.command('Trismind graph');
  await nvim.told('The graph is in');
  expect(readFileSync(await nvim.lua<string>('Test.opened'), 'utf8')).toMatch(/^<!doctype html>[^]*计划/i);
  await nvim.expectFiles(PROJECT);
});

test('accepting "type" opens its values', async () => {
  const nvim = await startNeovim({ files: { [PLAN]: `${PROJECT[PLAN]}inputs:\n  city:\n    description: Where\n` } });
  await nvim.open(PLAN);
  await nvim.lua(
    'vim.o.completeopt = "menuone,noinsert" vim.lsp.completion.enable(true, vim.lsp.get_clients()[1].id, 0)',
  );
  const offered = 'vim.tbl_map(function(item) return item.abbr end, vim.fn.complete_info().items)';
  await nvim.type('Go<C-u>    typ<C-x><C-o>');
  await nvim.sees(offered).toEqual(['type']);
  await nvim.type('<C-y>');
  await nvim.sees(offered).toContain('string');
});
