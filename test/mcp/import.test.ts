import { describe, expect, test } from 'vitest';
import { importMcpServers } from '../../server/engine/operations/mcp.ts';
import { writeFiles } from '../support/scratch.ts';
import { projectWith } from './support/project.ts';

async function imported(path: string, content: object | string, project = projectWith()) {
  writeFiles(project.root, {
    [path]: typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
  });
  const result = await project.run(importMcpServers, { path });
  return { ...result, configs: Object.fromEntries(result.servers.map(({ id }) => [id, project.data(id)])) };
}

const url = 'https://docs.example/mcp';

describe('each host', () => {
  test('Claude Code, with servers for this project and for another', async () => {
    const project = projectWith();
    const { configs, skipped } = await imported(
      '.claude.json',
      {
        mcpServers: {
          docs: { type: 'sse', url: '${BASE:-https://docs.example}/sse', oauth: { clientId: 'ours', scopes: 'a b' } },
        },
        projects: {
          [project.root]: {
            mcpServers: { run: { type: 'stdio', command: 'sh', args: ['-c', 'serve $PORT'], env: {} } },
          },
          '/elsewhere': { mcpServers: { theirs: { command: 'x' } } },
        },
      },
      project,
    );
    expect(configs).toEqual({
      docs: {
        type: 'remote',
        url: '${BASE:-https://docs.example}/sse',
        transport: 'sse',
        auth: { type: 'oauth', client_id: 'ours', scopes: ['a', 'b'] },
      },
      run: { type: 'local', command: 'sh', args: ['-c', 'serve $PORT'] },
    });
    expect(skipped).toEqual([{ name: 'theirs', reason: expect.stringContaining('/elsewhere') }]);
  });

  test('Claude Desktop, as PowerShell writes it', async () => {
    const text = '\uFEFF{"mcpServers":{"文件":{"command":"C:\\\\Program Files\\\\x.exe","env":{"PORT":80}}}}';
    expect((await imported('claude_desktop_config.json', Buffer.from(text, 'utf16le'))).configs).toEqual({
      my_mcp: { type: 'local', command: 'C:\\Program Files\\x.exe', env: { PORT: '80' } },
    });
  });

  test('Cursor', async () => {
    const { configs } = await imported('.cursor/mcp.json', {
      mcpServers: {
        line: { command: 'npx -y server' },
        files: { command: '${userHome}${/}serve', args: ['${workspaceFolder}/docs'], cwd: '${workspaceFolder}/tools' },
        docs: { url, auth: { CLIENT_ID: '${env:CLIENT}' } },
      },
    });
    expect(configs).toEqual({
      line: { type: 'local', command: 'npx', args: ['-y', 'server'] },
      files: { type: 'local', command: '${HOME}/serve', args: ['../docs'], cwd: './tools' },
      docs: { type: 'remote', url, auth: { type: 'oauth', client_id: '${CLIENT}' } },
    });
  });

  test('VS Code', async () => {
    const { configs, variables, notices } = await imported(
      '.vscode/mcp.json',
      `{ // ours
        "inputs": [{ "id": "pat", "password": true, "default": "made-up-value" }, { "id": "region", "default": "eu" }],
        "servers": { "docs": { "command": "x", "envFile": ".env", "env": { "A": "\${input:pat}", "B": "\${input:region}" }, }, } }`,
    );
    expect(configs.docs.env).toEqual({ A: '${DOCS_PAT}', B: '${DOCS_REGION:-eu}' });
    expect(variables[0]).toEqual({ name: 'DOCS_PAT', server: 'docs', field: 'env.A', from: 'input' });
    expect(notices[0]?.message).toContain('envFile');
  });

  test('Windsurf', async () => {
    const docs = {
      serverUrl: url,
      headers: { Authorization: 'Bearer ${file:~/token}', 'X-Team': '${env:TEAM}' },
      disabled: false,
    };
    expect((await imported('mcp_config.json', { mcpServers: { docs } })).configs).toEqual({
      docs: { type: 'remote', url, headers: { Authorization: 'Bearer ${DOCS_AUTHORIZATION}', 'X-Team': '${TEAM}' } },
    });
  });

  test('Gemini CLI', async () => {
    const mcpServers = {
      docs: { httpUrl: url, oauth: { enabled: true } },
      db: { command: 'x', args: ['$DATA/db'], env: { API_KEY: '%KEY%' } },
    };
    expect((await imported('.gemini/settings.json', { mcpServers })).configs).toEqual({
      docs: { type: 'remote', url, transport: 'http', auth: { type: 'oauth' } },
      db: { type: 'local', command: 'x', args: ['${DATA}/db'], env: { API_KEY: '${KEY}' } },
    });
  });

  test('Gemini CLI expands a name in any case, and a password is not taken for one', async () => {
    const mcpServers = { db: { command: 'x', args: ['$data_dir/db', '$1'], env: { DB_PASSWORD: 'made$upvalue' } } };
    const { configs, notices } = await imported('.gemini/settings.json', { mcpServers });
    expect(configs.db).toMatchObject({ args: ['${data_dir}/db', '$1'], env: { DB_PASSWORD: '${DB_PASSWORD}' } });
    expect(notices.filter(({ code }) => code === 'mcp-import-meaning')).toMatchObject([
      { message: expect.stringContaining('${data_dir}') },
    ]);
    expect(JSON.stringify(notices)).not.toContain('upvalue');
  });

  test("Codex's optional variables stay optional, each with a notice", async () => {
    const toml = `[mcp_servers.docs]
      url = "${url}"
      http_headers = { x-team = "ours" }
      env_http_headers = { X-Team = "TEAM" }
      [mcp_servers.db]
      command = "x"
      env = { MODE = "fast" }
      env_vars = ["MODE", "DB_HOST"]`;
    const { configs, notices } = await imported('config.toml', toml);
    expect(configs.docs.headers).toEqual({ 'X-Team': '${TEAM:-ours}' });
    expect(configs.db.env).toEqual({ MODE: 'fast', DB_HOST: '${DB_HOST:-}' });
    expect(notices.filter(({ code }) => code === 'mcp-import-meaning')).toMatchObject([
      { message: expect.stringContaining('TEAM') },
      { message: expect.stringContaining('DB_HOST') },
    ]);
  });

  test('a command line that starts with an assignment', async () => {
    const { configs } = await imported('.cursor/mcp.json', {
      mcpServers: { db: { command: 'API_KEY=abc node x.js' } },
    });
    expect(configs.db).toEqual({ type: 'local', command: 'node', args: ['x.js'], env: { API_KEY: '${DB_API_KEY}' } });
  });

  test('Codex', async () => {
    const toml = `model = "any"
      [mcp_servers.docs]
      url = "${url}"
      bearer_token_env_var = "DOCS_TOKEN"
      http_headers = { X-Team = "ours", Token = "made-up-value" }
      env_http_headers = { X-Api-Key = "KEY" }
      [mcp_servers.db]
      command = "x"
      env_vars = ["DB_PASSWORD", { name = "DB_HOST" }]`;
    expect((await imported('config.toml', toml)).configs).toEqual({
      docs: {
        type: 'remote',
        url,
        headers: { 'X-Team': 'ours', Token: '${DOCS_TOKEN_2}', 'X-Api-Key': '${KEY:-}' },
        auth: { type: 'bearer', token_env: 'DOCS_TOKEN' },
      },
      db: { type: 'local', command: 'x', env: { DB_PASSWORD: '${DB_PASSWORD:-}', DB_HOST: '${DB_HOST:-}' } },
    });
  });
});

describe('a literal secret becomes a variable', () => {
  test.each([
    [{ url: `${url}?key=made-up-value&page=1` }, { url: `${url}?key=\${S_KEY}&page=1` }],
    [
      { url, headers: { Authorization: 'Bearer made-up-value' } },
      { headers: { Authorization: 'Bearer ${S_AUTHORIZATION}' } },
    ],
    [
      { command: 'x', args: ['--api-key', 'made-up-value', '--token-file', '/run/t'] },
      { args: ['--api-key', '${S_API_KEY}', '--token-file', '/run/t'] },
    ],
    [{ command: 'x', args: ['postgres://me:made-up-value@db/app'] }, { args: ['postgres://me:${S_PASSWORD}@db/app'] }],
    [{ command: 'x', args: ['ghp_made-up-value-0123456789'] }, { args: ['${S_SECRET}'] }],
    [
      { command: 'x', env: { AWS_ACCESS_KEY: 'made-up-value', TOKEN_URL: url, MAX_TOKENS: '9' } },
      { env: { AWS_ACCESS_KEY: '${S_AWS_ACCESS_KEY}', TOKEN_URL: url, MAX_TOKENS: '9' } },
    ],
    [{ command: 'x', env: { TOKEN: '${OWN:-made-up-value}' } }, { env: { TOKEN: '${OWN}' } }],
    [{ command: 'x', env: { PASSWORD: 'made-up-value${x y}$AB' } }, { env: { PASSWORD: '${S_PASSWORD}' } }],
    [
      { command: 'x', env: { HEADERS: '{"Authorization": "Bearer made-up-value"}' } },
      { env: { HEADERS: '{"Authorization": "Bearer ${S_HEADERS}"}' } },
    ],
  ])('in %j', async (entry, fields) => {
    const result = await imported('mcp.json', { mcpServers: { s: entry } });
    expect(result.configs.s).toMatchObject(fields);
    expect(result.variables).toHaveLength(1);
    expect(JSON.stringify(result)).not.toContain('made-up-value');
  });

  test('whose name no other value has', async () => {
    const project = projectWith({ old: { type: 'local', command: 'x', args: ['${A_B_TOKEN}'] } });
    const mcpServers = {
      a: { command: 'x', env: { B_TOKEN: 'one' } },
      a_b: { command: 'x', args: ['--token=two', '--token=three'] },
    };
    const { variables } = await imported('mcp.json', { mcpServers }, project);
    expect(variables.map(({ name }) => name)).toEqual(['A_B_TOKEN_2', 'A_B_TOKEN_3', 'A_B_TOKEN_4']);
  });
});

test('ids are made valid and distinct, and a second import adds nothing', async () => {
  const names = ['a-b', 'a_b', 'GitHub', '3d', 'con', '地图', '天气', '__proto__'];
  const file = `{${names.map((name) => `"${name}":{"command":"${name}","args":["--token=x"]}`).join()}}`;
  const project = projectWith();
  const { servers } = await imported('mcp.json', file, project);
  expect(names.map((name) => servers.find((server) => server.name === name)?.id)).toEqual([
    'a_b_2',
    'a_b',
    'github',
    'mcp_3d',
    'mcp_con',
    'my_mcp',
    'my_mcp_2',
    'proto',
  ]);
  await expect(imported('mcp.json', file, project)).rejects.toMatchObject({ code: 'mcp-import-nothing' });
});

test('a server that cannot come over is named, and the others still do', async () => {
  const { configs, skipped } = await imported('mcp.json', {
    servers: {
      plain: { url: 'http://docs.example' },
      socket: { type: 'ws', url },
      asks: { command: '${command:pick}' },
      odd: { command: 'x', args: 'y' },
      empty: {},
      good: { url },
    },
  });
  expect(Object.keys(configs)).toEqual(['good']);
  expect(skipped.map(({ name, reason }) => `${name}: ${reason}`)).toEqual(
    [/plain: .*HTTPS/i, /socket: .*"ws"/, /asks: .*command/, /odd: .*"args"/, /empty: .*neither/].map((reason) =>
      expect.stringMatching(reason),
    ),
  );
});

test.each([
  ['mcp.json', '{\n"token": made-up-value }', /not valid JSON: see line 2\.$/],
  ['config.toml', '\ntoken = made-up-value', /not valid TOML: see line 2\.$/],
  ['mcp.json', '['.repeat(100_000), /not valid JSON/],
  ['mcp.json', '{"theme": {}}', /lists no MCP servers/],
])('a %s that is of no use is refused without being quoted (%#)', async (path, text, message) => {
  await expect(imported(path, text)).rejects.toThrow(message);
});
