import { realpathSync } from 'node:fs';
import { recordAt, valueAt } from '../../base/data.ts';
import { hashOf, readState, removeState, statePath, writeState } from './state-file.ts';
import type { Environment } from '../user-folders.ts';
import { type Unchecked, valuesOf } from '../../model/values.ts';
import { CONNECTION_FIELDS } from '../../model/fields.ts';
import type { ConnectionState } from '../../refactor/kinds/kind.ts';

/** Changes when anything that decides what we connect to, or how, does. */
export function connectionFingerprint(config: Unchecked<'mcp'>): string {
  return hashOf(CONNECTION_FIELDS.map(({ steps }) => valueAt(config, steps) ?? null));
}

/** Reads one small file, and never connects. `config` is the data of the server's `config.yaml`, valid or not. */
export function connectionStateOf(
  root: string,
  id: string,
  config: Unchecked<'mcp'>,
  env: Environment = process.env,
): ConnectionState {
  const saved = readState(connectionPath(root, id, env));
  if (saved?.fingerprint === connectionFingerprint(config)) {
    return { state: 'connected', auth: saved.authenticated === true ? 'authenticated' : 'none' };
  }
  return { state: 'not_connected', auth: declaresAuth(config) ? 'not_authenticated' : 'none' };
}

export function rememberConnection(
  root: string,
  id: string,
  config: Unchecked<'mcp'>,
  authenticated: boolean,
  env: Environment,
): void {
  writeState(connectionPath(root, id, env), {
    root,
    id,
    fingerprint: connectionFingerprint(config),
    authenticated,
    connected_at: new Date().toISOString(),
  });
}

export function forgetConnection(root: string, id: string, env: Environment = process.env): void {
  removeState(connectionPath(root, id, env));
}

function declaresAuth(config: Unchecked<'mcp'>): boolean {
  const type = valuesOf('mcp', config).auth?.type;
  const headers = Object.keys(recordAt(config.headers));
  return type === 'bearer' || type === 'oauth' || headers.some((name) => /^authorization$/i.test(name));
}

function connectionPath(root: string, id: string, env: Environment): string {
  return statePath('connection', [realRoot(root), id], env);
}

/** An editor and a terminal may reach one project by different spellings. */
function realRoot(root: string): string {
  try {
    return realpathSync.native(root);
  } catch {
    return root;
  }
}
