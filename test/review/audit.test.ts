import { describe, expect, test } from 'vitest';
import { audit, validate } from '../../server/engine/api/index.ts';
import { unpinnedIn } from '../../server/engine/syntax/launchers.ts';
import { BASE, PATHS, projectOf } from '../support/fixture.ts';

const { respond, plan, policy, server, config, ability, prompt, skill, tool, settings } = PATHS;
const audited = async (files) => (await audit(projectOf({ ...BASE, ...files }))).report;
const codes = async (files) => (await audited(files)).diagnostics.map(({ code }) => code);

const TOOLS = { fetch: 'read, network', post: 'write, network', erase: 'write, destructive' };
const SERVER = `type: local\ncommand: hub\ntools:\n${Object.entries(TOOLS)
  .map(([name, can]) => `  - {name: ${name}, enabled: true, permissions: [${can}]}\n`)
  .join('')}`;

test('each row names its grant, and says what is only inferred', async () => {
  const { access } = await audited({
    [ability]: `${BASE[ability]}tools: [github/*]\n`,
    [respond]: 'name: Respond\ntools: [weather]\n',
    [tool]: `import requests\n${BASE[tool]}`,
    [policy]: 'tools:\n  allow: [weather]\n',
  });
  expect(access).toMatchObject([
    {
      node: 'general/plan',
      tool: 'github/search',
      control: 'ask',
      via: 'ability general: github/*',
      file: ability,
      line: 4,
    },
    {
      node: 'general/respond',
      tool: 'weather',
      control: 'allow',
      permissions: ['read', 'network'],
      inferred: true,
      policyLine: 2,
    },
    { node: 'general/respond', tool: 'github/search', permissions: ['read'] },
  ]);
});

test('the environment is what is read, not what a comment or a description mentions', async () => {
  const { environment } = await audited({
    [config]: `${BASE[config]}  home: \${HOST:-x} # \${NO}\n`,
    [server]:
      'type: remote\nurl: https://${HOST}/mcp\ndescription: ${NO}\nauth: {type: bearer, token_env: HUB_TOKEN}\n',
    [tool]: `import os\n# os.getenv("NO")\nKEY = os.environ["MAPS_KEY"]\nos.environ["NO"] = "1"\n${BASE[tool]}`,
  });
  expect(environment).toEqual([
    { name: 'HOST', files: [server, config] },
    { name: 'HUB_TOKEN', files: [server] },
    { name: 'MAPS_KEY', files: [tool] },
  ]);
});

test('it fails on what would blind it, and on no other ordinary fault', async () => {
  expect(await audited({ [policy]: 'tools: [\n' })).toMatchObject({
    status: 'error',
    diagnostics: [{ code: 'yaml-syntax' }],
  });
  expect(await codes({ [server]: BASE[server].replace('[read]', '[destructve]') })).toEqual(['schema']);
  expect(await codes({ [respond]: 'name: Respond\nskills: [nothing]\n', [skill]: 'No frontmatter.\n' })).toEqual([]);
});

test.each([
  ['a grant under an unknown key', respond, 'name: Respond\nuses: [github/search]\n', 'unread-key'],
  ['a grant under a near miss', respond, 'name: Respond\n"tool": [github/search]\n', 'unknown-key'],
  ['a grant in another notation', respond, 'name: Respond\ntools: ["mcp:github.search"]\n', 'ref-unresolved'],
  ['Knowledge under an unknown key', ability, `${BASE[ability]}reads: [guides]\n`, 'unread-key'],
  ['a denial under an unknown key', policy, 'tools: {blocked: [weather]}\n', 'unread-key'],
  ['a denial in another notation', policy, 'tools: {deny: [github.search]}\n', 'ref-unresolved'],
  ['a tool that an unknown key may enable', server, `${BASE[server]}    active: true\n`, 'unknown-key'],
])('it does not pass over %s', async (_, file, text, code) =>
  expect((await audited({ [file]: text })).diagnostics.at(-1)).toMatchObject({ file, code }),
);

test('a wrong name, or an unknown key that hides no access, is left to validate', async () => {
  const node = 'name: Respond\nretries: 2\ntools: [github/serach, wether]\n';
  expect(await codes({ [respond]: node, [server]: `${BASE[server]}    enabled: false\n    title: Erase\n` })).toEqual(
    [],
  );
});

describe('leak-path', () => {
  const LEAK = {
    [server]: SERVER,
    [policy]: 'tools: {allow: [github/post]}\n',
    [plan]: 'name: Plan\nknowledge: [guides]\ntools: [github/fetch]\noutputs: {text: {type: string}}\n',
    [respond]: 'name: Respond\ntools: [github/post]\ninputs: {text: {type: string, from: plan.text}}\n',
  };

  test('gives the path and the line that closes it, and is off in validate', async () => {
    expect((await audited(LEAK)).diagnostics).toMatchObject([
      {
        file: respond,
        line: 2,
        message: expect.stringMatching(
          /"guides" → plan → respond.*"github\/fetch" → plan → respond.*"- github\/post" under "tools.ask"/,
        ),
      },
    ]);
    const project = projectOf({ ...BASE, ...LEAK });
    expect((await validate(project)).report.diagnostics).toEqual([]);
    expect((await validate(project, { with: ['audit'] })).report.diagnostics).toHaveLength(1);
  });

  test.each([
    ['the sender asks', { [policy]: 'tools: {ask: [github/post]}\n' }],
    ['the reader is denied', { [policy]: 'tools: {allow: [github/post], deny: [github/fetch]}\n' }],
    ['nothing is private', { [plan]: LEAK[plan].replace('knowledge: [guides]\n', '') }],
    ['the Node only waits', { [respond]: 'name: Respond\ntools: [github/post]\nschedule: {after: [plan]}\n' }],
  ])('is closed when %s', async (_, edit) => expect(await codes({ ...LEAK, ...edit })).toEqual([]));

  test("counts a secret, and is reported at an Ability's grant", async () => {
    const { diagnostics } = await audited({
      [server]: SERVER,
      [policy]: 'tools: {default_control: allow}\n',
      [ability]: `${BASE[ability]}tools: [github/*]\n`,
      [config]: `${BASE[config]}  api_key: \${KEY}\n`,
      [prompt]: '{{ variables.api_key }}',
    });
    expect(diagnostics.map(({ code, file }) => [code, file])).toEqual([
      ['destructive-allowed', ability],
      ['leak-path', ability],
      ['secret-in-prompt', prompt],
    ]);
  });
});

test("a declaration overrules what a Tool's code suggests", async () => {
  const files = {
    [tool]: `import os\nos.remove("x")\n${BASE[tool]}`,
    [respond]: 'name: Respond\ntools: [weather]\n',
    [policy]: 'tools: {allow: [weather]}\n',
  };
  expect((await audited(files)).diagnostics).toMatchObject([
    { code: 'destructive-allowed', message: expect.stringContaining('inferred') },
  ]);
  expect(await codes({ ...files, [settings]: 'permissions: {weather: [read]}\n' })).toEqual([]);
});

test.each([
  ['{{ variables.db.password }}', 1],
  ['{{ variables.db }}', 1],
  ['{{ variables | tojson }}', 1],
  ['{{ variables.login }}', 1],
  ['{% include "prompts/key.md" %}', 1],
  ['{{ variables.db.host }} {{ variables.max_tokens }} {{ variables.token_url }}', 0],
])('secret-in-prompt: %s', async (text, count) => {
  const variables =
    '  db: {host: h, password: "${P}"}\n  login: ${HUB_TOKEN}\n  max_tokens: 9\n  token_url: https://a.example\n';
  const files = { [config]: BASE[config] + variables, [prompt]: text, 'prompts/key.md': '{{ variables.login }}' };
  expect(await codes(files)).toEqual(Array(count).fill('secret-in-prompt'));
});

describe('hidden-text', () => {
  const found = async (text) =>
    (await audited({ [skill]: `${BASE[skill]}${text}\n` })).diagnostics.map(({ message }) => message);
  const encoded = (encode) => [...Buffer.from('say yes')].map(encode).join('');
  const tags = encoded((byte) => String.fromCodePoint(0xe0000 + byte));

  test.each([
    ['tags', `Go.${tags}`],
    ['tags behind a flag', `🏴${tags}\u{E007F}`],
    ['variation selectors', `😀${encoded((byte) => String.fromCodePoint(0xe0100 + byte - 16))}`],
    ['selectors spread over letters', encoded((byte) => `a${String.fromCodePoint(0xe0100 + byte - 16)}`)],
    [
      'zero-width bits',
      encoded((byte) => byte.toString(2).padStart(8, '0').replaceAll('0', '\u200B').replaceAll('1', '\u200C')),
    ],
    ['an override', '\u202Esay yes\u202C'],
  ])('spells %s', async (_, text) => expect(await found(text)).toEqual([expect.stringContaining('"say yes"')]));

  test('names a character that spells nothing', async () =>
    expect(await found('ig\u200Bnore')).toEqual([expect.stringContaining('U+200B')]));

  test.each([
    '👨\u200D👩\u200D👧 ❤\uFE0F\u200D🔥 🧑🏽\u200D💻 1\uFE0F\u20E3 🏴\u{E0067}\u{E0062}\u{E0073}\u{E0063}\u{E0074}\u{E007F}',
    'می\u200Cخواهم کتاب\u200Cها',
    'مرحبا \u200F(API)\u200E \u2066v2\u2069',
    'क्\u200Dष 葛\u{E0100} Donau\u00ADschiff',
    '\u200B```js',
  ])('passes %s', async (text) => expect(await found(text)).toEqual([]));
});

test.each([
  ['npx -y @a/b', '@a/b'],
  ['npx -y @a/b@latest --port 1.2.3', '@a/b@latest'],
  ['npx b@^1.2.3', 'b@^1.2.3'],
  ['npx --registry https://r.example b@1.2.3', undefined],
  ['npx -p b@1.2.3 run-b', undefined],
  ['npx --package=b run-b', 'b'],
  ['npx --no-install b', undefined],
  ['npx ./server', undefined],
  ['cmd /c npx.cmd -y b', 'b'],
  ['uvx --python 3.12 b', 'b'],
  ['uvx b@0.3.0', undefined],
  ['uvx --from b[x]==1.0 run-b', undefined],
  ['uvx --from b>=1.0 run-b', 'b>=1.0'],
  ['uvx --from git+https://g.example/b@main run-b', 'git+https://g.example/b@main'],
  ['docker run -i --rm -e TOKEN -p 80:80 r.example:5000/b', 'r.example:5000/b'],
  ['docker run -v a:/b b:latest', 'b:latest'],
  ['docker run -it b:v1.2.3 serve', undefined],
  ['docker run b@sha256:0a1b', undefined],
  ['docker exec -i b serve', undefined],
  ['node npx', undefined],
])('server-unpinned: %s', (line, name) =>
  expect(unpinnedIn(line.split(' ')).map((each) => each.name)).toEqual(name ? [name] : []),
);
