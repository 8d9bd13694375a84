import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { basename, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { fetchTools, shakeHands } from '../../server/engine/host/mcp/client.ts';
import { answerMcp, redirectOf, sendJson, serveHttps, testEnvironment } from './support/loopback.ts';
import { browse, startProtectedServer } from './support/oauth-server.ts';
import type { Host } from '../../server/engine/base/host.ts';

async function setUp(fields = {}, metadata = {}) {
  const remote = await startProtectedServer(metadata);
  const env = testEnvironment();
  const server = { root: '.', id: 'docs', config: { type: 'remote', url: remote.url, ...fields } };
  const folder = join(env.XDG_STATE_HOME, 'trismind-lsp', 'mcp');
  return {
    ...remote,
    env,
    server,
    connect: (host: Host = { showLink: browse }, timeout?: number) => shakeHands(server, { env, ...host }, timeout),
    discover: () => fetchTools(server, { env }),
    stateFiles: () => readdirSync(folder).map((name) => join(folder, name)),
    asked: (path: string) => remote.auth.requests.filter(({ url }) => url.pathname === path),
  };
}

test('a login is made once, stored privately, and refreshed when the server rejects it', async () => {
  const { connect, discover, grants, expireAccessTokens, stateFiles } = await setUp();
  await expect(discover()).rejects.toMatchObject({ code: 'mcp-login-required' });
  expect((await connect()).authenticated).toBe(true);
  await discover();
  expireAccessTokens();
  expect((await discover()).tools).toHaveLength(1);
  expect(grants).toEqual(['authorization_code', 'refresh_token']);
  const [file, ...others] = stateFiles();
  expect(others).toEqual([]);
  expect(JSON.parse(readFileSync(file!, 'utf8')).version).toBe(1);
  if (process.platform !== 'win32') expect(statSync(file!).mode & 0o777).toBe(0o600);
});

test('a token that has expired is not sent', async () => {
  const { connect, discover, control, mcp, stateFiles } = await setUp();
  control.expiresIn = -1;
  await connect();
  const { access_token } = JSON.parse(readFileSync(stateFiles()[0]!, 'utf8'));
  mcp.requests.length = 0;
  await discover();
  expect(mcp.requests.map(({ headers }) => headers.authorization)).not.toContain(`Bearer ${access_token}`);
});

test('a given client_id and scopes are used, without registering', async () => {
  const { connect, asked } = await setUp({
    auth: { type: 'oauth', client_id: 'given-client', scopes: ['tools', 'more'] },
  });
  await connect();
  expect(asked('/register')).toEqual([]);
  expect(Object.fromEntries(asked('/authorize')[0]!.url.searchParams)).toMatchObject({
    client_id: 'given-client',
    scope: 'tools more',
  });
});

test('a demand for another scope leads to a login for both', async () => {
  const { connect, control, asked } = await setUp();
  control.neededScope = 'admin';
  await connect();
  expect(asked('/authorize').map(({ url }) => url.searchParams.get('scope'))).toEqual(['tools', 'tools admin']);
});

test("the server's headers never go to the authorization server", async () => {
  const { connect, auth } = await setUp({ headers: { 'X-Team': 'ours' } });
  await connect();
  expect(new Set(auth.requests.map(({ headers }) => headers['x-team']))).toEqual(new Set([undefined]));
});

test('a changed URL never receives an old token', async () => {
  const { connect, server, env } = await setUp();
  await connect();
  const other = await serveHttps((_, response) => response.writeHead(401).end());
  const moved = { ...server, config: { ...server.config, url: other.url } };
  await expect(fetchTools(moved, { env })).rejects.toMatchObject({ code: 'mcp-unauthorized' });
  expect(new Set(other.requests.map(({ headers }) => headers.authorization))).toEqual(new Set([undefined]));
});

describe('the answer from the browser', () => {
  /** Pastes what each function makes of the right address, in turn. */
  function pasting(...changes: ((address: string) => string)[]): Host {
    let link = '';
    return { showLink: (shown) => (link = shown), askLine: async () => changes.shift()?.(await redirectOf(link)) };
  }

  test('may be pasted, and is ignored while its state is wrong', async () => {
    const { connect, grants } = await setUp();
    await connect(
      pasting(
        (address) => address.replace('code=', 'code=x').replace('state=', 'state=x'),
        (address) => ` ${address} `,
      ),
    );
    expect(grants).toEqual(['authorization_code']);
  });

  test.each([
    ['mcp-login-denied', (address: string) => address.replace(/code=[^&]*/, 'error=access_denied')],
    ['mcp-oauth', (address: string) => address.replace('iss=', 'iss=x')],
  ])('is not redeemed: %s', async (code, change) => {
    const { connect, grants } = await setUp();
    await expect(connect(pasting(change))).rejects.toMatchObject({ code });
    expect(grants).toEqual([]);
  });
});

test.each([
  [{ code_challenge_methods_supported: undefined }, /PKCE/],
  [{ registration_endpoint: undefined }, /auth\.client_id/],
  [{ authorization_endpoint: 'http://127.0.0.1:1/authorize' }, /not HTTPS/],
  [{ issuer: 'https://other.example' }, /names another issuer, https:\/\/other.example.*RFC 8414/],
])('an authorization server with %j is refused', async (metadata, message) => {
  const { connect } = await setUp({}, metadata);
  await expect(connect({})).rejects.toThrow(message);
});

test('an answer without the issuer that its server promises is not redeemed', async () => {
  const { connect, grants } = await setUp({}, { authorization_response_iss_parameter_supported: true });
  const showLink = async (link: string) => fetch((await redirectOf(link)).replace(/&iss=[^&]*/, ''));
  await expect(connect({ showLink: (link) => void showLink(link) })).rejects.toThrow('did not come from');
  expect(grants).toEqual([]);
});

describe('a server without metadata', () => {
  const connectTo = (url: string, fields = {}) =>
    shakeHands(
      { root: '.', id: 'docs', config: { type: 'remote', url, ...fields } },
      { env: testEnvironment(), showLink: browse },
    );

  test('is logged in to at the default endpoints of revision 2025-03-26', async () => {
    const { url } = await serveHttps((seen, response) => {
      const { pathname, searchParams: query } = seen.url;
      const location = `${query.get('redirect_uri')}?code=c&state=${query.get('state')}`;
      if (pathname === '/register') return sendJson(response, 201, { ...JSON.parse(seen.body), client_id: 'new' });
      if (pathname === '/authorize') return response.writeHead(302, { location }).end();
      if (pathname === '/token') return sendJson(response, 200, { access_token: 'given', token_type: 'Bearer' });
      if (seen.headers.authorization === 'Bearer given') return answerMcp(seen, response);
      return response.writeHead(pathname === '/mcp' ? 401 : 404).end();
    });
    expect((await connectTo(url)).authenticated).toBe(true);
  });

  test('that only wants a key is not taken for one', async () => {
    const { url } = await serveHttps((_, response) => response.writeHead(401).end());
    await expect(connectTo(url)).rejects.toMatchObject({ code: 'mcp-unauthorized' });
    await expect(connectTo(url, { auth: { type: 'oauth' } })).rejects.toThrow('publishes no OAuth metadata');
  });
});

test('a login as version 0.1.0 stored it is found, used and refreshed', async () => {
  const { connect, discover, url, auth, grants, expireAccessTokens, stateFiles } = await setUp();
  await connect();
  const [path] = stateFiles();
  const name = createHash('sha256').update(`["${url}",null,[]]`).digest('hex').slice(0, 32);
  expect(basename(path!)).toBe(`login-${name}.json`);
  const { client, access_token, refresh_token } = JSON.parse(readFileSync(path!, 'utf8'));
  const stored = {
    version: 1,
    // That version took any issuer.
    issuer: 'https://other.example',
    resource: url,
    token_endpoint: `${auth.origin}/token`,
    client: { client_id: client.client_id, token_endpoint_auth_method: 'none' },
    access_token,
    refresh_token,
    scope: 'tools',
  };
  writeFileSync(path!, JSON.stringify(stored));
  await discover();
  expireAccessTokens();
  await discover();
  expect(grants).toEqual(['authorization_code', 'refresh_token']);
});

describe('no login is lost', () => {
  test('when several refresh one rotating token at once', async () => {
    const { connect, discover, grants, expireAccessTokens } = await setUp();
    await connect();
    expireAccessTokens();
    await Promise.all([discover(), discover(), discover()]);
    expect(grants).toEqual(['authorization_code', 'refresh_token']);
  });

  test('when a login is given up, and tried again on another port', async () => {
    const { connect, discover, control, expireAccessTokens, asked } = await setUp();
    await connect();
    control.neededScope = 'admin';
    const controller = new AbortController();
    const givenUp = connect({ signal: controller.signal, showLink: () => controller.abort() });
    await expect(givenUp).rejects.toMatchObject({ code: 'cancelled' });
    control.neededScope = 'tools';
    expireAccessTokens();
    await discover();

    const redirects = () => asked('/authorize').map(({ url }) => new URL(url.searchParams.get('redirect_uri')!).port);
    const squatter = createServer()
      .on('error', () => {})
      .listen(Number(redirects()[0]), '127.0.0.1');
    onTestFinished(() => void squatter.close());
    control.neededScope = 'admin';
    await connect();
    expect(new Set(redirects()).size).toBe(2);
  });

  test('when the authorization server is down', async () => {
    const { connect, discover, control, expireAccessTokens } = await setUp();
    await connect();
    expireAccessTokens();
    control.beforeToken = (_, response) => sendJson(response, 503, 'down');
    await expect(discover()).rejects.toThrow('HTTP 503');
    control.beforeToken = undefined;
    await discover();
  });

  test('when the user cancels during a refresh', async () => {
    const { connect, discover, control, grants, expireAccessTokens } = await setUp();
    await connect();
    expireAccessTokens();
    const controller = new AbortController();
    control.beforeToken = () => controller.abort();
    await expect(connect({ signal: controller.signal })).rejects.toMatchObject({ code: 'cancelled' });
    await discover();
    expect(grants).toEqual(['authorization_code', 'refresh_token']);
  });

  test('to an older version of this program', async () => {
    const { connect, stateFiles } = await setUp();
    await connect();
    writeFileSync(stateFiles()[0]!, '{"version":2}');
    await expect(connect()).rejects.toMatchObject({ code: 'state-version' });
    expect(readFileSync(stateFiles()[0]!, 'utf8')).toBe('{"version":2}');
  });
});

test('a refresh that is refused in no standard way leads to a new login', async () => {
  const { connect, control, grants, expireAccessTokens } = await setUp();
  await connect();
  expireAccessTokens();
  control.beforeToken = ({ body }, response) =>
    body.includes('refresh_token') && response.writeHead(401).end('<p>No</p>');
  await connect();
  expect(grants).toEqual(['authorization_code', 'authorization_code']);
});

test('a revoked login leads to a new one', async () => {
  const { connect, grants, revoke } = await setUp();
  await connect();
  revoke();
  await connect();
  expect(grants).toEqual(['authorization_code', 'refresh_token', 'authorization_code']);
});

test('a server that moves to another authorization server gets a client and a login from that one', async () => {
  const [before, after] = [await setUp(), await setUp()];
  before.control.beforeToken = (_, to) => sendJson(to, 200, { access_token: 'before', token_type: 'Bearer' });
  after.control.beforeToken = (_, to) => sendJson(to, 200, { access_token: 'after', token_type: 'Bearer' });
  let current = before;
  const { url } = await serveHttps((seen, to) => {
    const { origin, pathname } = seen.url;
    if (pathname === '/about')
      return sendJson(to, 200, { resource: `${origin}/mcp`, authorization_servers: [current.auth.origin] });
    if (seen.headers.authorization === 'Bearer after') return answerMcp(seen, to);
    if (seen.headers.authorization) current = after;
    return to.writeHead(401, { 'www-authenticate': `Bearer resource_metadata="${origin}/about"` }).end();
  });
  const server = { root: '.', id: 'docs', config: { type: 'remote', url } };
  expect((await shakeHands(server, { env: before.env, showLink: browse })).authenticated).toBe(true);
  expect([before.asked('/register').length, after.asked('/register').length]).toEqual([1, 1]);
});
