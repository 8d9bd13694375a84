import { Ajv } from 'ajv';
import { describe, expect, test } from 'vitest';
import { decisionFor } from '../../server/engine/model/controls.ts';
import { formatPlace, parsePlace } from '../../server/engine/model/field-map/place.ts';
import { expectDiagnostics, projectOf } from '../support/fixture.ts';

test('a place reads back as it is written', () => {
  const places = [
    '.',
    'a.b',
    'a.*',
    'a[]',
    'a[x.y]',
    'a[*]',
    'not a.*.b',
    '\\not a',
    'not \\not a',
    'a[*] = deny',
    'a[*].mode = block',
    'a.* = deny',
    'a.*.mode = block',
    '[tool].effect = deny',
    'a\\.b.*.c',
  ];
  for (const text of places) expect(formatPlace(parsePlace(text)!)).toBe(text);
  expect(parsePlace('规则［工具］．效果＝拒绝')).toEqual(parsePlace('规则[工具].效果 = 拒绝'));
  for (const text of ['', 'a..b', 'a[', 'a = b', 'a[x].y', 'a[*].y', 'a[x.*]'])
    expect(parsePlace(text), text).toBeUndefined();
});

describe('a map at fault', () => {
  test('is reported on its line, and the other lines apply', () =>
    expectDiagnostics(`
      //- settings
      fields:
        node:
          skills: uses
          tools: uses
          ^^^^^ field-map: "tools" and "skills" cannot both be at "uses"
          after: needs
          ^^^^^ field-map: Did you mean "schedule.after"?
          description: knowledge
          ^^^^^^^^^^^ field-map: Give "knowledge" a line too
          name: title[id]
          ^^^^ field-map: cannot take the form
          runtime.model: a..b
          ^^^^^^^^^^^^^ field-map: is not a place
          inputs.*.from: source
          ^^^^^^^^^^^^^ field-map: must start with "inputs.*"
          id: key
          ^^ field-map: also said to be absent
          absent: [id]
          ignore: [uses]
                   ^^^^ field-map: cannot both be
        policy:
          tools.allow: rules.* = ok
          tools.ask: rules.* = ok
          ^^^^^^^^^ field-map: cannot both be
          words: {deny: allow}
                  ^^^^ field-map: cannot both be "allow"
        notation:
          output: <node>
          ^^^^^^ field-map: must hold <node> and <output>
        prompt:
          inputs: my inputs
          ^^^^^^ field-map: A prompt cannot read
      //- plan
      name: Plan
      uses: [nothing]
             ^^^^^^^ ref-unresolved: Unknown skill
    `));

  test('two fields may swap their keys, and one may lie where its parent was', () =>
    expectDiagnostics(`
      //- settings
      fields:
        node: {skills: tools, tools: skills, schedule.after: schedule, schedule.when: when}
      //- respond
      {name: Respond, skills: [weather], tools: [parse_intent], schedule: [plan], when: Always}
    `));
});

test("typos and faults are told in the project's spelling", () =>
  expectDiagnostics(`
    //- settings
    fields:
      node:
        name: title
        tools: resources.tool_ids
        inputs: params[name]
        inputs.*.from: params.*.source
        ignore: [retries]
      notation:
        mcp-tool: <server>.<tool>
        output: \${<node>.<output>}
    //- plan
    titel: Plan
    ^^^^^ schema: the required key "title" is missing
    retrise: 2
    ^^^^^^^ warning unknown-key: Did you mean "retries"?
    //- respond
    title: Respond
    resources:
      tool_idz: []
      ^^^^^^^^ warning unknown-key: Did you mean "tool_ids"?
      tool_ids: [github.serach, github/search, github.erase]
                 ^^^^^^^^^^^^^ ref-unresolved: Did you mean "github.search"?
                                ^^^^^^^^^^^^^ ref-unresolved: writes it as "github.search"
                                               ^^^^^^^^^^^^ mcp-tool-disabled: "github.erase"
    params:
      - {name: days, type: integer, source: plan.days}
                                            ^^^^^^^^^ ref-unresolved: Write it as "\${node.output}"
      - {name: days, type: string, sorce: x}
               ^^^^ duplicate-entry
                                   ^^^^^ warning unknown-key: Did you mean "source"?
  `));

test('a name twice in a list of items, or in two places, is a duplicate', () =>
  expectDiagnostics(`
    //- settings
    fields:
      node:
        skills: skills[id]
        tools: [local, remote]
    //- plan
    name: Plan
    skills: [{id: parse_intent}, parse_intent]
                                 ^^^^^^^^^^^^ duplicate-entry
    local: [weather]
    remote: [github/search, weather]
                            ^^^^^^^ duplicate-entry
  `));

test('one list may hold several kinds of name', () =>
  expectDiagnostics(`
    //- settings
    fields:
      node:
        skills: uses[id].kind = skill
        tools: uses[id].kind = tool
    //- plan
    name: Plan
    uses:
      - {kind: skill, id: parse_intent}
      - {kind: tool, id: [weather, parse_intent]}
                                   ^^^^^^^^^^^^ ref-unresolved: Unknown tool
      - {kind: tol, id: weather}
               ^^^ schema: Did you mean "tool"?
  `));

test('a port may be one word', () =>
  expectDiagnostics(`
    //- settings
    fields:
      node:
        outputs.*.type: outputs.*
        inputs.*.from: inputs.*
    //- plan
    name: Plan
    outputs: {days: integer, city: {type: string}, when: date}
                                                         ^^^^ schema
    //- respond
    name: Respond
    inputs:
      city: plan.city
      nights: plan.nights
              ^^^^^^^^^^^ ref-unresolved
      days: {type: string, from: plan.days}
                                 ^^^^^^^^^ type-mismatch
  `));

test('a port takes enum, items and properties', () =>
  expectDiagnostics(`
    //- plan
    name: Plan
    inputs:
      seat: {type: string, enum: [aisle, window]}
      tags: {type: array, items: string}
                                 ^^^^^^ schema
    outputs:
      days: {type: array, items: {type: integer}}
      trip: {type: object, properties: {city: {type: string}}}
  `));

test('fields that a project lacks are not asked for', () =>
  expectDiagnostics(`
    //- settings
    fields:
      ability: {absent: [name, nodes]}
      node: {absent: [name], outputs: 'outputs[]'}
      mcp: {tools: tools.*, absent: [type, tools.*.enabled, tools.*.permissions]}
      retrieval: {absent: [knowledge.*.path]}
    //- ability
    description: Answers.
    //- plan
    outputs: [days]
    //- respond
    tools: [github/search]
    inputs: {days: {type: integer, from: plan.days}}
    //- server
    command: github-server
    tools:
      search:
    //- retrieval
    knowledge: {guides: {top_k: 3}}
  `));

test('a plain reference is checked, and orders nothing', () =>
  expectDiagnostics(`
    //- settings
    fields:
      node:
        references: {next: node}
      policy:
        references: {special.*: tool}
    //- plan
    {name: Plan, next: respond}
    //- respond
    {name: Respond, next: [plan, gone]}
                                 ^^^^ ref-unresolved
    //- policy
    special: {weather: x, wether: y}
                          ^^^^^^ ref-unresolved: Did you mean "weather"?
  `));

test("the map gives its meaning to a place that the project's schema marks", () =>
  expectDiagnostics(`
    //- settings
    schemas: {node: node.json}
    fields:
      node: {schedule.after: needs}
    //- node.json
    {"required": ["owner"], "properties": {"needs": {"items": {"x-trismind-ref": "node"}}, "also": {"x-trismind-ref": "skill"}}}
    //- plan
    {owner: me, needs: [plan], also: gone}
                        ^^^^ dependency-cycle
                                     ^^^^ ref-unresolved
    //- respond
    name: Respond
    ^^^^^^^^^^^^^ schema: "owner"
  `));

test('controls can stand beside the other keys of the Policy', () => {
  const project = projectOf(`
    //- settings
    fields:
      policy: {tools.allow: tools.* = true, tools.deny: tools.* = false, absent: [tools.ask]}
    //- policy
    tools: {default_control: ask, weather: true, github/*: false}
  `);
  const controls = ['weather', 'github/search', 'other'].map((tool) => decisionFor(project, tool)?.control);
  expect(controls).toEqual(['allow', 'deny', 'ask']);
});

test("the schema that is printed takes the project's files, in any validator", () => {
  const project = projectOf(`
    //- settings
    fields:
      mcp: {.: server, url: server.endpoint, tools: tools.*}
  `);
  const validate = new Ajv({ strict: false }).compile(project.spellingOf('mcp').json);
  expect(
    validate({ server: { type: 'remote', endpoint: 'https://mcp.example' }, tools: { a: { enabled: true } } }),
  ).toBe(true);
  expect(validate({ server: { type: 'remote', url: 'https://mcp.example' } })).toBe(false);
  expect(project.spellingOf('mcp').respell('Check "url", not "other".')).toBe('Check "server.endpoint", not "other".');
});
