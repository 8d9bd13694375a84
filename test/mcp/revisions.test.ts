import { fileURLToPath } from 'node:url';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { describe, expect, test } from 'vitest';
import { fetchTools, shakeHands } from '../../server/engine/host/mcp/client.ts';
import { answerMcp, type Handler, sendJson, serveHttps, testEnvironment } from './support/loopback.ts';
import { newestServer } from './support/newest-server.mjs';
import { offering, scriptedServer } from './support/scripted.ts';

const NEWEST = fileURLToPath(new URL('support/newest-server.mjs', import.meta.url));

async function meet(config: object, timeout?: number) {
  const [server, host] = [{ root: '.', id: 'maps', config }, { env: testEnvironment() }];
  const { protocol, server: about } = await shakeHands(server, host, timeout);
  return [protocol, about.name, ...(await fetchTools(server, host, timeout)).tools.map(({ name }) => name)];
}

async function remote(handler: Handler) {
  return { type: 'remote', url: (await serveHttps(handler)).url };
}

function newest(legacy: 'reject' | 'stateless'): Handler {
  const handler = createMcpHandler(newestServer, { legacy });
  return async ({ url, method, headers, body }, response) => {
    const answer = await handler.fetch(new Request(url, { method, headers: headers as never, body: body || null }));
    response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
  };
}

const isProbe = (body: string) => body.includes('server/discover');

describe('revision 2026-07-28', () => {
  const met = ['2026-07-28', 'newest', 'route'];

  test.each(['reject', 'serve'])('over stdio, where earlier clients get: %s', async (legacy) => {
    expect(await meet({ type: 'local', command: process.execPath, args: [NEWEST, legacy] })).toEqual(met);
  });

  test.each(['reject', 'stateless'] as const)('over HTTP, where earlier clients get: %s', async (legacy) => {
    expect(await meet(await remote(newest(legacy)))).toEqual(met);
  });

  test('from a server that is too slow for the first question', async () => {
    let asked = 0;
    const answer = newest('reject');
    expect(await meet(await remote((...request) => asked++ > 0 && answer(...request)), 6)).toEqual(met);
  });

  test('a demand for credentials is not taken for another revision', async () => {
    const answer = newest('reject');
    const config = await remote((seen, to, from) =>
      isProbe(seen.body) ? to.writeHead(403).end() : answer(seen, to, from),
    );
    await expect(meet(config)).rejects.toMatchObject({ code: 'mcp-unauthorized' });
  });

  test('nor is it hidden by a complaint about initialize', async () => {
    const config = await remote((seen, to) => to.writeHead(isProbe(seen.body) ? 403 : 400).end());
    await expect(meet(config)).rejects.toMatchObject({ code: 'mcp-unauthorized' });
  });

  test('a refusal that offers this revision is not followed by an earlier one', async () => {
    let asked = 0;
    const answer = newest('stateless');
    const error = { code: -32022, message: 'Unsupported protocol version', data: { supported: ['2026-07-28'] } };
    const config = await remote((seen, to, from) =>
      asked++ === 0 ? sendJson(to, 400, { jsonrpc: '2.0', id: null, error }) : answer(seen, to, from),
    );
    expect(await meet(config)).toEqual(met);
  });

  test('an odd tool does not spoil the rest', async () => {
    const answer = newest('reject');
    const config = await remote((seen, to, from) => {
      if (isProbe(seen.body)) return answer(seen, to, from);
      const result = { resultType: 'complete', tools: [{ name: 7 }, { name: 'route' }] };
      return sendJson(to, 200, { jsonrpc: '2.0', id: JSON.parse(seen.body).id, result });
    });
    expect(await meet(config)).toEqual(met);
  });
});

describe('an earlier server is reached, however it meets server/discover', () => {
  test.each(['exit', 'ignore'])('over stdio: %s', async (beforeInitialize) => {
    const { config } = scriptedServer({ beforeInitialize, ...offering({ name: 'a' }) });
    expect(await meet(config, beforeInitialize === 'ignore' ? 9 : undefined)).toEqual(['2025-11-25', 'scripted', 'a']);
  });

  test.each<[string, Handler]>([
    ['500', (_, to) => to.writeHead(500).end()],
    ['401', (_, to) => to.writeHead(401).end()],
    ['a hang-up', (_, to) => to.destroy()],
    ['an error without an id', (_, to) => sendJson(to, 200, { jsonrpc: '2.0', id: null, error: { code: -32600 } })],
    ['202', (_, to) => to.writeHead(202).end()],
  ])('over HTTP: %s', async (_name, refuse) => {
    const config = await remote((seen, to, from) =>
      isProbe(seen.body) ? refuse(seen, to, from) : answerMcp(seen, to),
    );
    expect(await meet(config, 6)).toEqual(['2025-11-25', 'small', 'ping']);
  });

  test('over HTTP: by naming the revisions that it speaks', async () => {
    const error = { code: -32022, message: 'Unsupported protocol version', data: { supported: ['2025-11-25'] } };
    const config = await remote((seen, to) =>
      isProbe(seen.body) ? sendJson(to, 400, { jsonrpc: '2.0', id: null, error }) : answerMcp(seen, to),
    );
    expect(await meet(config)).toEqual(['2025-11-25', 'small', 'ping']);
  });
});
