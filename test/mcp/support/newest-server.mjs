// A server on the SDK that speaks revision 2026-07-28. As a program, its argument says what earlier clients get.
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

export function newestServer() {
  const server = new McpServer({ name: 'newest', version: '1' });
  server.registerTool('route', { description: 'Finds a route.' }, () => ({ content: [] }));
  return server;
}

if (process.argv[1] === import.meta.filename) serveStdio(newestServer, { legacy: process.argv[2] });
