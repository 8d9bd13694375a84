import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { explainPolicy, getValue } from '../../server/engine/operations/keys.ts';
import { itemsOf } from '../../server/engine/host/list.ts';
import { planSet } from '../../server/engine/refactor/manage/set.ts';
import { BASE, PATHS, projectOf } from '../support/fixture.ts';
import { refusal, write } from './support.ts';

const CONFIG = `
  //- config
  metadata: { name: helper }
  variables: { text: a, count: 1, flag: false, list: [a], map: { a: 1 }, pin_token: 1234 }`;

const set =
  (key, value, kind: 'config' | 'policy' = 'config', takesSecret = false) =>
  (project) =>
    planSet(project, kind, key, value, { takesSecret });
const stored = (key, value, takesSecret = false) =>
  key
    .split('.')
    .reduce(
      (data, step) => data[step],
      parse(write(CONFIG, set(key, value, 'config', takesSecret)).files[PATHS.config]),
    );

describe('set', () => {
  test.each([
    ['variables.new', 'true', true],
    ['variables.new', '-3.14', -3.14],
    ['variables.new', '["a", 1]', ['a', 1]],
    ['variables.new', '{"region":"jp"}', { region: 'jp' }],
    ['variables.new', '[a, b]', '[a, b]'],
    ['variables.new', '007', '007'],
    ['variables.new', '12345678901234567890', '12345678901234567890'],
    ['variables.new', 'null', 'null'],
    ['variables.new', 5, 5],
    ['variables.constructor.deep', '1', 1],
    ['variables.text', '42', '42'],
    ['variables.text', '{"a":1}', '{"a":1}'],
    ['variables.count', '1e3', 1000],
    ['variables.flag', 'true', true],
    ['variables.pin_token', '${PIN}', '${PIN}'],
    ['metadata.description', '42', '42'],
    ['metadata.version', '1.10', '1.10'],
    ['runtime.max_tokens', '4096', 4096],
  ])('%s %j stores %j', (key, given, expected) => expect(stored(key, given)).toEqual(expected));

  test.each([
    ['variables.count', 'many', 'wrong-type'],
    ['variables.flag', 'yes', 'wrong-type'],
    ['variables.list', 'b', 'wrong-type'],
    ['variables.map', '[1]', 'wrong-type'],
    ['variables.text', 5, 'wrong-type'],
    ['variables.text.deep', 'x', 'wrong-shape'],
    ['variables.list.length', '1', 'wrong-shape'],
    ['variables.new', ' ', 'value-required'],
    ['variables.new', `${'['.repeat(5000)}${']'.repeat(5000)}`, 'limit-exceeded'],
    ['variables..a', 'x', 'key-invalid'],
    ['variables.My-Key', 'x', 'key-invalid'],
    ['runtime.temperature', '3', 'validation-failed'],
    ['runtime.default_ability', 'nothing', 'validation-failed'],
  ])('%s is refused (%#)', (key, given, code) => expect(refusal(CONFIG, set(key, given)).split(':')[0]).toBe(code));

  test('validates the whole file, and can mend its one error', () => {
    const broken = '//- config\nmetadata: { name: a }\nruntime: { max_steps: "5" }';
    expect(refusal(broken, set('variables.a', '1'))).toMatch(/^validation-failed.*config\.yaml:2/s);
    expect(write(broken, set('runtime.max_steps', '6')).files[PATHS.config]).toMatch(/max_steps: 6 /);
  });

  test('gives before and after, and says what else happened', () => {
    expect(write('', set('web.read', 'deny', 'policy')).details).toEqual({
      key: 'web.read',
      before: 'ask',
      after: 'deny',
    });
    expect(write('', set('web.wirte', 'deny', 'policy')).notices[0].message).toContain('"write"');
    expect(write(CONFIG, set('variables.map', '{"b":2}')).notices[0].message).toContain('variables.map.a');
    expect(write('//- policy (gone)', set('web.read', 'ask', 'policy')).changed[PATHS.policy]).toBe(
      'web:\n  read: ask\n',
    );
  });

  test.each([
    ['integrations.maps.api_key', 'made-up'],
    ['integrations.secrets.maps', 'made-up'],
    ['integrations.token', '${A:-made-up}'],
    ['integrations.db', '{"users":[{"Password":"made-up"}]}'],
  ])('takes the secret in %s only by a private way, and never shows it', (key, value) => {
    expect(refusal('', set(key, value))).toMatch(/^secret-inline(?!.*made-up)/s);
    const { details, notices, files } = write('', set(key, value, 'config', true));
    expect(files[PATHS.config]).toContain('made-up');
    expect(notices.map(({ code }) => code)).toEqual(['plaintext-secret']);
    const project = projectOf(files);
    const read = getValue.run(project, { kind: 'config', key: 'integrations' }, {});
    expect(JSON.stringify([details, notices, read, itemsOf(project, 'config')])).not.toContain('made-up');
  });

  test('a variable is no secret, a secret stays text, and a mistyped key is not repeated', () => {
    expect(stored('integrations.token', 'Bearer ${TOKEN}')).toBe('Bearer ${TOKEN}');
    expect(stored('integrations.password', '123456', true)).toBe('123456');
    expect(refusal('', set('api_key=made-up', 'x'))).not.toContain('made-up');
  });
});

test('get suggests the nearest key, and names a broken file', () => {
  const get = (fixture: string, key: string) => () => getValue.run(projectOf(fixture), { kind: 'config', key }, {});
  expect(get('', 'metadata')()).toEqual({ key: 'metadata', value: { name: 'helper' } });
  expect(get('', 'metdata.name')).toThrow('"metadata.name"?');
  expect(get('', 'constructor')).toThrow('has no key');
  expect(get('//- config\na: [', 'a')).toThrow(PATHS.config);
});

test('policy explain gives the deciding line', () => {
  const policy =
    '//- policy\ntools:\n  allow: [github/search]\n  ask: [github/*, gone]\npermissions:\n  tools: { local: deny }';
  const explain = (tool: string, fixture = policy) => explainPolicy.run(projectOf(fixture), { tool }, {});
  expect(explain('github/search')).toMatchObject({ control: 'ask', key: 'tools.ask', value: 'github/*', line: 3 });
  expect(explain('weather')).toMatchObject({ control: 'deny', key: 'permissions.tools.local', line: 5 });
  expect(explain('gone')).toMatchObject({ control: 'ask', line: 3 });
  expect(explain('weather', '')).toMatchObject({ control: 'ask', line: null });
  expect(() => explain('github/serch')).toThrow('"github/search"?');
  expect(() => explain('wether')).toThrow('"weather"?');
});

describe('a value with an anchor', () => {
  const shared = 'metadata: { name: a }\nv: &v 1\nw: *v\nbase: &b { k: [p] }\nuse: { <<: *b }\nsame: *b\n';

  test.each([
    ['v', '2', '&v 1', '&v 2', ['w']],
    ['base.k', '["q"]', '[p]', '[q]', ['use.k', 'same.k']],
    ['base.more', '1', '[p]', '[p], more: 1', ['use.more', 'same.more']],
    ['w', '2', '*v', '2', []],
    ['use.k', '[]', '<<: *b', '<<: *b, k: []', []],
  ])('keeps it, and names the aliases that follow: %s', (key, value, from, to, followers) => {
    const { changed, notices } = write({ ...BASE, [PATHS.config]: shared }, set(key, value));
    expect(changed[PATHS.config]).toBe(shared.replace(from, to));
    const messages = notices.filter(({ code }) => code === 'alias-follows').map(({ message }) => message);
    expect(messages.flatMap((message) => message.split('\n  ').slice(1))).toEqual(followers);
  });

  test('is not changed through an alias, nor is a permission that was not named', () => {
    expect(refusal({ ...BASE, [PATHS.config]: shared }, set('same.k', '[]'))).toMatch(/^alias-conflict/);
    const allow = (project) => planSet(project, 'policy', 'web.read', 'allow');
    expect(refusal('//- policy\nweb:\n  read: &c ask\n  write: *c', allow)).toMatch(/^alias-conflict.*yaml:3/);
  });
});

test('set can mend an empty Config, although that reveals errors in the prompts', () => {
  const files = { ...BASE, [PATHS.config]: '', [PATHS.system]: 'In {{ variables.region }}.\n' };
  expect(write(files, set('metadata.name', 'x')).changed).toEqual({ [PATHS.config]: 'metadata:\n  name: x\n' });
});

test('set repeats no old warning about another key', () => {
  const fixture = '//- policy\ntools: { allow: [weather], deny: [weather] }';
  expect(write(fixture, (project) => planSet(project, 'policy', 'web.read', 'ask')).said).toEqual([]);
});

test('a secret stays hidden where an alias carries it', () => {
  const fixture = '//- config\nmetadata: { name: a }\npassword: &p made-up\nlogin: *p';
  const project = projectOf(fixture);
  expect(getValue.run(project, { kind: 'config', key: 'login' }, {})).toEqual({ key: 'login', value: '******' });
  expect(JSON.stringify(itemsOf(project, 'config'))).not.toContain('made-up');
  expect(write(fixture, set('login', 'me')).details).toEqual({ key: 'login', before: '******', after: 'me' });
});

describe('numbers keep their digits', () => {
  const ID = '1234567890123456789';
  const NUMBERS = `//- config\nmetadata: { name: a }\nvariables: { n: 3.1, ids: [${ID}] }`;
  test.each([
    ['new', '3.10', 'new: 3.10', 1],
    ['n', '3.10', 'n: 3.10', 1],
    ['n', ID, `n: ${ID}`, 1],
    ['n', '1.5e-30', 'n: 1.5e-30', 0],
    ['ids', '[1234567890123456788, "1.0", 2]', 'ids: [1234567890123456788, "1.0", 2]', 1],
  ])('%s %s', (key, given, written, count) => {
    const { files, notices } = write(NUMBERS, set(`variables.${key}`, given));
    expect(files[PATHS.config]).toContain(written);
    expect(notices.filter(({ code }) => code === 'number-differs')).toHaveLength(count);
  });

  test('as text, when read, and not when they came rounded', () => {
    const { files } = write(NUMBERS, (project) => planSet(project, 'config', 'variables.n', '3.10', { text: true }));
    expect(files[PATHS.config]).toContain('n: "3.10"');
    expect(JSON.stringify(getValue.run(projectOf(NUMBERS), { kind: 'config', key: 'variables' }, {}))).toContain(ID);
    expect(refusal(NUMBERS, set('variables.ids', [Number(ID)]))).toMatch(/^wrong-type/);
  });
});
