import { describe, expect, test } from 'vitest';
import { applyEdits } from '../../server/engine/base/text.ts';
import { editYaml, formatDocument, formatScalar, type YamlOperation } from '../../server/engine/edit/yaml/edit.ts';

const steps = (path: string) => (path === '' ? [] : path.split('.'));
const set = (path: string, value: unknown): YamlOperation => ({ op: 'set', path: steps(path), value });
const append = (path: string, value: unknown): YamlOperation => ({ op: 'append', path: steps(path), value });
const remove = (path: string): YamlOperation => ({ op: 'remove', path: steps(path) });
const renameKey = (path: string, name: string): YamlOperation => ({ op: 'renameKey', path: steps(path), name });
const replace = (path: string, start: number, end: number, text: string): YamlOperation => {
  return { op: 'replaceInScalar', path: steps(path), start, end, text };
};

const edit = (text: string, operations: YamlOperation[]) => applyEdits(text, editYaml('a.yaml', text, operations));

/** Each case also runs with CRLF and with no last newline. */
function cases(name: string, table: [before: string, operations: YamlOperation[], after: string][]) {
  describe(`${name}`, () => {
    test.each(table)('%j %j', (before, operations, after) => {
      expect(edit(before, operations)).toBe(after);
      expect(edit(before.replaceAll('\n', '\r\n'), operations)).toBe(after.replaceAll('\n', '\r\n'));
      expect(edit(before.slice(0, -1), operations)).toBe(after.slice(0, -1));
    });
  });
}

cases('set', [
  ['a: &x  old   # why\n', [set('a', 'new')], 'a: &x  new   # why\n'],
  ['a: \'x\'\nb: "x"\nc: "x"\n', [set('a', "it's"), set('b', 'y'), set('c', 1)], "a: 'it''s'\nb: \"y\"\nc: 1\n"],
  ['a: x\nb: no\nc: 0x10\n', [set('a', '1.0'), set('b', 'no'), set('c', 16)], 'a: "1.0"\nb: "no"\nc: 0x10\n'],
  ['a:   # why\nb:\n', [set('a', 1), set('b.c', 2)], 'a: 1   # why\nb:\n  c: 2\n'],
  ['# only a comment\n', [set('a.b', 1), set('a.c', [2])], '# only a comment\na:\n  b: 1\n  c:\n    - 2\n'],
  ['a:\n    b: 1\n    # c: 2\n# end\n', [set('d.e', 3)], 'a:\n    b: 1\n    # c: 2\nd:\n    e: 3\n# end\n'],
  ['a:\n- 1\n', [set('b', [{ c: [2] }])], 'a:\n- 1\nb:\n- c:\n  - 2\n'],
  ['a: {}\nb: {} # why\n', [set('a.x', 1), set('b.x.z', 2)], 'a: {x: 1}\nb: # why\n  x:\n    z: 2\n'],
  ['a: { b, c: 1 }\n', [set('a.b', 'x, y'), set('a.d', [1])], 'a: { b: "x, y", c: 1, d: [1] }\n'],
  ['{"a": "b"}\n', [set('c', 'd')], '{"a": "b", "c": "d"}\n'],
  ['a: &x # why\n  - 1\nb: 2\n', [set('a', 'z')], 'a: &x z # why\nb: 2\n'],
  ['- - 1\n  - # why\n', [set('0', 'z')], '- z # why\n'],
  ['a: >- # why\n    old\n    text\n', [set('a', 'new')], 'a: >- # why\n    new\n'],
  ['a: | # why\n  old\nb: 1\n', [set('a', 5)], 'a: 5 # why\nb: 1\n'],
  ['a: |+\n  x\n\nb: 1\n', [remove('b'), set('c', 2)], 'a: |+\n  x\n\nc: 2\n'],
  ['a: !!str 1\nb: !env X\n', [set('a', 2), set('b', 'Z')], 'a: 2\nb: !env Z\n'],
  ['a:\n  - p # 1\n  - q # 2\n', [set('a', ['q', 'r'])], 'a:\n  - q # 2\n  - r\n'],
  ['a:\n  p: 1 # 1\n  q: 2\n', [set('a', { r: 3, p: 4 })], 'a:\n  p: 4 # 1\n  r: 3\n'],
]);

cases('remove', [
  ['a:\n  # above\n  - x # why\n\n  - z\n', [remove('a.0')], 'a:\n  # above\n\n  - z\n'],
  ['a: &l # why\n- x\n- z\nb: 1\n', [remove('a.1'), remove('a.0')], 'a: &l [] # why\nb: 1\n'],
  ['a:\n  b:\n    c: 1\n', [remove('a.b'), remove('a.b.c'), remove('absent')], 'a: {}\n'],
  ['a:\n  &k b: 1\n', [remove('a.b')], 'a: {}\n'],
  ['# top\na: 1\n', [remove('a')], '# top\n{}\n'],
  ['- a: 1 # why\n  b: 2\n- c: 3\n', [remove('0.a'), remove('1.c')], '- b: 2\n- {}\n'],
  ['a: [ p, q, r, s ] # why\n', [remove('a.0'), remove('a.2'), remove('a.3')], 'a: [ q ] # why\n'],
  ['a: [\n  p, # 1\n  q # 2\n]\n', [remove('a.1')], 'a: [\n  p, # 1\n]\n'],
  ['a: [\n  p, # 1\n]\n', [remove('a.0')], 'a: []\n'],
  ['a: [\n  # none yet\n  p,\n]\n', [remove('a.0')], 'a: [\n  # none yet\n]\n'],
  ['a: [p, q,\n    r, s]\n', [remove('a.1'), remove('a.2')], 'a: [p,\n    s]\n'],
  ['a: [p,\n    q,\n    r]\n', [remove('a.0'), remove('a.1')], 'a: [r]\n'],
  ['a: [p, # 1\n    q] # 2\n', [remove('a.0'), remove('a.1')], 'a: [ # 1\n    ] # 2\n'],
]);

cases('append', [
  ["a:\n    -   'x' # why\nb: 1\n", [append('a', 'z')], "a:\n    -   'x' # why\n    -   'z'\nb: 1\n"],
  ['a:\n', [append('a', 1), append('a', 2), append('b', 3)], 'a:\n  - 1\n  - 2\nb:\n  - 3\n'],
  ['a: []\nb: [p]\n', [append('a', 'x'), append('b', 'on')], 'a: [x]\nb: [p, "on"]\n'],
  ['a: []\n', [append('a', { b: 1, c: undefined })], 'a:\n  - b: 1\n'],
  ['a: [\n  p # 1\n]\n', [append('a', 'q')], 'a: [\n  p, # 1\n  q\n]\n'],
  ['a: [p]\nb:\n  - p\n', [remove('a.0'), append('a', 'q'), remove('b.0'), append('b', 'q')], 'a: [q]\nb:\n  - q\n'],
]);

cases('rename', [
  ["'a' : 1\nb: 2\n", [renameKey('a', 'c'), renameKey('b', 'null'), set('b', 3)], '\'c\' : 1\n"null": 3\n'],
  ['a: old.out # old\n', [replace('a', 0, 3, 'new')], 'a: new.out # old\n'],
  [
    '[a, b, 007]\n',
    [replace('0', 0, 1, 'no'), replace('1', 0, 1, '1e3'), replace('2', 0, 1, 'x')],
    '["no", "1e3", x07]\n',
  ],
  ['a: "\\u4e2d\\t\\"old\\""\n', [replace('a', 3, 6, 'new')], 'a: "\\u4e2d\\t\\"new\\""\n'],
  ["a: 'it''s\n   old old'\n", [replace('a', 5, 8, 'p'), replace('a', 9, 12, 'q')], "a: 'it''s\n   p q'\n"],
  ['a: > # old\n  the\n  old\n', [replace('a', 4, 7, 'new')], 'a: > # old\n  the\n  new\n'],
]);

cases('aliases', [
  ['a: &x old\nb: *x\n', [replace('a', 0, 3, 'new'), replace('b', 0, 3, 'new')], 'a: &x new\nb: *x\n'],
  ['a: &x 1\nb: *x\n', [set('b', 2), set('a', 2)], 'a: &x 2\nb: *x\n'],
  ['a: &x 1\nb: *x\n', [set('b', 2)], 'a: &x 1\nb: 2\n'],
  ['a: &x 1\nb: *x\n', [set('a', 2), set('b', 1)], 'a: &x 2\nb: 1\n'],
  ['a: &x {k: 1}\nb:\n  <<: *x\n', [set('b.k', 2)], 'a: &x {k: 1}\nb:\n  <<: *x\n  k: 2\n'],
  ['a: &x [p, q]\nb: *x\n', [remove('a.0'), remove('b.0'), append('a', 1), append('b', 1)], 'a: &x [q, 1]\nb: *x\n'],
  ['a: [&x p, q]\nb: [*x]\n', [remove('a.0'), remove('b.0')], 'a: [q]\nb: []\n'],
]);

test('an empty file gets a last newline', () => expect(edit('', [set('a', 1)])).toBe('a: 1\n'));

test.each([
  ['---\na: 1\n---\nb: [\n', 9, '---\na: 1\nc: 2\n---\nb: [\n'],
  ['---\na: 1\n---\n', 8, '---\na: 1\nc: 2\n---\n'],
  ['---\n---\n', 4, '---\nc: 2\n---\n'],
])('only the range is edited: %j', (text, end, after) => {
  expect(applyEdits(text, editYaml('SKILL.md', text, [set('c', 2)], { range: { start: 4, end } }))).toBe(after);
});

test.each<[string, YamlOperation[], string, string]>([
  ['a:\n  - &x p\n  - q\nb: *x\n', [remove('a.0')], 'alias-conflict', 'a.yaml:4'],
  ['a: &x 1\nb: &x 2\nc: *x\n', [remove('b')], 'alias-conflict', 'a.yaml:3'],
  ['a: &x 1\nb: *x\n', [set('a', 2)], 'alias-conflict', 'a.yaml:2'],
  ['a: &x {k: 1}\nb: *x\n', [set('b.k', 2)], 'alias-conflict', 'a.yaml:1'],
  ['- p\n- &x [q]\n- r\n- *x\n', [remove('0'), append('1', 's')], 'alias-conflict', 'a.yaml:4'],
  ['a: &x {k: 1}\nb:\n  <<: *x\n  k: 2\n', [remove('b.k')], 'alias-conflict', 'a.yaml:4'],
  ['a: &x {k: 1}\nb:\n  <<: *x\n', [set('a', 1)], 'alias-conflict', 'a.yaml:3'],
  ['a: 1\n', [set('a.b', 2)], 'wrong-shape', '"a" in a.yaml is not a map'],
  ['a: [1]\n', [set('a.1', 2)], 'wrong-shape', 'not a map'],
  ['a: x\n', [append('a', 2)], 'wrong-shape', 'not a list'],
  ['a: 1\nb: 2\n', [renameKey('a', 'b')], 'key-exists', '"b"'],
  ['? a\n', [set('a', 1)], 'edit-unsafe', 'a.yaml:1'],
  ['a: 1\nb: [\n', [set('a', 2)], 'yaml-syntax', 'a.yaml:2'],
])('refuses %j %j', (text, operations, code, words) => {
  const refusal = expect.objectContaining({ code, message: expect.stringContaining(words) });
  expect(() => edit(text, operations)).toThrow(refusal);
});

test('thousands of operations in one call', () => {
  const ids = Array.from({ length: 5000 }, (_, index) => `id${index}`);
  const operations = ids.map((_, index) => (index % 2 ? remove(`a.${index}`) : replace(`a.${index}`, 0, 2, 'to')));
  const kept = ids.filter((_, index) => index % 2 === 0).map((id) => id.replace('id', 'to'));
  expect(edit(`a: [${ids.join(', ')}]\n`, operations)).toBe(`a: [${kept.join(', ')}]\n`);
  expect(edit(`a:\n- ${ids.join('\n- ')}\n`, operations)).toBe(`a:\n- ${kept.join('\n- ')}\n`);
});

test('a scalar is quoted only where a reader could mistake it', () => {
  const plain = ['x', '收集 信息', '1.2.3', '--flag', 'a:b', 'a#b', 'https://example.com/?a=1', '${TOKEN}'];
  const quoted = ['', 'no', 'On', 'y', '~', '1.0', '1_000', '0o7', '12:30', '2024-01-01', '<<', '*', 'a: b', 'a #b'];
  expect(plain.map((text) => formatScalar(text))).toEqual(plain);
  expect(quoted.map((text) => formatScalar(text))).toEqual(quoted.map((text) => `"${text}"`));
  expect(formatScalar('${TOKEN}', { flow: true })).toBe('"${TOKEN}"');
  expect(formatScalar(1e21)).toBe('1.0e+21');
});

test('a new document is in block style and folds no line', () => {
  const long = 'word '.repeat(40).trim();
  expect(formatDocument({ long, tools: [{ on: 'no', text: 'one\ntwo\n', list: [] }], absent: undefined })).toBe(
    `long: ${long}\ntools:\n  - "on": "no"\n    text: |\n      one\n      two\n    list: []\n`,
  );
});
