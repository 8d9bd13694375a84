import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { BIN } from '../../support/cli.ts';
import { readFiles, scratchFolder, writeFiles } from '../../support/scratch.ts';
import { PLUGIN, REPOSITORY, setupWith, startNeovim } from './neovim.ts';
import { PLAN, SKILL, TOOL } from './project.ts';

const MISSPELT = { [PLAN]: 'name: Plan\nskills: [pakcing]\n' };
const HEALTH = `vim.cmd('checkhealth trismind') return table.concat(vim.fn.getline(1, '$'), '\\n')`;

const [npmSnippet, folderSnippet] = Array.from(
  readFileSync(join(REPOSITORY, 'docs/editors.md'), 'utf8').matchAll(/```lua\n([^`]+)```/g),
  (match) => match[1] ?? '',
);

/** A PATH that starts with a link to the server, as npm makes it. */
function pathWith(server: string) {
  const bin = scratchFolder();
  symlinkSync(server, join(bin, 'trismind-lsp'));
  return bin + delimiter + process.env.PATH;
}

function pluginAlone() {
  const folder = join(scratchFolder(), 'client-neovim');
  cpSync(PLUGIN, folder, { recursive: true });
  return folder;
}

async function expectWorking(options: Parameters<typeof startNeovim>[0]) {
  const nvim = await startNeovim({ files: MISSPELT, ...options });
  await nvim.open(PLAN);
  await nvim.sees('Test.diagnostics()').toEqual([`${PLAN}:2 ref-unresolved`]);
  return nvim;
}

test('the documented snippet finds the plugin in a global npm package', async () => {
  const folder = join(scratchFolder(), 'lib/node_modules/trismind-lsp');
  mkdirSync(folder, { recursive: true });
  const { files } = JSON.parse(readFileSync(join(REPOSITORY, 'package.json'), 'utf8'));
  for (const name of ['package.json', 'dist', ...files.filter((entry: string) => entry.startsWith('client-neovim'))])
    cpSync(join(REPOSITORY, name), join(folder, name), { recursive: true });
  const nvim = await expectWorking({ init: npmSnippet, env: { PATH: pathWith(join(folder, 'dist/trismind-lsp.js')) } });
  await nvim.command('help :Trismind-delete');
  expect(await nvim.lua('vim.fn.getline(".")')).toContain(':Trismind[!] delete');
});

test('the documented snippet finds the plugin and the server in a clone', async () => {
  const HOME = scratchFolder();
  symlinkSync(REPOSITORY, join(HOME, 'trismind-lsp'));
  const nvim = await expectWorking({ init: folderSnippet, env: { HOME } });
  const report = await nvim.lua<string>(HEALTH);
  expect(report).toMatch(/OK Server \d+\.\d+\.\d+: \S+node /);
  expect(report).toMatch(/OK Project travel at .*Errors: 1, warnings: 0/);
  expect(report).not.toMatch(/ERROR|WARNING/);
});

test('a plugin with no server beside it uses the one on PATH', async () => {
  await expectWorking({ init: setupWith('', pluginAlone()), env: { PATH: pathWith(BIN) } });
});

test('says what to do when there is no server', async () => {
  const nvim = await startNeovim({ init: setupWith('', pluginAlone()), env: { PATH: scratchFolder() } });
  await nvim.command('Trismind validate');
  await nvim.told('Cannot run "trismind-lsp". Install');
  expect(await nvim.lua(HEALTH)).toContain('ERROR Cannot run "trismind-lsp"');
});

test('attaches only inside a project, and beside another server, which hears of moved files', async () => {
  const otherServer = `
    Heard = {}
    vim.lsp.config('other', { filetypes = { 'yaml', 'markdown', 'python' }, cmd = function(dispatchers)
      return {
        request = function(_, _, reply) reply(nil, { capabilities = { textDocumentSync = 1 } }) return true, 1 end,
        notify = function(method, params)
          if method:match('didOpen') or method:match('didClose') then
            Heard[vim.fn.fnamemodify(vim.uri_to_fname(params.textDocument.uri), ':.')] = method:match('didOpen')
          elseif method == 'exit' then dispatchers.on_exit(0, 0) end
          return true
        end,
        is_closing = function() return false end,
        terminate = function() end,
      }
    end })
    vim.lsp.enable('other')`;
  const nvim = await startNeovim({ init: setupWith() + otherServer });
  writeFiles(join(nvim.root, '..'), { 'elsewhere/config.yaml': 'a: 1\n', 'elsewhere/trismind/readme.md': '' });
  await nvim.command('edit ../elsewhere/config.yaml');
  for (const file of [TOOL, SKILL]) {
    await nvim.open(file);
    await nvim.sees('Test.clients()').toEqual(['other', 'trismind']);
  }
  expect(
    await nvim.lua('vim.tbl_map(function(client) return client.name end, vim.lsp.get_clients({ bufnr = 1 }))'),
  ).toEqual(['other']);

  await nvim.command('bwipeout 1 | Trismind rename skill packing luggage');
  await nvim.preview();
  await nvim.type('y');
  await nvim.told('Done');
  await nvim.sees('vim.fn.sort(vim.tbl_keys(Heard))').toEqual(['skills/luggage/SKILL.md', TOOL]);
});

test.each([
  ['the option', { init: setupWith(`{ language = 'zh' }`) }],
  ['the locale', { env: { LANG: 'zh_CN.UTF-8' } }],
  ['TRISMIND_LANG', { init: setupWith(`{ language = 'en' }`), env: { TRISMIND_LANG: 'zh' } }],
])('the plugin and the server speak Chinese by %s', async (_, options) => {
  const nvim = await expectWorking(options);
  expect(await nvim.lua('vim.diagnostic.get()[1].message')).toContain('未知的 Skill');
  await nvim.command('Trismind delete skill packing');
  expect(await nvim.preview()).toContain('删除    skills/packing');
});

test('both languages have the messages that the code uses, with the same placeholders', async () => {
  const nvim = await startNeovim();
  const placeholdersOf = async (language: string) => {
    const messages = await nvim.lua<Record<string, string>>(`require('trismind.messages.${language}')`);
    return new Map(Object.entries(messages).map(([key, text]) => [key, new Set(text.match(/\{[a-z]+\}/g))]));
  };
  const english = await placeholdersOf('en');
  expect(await placeholdersOf('zh')).toEqual(english);
  const code = Object.values(readFiles(join(PLUGIN, 'lua'))).join('\n');
  const used = Array.from(code.matchAll(/\b(?:t|add)\('(\w+)'/g), (match) => match[1]);
  expect(new Set(used)).toEqual(new Set(english.keys()));
});

test('the help tags are up to date, and the same in both languages', async () => {
  const doc = join(pluginAlone(), 'doc');
  const nvim = await startNeovim();
  await nvim.lua('vim.cmd.helptags(...)', doc);
  // Neovim 0.11 also writes a header, which starts with "!".
  const tagsIn = (folder: string, file: string) => readFileSync(join(folder, file), 'utf8').replace(/^!.*\n/, '');
  for (const file of ['tags', 'tags-cn']) expect(tagsIn(join(PLUGIN, 'doc'), file)).toBe(tagsIn(doc, file));
  expect(tagsIn(doc, 'tags-cn').replaceAll('.cnx', '.txt')).toBe(tagsIn(doc, 'tags'));
});
