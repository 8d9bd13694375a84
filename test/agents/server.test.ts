import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { PAGE_SIZE } from '../../server/agent/pages.ts';
import { changeOf } from '../../server/engine/base/change.ts';
import { openProject } from '../../server/engine/api/index.ts';
import { guardAgentWrite } from '../../server/engine/refactor/agent-guard.ts';
import { cliEnvironment, commandLine, runCli } from '../support/cli.ts';
import { BASE, PATHS, projectOf } from '../support/fixture.ts';
import { readFiles, scratchFolder, writeFiles } from '../support/scratch.ts';
import { onDisk } from './projects.ts';

/** The client checks each answer against its tool's output schema. */
async function connect(root: string, flags = '') {
  const client = new Client({ name: 'test', version: '1' });
  const env = cliEnvironment() as Record<string, string>;
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: commandLine(`agent-server ${flags}`), cwd: root, env }),
  );
  onTestFinished(() => client.close());
  const { tools } = await client.listTools();
  const call = async (name: string, args = {}) => {
    const result = await client.callTool({ name, arguments: args });
    const answer = JSON.parse((result.content as { text: string }[])[0].text);
    expect(result.structuredContent).toEqual(result.isError ? undefined : answer);
    return answer;
  };
  const allPages = async (name: string, args = {}) => {
    const pages = [await call(name, args)];
    while (pages.at(-1).nextCursor) pages.push(await call(name, { ...args, cursor: pages.at(-1).nextCursor }));
    return pages;
  };
  return { tools, call, allPages };
}

test('an agent finds a tool, creates a Node, validates, and deletes by plan', async () => {
  const root = onDisk();
  const { call } = await connect(root);
  expect((await call('search', { text: 'forecast' })).items).toMatchObject([{ kind: 'tool', id: 'weather' }]);

  const created = await call('create', { kind: 'node', id: 'general/check' });
  expect(created).toMatchObject({ committed: true, path: 'abilities/general/nodes/check' });
  const node = `${created.path}/node.yaml`;
  writeFiles(root, { [node]: 'name: Check\ntools: [wether]\n' });
  expect(await call('validate')).toMatchObject({
    status: 'error',
    diagnostics: [{ file: node, code: 'ref-unresolved' }],
  });
  expect((await call('explain', { code: 'ref-unresolved' })).severity).toBe('error');
  writeFiles(root, { [node]: 'name: Check\ntools: [weather]\n' });
  expect((await call('validate')).status).toBe('successful');
  expect((await call('references', { kind: 'tool', id: 'weather' })).items).toMatchObject([{ file: node }]);
  expect((await call('context', { id: 'general/check', inline: true })).files[0].text).toContain('[weather]');

  const weather = { kind: 'tool', id: 'weather' };
  const before = readFiles(root);
  const stale = await call('delete', weather);
  expect(stale).toMatchObject({ committed: false, deleted: ['tools/local/weather'], updated: [node] });
  expect(readFiles(root)).toEqual(before);

  writeFiles(root, { 'tools/local/weather/new.py': 'x = 1\n' });
  expect((await call('delete', { ...weather, planId: stale.planId })).error.code).toBe('plan-changed');
  expect(readFiles(root)).toEqual({ ...before, 'tools/local/weather/new.py': 'x = 1\n' });

  const { planId } = await call('delete', weather);
  expect((await call('delete', { kind: 'skill', id: 'parse_intent', planId })).error.code).toBe('plan-changed');
  expect((await call('delete', { ...weather, planId })).committed).toBe(true);
  expect(existsSync(join(root, 'tools/local/weather'))).toBe(false);
  expect(readFiles(root)[node]).toBe('name: Check\ntools: []\n');

  const renaming = { kind: 'mcp', id: 'github', newId: 'hub' };
  await call('rename', { ...renaming, planId: (await call('rename', renaming)).planId });
  expect((await call('list', { kind: 'mcp' })).items).toMatchObject([{ id: 'hub' }]);
  for (const kind of ['policy', 'config', 'prompt']) expect((await call('list', { kind })).items).not.toEqual([]);
  expect((await call('validate')).status).toBe('successful');
});

test('refuses, with a code, what is wrong or is for a person to do', async () => {
  const root = onDisk({ ...BASE, [PATHS.policy]: 'tools:\n  deny: [weather]\n  allow: [hub/*]\n' });
  const before = readFiles(root);
  const { call } = await connect(root);
  const { planId } = runCli(root, 'tool delete weather --dry-run --json').json();
  const refusals = [
    ['needs-person', 'delete', { kind: 'tool', id: 'weather' }],
    ['needs-person', 'delete', { kind: 'tool', id: 'weather', planId }],
    ['needs-person', 'rename', { kind: 'tool', id: 'weather', newId: 'sky' }],
    ['needs-person', 'rename', { kind: 'mcp', id: 'github', newId: 'hub' }],
    ['needs-person', 'delete', { kind: 'skill', id: 'parse_intent', force: true }],
    ['invalid-input', 'create', { kind: 'mcp', id: 'other' }],
    ['invalid-input', 'create', { kind: 'skill', id: 'other', dry_run: true }],
    ['invalid-input', 'search', {}],
    ['id-taken', 'create', { kind: 'tool', id: 'weather' }],
    ['not-found', 'context', { id: 'genral' }],
    ['cursor-invalid', 'validate', { cursor: 'made up' }],
  ] as const;
  for (const [code, name, args] of refusals)
    expect([name, args, (await call(name, args)).error?.code]).toEqual([name, args, code]);
  expect((await call('create', { kind: 'skill', id: 'other', dryRun: true })).committed).toBe(false);
  expect((await call('delete', { kind: 'skill', id: 'parse_intent', planId: '', cursor: null })).committed).toBe(false);
  expect(readFiles(root)).toEqual(before);
});

test.each([
  ['tools: {weather: deny}', 'tool', 'weather', true],
  ['mine: {never: [tools.weather]}', 'tool', 'weather', true],
  ['mine: {always: [other]}', 'tool', 'weather', true],
  ['mine: "deny wea*"', 'tool', 'weather', true],
  ['mine: {github/erase: deny}', 'mcp', 'github', true],
  ['mine: {parse_intent: deny}', 'skill', 'parse_intent', true],
  ['tools: {allow: [other/erase]}', 'mcp', 'github', true],
  ['tools: {allow: [other/not_yet_discovered]}', 'mcp', 'github', true],
  ['tools: {deny: [other]}\nmine: weather_2 # weather', 'tool', 'weather', false],
])('under the Policy %j, renaming the %s %s needs a person: %s', async (policy, kind, id, refused) => {
  const { call } = await connect(onDisk({ ...BASE, [PATHS.policy]: `${policy}\n` }));
  const { error } = await call('rename', { kind, id, newId: 'other' });
  expect(error?.code).toBe(refused ? 'needs-person' : undefined);
});

test('the guard sees a tool being enabled, whatever plans it', () => {
  const before = BASE[PATHS.server];
  const edits = [{ start: before.length, end: before.length, text: '    enabled: true\n' }];
  const change = changeOf({ edits: [{ path: PATHS.server, before, edits }] });
  expect(() => guardAgentWrite(change, projectOf(BASE))).toThrow('enable the tool "github/erase"');
});

test.skipIf(process.platform === 'win32')('the guard follows a Policy that is a link', () => {
  const root = onDisk({ ...BASE, 'skills/parse_intent/policy.yaml': 'web: {}\n' });
  rmSync(join(root, PATHS.policy));
  symlinkSync(join(root, 'skills/parse_intent/policy.yaml'), join(root, PATHS.policy));
  const change = changeOf({ deletions: ['skills/parse_intent'] });
  expect(() => guardAgentWrite(change, openProject(root))).toThrow(PATHS.policy);
});

test('long answers come in pages that add up, whatever happens in between', async () => {
  const skills = Array.from({ length: 300 }, (_, at) => `missing_${at}`);
  const root = onDisk({
    ...BASE,
    [PATHS.plan]: `name: Plan\nskills: [${skills.join(', ')}]\n`,
    'skills/parse_intent/long.md': `${'行🚄'.repeat(20_000)}\n`,
  });
  const { call, allPages } = await connect(root);
  const pages = await allPages('validate');
  expect(pages.length).toBeGreaterThan(2);
  expect(pages.flatMap(({ diagnostics }) => diagnostics)).toEqual(runCli(root, 'validate --json').json().diagnostics);
  writeFiles(root, { [PATHS.plan]: 'name: Plan\n' });
  expect(await call('validate', { cursor: pages[0].nextCursor })).toEqual(pages[1]);
  expect((await call('validate', { strict: true, cursor: pages[0].nextCursor })).error.code).toBe('cursor-invalid');

  const skill = { kind: 'skill', id: 'parse_intent' };
  const { diff, planId } = runCli(root, 'skill delete parse_intent --dry-run --json').json();
  const commit = await allPages('delete', { ...skill, planId });
  expect(commit.map((page) => page.diff).join('')).toBe(diff);
  for (const page of [...pages, ...commit]) expect(JSON.stringify(page).length).toBeLessThan(PAGE_SIZE + 500);
});

test('calls made at once do not interleave', async () => {
  const { call } = await connect(onDisk());
  await Promise.all(['a', 'b', 'c'].map((name) => call('create', { kind: 'node', id: `general/${name}` })));
  expect((await call('list', { kind: 'node' })).items).toHaveLength(5);
  expect((await call('validate')).diagnostics).toEqual([]);
});

test('annotations tell the readers from the writers', async () => {
  const { tools } = await connect(onDisk());
  const named = (hint) => tools.filter(({ annotations }) => annotations?.[hint]).map(({ name }) => name);
  expect(named('readOnlyHint')).toEqual([
    'validate',
    'list',
    'search',
    'context',
    'render',
    'references',
    'explain',
    'diff',
    'audit',
  ]);
  expect(named('destructiveHint')).toEqual(['rename', 'delete', 'apply']);
  for (const { inputSchema, outputSchema } of tools) {
    expect(outputSchema?.type).toBe('object');
    for (const property of Object.values(inputSchema.properties!)) expect(property).toHaveProperty('description');
  }
});

test('--read-only has no writing tool, and only reports an interrupted write', async () => {
  const { interrupted } = JSON.parse(readFileSync(new URL('../changes/journal-v1.json', import.meta.url), 'utf8'));
  const root = onDisk(interrupted);
  const before = readFiles(root);
  const { tools, call } = await connect(root, '--read-only');
  expect(tools.map(({ name }) => name)).toEqual([
    'validate',
    'list',
    'search',
    'context',
    'render',
    'references',
    'explain',
    'diff',
    'audit',
  ]);
  await expect(call('create', { kind: 'skill', id: 'other' })).rejects.toThrow('There is no tool "create"');
  expect((await call('validate')).notices).toMatchObject([{ code: 'write-interrupted' }]);
  expect(readFiles(root)).toEqual(before);
  expect((await (await connect(root)).call('validate')).notices).toMatchObject([{ code: 'write-undone' }]);
});

const request = (id, method, params) => `${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`;
const HELLO = request(1, 'initialize', {
  protocolVersion: '2025-06-18',
  capabilities: {},
  clientInfo: { name: 'a', version: '1' },
});

test('prints nothing but protocol, answers what it was asked, and ends with its input', () => {
  const input = `${HELLO}not json\n${request(2, 'tools/call', { name: 'validate' })}`;
  const { status, stdout, stderr } = runCli(onDisk(), 'agent-server', { input });
  expect(
    stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line).id),
  ).toEqual([1, 2]);
  expect([status, stderr]).toEqual([0, '']);
  expect(runCli(scratchFolder(), 'agent-server')).toMatchObject({ status: 2, stdout: '' });
});

test('ends when it is told to, although its input stays open', async () => {
  const child = spawn(process.execPath, commandLine('agent-server'), { cwd: onDisk(), env: cliEnvironment() });
  onTestFinished(() => void child.kill('SIGKILL'));
  child.stdin.write(HELLO);
  await once(child.stdout, 'data');
  child.kill();
  expect(await once(child, 'exit')).toEqual([null, 'SIGTERM']);
});

test('apply commits the plan that it showed, with the guards on the whole', async () => {
  const root = onDisk();
  writeFiles(root, { [PATHS.policy]: 'tools:\n  default_control: allow\n  deny: [weather]\n' });
  const { call } = await connect(root);
  const before = readFiles(root);
  for (const step of [
    { op: 'set', kind: 'policy', key: 'web.read', value: 'allow' },
    { op: 'copy', kind: 'tool', id: 'weather', newId: 'free' },
    { op: 'mcp.enable', id: 'github', tools: ['erase'] },
    { op: 'create', kind: 'mcp', id: 'x', config: { type: 'local', command: 'x' } },
    { op: 'delete', kind: 'skill', id: 'a', force: true },
  ]) {
    const { error } = await call('apply', { steps: [{ op: 'create', kind: 'skill', id: 'a' }, step] });
    expect(error.code, JSON.stringify(step)).toBe('needs-person');
  }
  const secret = { op: 'set', kind: 'config', key: 'a.api_key', value: 'made-up', visible: false };
  expect((await call('apply', { steps: [secret] })).error.code).toBe('secret-inline');

  const steps = [
    { op: 'create', kind: 'skill', id: 'a' },
    { op: 'rename', kind: 'skill', id: 'a', newId: 'b' },
  ];
  const { planId, committed } = await call('apply', { steps });
  expect([committed, readFiles(root)]).toEqual([false, before]);
  expect((await call('apply', { steps, planId })).created).toContain('skills/b/SKILL.md');
});
