import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { usesOf } from '../../../server/engine/ide/navigation/uses.ts';
import { planSymbolRename } from '../../../server/engine/ide/rename/plan.ts';
import { renameableAt } from '../../../server/engine/ide/rename/prepare.ts';
import { exampleFiles } from '../../../server/engine/integrations/init/example-files.ts';
import { referencesIn } from '../../../server/engine/model/reference-index.ts';
import { type SymbolId, symbolKey, variableId } from '../../../server/engine/model/reference.ts';
import { diagnosticsOf, PATHS, projectOf } from '../../support/fixture.ts';
import { open, textOf } from '../navigation/support.ts';
import { editedTexts, filesAfter } from './support.ts';

const EDITOR = { movesFolders: true, unsavedFiles: [] as string[] };

function rename(fixture: string, newName: string, editor = EDITOR) {
  const { project, file, offset } = open(fixture);
  const { change, notices } = planSymbolRename(project, renameableAt(project, file, offset)!.symbol, newName, editor);
  return { texts: editedTexts(change.edits), moves: change.moves, notices };
}

describe('prepare', () => {
  test.each([
    ['//- respond\ntools: ["git$0hub/search"]', 'github'],
    ['//- respond\ninputs: { a: { from: plan$0.steps } }', 'plan'],
    ['//- prompt\n{{ variables["reg$0ion"] }}', 'region'],
    ['//- config\nvariables: { "a.$0b": 1 }', 'a.b'],
    ['//- tool\ndef wea$0ther(): ...', 'weather'],
    ['//- ability.md\n- [pl$0an](nodes/plan/)', 'plan'],
    ['//- respond\nskills: [parse_$0intent,', 'parse_intent'],
  ])('in %j offers %s', (fixture, name) => {
    const { project, file, offset } = open(fixture);
    const found = renameableAt(project, file, offset)!;
    expect([found.name, textOf(project, { file, ...found.span })]).toEqual([name, name]);
  });

  test('offers nothing on plain text', () => {
    const { project, file, offset } = open('//- respond\nname: Res$0pond');
    expect(renameableAt(project, file, offset)).toBeUndefined();
  });
});

test('a Tool moves, with its function and every reference', () => {
  const fixture = `
    //- respond
    name: Respond
    tools: [wea$0ther] # the weather
    //- tool
    def weather(days: int) -> str:
        return weather(days - 1) if days else "weather"`;
  expect(rename(fixture, 'forecast')).toMatchObject({
    moves: [{ from: 'tools/local/weather', to: 'tools/local/forecast' }],
    texts: {
      respond: 'name: Respond\ntools: [forecast] # the weather\n',
      tool: 'def forecast(days: int) -> str:\n    return forecast(days - 1) if days else "weather"\n',
    },
  });
});

test("an input changes in its own Node's prompt alone", () => {
  const fixture = `
    //- respond
    name: Respond
    inputs: { city: { type: string } }
    //- prompt
    {% set i = inputs %}{{ i.city }} {{ inputs.ci$0ty | upper }} {{ inputs['city'] }} city
    //- plan
    name: Plan
    inputs: { city: { type: string } }`;
  expect(rename(fixture, '城市').texts).toEqual({
    respond: 'name: Respond\ninputs: { 城市: { type: string } }\n',
    prompt: "{% set i = inputs %}{{ i.城市 }} {{ inputs.城市 | upper }} {{ inputs['城市'] }} city\n",
  });
});

test('an output changes in each "from"', () => {
  const fixture = `
    //- plan
    name: Plan
    outputs: { st$0eps: { type: array } }
    //- respond
    name: Respond
    inputs: { steps: { type: array, from: plan.steps } }`;
  expect(rename(fixture, 'todo').texts).toEqual({
    plan: 'name: Plan\noutputs: { todo: { type: array } }\n',
    respond: 'name: Respond\ninputs: { steps: { type: array, from: plan.todo } }\n',
  });
});

test.each([
  ['home-town', 'home-town', 'variables["home-town"].name'],
  ['items', 'items', 'variables["items"].name'],
  ['no', '"no"', 'variables.no.name'],
])('a variable renamed to %s is written as each language needs', (name, key, use) => {
  const fixture = `
    //- config
    metadata: { name: x }
    variables:
      sh$0op: { name: x } # kept
    //- system
    {{ variables.shop.name }}`;
  expect(rename(fixture, name).texts).toEqual({
    config: `metadata: { name: x }\nvariables:\n  ${key}: { name: x } # kept\n`,
    system: `{{ ${use} }}\n`,
  });
});

test('a string that may mean the old key is pointed out', () => {
  const fixture = `
    //- system
    The "region" is {{ variables.$0region }}.
    {% if "region" in variables %}x{% endif %}`;
  expect(rename(fixture, 'area').notices).toMatchObject([{ code: 'mention-left', file: PATHS.system, line: 2 }]);
});

describe('refuses', () => {
  const SKILL = '//- respond\nname: a\nskills: [$0parse_intent]\n';
  const VARIABLE = '//- system\n{{ variables.$0region }}\n';
  const OUTPUT = '//- plan\nname: a\noutputs: { $0steps: { type: array }, other: }\n';

  test.each([
    ['a bad id', SKILL, 'Parse It', 'id-invalid', 'parse-it'],
    ['a taken id', `${SKILL}//- skills/other/SKILL.md`, 'other', 'id-taken', 'other'],
    ['a taken key', OUTPUT, 'other', 'id-taken', 'outputs'],
    ['an empty key', VARIABLE, '', 'id-invalid', 'one line'],
    ['a key that a template would have to escape', VARIABLE, "it's", 'id-invalid', 'quotes'],
    ['while a referrer does not parse', `${SKILL}//- plan\nskills: [`, 'other', 'file-broken', PATHS.plan],
    ['while a prompt does not parse', `${VARIABLE}//- prompt\n{{ a`, 'area', 'file-broken', PATHS.prompt],
    ['while the declaration does not parse', `${VARIABLE}//- config\na: [`, 'area', 'file-broken', PATHS.config],
    [
      'an id under an unknown key',
      `${SKILL}//- plan\nfallback: parse_intent`,
      'other',
      'possible-reference',
      'skill rename parse_intent other --force',
    ],
    [
      'an output under an unknown key',
      `${OUTPUT}//- respond\nskip_if: [plan.steps]`,
      'todo',
      'possible-reference',
      'skip_if',
    ],
    ['an MCP tool', '//- respond\ntools: [github/$0search]', 'find', 'not-renameable', 'server'],
    ['a key of the format', '//- system\n{{ metadata.$0name }}', 'title', 'not-renameable', 'TrisMind'],
    ['a misspelt resource', '//- respond\nskills: [$0parse_intnet]', 'other', 'not-found', 'parse_intent'],
    ['a misspelt variable', '//- system\n{{ variables.$0regoin }}', 'area', 'not-found', 'region'],
    [
      'a name that adds an error',
      `${VARIABLE}//- settings\nschemas: { config: c.json }\n//- c.json\n{ "properties": { "variables": { "required": ["region"] } } }`,
      'area',
      'adds-error',
      'region',
    ],
  ])('%s', (_name, fixture, newName, code, part) => {
    expect(() => rename(fixture, newName)).toThrow(
      expect.objectContaining({ code, message: expect.stringContaining(part) }),
    );
  });

  test('a move that the editor cannot make safely, and names the command', () => {
    expect(() => rename(SKILL, 'other', { ...EDITOR, movesFolders: false })).toThrow(/trismind\.rename/);
    expect(() => rename(SKILL, 'other', { ...EDITOR, unsavedFiles: [PATHS.skill] })).toThrow(
      /SKILL\.md.*trismind\.rename/,
    );
    expect(rename(SKILL, 'other', { ...EDITOR, unsavedFiles: [PATHS.respond] }).moves).toHaveLength(1);
  });
});

test('each name in the example can be renamed, which leaves it valid, and renamed back to the same bytes', async () => {
  const files = exampleFiles();
  const project = projectOf(files);
  const references = Object.keys(files).flatMap((file) => referencesIn(project, file));
  const renameable = references.filter(({ target }) => !['mcp-tool', 'file', 'ability-field'].includes(target.kind));
  expect(new Set(renameable.map(({ target }) => target.kind)).size).toBe(9);
  for (const { target, name } of new Map(renameable.map((found) => [symbolKey(found.target), found])).values()) {
    const renamed = filesAfter(files, planSymbolRename(project, target, 'zebra', EDITOR).change);
    expect(await diagnosticsOf(renamed)).toEqual([]);
    const symbol = { kind: target.kind, id: `${target.id.slice(0, -name.length)}zebra` };
    expect(filesAfter(renamed, planSymbolRename(projectOf(renamed), symbol, name, EDITOR).change)).toEqual(files);
  }
});

test('whatever a key is renamed to, it keeps its uses', () => {
  const { project, files } = open(`
    //- plan
    name: Plan
    outputs: { steps: { type: array } }
    //- respond
    name: Respond
    inputs:
      todo: { type: array, from: plan.steps }
    //- prompt
    {{ inputs.todo | default("") }} {{ inputs['todo'] | default("") }}
    {% if variables.region is defined %}{{ variables["region"] }}{% endif %}`);
  const symbols: ((name?: string) => SymbolId)[] = [
    (name = 'steps') => ({ kind: 'output', id: `general/plan.${name}` }),
    (name = 'todo') => ({ kind: 'input', id: `general/respond.${name}` }),
    (name = 'region') => ({ kind: 'variable', id: variableId(['variables', name]) }),
  ];
  const pieces = [...'a1 .-/:#,{}%[&*²城'.split(''), '😀', '<<', 'null', 'in', 'keys', '__proto__', '}}', '%}'];
  const names = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 3 }).map((parts) => parts.join(''));
  fc.assert(
    fc.property(fc.constantFrom(...symbols), names, (symbol, name) => {
      const after = projectOf(filesAfter(files, planSymbolRename(project, symbol(), name, EDITOR).change));
      expect(usesOf(after, symbol(name))).toHaveLength(usesOf(project, symbol()).length);
    }),
  );
});
