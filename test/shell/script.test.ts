import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createProgram } from '../../cli/program.ts';
import { optionsOf } from '../../cli/shell/parse.ts';
import type { PromptKind } from '../../cli/shell/place.ts';
import { commandsAt, PROMPTS } from '../../cli/shell/prompts.ts';
import { runCli } from '../support/cli.ts';
import { readFiles, scratchFolder } from '../support/scratch.ts';
import { travelProject } from './support.ts';

const runScript = (cwd: string, input: string, env = {}) => runCli(cwd, 'shell', { input, env });

test('a script passes over comments, blank lines, a BOM and CRLF, and ends at the last exit', () => {
  const folder = scratchFolder();
  const state = scratchFolder();
  const lines = ['\uFEFF# a new agent', 'init', '', 'ability new trip', 'node new pay', 'context --jsonl', 'graph'];
  const rest = ['search pay', 'exit', 'exit', 'skill new haggle', 'exit', 'skill new never'];
  const { status, stdout } = runScript(folder, [...lines, ...rest].join('\r\n'), { XDG_STATE_HOME: state });
  expect(status).toBe(0);
  expect(stdout).toContain('{"file":"abilities/trip/nodes/pay/node.yaml"');
  expect(Object.keys(readFiles(folder)).filter((path) => path.endsWith('SKILL.md'))).toEqual([
    'skills/haggle/SKILL.md',
  ]);
  expect(Object.keys(readFiles(state)).filter((file) => !file.startsWith('trismind-lsp/undo/'))).toEqual([]);
});

test.each([
  ['ability guide_review\ndelete\ny', 'Add --yes'],
  ['ability guide_review\ndelete other --yes', 'Too many arguments'],
  ['skill\nnew', 'Write it on the line'],
  ['config\nset maps.token made-up-value', 'cannot be given inline'],
  ['config\nset metadata.name "made-up-value', 'not closed'],
  ['tool\ndiscover github', 'another prompt: MCP'],
  ['skill\nls', 'Did you mean "list"?'],
  ['skill\nvalidate --watch', 'never ends'],
])('%j stops with nothing changed', (input, reason) => {
  const { root, files } = travelProject();
  const before = files();
  const { status, stderr } = runScript(root, `${input}\nexit\nskill new later\n`);
  expect(status).toBe(1);
  expect(stderr).toContain(reason);
  expect(stderr).toContain('stopped at line 2');
  expect(stderr).not.toContain('made-up');
  expect(files()).toEqual(before);
});

test('validation errors stop a script, and no project is exit 2', () => {
  const { root } = travelProject({ 'prompts/system.md': '{{ open\n' });
  expect(runScript(root, 'validate\nskill new later\n').status).toBe(1);
  expect(runScript(scratchFolder(), 'skill\n').status).toBe(2);
});

test('help lists the commands of its prompt, and the options of one', () => {
  const { stdout } = runScript(travelProject().root, 'tool\nmcp\nhelp\ndiscover --help\n');
  for (const { name } of commandsAt('mcp')) expect(stdout).toContain(`\n  ${name} `);
  expect(stdout).toContain('--timeout <seconds>');
});

test('every command that borrows its options finds them', () => {
  const program = createProgram('0');
  const commands = Object.keys(PROMPTS).flatMap((kind) => commandsAt(kind as PromptKind));
  expect(commands.filter((command) => command.like && optionsOf(program, command).length === 0)).toEqual([]);
});

test("the docs list each prompt's commands", () => {
  const rows = readFileSync('docs/shell.md', 'utf8').split(/\r?\n/);
  for (const [kind, commands] of Object.entries(PROMPTS)) {
    const row = rows.find((line) => line.toLowerCase().startsWith(`| \`${kind}`) && line.includes('▸'));
    expect(row).toContain(commands.map(({ name, args }) => `\`${args ? `${name} ${args}` : name}\``).join(', '));
  }
});
