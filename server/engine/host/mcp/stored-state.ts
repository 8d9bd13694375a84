import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stringAt } from '../../base/data.ts';
import { Refusal } from '../../base/refusal.ts';
import { connectionStateOf, forgetConnection, rememberConnection } from './connection-state.ts';
import { resolveConnection } from './connection.ts';
import { Mask } from './mask.ts';
import { loginPath } from './oauth/login-store.ts';
import { readState, removeState } from './state-file.ts';
import type { Environment } from '../user-folders.ts';
import { openProject } from '../open.ts';
import type { Project } from '../../model/project.ts';
import { idsOf } from '../../model/resources.ts';
import type { Unchecked } from '../../model/values.ts';
import { viewOf } from '../../model/views.ts';
import type { Change } from '../../base/change.ts';
import { parentOf, nameOf } from '../../base/paths.ts';
import { mainFileOf, parentFolderOf } from '../../model/layout.ts';

/**
 * What the user's state folder holds on a server follows what a write does to that server. This reads the project before
 * the commit, and returns what to do after it.
 */
export function followServers(project: Project, change: Change): (env: Environment) => void {
  const { root } = project;
  const withConfig = (id: string): [string, Unchecked<'mcp'>] => [id, configOf(project, id)];
  const added = change.creations.flatMap(({ path }) =>
    serverAt(parentOf(path)).filter((id) => path === mainFileOf({ kind: 'mcp', id })),
  );
  const deleted = new Map(change.deletions.flatMap(serverAt).map(withConfig));
  const moved = change.moves.flatMap(({ from, to }) =>
    serverAt(from).flatMap((id) => serverAt(to).map((newId) => [newId, ...withConfig(id)] as const)),
  );
  const staying =
    deleted.size > 0
      ? idsOf(project, 'mcp')
          .filter((id) => !deleted.has(id))
          .map(withConfig)
      : [];
  return (env) => {
    const carried = moved.map(([newId, id, config]) => ({
      newId,
      config,
      ...connectionStateOf(root, id, config, env),
    }));
    // A server of an added one's name that was removed by hand may have left its state behind.
    for (const id of [...added, ...deleted.keys(), ...moved.flatMap(([newId, id]) => [newId, id])])
      forgetConnection(root, id, env);
    for (const { newId, config, state, auth } of carried)
      if (state === 'connected') rememberConnection(root, newId, config, auth === 'authenticated', env);
    // A login belongs to a URL, so it stays while another server uses it: one of this project, or one that is connected.
    for (const config of deleted.values()) {
      const login = loginOf(root, config, env);
      if (login === undefined || !readState(login)) continue;
      const isShared =
        staying.some(([, other]) => loginOf(root, other, env) === login) ||
        connectedServers(dirname(login)).some(
          (server) => loginOf(server.project.root, configOf(server.project, server.id), env) === login,
        );
      if (!isShared) removeState(login);
    }
  };
}

function serverAt(folder: string): string[] {
  return parentOf(folder) === parentFolderOf('mcp') ? [nameOf(folder)] : [];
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
