// What one platform needs that the others do not, in a new project and in one that version 0.1.0 set up.
import { chmodSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { BIN } from '../support/cli.ts';
import { PATHS } from '../support/fixture.ts';
import { scratchFolder, writeFiles } from '../support/scratch.ts';
import { projectWith } from './support.ts';

const setUpFor = (names: string) => ({
  'AGENTS.md': `<!-- trismind-lsp:begin -->\n<!-- trismind-lsp:setup v1 for=${names} -->\n<!-- trismind-lsp:end -->\n`,
});
const codesOf = ({ notices }: { notices: readonly { code: string }[] }) => notices.map(({ code }) => code);
const LSP = { command: ['trismind-lsp', '--stdio'], extensions: ['.yaml', '.md', '.py'] };

test.each([{}, { lsp: { trismind: LSP } }])('opencode starts no server but ours, from %j', async (settings) => {
  const project = projectWith({ ...setUpFor('opencode'), 'opencode.json': JSON.stringify(settings, null, 2) });
  expect(codesOf(await project.sync())).toEqual(['servers-disabled', 'no-hooks']);
  const { trismind, ...builtIn } = JSON.parse(project.read('opencode.json')).lsp;
  expect(trismind).toEqual(LSP);
  expect(Object.values(builtIn)).toEqual(Array(38).fill({ disabled: true }));
  project.write({ 'opencode.json': project.read('opencode.json').replace('"pyright": { "disabled": true },', '') });
  expect(await project.drift()).toEqual([]);
});

test("opencode's servers stay on for a project that had switched them on", async () => {
  const project = projectWith({ 'opencode.json': '{"lsp":{"rust":{"disabled":true}}}' });
  await project.sync(['opencode']);
  expect(Object.keys(JSON.parse(project.read('opencode.json')).lsp)).toEqual(['rust', 'trismind']);
});

test.skipIf(process.platform === 'win32')("opencode's plugin adds faults elsewhere to an edit's result", async () => {
  const project = projectWith({ [PATHS.respond]: 'name: Respond\nskills: [gone]\n' });
  await project.sync(['opencode'], true);
  const bin = scratchFolder();
  writeFiles(bin, {
    'trismind-lsp': `#!/bin/sh\nexec "${process.execPath}" "${BIN}" "$@"\n`,
    'plugin.mjs': project.read('.opencode/plugins/trismind.js'),
  });
  chmodSync(join(bin, 'trismind-lsp'), 0o755);
  vi.stubEnv('PATH', bin + delimiter + process.env.PATH);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { TrisMind } = await import(pathToFileURL(join(bin, 'plugin.mjs')).href);
  const after = (await TrisMind({ directory: project.root }))['tool.execute.after'];
  const [read, edit] = [{ output: 'Read.' }, { output: 'Edited.' }];
  await after({ tool: 'read', args: { filePath: PATHS.config } }, read);
  await after({ tool: 'edit', args: { filePath: PATHS.config } }, edit);
  expect([read.output, edit.output]).toEqual(['Read.', expect.stringMatching(/^Edited\.\n\n.*respond\/node.yaml:2/s)]);
});

test('Codex and pi are said to need /hooks, also to a project that has the hooks already', async () => {
  const project = projectWith();
  expect(codesOf(await project.sync(['codex', 'pi']))).toEqual([]);
  await project.sync([], true);
  const message = expect.stringContaining('/hooks');
  expect((await project.sync()).notices).toMatchObject([
    { file: '.codex/hooks.json', message },
    { file: '.pi/hooks.json', message },
  ]);
});

const GEMINI = '.gemini/settings.json';
const LIST = '"fileName": ["GEMINI.md", "AGENTS.md"]';
const SERVERS = '"mcpServers": { "trismind": { "command": "trismind-lsp", "args": ["agent-server"] } }';

test.each([
  [`{\n  "context": {\n    ${LIST}\n  },\n  ${SERVERS}\n}\n`, `{\n  ${SERVERS}\n}\n`],
  [`{\r\n  ${SERVERS}, // a\r\n  "context": { ${LIST} }\r\n}`, `{\r\n  ${SERVERS} // a\r\n}`],
  [`{ // a\n"context": {"b": 1,${LIST}},${SERVERS}}`, `{ // a\n"context": {"b": 1},${SERVERS}}`],
  [`{ // a\n  "context": {${LIST}}, ${SERVERS}}`, `{ // a\n   ${SERVERS}}`],
])("the list that replaced the user's own in Gemini is taken out of %j", async (before, after) => {
  const project = projectWith({ ...setUpFor('gemini'), [GEMINI]: before });
  expect(codesOf(await project.sync())).toEqual(['setting-corrected']);
  expect([project.read(GEMINI), project.read('GEMINI.md')]).toEqual([after, '@AGENTS.md\n']);
  expect(await project.drift()).toEqual([]);
});

test.each([
  ['{}', undefined, '@AGENTS.md\n'],
  [`{"context": {${LIST}}}`, { fileName: ['GEMINI.md', 'AGENTS.md'] }, undefined],
  ['{"context": {"fileName": "GEMINI.md"}}', { fileName: ['GEMINI.md', 'AGENTS.md'] }, undefined],
])("Gemini gets no list, and keeps the project's own: %j", async (before, context, entryFile) => {
  const project = projectWith({ [GEMINI]: before });
  await project.sync(['gemini']);
  expect([JSON.parse(project.read(GEMINI)).context, project.read('GEMINI.md')]).toEqual([context, entryFile]);
  expect(await project.drift()).toEqual([]);
});

test.each([
  [undefined, undefined],
  ['@AGENTS.md\n', undefined],
  ['Mine.\r\n\r\n@AGENTS.md\r\n', 'Mine.\r\n'],
  ['@AGENTS.md\n\nMine.\n', 'Mine.\n'],
])('beside Copilot, Claude Code imports from its inner file, and %j becomes %j', async (before, after) => {
  const project = projectWith({ ...setUpFor('claude,copilot'), ...(before && { 'CLAUDE.md': before }) });
  await project.sync();
  expect([project.read('CLAUDE.md'), project.read('.claude/CLAUDE.md')]).toEqual([after, '@../AGENTS.md\n']);
  expect(await project.drift()).toEqual([]);
});

test("an import in the user's own sentence stays, with a notice", async () => {
  const project = projectWith({ 'CLAUDE.md': 'See @AGENTS.md first.\n' });
  expect(codesOf(await project.sync(['claude', 'copilot']))).toEqual(['setting-kept']);
  expect([project.read('CLAUDE.md'), project.read('.claude/CLAUDE.md')]).toEqual([
    'See @AGENTS.md first.\n',
    undefined,
  ]);
});
