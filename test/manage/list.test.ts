import { expect, test } from 'vitest';
import { openProject } from '../../server/engine/host/open.ts';
import { PUBLIC_KINDS } from '../../server/engine/base/kinds.ts';
import { BASE, memoryDisk, projectOf } from '../support/fixture.ts';
import { itemsOf } from '../../server/engine/host/list.ts';

test('each kind has its columns', () => {
  const project = projectOf(`
    //- plan
    name: 计划
    skills: [parse_intent]
    tools: [weather]
    //- abilities/general/nodes/plan/dod.md
    Done.
    //- policy
    tools: { allow: [weather] }
    //- skills/parse_intent/scripts/.gitkeep
    //- skills/parse_intent/assets/icons/a.png
    //- knowledge/guides/fares.yml
    a: 1`);
  expect(itemsOf(project, 'ability')).toMatchObject([{ id: 'general', path: 'abilities/general', nodes: 2 }]);
  expect(itemsOf(project, 'node')).toMatchObject([
    { id: 'general/plan', name: '计划', entry: true, requirements: false, dod: true },
    { id: 'general/respond', entry: false, dod: false },
  ]);
  expect(itemsOf(project, 'skill')).toMatchObject([{ scripts: 0, assets: 1, used_by: ['general/plan'] }]);
  expect(itemsOf(project, 'tool')).toMatchObject([
    { kind: 'tool', function: 'weather', used_by: ['general/plan'] },
    { kind: 'mcp', type: 'local', endpoint: 'github-server', state: 'not_connected', tools: 2, enabled: 1 },
  ]);
  expect(itemsOf(project, 'knowledge')).toMatchObject([{ files: 2, format: 'mixed', external: false }]);
  expect(itemsOf(project, 'policy')).toEqual([
    { key: 'tools.allow', value: ['weather'], source: 'trismind/policy.yaml' },
  ]);
});

test.each(['a: [', '- 1', '', 'name: [1]\nnodes: 3\ntools: x\nknowledge: 5'])(
  'a project whose files all say %j is listed',
  (text) => {
    const project = projectOf(Object.fromEntries(Object.keys(BASE).map((path) => [path, text])));
    const counts = PUBLIC_KINDS.map((kind) => itemsOf(project, kind).length);
    expect(counts.slice(0, 7)).toEqual([1, 2, 1, 2, 1, 1, 1]);
    expect(itemsOf(project, 'ability')[0].name).toBeNull();
  },
);

test('an endpoint shows no credential', () => {
  const endpoint = (config: string) => itemsOf(projectOf(`//- server\n${config}`), 'mcp')[0].endpoint;
  expect(endpoint('type: local\ncommand: run\nargs: [--token, made-up, 8080]')).toBe('run --token ****** 8080');
  expect(endpoint('type: remote\nurl: https://me:made-up@a.example/?api_key=made-up')).not.toContain('made-up');
});

test('a function in a docstring is none', () => {
  expect(itemsOf(projectOf('//- tool\n"""\ndef weather(): ...\n"""'), 'tool')[0]).toMatchObject({ function: null });
});

test('listing Skills reads no prompt and no Python', () => {
  const disk = memoryDisk(BASE);
  const read: string[] = [];
  const project = openProject('/project', { disk: { ...disk, read: (path) => (read.push(path), disk.read(path)) } });
  itemsOf(project, 'skill');
  expect(read.map((path) => path.split('/').at(-1)).sort()).toEqual([
    'SKILL.md',
    'ability.yaml',
    'node.yaml',
    'node.yaml',
  ]);
});
