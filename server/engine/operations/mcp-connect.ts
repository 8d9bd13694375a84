import * as z from 'zod/mini';
import { errorCode } from '../base/refusal.ts';
import { connectionStateOf, forgetConnection, rememberConnection } from '../host/mcp/connection-state.ts';
import { defineQuery } from './operation.ts';
import { endpointOf } from '../refactor/mcp/endpoint.ts';
import { reachableServer, timeoutInput } from '../refactor/mcp/server.ts';

/** Changes nothing in the project: the outcome is kept in the user's state folder. */
export const connectMcp = defineQuery({
  name: 'mcp.connect',
  input: z.object({ id: z.string(), timeout: timeoutInput }),
  async run(project, { id, timeout }, host) {
    const { root } = project;
    const { config } = reachableServer(project, id);
    const env = host.env ?? process.env;
    const { shakeHands } = await import('../host/mcp/client.ts');
    const { authenticated, ...handshake } = await shakeHands({ root, id, config }, host, timeout).catch(
      (error: unknown) => {
        if (errorCode(error) !== 'cancelled') forgetConnection(root, id, env);
        throw error;
      },
    );
    rememberConnection(root, id, config, authenticated, env);
    return { id, ...connectionStateOf(root, id, config, env), endpoint: endpointOf(config) ?? '', ...handshake };
  },
});
