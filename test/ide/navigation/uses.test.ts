import { describe, expect, test } from 'vitest';
import { callablesAt, incomingCalls, outgoingCalls } from '../../../server/engine/ide/navigation/call-hierarchy.ts';
import { lensesIn } from '../../../server/engine/ide/navigation/lenses.ts';
import { effectiveUsesOf, highlightsAt, referencesAt, usesOf } from '../../../server/engine/ide/navigation/uses.ts';
import { PATHS, projectOf } from '../../support/fixture.ts';
import { expectPlaces, open } from './support.ts';

describe('references', () => {
  test.each(
    Object.entries({
      'of a Node span YAML and Markdown, and stay in its Ability': `
      //- ability
      entry: plan
             ^^^^
      nodes: [pl$0an, respond]
              ^^^^
      //- ability.md
      Run ´plan´, see [it](nodes/plan/prompt.md), then plan.
           ^^^^
                                 ^^^^
      //- respond
      inputs: { a: { from: plan.steps } }
                           ^^^^
      //- abilities/other/ability.yaml
      nodes: [plan]`,
      'on the server in a tool name are those of the server': `
      //- respond
      tools: [git$0hub/search, github/*, github]
              ^^^^^^
                             ^^^^^^`,
      'on the tool in a tool name are those of the tool': `
      //- respond
      tools: [github/$0search, github/erase]
                     ^^^^^^
      //- policy
      tools: { deny: [github/search] }
                             ^^^^^^`,
      'of a variable include those of its keys': `
      //- config
      variables: { sh$0op: { name: x } }
      //- system
      {{ variables.shop.name }} {{ variables['shop'] }} {# variables.shop #}
                   ^^^^
                                              ^^^^`,
      'include other files that are half-typed': `
      //- skill
      ---
      name: parse_$0intent
      ---
      //- respond
      skills: [parse_intent,
               ^^^^^^^^^^^^`,
      'count an anchor once': `
      //- policy
      tools: { allow: &safe [$0weather], ask: *safe }
                             ^^^^^^^`,
      'on no name are those of the resource': `
      //- skill
      ---
      ---
      Read$0 closely.
      //- respond
      skills: [parse_intent]
               ^^^^^^^^^^^^`,
      'of an unknown name are each use of that name': `
      //- respond
      skills: [$0nope]
               ^^^^
      //- plan
      skills: [nope]
               ^^^^`,
    }),
  )('%s', (_name, fixture) => expectPlaces(fixture, (...at) => referencesAt(...at, false)));

  test('include the declaration on request', () =>
    expectPlaces(
      `
      //- respond
      tools: [$0weather]
              ^^^^^^^
      //- tool
      def weather() -> str: ...
          ^^^^^^^`,
      (...at) => referencesAt(...at, true),
    ));

  test('follow a file as it breaks and is mended', () => {
    const project = projectOf('', { live: true });
    const countWith = (text: string | undefined) => {
      project.store.setUnsaved(PATHS.respond, text);
      return usesOf(project, { kind: 'skill', id: 'parse_intent' }).length;
    };
    expect(['skills: [parse_intent', 'skills: [parse_intent]', 'skills: [', undefined].map(countWith)).toEqual([
      1, 1, 0, 0,
    ]);
  });
});

test.each(
  Object.entries({
    'the same name in this file alone': `
    //- prompt
    {{ variables.reg$0ion }} region {{ variables["region"] }}
                 ^^^^^^ reference
                                                ^^^^^^ reference
    //- system
    {{ variables.region }}`,
    'the declaration too': `
    //- plan
    id: plan
        ^^^^ declaration
    schedule: { after: [$0plan] }
                        ^^^^ reference`,
  }),
)('highlights mark %s', (_name, fixture) =>
  expectPlaces(fixture, (project, file, offset) =>
    highlightsAt(project, file, offset).map((found) => ({ ...found, file, label: found.role })),
  ),
);

describe('call hierarchy', () => {
  const { project } = open(`
    //- ability
    name: 通用
    entry: plan
    nodes: [plan, respond, gone]
    knowledge: [guides]
    //- plan
    name: Plan
    tools: [github/*]
    //- respond
    name: Respond
    schedule: { after: [plan] }
    skills: [parse_intent]
    tools: [weather, github/search]
    inputs: { a: { from: plan.steps } }
    //- policy
    tools: { allow: [weather] }`);
  const summary = (calls) => calls.map(({ other, spans }) => `${other.symbol.id} ×${spans.length}`);

  test.each([
    ['ability', 'general', ['general/plan ×2', 'general/respond ×1', 'guides ×1']],
    ['node', 'general/respond', ['parse_intent ×1', 'weather ×1', 'github/search ×1']],
    ['node', 'general/plan', ['github/search ×1']],
    ['tool', 'weather', []],
  ] as const)('the %s %s calls %j', (kind, id, expected) => {
    expect(summary([...outgoingCalls(project, { kind, id })])).toEqual(expected);
  });

  test.each([
    ['node', 'general/plan', ['general ×2']],
    ['tool', 'weather', ['general/respond ×1']],
    ['mcp-tool', 'github/search', ['general/plan ×1', 'general/respond ×1']],
    ['mcp-tool', 'github/erase', []],
    ['mcp', 'github', ['general/plan ×1', 'general/respond ×1']],
  ] as const)('the %s %s is called by %j', (kind, id, expected) => {
    expect(summary([...incomingCalls(project, { kind, id })])).toEqual(expected);
  });

  test.each([
    [PATHS.respond, 'weather', ['Tool']],
    [PATHS.respond, 'steps', ['Node · Respond']],
    [PATHS.prompt, 'user', ['Node · Respond']],
    [PATHS.ability, 'name', ['Ability · 通用']],
    [PATHS.ability, 'gone', []],
    [PATHS.policy, 'allow', []],
  ])('in %s at %s it starts from %j', (file, needle, expected) => {
    const found = callablesAt(project, file, project.store.text(file)!.indexOf(needle));
    expect(found.map(({ detail }) => detail)).toEqual(expected);
  });
});

test.each(
  Object.entries({
    'a server and each of its tools': `
    //- server
    ^| github 2
    $0tools:
      - { name: search, enabled: true }
                ^^^^^^ github/search 2
      - { name: erase }
                ^^^^^ github/erase 0
    //- respond
    tools: [github/search, github/*]`,
    "a Node's prompt": `
    //- prompt
    ^| general/respond 2
    $0Answer.`,
    "a Tool's function": `
    //- tool
    $0import os
    def weather() -> str: ...
        ^^^^^^^ weather 0`,
    'each Knowledge': `
    //- retrieval
    $0knowledge:
      guides: { path: knowledge/guides }
      ^^^^^^ guides 0`,
    'no other file': `
    //- abilities/general/nodes/plan/description.md
    $0Plans.`,
  }),
)('lenses count the uses of %s', (_name, fixture) =>
  expectPlaces(fixture, (project, file) =>
    lensesIn(project, file).map((lens) => ({
      ...lens,
      file,
      label: `${lens.symbol.id} ${effectiveUsesOf(project, lens.symbol).length}`,
    })),
  ),
);
