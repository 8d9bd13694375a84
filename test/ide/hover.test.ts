import { parser } from '@lezer/markdown';
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { setLanguage } from '../../server/engine/base/language.ts';
import { referencesForEditing } from '../../server/engine/ide/half-typed.ts';
import { hover } from '../../server/engine/ide/hover/hover.ts';
import { paragraph, toMarkdown, toPlainText } from '../../server/engine/ide/hover/markup.ts';
import { exampleFiles } from '../../server/engine/integrations/init/example-files.ts';
import { referenceIndexOf } from '../../server/engine/model/reference-index.ts';
import { BASE, PATHS, parseFixture, projectOf } from '../support/fixture.ts';

/** The Markdown's lines, without the empty ones. */
function hovering(fixture: string, render = toMarkdown) {
  const { files, cursor } = parseFixture(fixture);
  const found = hover(projectOf(files), cursor!.file, cursor!.offset);
  return found && render(found.blocks).split(/\n+/);
}

const ASSUMED = "The order of the Policy's rules is assumed.";

afterEach(() => {
  setLanguage('en');
  vi.restoreAllMocks();
});

describe('fields', () => {
  test('a key has its type, documentation, values and default', () => {
    const lines = hovering('//- server\ntools:\n  - ena$0bled: true\n    half-typ')!;
    expect([lines.length, lines[0], lines[2]]).toEqual([3, '`enabled`: boolean', 'Default: `false`']);
    const control = hovering('//- policy\nweb: {re$0ad: ask}')!;
    expect(control.slice(2).map((line) => line.split(':')[0])).toEqual(['- `allow`', '- `ask`', '- `deny`']);
  });

  test("a project's own schema speaks, as text", () => {
    const schema = { required: ['tier'], properties: { tier: { type: 'string', description: '<b>Use</b> `gold`.' } } };
    const fixture = `//- settings\nschemas: {node: n.json}\n//- n.json\n${JSON.stringify(schema)}\n//- respond\nti$0er: a`;
    expect(hovering(fixture)).toEqual(['`tier`: string, required', '\\<b>Use\\</b> `gold`.']);
  });

  test.each(['name: Re$0spond', 'mys$0tery: 1', 'skills: [miss$0ing]', '# na$0me'])('nothing at %j', (text) =>
    expect(hovering(`//- respond\n${text}`)).toBeUndefined(),
  );
});

describe('resources', () => {
  test('a Skill has its description and users', () => {
    expect(hovering('//- plan\nskills: [parse_intent]\n//- respond\nskills: [parse_$0intent]')).toEqual([
      '**Skill** `parse_intent`',
      'Finds what the user wants.',
      'Used by `general/plan`, `general/respond`',
    ]);
  });

  test('a Node', () => {
    expect(hovering('//- plan\nname: Plan\noutputs: {steps: {}}\n//- ability.md\nFirst ´pl$0an´.')).toEqual([
      '**Node** `general/plan`: Plan',
      'Plans the answer.',
      'Outputs: `steps`',
      'Used by `general`',
    ]);
  });

  test('a Tool has its signature, docstring and control, in either language and format', () => {
    const fixture = '//- policy\ntools: {allow: [weather]}\n//- respond\ntools: [wea$0ther]';
    expect(hovering(fixture)).toEqual([
      '**Tool** `weather`',
      '```python',
      'def weather(city: str) -> str',
      '```',
      'Return the forecast.',
      `Control: **allow**, by \`tools.allow\`. ${ASSUMED}`,
      'Used by `general/respond`, `trismind/policy.yaml`',
    ]);
    setLanguage('zh');
    expect(hovering(fixture, toPlainText)!.slice(-2)).toEqual([
      '控制方式：allow（依据 tools.allow）。Policy 规则的顺序是假定的。',
      '使用者：general/respond、trismind/policy.yaml',
    ]);
  });

  test('an MCP tool has its inputs and permissions, and counts the users of "*"', () => {
    const lines = hovering(`
      //- plan
      tools: [github/*]
      //- server
      tools:
        - name: sea$0rch
          description: Finds code.
          enabled: true
          permissions: [read, network]
          input_schema:
            required: [query]
            properties: {query: {type: string, description: What to find.}, page: {}}
    `);
    expect(lines).toEqual([
      '**MCP tool** `github/search`',
      'Finds code.',
      'Inputs:',
      '- `query` (string, required): What to find.',
      '- `page`',
      'Permissions: `read`, `network`',
      `Control: **ask**, as the Policy is silent. ${ASSUMED}`,
      'Used by `general/plan`',
    ]);
  });

  test('an input, while its Node is half-typed', () => {
    const node = 'inputs:\n  days: {type: integer, required: true, default: 3}\n  ci';
    expect(hovering(`//- respond\n${node}\n//- prompt\n{{ inputs.da$0ys }} {{`)).toEqual([
      '**Input** `days`: integer, required',
      'Default: `3`',
    ]);
  });

  test('many users are cut, and left out while a large project is being indexed', () => {
    const files = { ...BASE };
    for (let n = 100; n < 500; n++) files[`abilities/general/nodes/n${n}/node.yaml`] = 'skills: [parse_intent]';
    const project = projectOf(files);
    const last = () => toPlainText(hover(project, PATHS.skill, 12)!.blocks.slice(-1));
    let now = 0;
    vi.spyOn(performance, 'now').mockImplementation(() => now++);
    expect(last()).toBe('Finds what the user wants.');
    referenceIndexOf(project).update();
    expect(last()).toBe('Used by general/n100, general/n101, general/n102, general/n103, general/n104 and 395 more');
  });

  test('every reference of the example project has one', () => {
    const files = exampleFiles();
    const project = projectOf(files);
    const references = Object.keys(files).flatMap((file) => referencesForEditing(project, file));
    expect(references.length).toBeGreaterThan(20);
    expect(references.filter(({ file, start }) => hover(project, file, start)?.span.start !== start)).toEqual([]);
  });
});

describe('secrets', () => {
  test('a variable has its value, masked when it is sensitive', () => {
    const config = '//- config\nvariables:\n  db: {host: h, password: hunter22}\n';
    expect(hovering(`${config}//- prompt\n{{ variables.d$0b }}`)).toEqual([
      '**Variable** `variables.db`',
      '```json',
      '{',
      '  "host": "h",',
      '  "password": "******"',
      '}',
      '```',
      'Used by `general/respond`',
    ]);
  });

  test.each([
    '//- config\nvariables:\n  secrets:\n    gi$0t: hunter22',
    '//- config\nvariables:\n  api: {ke$0y: hunter22}',
    '//- config\nvariables:\n  u$0rl: https://me:hunter22@db.example',
    '//- config\nvariables:\n  password\n  gi$0t: hunter22',
    '//- config\nintegrations:\n  password: &p hunter22\nvariables:\n  lo$0gin: [*p]',
    '//- respond\ninputs:\n  tok$0en: {default: hunter22}',
    '//- server\nid: git$0hub\ntype: remote\nurl: https://a.example/?api_key=hunter22',
    '//- server\nid: git$0hub\ntype: local\ncommand: run\nargs: [--token, hunter22]',
    '//- server\ntools:\n- name: sea$0rch\n  description: hunter22\nhalf-typ',
    '//- tool\ndef wea$0ther(api_key: str = "hunter22") -> str: ...',
  ])('none shows for %j', (fixture) => expect(hovering(fixture)!.join('\n')).not.toContain('hunter22'));
});

describe('project text stays text', () => {
  const kindsIn = (markdown: string) => {
    const kinds = new Set<string>();
    parser.parse(markdown).iterate({ enter: ({ name }) => void kinds.add(name) });
    return [...kinds].filter((kind) => !['Document', 'Paragraph', 'Escape'].includes(kind));
  };
  const hostile = fc.string({
    unit: fc.constantFrom(...'`*_[]()<>!#-+=~|&;\\ \t\n\r1.a中'.split(''), '```', '    ', '&amp;'),
  });

  test('in a paragraph', () => {
    fc.assert(fc.property(hostile, (text) => kindsIn(toMarkdown(paragraph(text))).length === 0));
  });

  test('in code', () => {
    expect(toMarkdown([{ source: 'a\n````\n# b', language: 'text' }])).toBe('`````text\na\n````\n# b\n`````');
    expect(toMarkdown([{ line: [{ code: 'a`\n\n[b](c)' }] }])).toBe('`` a`  [b](c) ``');
  });

  test('and ordinary words get no backslashes', () =>
    expect(toMarkdown(paragraph('Calls parse_intent (v1.2) - fast, 100%!'))).toBe(
      'Calls parse_intent (v1.2) - fast, 100%!',
    ));
});
