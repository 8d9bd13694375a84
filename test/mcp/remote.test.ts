import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { createServer as createEverything } from '@modelcontextprotocol/server-everything/dist/server/index.js';
import { describe, expect, onTestFinished, test } from 'vitest';
import { fetchTools, shakeHands } from '../../server/engine/host/mcp/client.ts';
import { answerMcp, type Handler, listen, sendJson, serveHttps, testEnvironment } from './support/loopback.ts';

const serverAt = (url: string, fields = {}) => ({ root: '.', id: 'docs', config: { type: 'remote', url, ...fields } });
const greet = (url: string, fields = {}, env = {}) => shakeHands(serverAt(url, fields), { env: testEnvironment(env) });
const failure = (code: string, message: string | RegExp) => ({ code, message: expect.stringMatching(message) });

/** Its own launchers listen on every interface and without TLS, so the test puts the same server behind HTTPS. */
function serveEverything(kind: 'http' | 'sse') {
  let transport: any;
  const open = async (next: unknown) => {
    const { server, cleanup } = createEverything();
    onTestFinished(() => cleanup());
    await server.connect((transport = next));
  };
  return serveHttps(async ({ method, url, headers, body }, response, request) => {
    if (kind === 'http') {
      if (!headers['mcp-session-id']) await open(new StreamableHTTPServerTransport({ sessionIdGenerator: randomUUID }));
      return transport.handleRequest(request, response, body ? JSON.parse(body) : undefined);
    }
    if (method === 'GET') return open(new SSEServerTransport('/message', response));
    if (url.pathname === '/message') return transport.handlePostMessage(request, response, JSON.parse(body));
    return response.writeHead(404).end('<p>Cannot POST</p>');
  });
}

describe('server-everything', () => {
  test.each([
    ['http', undefined],
    ['sse', 'sse'],
    ['sse', undefined],
  ] as const)('over %s, with transport: %s', async (kind, transport) => {
    const { url } = await serveEverything(kind);
    const { tools } = await fetchTools(serverAt(url, { transport }), { env: testEnvironment() });
    expect(tools.map(({ name }) => name)).toEqual(expect.arrayContaining(['echo', 'get-sum']));
    expect(await greet(url, { transport })).toMatchObject({ transport: kind, protocol: '2025-11-25' });
  });

  test('later requests name the revision, and the session is ended', async () => {
    const { url, requests } = await serveEverything('http');
    await greet(url);
    expect(new Set(requests.slice(2).map(({ headers }) => headers['mcp-protocol-version']))).toEqual(
      new Set(['2025-11-25']),
    );
    expect(requests.map(({ method }) => method)).toContain('DELETE');
  });
});

test('a forgotten session is started again, once', async () => {
  let sessions = 0;
  const { url } = await serveHttps((seen, response) => {
    if (seen.headers['mcp-session-id'] === '1') return response.writeHead(404).end();
    return answerMcp(seen, response, seen.headers['mcp-session-id'] ? {} : { 'mcp-session-id': String(++sessions) });
  });
  await greet(url);
  expect(sessions).toBe(2);
});

test.each([
  [{ auth: { type: 'bearer', token_env: 'KEY' } }, '', 'Bearer made-up-value'],
  [{ headers: { authorization: 'Bearer ${KEY}' } }, '', 'Bearer made-up-value'],
  [{}, 'me:${KEY}@', `Basic ${btoa('me:made-up-value')}`],
])('a credential comes from the environment: %j %s', async (fields, user, sent) => {
  const { url, requests } = await serveHttps((seen, response) => answerMcp(seen, response));
  const result = await greet(url.replace('//', `//${user}`), fields, { KEY: 'made-up-value' });
  expect(result.authenticated).toBe(true);
  expect(new Set(requests.map(({ headers }) => headers.authorization))).toEqual(new Set([sent]));
});

describe('a failure names its cause', () => {
  const rpcError = (message: string) => ({ jsonrpc: '2.0', id: null, error: { code: -32000, message } });
  test.each<[string, Handler, string, RegExp]>([
    [
      '401',
      ({ headers }, to) => to.writeHead(401).end(`bad ${headers['x-api-key'] as string}`),
      'mcp-unauthorized',
      /401 Unauthorized \(bad \*+\).*KEY/,
    ],
    [
      '400, and no SSE',
      ({ method }, to) => to.writeHead(method === 'GET' ? 405 : 400).end(`no ${method}`),
      'mcp-http',
      /400.*no POST/,
    ],
    ['500', (_, to) => sendJson(to, 500, { message: 'disk full' }), 'mcp-http', /500.*disk full/],
    ['404', (_, to) => to.writeHead(404).end('<html>'), 'mcp-http', /404 Not Found\. Check "url"/],
    [
      'a newer revision',
      (_, to) => sendJson(to, 400, rpcError('Unsupported protocol version')),
      'mcp-revision',
      /2025-11-25/,
    ],
    [
      'a web page',
      (_, to) => to.writeHead(200, { 'content-type': 'text/html' }).end('<html>'),
      'mcp-protocol',
      /text\/html/,
    ],
    ['other JSON', (_, to) => sendJson(to, 200, { hello: 1 }), 'mcp-protocol', /not valid MCP/],
    ['a hang-up', (_, to) => to.destroy(), 'mcp-unreachable', /Cannot reach 127.0.0.1/],
    [
      'a stream that ends unanswered',
      (_, to) => to.writeHead(200, { 'content-type': 'text/event-stream' }).end(': bye\n\n'),
      'mcp-closed',
      /closed/,
    ],
  ])('%s', async (_name, handler, code, message) => {
    const { url } = await serveHttps(handler);
    const run = greet(url, { headers: { 'X-Api-Key': '${KEY}' } }, { KEY: 'made-up-value' });
    await expect(run).rejects.toMatchObject(failure(code, message));
  });

  test('a JSON-RPC error is no reason to try SSE', async () => {
    const { url, requests } = await serveHttps((_, response) => sendJson(response, 400, rpcError('bad tenant')));
    await expect(greet(url)).rejects.toThrow('bad tenant');
    expect(requests.map(({ body }) => JSON.parse(body).method)).toEqual(['server/discover', 'initialize']);
  });

  test.each(['http', 'sse'])('silence over %s', async (transport) => {
    const { url } = await serveHttps(() => undefined);
    await expect(shakeHands(serverAt(url, { transport }), { env: testEnvironment() }, 0.2)).rejects.toMatchObject({
      code: 'mcp-timeout',
    });
  });

  test.each([
    [{}, { NODE_EXTRA_CA_CERTS: undefined }, 'mcp-certificate', /self.signed.*NODE_EXTRA_CA_CERTS/],
    [{ auth: { type: 'bearer', token_env: 'KEY' } }, { KEY: '' }, 'mcp-variable-unset', /KEY/],
    [{ headers: { 'X-Token': '${KEY}' } }, { KEY: 'a\nb' }, 'mcp-config-invalid', /"X-Token" cannot be sent/],
    [{ url: '${PLACE}' }, { PLACE: 'http://127.0.0.1:1' }, 'mcp-insecure-url', /not an HTTPS URL/],
  ])('nothing is sent with %j and %j', async (fields, env, code, message) => {
    const { url, requests } = await serveHttps(() => undefined);
    await expect(greet(url, fields, env)).rejects.toMatchObject(failure(code, message));
    expect(requests).toEqual([]);
  });
});

describe('redirects', () => {
  test('are followed within the origin', async () => {
    const { url } = await serveHttps((seen, response) =>
      seen.url.pathname === '/mcp' ? response.writeHead(307, { location: '/mcp/' }).end() : answerMcp(seen, response),
    );
    expect((await greet(url)).server.name).toBe('small');
  });

  test.each(['http', 'sse'])('never take a request to another origin over %s', async (transport) => {
    const other = await serveHttps((seen, response) => answerMcp(seen, response));
    const { url } = await serveHttps((_, response) => response.writeHead(307, { location: other.url }).end());
    await expect(greet(url, { transport })).rejects.toMatchObject(failure('mcp-redirect', other.url));
    expect(other.requests).toEqual([]);
  });
});

test('HTTPS_PROXY is used, unless NO_PROXY names the host', async () => {
  const { url } = await serveHttps((seen, response) => answerMcp(seen, response));
  const { host, port } = new URL(url);
  const tunnels: string[] = [];
  const proxy = createServer().on('connect', (request, socket) => {
    tunnels.push(request.url!);
    socket.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(connect(Number(port), '127.0.0.1').on('error', () => {})).pipe(socket);
  });
  const HTTPS_PROXY = `http://127.0.0.1:${await listen(proxy)}`;
  await greet(url, {}, { HTTPS_PROXY, NO_PROXY: 'localhost,127.0.0.1' });
  expect(tunnels).toEqual([]);
  await greet(url, {}, { HTTPS_PROXY });
  expect(new Set(tunnels)).toEqual(new Set([host]));
});

test('a header that is only an optional variable is sent if that has a value', async () => {
  const { url, requests } = await serveHttps((seen, response) => answerMcp(seen, response));
  const headers = { 'X-Set': '${SET:-}', 'X-Unset': '${UNSET:-}', 'X-Empty': '' };
  await shakeHands(serverAt(url, { headers }), { env: testEnvironment({ SET: 'yes' }) });
  expect(requests[0]!.headers).toMatchObject({ 'x-set': 'yes', 'x-empty': '' });
  expect(requests[0]!.headers).not.toHaveProperty('x-unset');
});
