import fc from 'fast-check';
import { expect, test } from 'vitest';
import { complete } from '../../server/engine/ide/completion/complete.ts';
import { hover } from '../../server/engine/ide/hover/hover.ts';
import { inlayHints } from '../../server/engine/ide/inlay-hints.ts';
import { exampleFiles } from '../../server/engine/integrations/init/example-files.ts';
import { analyzeTemplate } from '../../server/engine/syntax/template/analyze.ts';
import { parseYaml } from '../../server/engine/syntax/yaml/parse.ts';
import { BASE, PATHS, projectOf } from '../support/fixture.ts';
import { renderYaml, yamlStyle } from '../support/yaml-styles.ts';
import { accept, PLAIN, SNIPPETS } from './completion.support.ts';

const project = projectOf(
  {
    ...BASE,
    'skills/no/SKILL.md': '',
    [PATHS.config]: 'metadata: {name: a}\nvariables: {a: {b: 1}, "x \\"y": 2}',
    [PATHS.plan]: 'outputs: {"a: b": {}, text: {}}',
    'tools/mcp/odd/config.yaml': `tools: [{name: "a, [b] #c: 'd' \\" $0", enabled: true}]`,
  },
  { live: true },
);

/** Accepts each item at each position, and returns how many that was. */
function acceptAll(file: string, text: string, options = SNIPPETS) {
  const parses = (result: string) =>
    file.endsWith('.md') ? !analyzeTemplate(result).problem : parseYaml(result).problems.length === 0;
  expect(parses(text), text).toBe(true);
  project.store.setUnsaved(file, text);
  const results = new Map<string, number>();
  for (let offset = 0; offset <= text.length; offset++) {
    if (text[offset - 1] === '\r') continue;
    for (const item of complete(project, file, offset, options).items) {
      if (item.span.start > offset || item.span.end < offset) throw new Error(`${item.label} is not at ${offset}`);
      results.set(accept(text, item), offset);
    }
  }
  project.store.setUnsaved(file, undefined);
  for (const [result, offset] of results)
    if (!parses(result)) throw new Error(`${text.slice(0, offset)}‸${text.slice(offset)}\nbecame\n${result}`);
  return results.size;
}

const SLIPS = [...' \n-:,#"\'?'.split(''), '[]', '{}', '&a ', '!!str ', '\n  ', ' # c', '- ', ': '];

const DATA = {
  [PATHS.respond]: {
    name: '回答 😀',
    schedule: { when: 'one\ntwo: [x]\n', after: ['plan'] },
    tools: ['weather', 'github/*'],
    inputs: { a: { type: 'string', from: 'plan.text' } },
  },
  [PATHS.server]: { type: 'local', command: 'c', tools: [{ name: 'a', permissions: ['read'] }, { name: 'b' }] },
  [PATHS.settings]: { overrides: [{ files: [] }] },
};

test('accepting an item keeps YAML of any style valid', { timeout: 600_000 }, () => {
  let accepted = 0;
  const blankLines = fc.array(fc.tuple(fc.nat(20), fc.nat(8)), { maxLength: 3 });
  const slips = fc.array(fc.tuple(fc.nat(300), fc.constantFrom(...SLIPS)), { maxLength: 3 });
  const cases = [
    fc.constantFrom(...Object.keys(DATA)),
    yamlStyle,
    blankLines,
    slips,
    fc.constantFrom(PLAIN, SNIPPETS),
  ] as const;
  const property = fc.property(...cases, (file, style, blanks, typed, options) => {
    const lines = renderYaml(DATA[file], style).replace('\uFEFF', '').split('\n');
    for (const [line, width] of blanks) lines.splice(line, 0, ' '.repeat(width));
    let text = lines.join('\n');
    for (const [at, slip] of typed) text = text.slice(0, at) + slip + text.slice(at);
    project.store.setUnsaved(file, text);
    const isValid = project.facts(file).faults.every(({ code }) => code === 'unknown-key');
    project.store.setUnsaved(file, undefined);
    fc.pre(isValid);
    accepted += acceptAll(file, text, options);
  });
  fc.assert(property, { numRuns: Number(process.env.RUNS ?? 20) });
  expect(accepted).toBeGreaterThan(100);
});

test.each([
  '%YAML 1.2\n\n---\n\nname: a\n\n...\n\n',
  'skills: &s\n  - &a no\n  - *a\n  -\n    b\n  - \ntools: *s\n&k knowledge: !!seq [ ]\nruntime: &r\n\nschedule:\n  <<: {when: a}\n  \n',
  'tools:\n  - one\n    two\n  - "one\n    two"\n  - >\n    x\n    \nskills: [a\n  b, "c\n  d", {e: f}, g: h,  ]\n',
  '{\n"name": "a",\n\n"tools": [\n\n"a"\n],"schedule":{"after":[],when}\n}\n\n',
  'tools:\n  [a, # b\n   \n   c]\n  \nskills: [\n\n]\nknowledge:  # none\n? name\n: a\n\nid:\n  a\n  \n',
  '  name: a\n\n  \n  inputs:\n    a:\n      type:\n      \n      required:   \n',
])('accepting an item keeps %j valid', (text) => expect(acceptAll(PATHS.respond, text)).toBeGreaterThan(0));

test('accepting an item keeps a template valid', () => {
  const text =
    '{{- variables.a.b | default("x") }}{{ a if not b else c[0] }}{% for k, v in variables.a.items() if v is defined %}' +
    '{{ k ~ "a" }}{% else %}{% endfor %}{% set x = f(a=1) %}{% macro m(a, b=2) %}{{ {"a": [1, x]} }}{% endmacro %}';
  expect(acceptAll(PATHS.prompt, text)).toBeGreaterThan(100);
});

test('completion, hover and hints answer in any damaged file of the example project', { timeout: 600_000 }, () => {
  const files = exampleFiles();
  const example = projectOf(files, { live: true });
  const paths = Object.keys(files).filter((path) => example.fileTypeAt(path));
  const damage = fc.string({ unit: fc.constantFrom(...'[]{}"\':-#&*`%,.( \n\ra中'.split('')), maxLength: 4 });
  const property = fc.property(fc.constantFrom(...paths), fc.nat(), damage, fc.boolean(), (file, at, typed, cut) => {
    const start = at % (files[file].length + 1);
    const text = files[file].slice(0, start) + typed + (cut ? '' : files[file].slice(start));
    example.store.setUnsaved(file, text);
    for (let offset = Math.max(0, start - 10); offset <= start + typed.length; offset++) {
      for (const { span } of complete(example, file, offset, SNIPPETS).items)
        if (span.start > offset || span.end < offset || /[\r\n]/.test(text.slice(span.start, span.end)))
          throw new Error(`Wrong range at ${offset} in ${text}`);
      expect(hover(example, file, offset)?.span.start ?? 0).toBeLessThanOrEqual(offset);
    }
    inlayHints(example, file, { start: 0, end: text.length });
    example.store.setUnsaved(file, undefined);
  });
  fc.assert(property, { numRuns: Number(process.env.RUNS ?? 20) * 15 });
});
