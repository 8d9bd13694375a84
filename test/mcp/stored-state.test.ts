import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { connectionStateOf, rememberConnection } from '../../server/engine/host/mcp/connection-state.ts';
import { loginPath } from '../../server/engine/host/mcp/oauth/login-store.ts';
import { writeState } from '../../server/engine/host/mcp/state-file.ts';
import { createResource, deleteResource, renameResource } from '../../server/engine/operations/resources.ts';
import { importMcpServers } from '../../server/engine/operations/mcp.ts';
import { scratchFolder } from '../support/scratch.ts';
import { projectWith } from './support/project.ts';

const config = { type: 'remote', url: 'https://maps.example/mcp' };
const maps = { kind: 'mcp', id: 'maps' } as const;

function loggedIn(servers: Record<string, object> = { maps: config }) {
  const env = { XDG_STATE_HOME: scratchFolder() };
  const project = projectWith(servers, { 'host.json': JSON.stringify({ maps: { url: config.url } }) });
  const login = loginPath(new URL(config.url), { declared: false, clientId: undefined, scopes: [] }, env);
  writeState(login, { access_token: 'made-up' });
  rememberConnection(project.root, 'maps', config, true, env);
  const stateOf = (id: string) => connectionStateOf(project.root, id, config, env);
  return { env, project, login, stateOf, folder: join(login, '..') };
}

test("a delete takes a server's state and login, and its dry run neither", async () => {
  const { env, project, folder } = loggedIn();
  await project.run(deleteResource, maps, { env, dryRun: true });
  expect(readdirSync(folder)).toHaveLength(2);
  await project.run(deleteResource, maps, { env });
  expect(readdirSync(folder)).toEqual([]);
});

test('a login stays until its last user goes', async () => {
  const { env, project, login } = loggedIn({ maps: config, twin: config });
  await project.run(deleteResource, maps, { env });
  expect(existsSync(login)).toBe(true);
  const other = projectWith({ maps: config });
  rememberConnection(other.root, 'maps', config, true, env);
  await project.run(deleteResource, { ...maps, id: 'twin' }, { env });
  expect(existsSync(login)).toBe(true);
  await other.run(deleteResource, maps, { env });
  expect(existsSync(login)).toBe(false);
});

test('the state follows a rename', async () => {
  const { env, project, login, stateOf } = loggedIn();
  await project.run(renameResource, { ...maps, newId: 'atlas' }, { env });
  expect(stateOf('atlas')).toEqual({ state: 'connected', auth: 'authenticated' });
  expect(stateOf('maps').state).toBe('not_connected');
  expect(existsSync(login)).toBe(true);
});

test.each([
  ['created', createResource, { ...maps, config }],
  ['imported', importMcpServers, { path: 'host.json' }],
])('a server that is %s does not inherit the state of one removed by hand', async (_, write: any, input) => {
  const { env, project, stateOf } = loggedIn();
  rmSync(join(project.root, 'tools/mcp/maps'), { recursive: true });
  await project.run(write, input, { env });
  expect(stateOf('maps').state).toBe('not_connected');
});
