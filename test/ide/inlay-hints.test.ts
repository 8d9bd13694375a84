import { expect, test } from 'vitest';
import { applyEdits } from '../../server/engine/base/text.ts';
import { inlayHints } from '../../server/engine/ide/inlay-hints.ts';
import { BASE, PATHS, projectOf } from '../support/fixture.ts';

const FILES = {
  ...BASE,
  [PATHS.policy]: 'tools:\n  allow: [weather, github/*, github/erase]\n  deny: [github/erase]',
  [PATHS.server]: 'tools: [{name: search, enabled: true}, {name: erase, enabled: true}]',
  [PATHS.plan]: 'outputs: {steps: {type: array}}',
};

function hinted(file: string, text = FILES[file], files = {}, range = { start: 0, end: text.length }) {
  const hints = inlayHints(projectOf({ ...FILES, ...files, [file]: text }), file, range);
  return applyEdits(
    text,
    hints.map(({ offset, label }) => ({ start: offset, end: offset, text: `«${label}»` })),
  );
}

test.each([
  'tools: [weather«allow», "github/erase"«deny», github/*«deny, allow», missing, github/missing]',
  'tools:\n  - weather«allow» # 天气\nhalf-typ',
  'inputs:\n  a: {from: plan.steps«(array)»}\n  b: {from: plan.missing}',
])('%j', (expected) => expect(hinted(PATHS.respond, expected.replace(/«.*?»/g, ''))).toBe(expected));

test('in the Policy, only where another entry wins', () => {
  expect(hinted(PATHS.policy)).toBe(
    'tools:\n  allow: [weather, github/*«deny, allow», github/erase«deny»]\n  deny: [github/erase]',
  );
});

test('only in the range', () => {
  const range = { start: 0, end: 16 };
  expect(hinted(PATHS.respond, 'tools: [weather, github/erase]', {}, range)).toBe(
    'tools: [weather«allow», github/erase]',
  );
});

test('no control while the Policy is broken', () => {
  expect(hinted(PATHS.respond, 'tools: [weather]', { [PATHS.policy]: 'tools: [' })).toBe('tools: [weather]');
});
