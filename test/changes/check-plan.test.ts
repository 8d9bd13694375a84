import { describe, expect, test } from 'vitest';
import { type Change, changeOf } from '../../server/engine/base/change.ts';
import { checkPlan } from '../../server/engine/check/check-plan.ts';
import { BASE, PATHS, parseFixture, projectOf } from '../support/fixture.ts';
import { replacing } from './writes.ts';

const NODES = 'abilities/general/nodes';

/** Edits are `[file, old text, new text]`. */
function check(fixture: string, edits: string[][], rest: Partial<Change> = {}, mayAdd?: string[]) {
  const { files } = parseFixture(fixture);
  const change = changeOf({
    ...rest,
    edits: edits.map(([path, from, to]) => replacing(path!, from!, to!, files[path!])),
  });
  return checkPlan(projectOf(files), { change, mayAdd });
}

const USES_SKILL = '//- respond\nname: R\nskills: [parse_intent]\n';
const DELETE_SKILL = { deletions: ['skills/parse_intent'] };

describe('a new error refuses the write', () => {
  test('with its file, line and message', () => {
    expect(() => check(USES_SKILL, [], DELETE_SKILL)).toThrow(
      expect.objectContaining({
        code: 'adds-error',
        message: expect.stringMatching(/respond\/node.yaml:2: .*"parse_intent"/),
      }),
    );
  });

  test.each([
    ['a rule that is off', `${USES_SKILL}//- settings\nrules: { ref-unresolved: 'off' }`],
    ['an ignored file', `${USES_SKILL}//- settings\nignore: [abilities]`],
    ['a comment', '//- respond\nname: R\nskills: [parse_intent] # trismind-ignore: ref-unresolved'],
    ['an old error like it on the same line', '//- respond\nname: R\nskills: [nothing, parse_intent]'],
  ])('in spite of %s', (_, fixture) => expect(() => check(fixture, [], DELETE_SKILL)).toThrow('"parse_intent"'));

  test('even if it mends another in the same file', () => {
    const edits = [
      [PATHS.respond, 'nothing', ''],
      [PATHS.respond, 'weather', 'other'],
    ];
    expect(() => check('//- respond\nname: R\nskills: [nothing]\ntools: [weather]', edits)).toThrow('"other"');
  });

  test('when the settings make an error of a warning', () => {
    const edits = [[PATHS.skill, 'name: parse_intent', 'name: other']];
    expect(check('', edits)).toEqual([]);
    expect(() => check('//- settings\nrules: { skill-name: error }', edits)).toThrow('skill-name');
  });

  test('when it is a cycle', () => {
    const edits = [[PATHS.plan, 'Plan', 'Plan\nschedule: { after: [respond] }']];
    expect(() => check('//- respond\nname: R\nschedule: { after: [plan] }', edits)).toThrow('dependency-cycle');
  });
});

test('an error that the plan may add is a notice', () => {
  expect(check(USES_SKILL, [], DELETE_SKILL, ['ref-unresolved'])).toEqual([
    { code: 'ref-unresolved', message: expect.stringContaining('parse_intent'), file: PATHS.respond, line: 2 },
  ]);
});

describe('an earlier error does not block', () => {
  test('on another line, with another suggestion', () => {
    const fixture = '//- respond\nname: R\nskills:\n  - parse_intent\n  - parse_intnet';
    expect(check(fixture, [[PATHS.respond, '  - parse_intent\n', '']], DELETE_SKILL)).toEqual([]);
  });

  test('under another path', () => {
    const fixture = `//- respond\nskills: [nothing]\n//- ${NODES}/plan/prompt.md (gone)`;
    expect(check(fixture, [], { moves: [{ from: 'abilities/general', to: 'abilities/other' }] })).toEqual([]);
  });

  test('under another name', () => {
    const moves = [{ from: 'tools/mcp/github', to: 'tools/mcp/hub' }];
    expect(check('//- respond\nname: R\ntools: [github/erase]', [[PATHS.respond, 'github', 'hub']], { moves })).toEqual(
      [],
    );
  });

  test('when an unknown tool turns out to be disabled', () => {
    const creations = [{ path: 'tools/mcp/hub/config.yaml', content: BASE[PATHS.server]! }];
    expect(check('//- respond\nname: R\ntools: [hub/erase]', [], { creations })).toEqual([]);
  });

  test('when a cycle is reported on another Node', () => {
    const fixture =
      '//- plan\nname: P\nschedule: { after: [respond] }\n//- respond\nname: R\nschedule: { after: [plan] }';
    const edits = [
      [PATHS.respond, 'plan', 'zoom'],
      [PATHS.ability, 'plan, respond', 'respond, zoom'],
      [PATHS['ability.md'], '`plan`', '`zoom`'],
    ];
    expect(check(fixture, edits, { moves: [{ from: `${NODES}/plan`, to: `${NODES}/zoom` }] })).toEqual([]);
  });
});
