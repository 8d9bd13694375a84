import { expect, test } from 'vitest';
import { accessOf, toolsOfNode } from '../../server/engine/model/access.ts';
import { permissionsOfTool } from '../../server/engine/model/tool-permissions.ts';
import { BASE, PATHS, projectOf } from '../support/fixture.ts';

test('a Node has its own grants and those of its Ability, with wildcards expanded', () => {
  const project = projectOf(`
    //- ability
    name: General
    description: Answers.
    nodes: [plan, respond]
    tools: [github/*, weather]
    knowledge: [guides]
    //- respond
    name: Respond
    tools: [weather, github/erase, nothing]
    skills: [parse_intent, nothing]
    //- policy
    tools:
      allow: [github/*]
  `);
  expect(
    accessOf(project, 'general/respond').map(({ id, owner, reference }) => [id, owner.kind, reference.target.id]),
  ).toEqual([
    ['weather', 'node', 'weather'],
    ['parse_intent', 'node', 'parse_intent'],
    ['github/search', 'ability', 'github/*'],
    ['guides', 'ability', 'guides'],
  ]);
  expect(toolsOfNode(project, 'general/plan').map(({ id, decision }) => `${id} ${decision?.control}`)).toEqual([
    'github/search allow',
    'weather ask',
  ]);
});

test('a wildcard over a broken server is kept, and its permissions are unknown', () => {
  const project = projectOf({ ...BASE, [PATHS.server]: 'tools: [', [PATHS.plan]: 'name: P\ntools: [github/*]\n' });
  expect(toolsOfNode(project, 'general/plan').map(({ id }) => id)).toEqual(['github/*']);
  expect(permissionsOfTool(project, 'github/*').basis).toBe('unknown');
});

test.each([
  ['x = {}.get("a"); "requests.post(url)"  # os.remove(x)', ''],
  ['from urllib.parse import quote\nquote("a")', ''],
  ['import re\nre.compile("a"); [].remove(1)', ''],
  ['def eval(): pass', ''],
  ['import requests\nrequests.get(url)', 'read network'],
  ['import httpx as h\nwith h.Client() as c: c.post(url)', 'read write network'],
  ['from requests import delete as d\nd(url)', 'read write destructive network'],
  ['import requests\nrequests.request("PUT", url)', 'read write network'],
  ['from urllib.request import urlopen\nurlopen(f(a, b), timeout=3)', 'read network'],
  ['from urllib import request\nrequest.urlopen(url, body)', 'read write network'],
  ['import smtplib\nsmtplib.SMTP(host).send_message(m)', 'write network'],
  ['open("a.txt", encoding="utf-8").read()', 'read'],
  ['open(path, mode="ab")', 'write'],
  ['from pathlib import Path\nPath(p).unlink()', 'write destructive'],
  ['from shutil import rmtree\nrmtree(p)', 'write destructive'],
  ['db.execute(f"""\n  DELETE FROM {table}""")', 'write destructive'],
  ['db.execute("select 1")', 'read'],
  ['import subprocess\nsubprocess.run(command)', 'read write destructive network'],
])('infers the permissions of %j', (code, expected) => {
  const { permissions, basis } = permissionsOfTool(projectOf({ ...BASE, [PATHS.tool]: `${code}\n` }), 'weather');
  expect([permissions.join(' '), basis]).toEqual([expected, 'inferred']);
});

test("a Tool's helpers count and its tests do not, and the settings have the last word", () => {
  const files = {
    ...BASE,
    'tools/local/weather/client.py': 'import requests\n',
    'tools/local/weather/test_client.py': 'import os\nos.remove("x")\n',
  };
  expect(permissionsOfTool(projectOf(files), 'weather').permissions).toEqual(['read', 'network']);
  expect(permissionsOfTool(projectOf({ ...files, [PATHS.tool]: 'def (' }), 'weather').basis).toBe('unknown');
  expect(permissionsOfTool(projectOf({ ...files, [PATHS.settings]: 'permissions: {weather: []}' }), 'weather')).toEqual(
    {
      permissions: [],
      basis: 'declared',
    },
  );
});
