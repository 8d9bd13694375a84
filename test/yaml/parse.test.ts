import { describe, expect, test } from 'vitest';
import { setLanguage } from '../../server/engine/base/language.ts';
import { contentSpan, entriesOf, nodeAt, pairAt, toData } from '../../server/engine/syntax/yaml/navigate.ts';
import { parseYaml } from '../../server/engine/syntax/yaml/parse.ts';
import type { YamlScalar } from '../../server/engine/syntax/yaml/tree.ts';

const dataOf = (text: string) => toData(parseYaml(text).root);

/** The range is marked «like this». */
function expectProblem(marked: string, code: string, words: string) {
  const { root, problems } = parseYaml(marked.replace(/[«»]/g, ''));
  const [start, end] = [marked.indexOf('«'), marked.indexOf('»') - 1];
  expect(problems).toMatchObject([{ code, start, end, message: expect.stringContaining(words) }]);
  expect(root).toBeUndefined();
}

describe('a fault gives one problem, at the place to fix', () => {
  test.each([
    ['a: «b: c»\nd: e: f\n', 'must be in quotes'],
    ['a: 1\r\nb: «Use it for:»\r\n', 'must be in quotes'],
    ['a: b\n  «c»: d\n', 'already has a value'],
    ['«name x»\nb: 1\n', 'Add the colon'],
    ['a: 1\nname«:»x\nb: 1\n', 'needs a space'],
    ['a: 1\nname«：»收集\n', 'full-width colon'],
    ['name«:»\u00a0x\nb: 1\n', 'no-break space'],
    ['«```yaml»\na: 1\n```\n', 'code fence'],
    ['a:\n«\t»b: 1\n', 'tabs'],
    ['a: «"x»\nb: "y"\n', 'never closed'],
    ['a: «"one»\ntwo"\nb: 1\n', 'Indent them'],
    ["a:\n  b: «'it''s»\n  long' # note\n", 'Indent them'],
    ['a:\n  b: «[»\n"x]",\n]\n', 'Indent them'],
    ['a:\n«\u00a0\u00a0»b: 1\n', 'no-break'],
    ['a:\n  b: 1\n  «\u200b»c: 1\n', 'invisible'],
    ['a:\n  - x\n   «\u3000»- y\n', 'full-width'],
    ['a:\n  -«\u3000»x\n', 'full-width'],
    ['a:\n  b:«\u00a0»1\n', 'follows this ":"'],
    ['a: «[»x, y\nb: 1\n', 'Add "]"'],
    ['a: «{»x: 1', 'Add "}"'],
    ['a: «{{ x }}»\n', 'in quotes'],
    ['- «{{ x }} and more»\n', 'in quotes'],
    ['a: «{% if x %}»\n', 'in quotes'],
    ['args: [«${»HOME}]\n', 'Inside brackets'],
    ['a: «*x»\nb: &x 1\n', 'no anchor'],
    ['a: «**bold**» text\n', 'must be in quotes'],
    ['a: "C:«\\»Users"\n', 'single quotes'],
    ["a: 'it'«s'»\n", 'closing quote'],
    ['a: «@»scope/name\n', 'cannot start'],
    ['a:\n    b: 1\n  # note\n  «c: 2»\n', 'same column'],
    ['a:\n  - x\n «- y»\n', 'same column'],
    ['a:\n  - x\n  «-y»\n', '"-" and a space'],
    ['a: 1\n«- x»\n', 'list item'],
    ['a: > «text»\n', 'next line'],
    ['a: [x,«,»y]\n', 'commas'],
    ['a: "x"«#c»\n', 'space before'],
    ['a: 1\n«---»\nb: 2\n', 'second YAML document'],
    ['«<<»: 1\n', 'merge key'],
    ['? «[a]»\n: 1\n', 'key cannot be'],
    ['«%s items»\n', 'directive'],
    ['a: [WIP]«:» text\n', 'whole value in quotes'],
    ['a: 1\n«:» 2\n', 'key is missing'],
  ])('%j', (marked, words) => expectProblem(marked, 'yaml-syntax', words));

  test('each duplicate key gives its own', () => {
    const { problems } = parseYaml('a: 1\n"a": 2\nb: {c: 1, c: 2}\n');
    expect(problems.map(({ start }) => start)).toEqual([5, 22]);
  });

  test('the message is translated, and quotes nothing from the file', () => {
    setLanguage('zh');
    const [problem] = parseYaml('password: *hunter2\n').problems;
    expect(problem?.message).toContain('别名');
    expect(problem?.message).not.toContain('hunter2');
  });
});

describe('limits', () => {
  const flow = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);
  const codes = (text: string) => parseYaml(text).problems.map(({ code }) => code);

  test.each([flow, (depth: number) => `${'- '.repeat(depth)}x`])('nesting may be 100 deep, no more', (nest) => {
    expect(codes(nest(100))).toEqual([]);
    expect(codes(nest(101))).toEqual(['limit-exceeded']);
    expect(codes(nest(100_000))).toEqual(['limit-exceeded']);
  });

  test('nesting counts through aliases', () => {
    expectProblem(`a: &a ${flow(99)}\nb: *a\nc: [«*a»]\n`, 'limit-exceeded', '100 levels');
  });

  test('aliases may expand to 100,000 nodes, no more', () => {
    const uses = (count: number) => `a: &a [${Array(999).fill(1).join()}]\nb: [${Array(count).fill('*a').join()}]\n`;
    expect(codes(uses(100))).toEqual([]);
    expect(codes(uses(101))).toEqual(['limit-exceeded']);
  });

  test('a cyclic alias', () => expectProblem('a: &a\n  b: «*a»\n', 'limit-exceeded', 'without end'));
});

describe('valid text', () => {
  test.each([
    ['# only a comment\n', undefined],
    ['---\na: 1\n...\n# end\n', { a: 1 }],
    ['%YAML 1.1\n---\na: no\nb: 2001-01-01\n', { a: 'no', b: '2001-01-01' }],
    ['a: !env HOME\nb: !!binary aGk=\nc: !!str 1\n', { a: 'HOME', b: 'aGk=', c: '1' }],
    ['1.0: a\nnull: b\n"<<": c\n', { '1.0': 'a', null: 'b', '<<': 'c' }],
    ['a:\n#old\n  new\nb: |\n  #kept\n', { a: 'new', b: '#kept\n' }],
    ['a:\n  b:\n #"old\n    new\n  c: "x\n   #"\n', { a: { b: 'new', c: 'x #' } }],
    ['a: {\n  b: 1\n# note\n}\n', { a: { b: 1 } }],
    [
      'a: |\n  \u3000\u3000- 正文\nb: 甲\n  \u3000乙\nc: Note:\u00a0x\n',
      { a: '\u3000\u3000- 正文\n', b: '甲 \u3000乙', c: 'Note:\u00a0x' },
    ],
    ['a: 1\rb: 2\r', { a: 1, b: 2 }],
    ['skills:\nlist: [~]\n', { list: [null] }],
  ])('%j', (text, expected) => {
    expect(parseYaml(text).problems).toEqual([]);
    expect(dataOf(text)).toEqual(expected);
  });

  test('with many documents allowed, all are checked', () => {
    expect(toData(parseYaml('a: 1\n---\nb: 2\n', { manyDocuments: true }).root)).toEqual({ a: 1 });
    expect(parseYaml('a: 1\n---\nb: [\n', { manyDocuments: true }).problems).toMatchObject([{ start: 12 }]);
  });

  test('a span covers the value alone, with offsets into the whole text', () => {
    const text = '---\r\na: &x !t "q" # c\r\nb:\r\n  - |\r\n    text\r\n\r\nc: *x\r\n---\r\nbody: [';
    const { root } = parseYaml(text, { range: { start: 5, end: text.lastIndexOf('---') } });
    const shown = ({ start, end }: { start: number; end: number }) => text.slice(start, end);
    expect(['a', 'b', 'c'].map((key) => shown(nodeAt(root, [key])!))).toEqual(['"q"', '- |\r\n    text', '*x']);
    expect(shown(contentSpan(nodeAt(root, ['a']) as YamlScalar))).toBe('q');
    expect(shown(contentSpan(nodeAt(root, ['b', 0]) as YamlScalar, text))).toBe('text');
  });
});

describe('navigation', () => {
  const text = 'a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc:\n  <<: [*a, *b]\n  x: 3\nd: *b\n';
  const { root } = parseYaml(text);

  test('own keys win over merged ones, and an earlier source over a later', () => {
    expect(toData(nodeAt(root, ['c']))).toEqual({ x: 3, y: 1, z: 2 });
    expect(entriesOf(nodeAt(root, ['c', 'x']))).toEqual([]);
  });

  test('paths lead through aliases and merges to where a key is written', () => {
    expect(pairAt(root, ['c', 'z'])?.key.start).toBe(text.indexOf('z'));
    expect(pairAt(root, ['d', 'z'])).toBe(pairAt(root, ['b', 'z']));
    expect(nodeAt(root, ['c', 'constructor'])).toBeUndefined();
  });

  test('every key of a large map is found', () => {
    const keys = Array.from({ length: 20_000 }, (_, index) => `k${index}`);
    const large = parseYaml(`# tab\t\n${keys.map((key) => `${key}: 1\n`).join('')}`).root;
    expect(keys.filter((key) => pairAt(large, [key])?.name !== key)).toEqual([]);
  });

  test('__proto__ is an ordinary key, and nulls can be kept', () => {
    const data = toData(parseYaml('__proto__: {a: 1}\nb:\n').root, { keepNulls: true });
    expect(JSON.stringify(data)).toBe('{"__proto__":{"a":1},"b":null}');
  });
});
