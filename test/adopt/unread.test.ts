import { describe, expect, it } from 'vitest';
import { query } from '../../server/engine/api/operations.ts';
import { describeControl } from '../../server/engine/ide/hover/control.ts';
import { refuseUnknownUses } from '../../server/engine/refactor/manage/unknown-uses.ts';
import { diagnosticsOf, expectDiagnostics, projectOf } from '../support/fixture.ts';

const codesOf = async (fixture: string) => (await diagnosticsOf(fixture)).map(({ code }) => code);

describe('an unread key', () => {
  it('says what goes unchecked, and points to adopt', async () => {
    const found = await expectDiagnostics(`
      //- respond
      name: Respond
      depends_on: [plan]
      ^^^^^^^^^^ warning unknown-key
      ^^^^^^^^^^ warning unread-key: order, cycles and types
      //- policy
      tools:
        embargo: [weather]
        ^^^^^^^ warning unread-key: allowed or denied
      //- config
      metadata: {name: x}
      start: general
      ^^^^^ warning unread-key: which Ability`);
    for (const { code, message } of found) expect(message.includes('adopt')).toBe(code === 'unread-key');
  });

  it.each([
    'special: {weather: deny}',
    'weather: deny',
    'embargo: {weather}',
    'own: mcp://github/erase',
    'rules: [{tool: github.erase, effect: deny}]',
    '禁用: ["mcp:github/erase"]',
    'own: mcp__github__erase',
    'own: github_erase',
    'own: weather, other',
    'own: [wea*]',
    'servers: {github: {off: [erase]}}',
  ])('is found in the Policy: %s', async (line) => {
    expect(await codesOf(`//- policy\n${line}`)).toEqual(['unread-key']);
  });

  it.each([
    'note: ask before the weather is read',
    'see: https://github.com/erase',
    'level: weather-proof',
    'retries: 2',
  ])('is not one that names nothing: %s', async (line) => expect(await codesOf(`//- policy\n${line}`)).toEqual([]));

  it('is not a near miss, an ignored key or a plain reference, but is one that is unsure', async () => {
    const node = '//- respond\nname: R\nnext: plan\n//- settings\nfields:\n  node:\n    ';
    expect(await codesOf('//- respond\nname: R\nskils: [parse_intent]')).toEqual(['unknown-key']);
    expect(await codesOf(`${node}ignore: [next]`)).toEqual([]);
    expect(await codesOf(`${node}references: {next: node}`)).toEqual([]);
    expect(await codesOf(`${node}unsure: {next: node}`)).toEqual(['unread-key']);
  });

  it('is a key of a forked schema that has lost one of our lists, and not one that the schema only adds', async () => {
    const names = { type: 'array', items: { type: 'string', 'x-trismind-ref': 'node' } };
    const using = (schema) =>
      codesOf(
        `//- respond\nname: R\nneeds: [plan]\n//- settings\nschemas: {node: n.json}\n//- n.json\n${JSON.stringify(schema)}`,
      );
    expect(await using({ properties: { name: {}, needs: names } })).toEqual([]);
    expect(await using({ 'x-trismind-unknown-keys': 'report', properties: { name: {}, needs: names } })).toEqual([
      'unread-key',
    ]);
  });
});

describe('a control', () => {
  const project = projectOf(`
    //- policy
    tools: {default_control: allow, embargo: [github.search]}
    //- respond
    name: R
    tools: [weather, github/search]`);

  it('says so wherever it is shown, if an unread key names the tool', async () => {
    expect((await query(project, 'policy.explain', { tool: 'github/search' })).caveat).toContain('tools.embargo');
    expect(JSON.stringify(describeControl(project, 'github/*'))).toContain('tools.embargo');
    const { controls } = await query(project, 'context', { id: 'general/respond' });
    expect(controls.filter(({ caveat }) => caveat).map(({ tool }) => tool)).toEqual(['github/search']);
    expect(JSON.stringify(await query(project, 'graph', { ability: 'general', format: 'svg' }))).toContain(
      'tools.embargo',
    );
  });

  it('says nothing of another tool', async () => {
    expect(await query(project, 'policy.explain', { tool: 'weather' })).not.toHaveProperty('caveat');
    expect(await query(project, 'policy.explain', { tool: 'github/erase' })).not.toHaveProperty('caveat');
  });
});

describe('possible-reference', () => {
  it.each([
    ['tool', 'weather', '//- policy\nspecial: {weather: deny}'],
    ['tool', 'weather', '//- policy\ntools: {weather: deny}'],
    ['skill', 'parse_intent', '//- respond\nname: R\nskills: {parse_intent: {}}'],
    ['mcp', 'github', '//- policy\nown: [mcp__github__erase]'],
    ['mcp', 'github', '//- respond\nname: R\nown: ["mcp:github/erase"]'],
    ['node', 'general/plan', '//- respond\nname: R\nown: "${{ steps.plan.out.days }}"'],
    ['ability', 'general', '//- config\nmetadata: {name: x}\nstart: general'],
  ])('sees the %s %s in %j', (kind, id, fixture) => {
    expect(() => refuseUnknownUses(projectOf(fixture), { kind, id })).toThrow(/may be a reference/);
  });

  it.each([
    ['node', 'general/plan', '//- respond\nname: R\ninputs: {plan: {type: string}}'],
    ['node', 'general/plan', '//- respond\nname: R\nnote: follow the plan'],
    ['mcp', 'github', '//- config\nmetadata: {name: x}\nintegrations: {github: {host: github.com}}'],
  ])('does not see the %s %s in %j', (kind, id, fixture) => {
    expect(() => refuseUnknownUses(projectOf(fixture), { kind, id })).not.toThrow();
  });
});
