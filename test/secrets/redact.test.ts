import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { MASK, redactData, redactFile, redactText, secretSpans } from '../../server/engine/secrets/redact.ts';

// What stands between « and » must be masked, and nothing else.
const plain = (marked: string) => marked.replace(/[«»]/g, '');
const masked = (marked: string) => marked.replace(/«.*?»/g, MASK);

test.each([
  'GET https://me:«p@ss»@host/a?x=1&api_key=«abc»&y=2 failed',
  'run --token «abc» --api-key=«def» --max-tokens 5 A_SECRET="«g h»" --no-token a',
  'run --key «abc» --key=«def» --pass «ghi» --sort-key name key: plain',
  'BAIDU_AK=«abc» DB_PW=«def» NOTION_KEY_2=«ghi» SLACK_WEBHOOK_URL=«jkl» PWD=/home SORT_KEY=name',
  'curl -u me:«abcdef» https://host/?ak=«abc»&appkey=«def» me:«ghi»@tcp(host)/db --user 1000:1000 Pwd=«jkl»',
  'curl -H "Authorization: Bearer «abc»" -H \'Cookie: «a=b; c=d»\' host',
  '{"access_token":"«a\\"b»","expires":1,"secrets":«{"a":["}"]}»,"b":2}',
  '{"token":«123»,"b":2,"password":"${P}"}',
  'body: "{\\"password\\":\\"«abc»\\"}"',
  "argv ['--token', '«abc»', 'next']",
  '> authorization: Basic «YTpi»\r\n> accept: a',
  'password: «two words»\nsecrets:\n  «a: b»\nother: c',
  'rejected Bearer «abc.def-123» and «ghp_0123456789abcdefghij»',
  '密钥 api_key：«abc»',
  'key ${API_KEY:-«abc»} and ${PORT:-80}',
  '-----BEGIN PRIVATE KEY-----\n«abc»\n«def»\n-----END PRIVATE KEY-----',
  'Invalid API key: «abc» for https://«0123456789abcdef01234»@host',
  '\x1b[1mtoken\x1b[0m=«abc»',
  'Authorization: Bearer ${TOKEN}',
  'Unexpected token in token.py:12:3; a Bearer token is needed; max_tokens: 5',
  'https://host:8080/@scope/a https://a.com:8080/users/me@b.com http://api:80/?to=me@b.com',
  'postgres://me:«12/ab»@db/x https://me:«/ab»@host https://me:«a@b/c»@host https://me:«a»@host/@scope',
  "GET https://host/?q=it's&token=«a'b»&key=«c» and 'https://host/?token=«d»', too",
  '"args": [\n  "--token",\n  "«abc»",\n  "--api-key", // old\r\n  "«def»",\n  "--secret",\n  "--next"\n]',
  'args:\n  - --token\n  - «abc»\nrun --password \\\n  «def» next',
  'X-Auth-Key: «abc»\nGITHUB_PAT=«def» STRIPE_KEY=«g» dbPass=«h» sort_key=a SORT_KEY=b path=c compat=d',
])('text %j', (marked) => {
  expect(redactText(plain(marked))).toBe(masked(marked));
  expect(redactText(masked(marked))).toBe(masked(marked));
});

test('known secrets are masked in each form that they come back in', () => {
  const marked = '«a"b/c d» «a\\"b/c d» «a%22b%2Fc%20d» «xyz12» «1» 2015';
  expect(redactText(plain(marked), new Set(['a"b/c d', 'Bearer xyz12', '1', '']))).toBe(masked(marked));
});

test('data', () => {
  const marked = `{
    "secrets": {"a": ["«b»", "\${C}", "\${D:-}", null], "e": "«\${F:-g}»"}, "max_tokens": 5,
    "__proto__": {"password": "«Basic»"},
    "headers": {"Authorization": "«Bearer a»", "Cookie": "\${A}", "X-Token": "Bearer \${A}"},
    "args": ["--token", "«a»", "b", "https://me:«c»@host"],
    "auth": {"token_env": "GITHUB_TOKEN"}, "pasted": {"token_env": "«abc123»"},
    "digit": {"token_env": "AUTH0_TOKEN"}, "capitals": {"token_env": "«SK_LIVE_4F9A2B7C1D»"},
    "input_schema": {"properties": {"token": {"type": "string"}}}
  }`;
  expect(JSON.stringify(redactData(JSON.parse(plain(marked))))).toBe(JSON.stringify(JSON.parse(masked(marked))));
  expect(redactData([1, true], 'integrations.secrets.list')).toEqual([MASK, MASK]);
  expect(redactData('a', 'secrets.input_schema')).toBe(MASK);
  expect(redactData(5, 'runtime.max_tokens')).toBe(5);
});

const CONFIG = 'trismind/config.yaml';
const MCP = 'tools/mcp/a/config.yaml';

test.each([
  [CONFIG, 'a: {api_key: "«中😀»", b: 1}\npassword: «123»  # rotate monthly\ntoken: ${T}\nsecret:\nmax_tokens: 5\n'],
  [CONFIG, 'secrets:\n  a: [«b», {c: «d»}]\n  e: |  # kept\n    «f»\n\n    «# g»\n  h: «i»\n    «j»\nk: l\n'],
  [CONFIG, 'a: &one «b»\nc: &more {d: «e»}\nf: &free g\ntoken: *one\nsecrets: {<<: *more}\nh: *free\n'],
  [CONFIG, '# api_key: «a b»\nb: 1 # password=«c»\n# secrets:\n#   «d: e»\n# f: g\n'],
  [CONFIG, 'secrets:\n  # old: «a»\n  b: ${B}\n  # older: «c»\n# note: kept\nd: "# e"\n'],
  [CONFIG, 'a: >\n  see https://me:«b»@host\n  for more\nc: "«https://me:\\x62@host»"\n'],
  [CONFIG, 'token: ${T}  # was «abc123def» until 2031\n# args: [--token, «a]»\n'],
  [CONFIG, 'input_schema:\n  token: «a»\n'],
  ['trismind/policy.yaml', 'tools:\n  deny: [get_token]\ntoken: «a»\n'],
  ['trismind/policy.yaml', 'broken: [\ntoken: «a»\n'],
  [MCP, 'url: https://h/?token=«a»&b=c\nheaders:\n  Authorization: «Bearer d»\n  Cookie: ${C}\n'],
  [MCP, 'a: &v «b»\nargs:\n  - --token\n  - *v\n  - --secret\n  - «12»\n  # - --password\n  # - «c»\n  - d\n'],
  [MCP, 'args: [--header, "Authorization: Bearer «a»", -e, \'B_TOKEN=«c»\']\n'],
  [MCP, 'tools:\n  - name: get_token\n    input_schema:\n      properties:\n        token: {type: string}\n'],
  ['tools/local/a/tool.py', 'API_KEY: str = "«a»"\ndef f(token: str, password=\'«b»\'):\n    token = env["TOKEN"]\n'],
  ['skills/a/SKILL.md', '- api_key: «a b»\nRun `export A_TOKEN=«c»` first.\n'],
  ['abilities/a/nodes/b/node.yaml', 'inputs:\n  token:\n    type: string\n    from: a.token\n    default: «a»\n'],
])('%s: %j', (path, lf) => {
  for (const marked of [lf, lf.replaceAll('\n', '\r\n')]) expect(redactFile(path, plain(marked))).toBe(masked(marked));
});

test.each([CONFIG, MCP])('no line of a broken %s may be shown', (path) => {
  expect(secretSpans(path, 'a: [')).toBeUndefined();
  expect(redactFile(path, 'a: [')).toBeUndefined();
});

const pieces = [
  'token',
  'Cookie',
  ': ',
  '=',
  '"',
  "'",
  '\n',
  '\r\n',
  '  ',
  '# ',
  '- ',
  '--',
  '${A',
  ':-',
  '}',
  '{',
  '|',
];
const noise = fc.array(fc.constantFrom(...pieces, '://', '@', '?', '&', '\\', 'a', '😀'), { size: 'medium' });

test('any text keeps its lines, and its spans are in order and inside it', () => {
  fc.assert(
    fc.property(noise, fc.constantFrom(CONFIG, 'a.md', 'a.py'), (parts, path) => {
      const text = parts.join('');
      const offsets = [0, ...(secretSpans(path, text) ?? []).flatMap(({ start, end }) => [start, end]), text.length];
      expect(offsets).toEqual(offsets.toSorted((a, b) => a - b));
      expect((redactFile(path, text) ?? text).match(/\r?\n/g)).toEqual(text.match(/\r?\n/g));
    }),
  );
});

test('no way of writing a secret in YAML shows it', () => {
  const places = [
    (secret: string) => ({ a: { client_secret: [{ b: secret }] } }),
    (secret: string) => ({ args: ['--token', secret] }),
    (secret: string) => ({ args: [`--api-key=${secret}`] }),
    (secret: string) => ({ args: ['-H', `Authorization: Bearer ${secret}`] }),
  ];
  const style = fc.record({
    defaultStringType: fc.constantFrom('PLAIN', 'QUOTE_DOUBLE', 'QUOTE_SINGLE', 'BLOCK_FOLDED', 'BLOCK_LITERAL'),
    collectionStyle: fc.constantFrom('block', 'flow'),
    defaultKeyType: fc.constant('PLAIN'),
    lineWidth: fc.constantFrom(0, 20),
  });
  fc.assert(
    fc.property(noise, fc.constantFrom(...places), style, (parts, place, options) => {
      const data = place(`Z${parts.join('')}Z`);
      expect(redactFile(MCP, stringify(data, options)) ?? '').not.toContain('Z');
      expect(JSON.stringify(redactData(data))).not.toContain('Z');
    }),
  );
});

test('a password under a Chinese key, or after a login flag, is hidden', () => {
  expect(redactData({ 数据库密码: 'abc', 金鑰_正式: 123456, 最大令牌: 9, args: ['--user', 'me:abcdef'] })).toEqual({
    数据库密码: MASK,
    金鑰_正式: MASK,
    最大令牌: 9,
    args: ['--user', `me:${MASK}`],
  });
});
