import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { PATHS } from '../support/fixture.ts';
import { scratchFolder, writeFiles } from '../support/scratch.ts';
import { projectWith } from './support.ts';

const BROKEN = { [PATHS.respond]: 'name: Respond\nskills: [天气]\n' };

test('--check fails on drift, names the files and writes nothing', () => {
  const project = projectWith();
  expect(runCli(project.root, 'sync --for cursor,pi --json').json()).toMatchObject({ platforms: ['cursor', 'pi'] });
  expect(runCli(project.root, 'sync --check').status).toBe(0);
  project.write({ '.cursor/mcp.json': '{}' });
  expect(runCli(project.root, 'sync --check')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('.cursor/mcp.json'),
  });
  expect(project.read('.cursor/mcp.json')).toBe('{}');
});

test('an unknown platform is wrong usage', () => {
  expect(runCli(projectWith().root, 'sync --for claud')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Did you mean "claude"?'),
  });
});

const fault = expect.stringMatching(/respond\/node.yaml:2:10: error .*天气/);

test.each([
  ['claude', { hookSpecificOutput: { hookEventName: 'PostToolUse', additionalContext: fault } }],
  ['gemini', { hookSpecificOutput: { hookEventName: 'AfterTool', additionalContext: fault } }],
  ['cursor', { additional_context: fault }],
])("a hook hands faults, also those of other files, to %s's model", (platform, reply) => {
  const { root } = projectWith(BROKEN);
  const input = `\uFEFF${JSON.stringify({ tool_name: 'Write', tool_input: { file_path: join(root, PATHS.config) } })}`;
  const result = runCli(scratchFolder(), `agent-hook ${platform}`, { input });
  expect([result.status, result.json()]).toEqual([0, reply]);
  expect(result.stdout).toMatch(/^[ -~]+\n$/);
});

test('a hook that is told of no file checks the project around it', () => {
  const input = JSON.stringify({ toolName: 'apply_patch', toolArgs: '*** Begin Patch' });
  expect(runCli(projectWith(BROKEN).root, 'agent-hook copilot', { input }).json().additionalContext).toEqual(fault);
});

test('a hook is silent in a sound project, after a read, and after an edit elsewhere', () => {
  const [broken, elsewhere] = [projectWith(BROKEN).root, scratchFolder()];
  writeFiles(elsewhere, { 'notes.md': '' });
  const cases = [
    [projectWith().root, ''],
    [broken, '{"toolName":"view"}'],
    [broken, JSON.stringify({ tool_input: { file_path: join(elsewhere, 'notes.md') } })],
  ];
  for (const [cwd, input] of cases) {
    expect(runCli(cwd, 'agent-hook copilot', { input })).toMatchObject({ status: 0, stdout: '{}\n' });
  }
});

const WARNED = PATHS.respond;
const warned = { [WARNED]: 'name: Respond\nskils: []\n' };
const patch = `*** Begin Patch\r\n*** Delete File: gone/a.md\r\n*** Update File: ${WARNED}\r\n@@\r\n*** End Patch`;

test.each([
  ['codex', { tool_name: 'apply_patch', tool_input: { command: patch } }],
  ['copilot', { toolName: 'apply_patch', toolArgs: patch }],
  ['copilot', { tool_name: 'apply_patch', tool_input: { input: patch } }],
  ['opencode', { tool_input: { patchText: patch } }],
])("%s gets the warnings of a patch's files", (platform, event) => {
  const { root } = projectWith(warned);
  const answer = (input: string) => runCli(root, `agent-hook ${platform}`, { input }).stdout;
  expect(answer(JSON.stringify(event))).toMatch(/respond\/node.yaml:2:\d+: warning/);
  expect(answer(JSON.stringify(event).replace(WARNED, PATHS.config))).toBe('{}\n');
});

test.each([
  ['copilot', { timestamp: '2026-01-01T00:00:00Z' }, 'additionalContext'],
  ['cursor', { cursor_version: '2.4.0' }, 'additional_context'],
])("%s also runs Claude Code's hook, and is answered once", async (platform, fields, key) => {
  const project = projectWith(BROKEN);
  const answer = (event: object) => runCli(project.root, 'agent-hook claude', { input: JSON.stringify(event) }).json();
  expect(answer({ tool_name: 'Write', ...fields })[key]).toEqual(fault);
  await project.sync([platform], true);
  expect(answer({ tool_name: 'Write', ...fields })).toEqual({});
  expect(answer({ tool_name: 'Write' }).hookSpecificOutput.additionalContext).toEqual(fault);
});
