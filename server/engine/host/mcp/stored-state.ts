import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stringAt } from '../../base/data.ts';
import { Refusal } from '../../base/refusal.ts';
import { connectionStateOf, forgetConnection, rememberConnection } from './connection-state.ts';
import { resolveConnection } from './connection.ts';
import { Mask } from './mask.ts';
import { loginPath } from './oauth/login-store.ts';
import { readState, removeState } from './state-file.ts';
import type { Environment } from './state-folder.ts';
import { openProject } from '../open.ts';
import type { Project } from '../../model/project.ts';
import { idsOf } from '../../model/resources.ts';
import type { AfterCommit } from '../../operations/operation.ts';
import type { Unchecked } from '../../model/values.ts';
import { viewOf } from '../../model/views.ts';

// What the user's state folder holds on a server follows what a write does to that server.

/** A server of the same name that was removed by hand may have left its state behind. */
export function afterAddingServers({ root }: Project, ids: readonly string[]): AfterCommit {
  return (env) => ids.forEach((id) => forgetConnection(root, id, env));
}

export function afterRenamingServer(project: Project, id: string, newId: string): AfterCommit {
  const [{ root }, config] = [project, configOf(project, id)];
  return (env) => {
    const { state, auth } = connectionStateOf(root, id, config, env);
    if (state === 'connected') rememberConnection(root, newId, config, auth === 'authenticated', env);
    else forgetConnection(root, newId, env);
    forgetConnection(root, id, env);
  };
}

/** A login belongs to a URL, so it stays while another server uses it: one of this project, or one that is connected. */
export function afterDeletingServer(project: Project, id: string): AfterCommit {
  const [{ root }, config] = [project, configOf(project, id)];
  return (env) => {
    forgetConnection(root, id, env);
    const login = loginOf(root, config, env);
    if (login === undefined || !readState(login)) return;
    const siblings = idsOf(project, 'mcp').flatMap((other) => (other === id ? [] : { project, id: other }));
    const isShared = [...siblings, ...connectedServers(dirname(login))].some(
      (server) => loginOf(server.project.root, configOf(server.project, server.id), env) === login,
    );
    if (!isShared) removeState(login);
  };
}

function configOf(project: Project, id: string): Unchecked<'mcp'> {
  return viewOf(project, 'mcp', id).unchecked;
}

/** Where a server's login would be. A config that could not connect has none. */
function loginOf(root: string, config: Unchecked<'mcp'>, env: Environment): string | undefined {
  try {
    const connection = resolveConnection(root, config, env, new Mask());
    return connection.type === 'remote' && connection.oauth
      ? loginPath(connection.url, connection.oauth, env)
      : undefined;
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

function connectedServers(folder: string): { project: Project; id: string }[] {
  return readdirSync(folder).flatMap((name) => {
    const saved = /^connection-.*\.json$/.test(name) ? readState(join(folder, name)) : undefined;
    const [root, id] = [stringAt(saved, 'root'), stringAt(saved, 'id')];
    return root && id ? { project: openProject(root), id } : [];
  });
}
