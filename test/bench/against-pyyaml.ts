/**
 * Compares our reading of YAML with PyYAML's `safe_load`, on every YAML file and frontmatter under the folders given.
 *
 *     npx tsx test/bench/against-pyyaml.ts [--mutants N] FOLDER...
 *
 * `--mutants` adds N seeded variants of each small file. PYTHON names a Python that has PyYAML.
 */
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import fc from 'fast-check';
import { withoutBom } from '../../server/engine/base/text.ts';
import { findFrontmatter } from '../../server/engine/syntax/markdown/frontmatter.ts';
import { entriesOf, resolve } from '../../server/engine/syntax/yaml/navigate.ts';
import { parseYaml } from '../../server/engine/syntax/yaml/parse.ts';
import { findPythonRefusals } from '../../server/engine/syntax/yaml/python-refusals.ts';
import { pythonValue } from '../../server/engine/syntax/yaml/python-value.ts';

const LOADER = `
import json, sys, yaml
def plain(value):
    if isinstance(value, dict): return [plain(each) for each in value.values()]
    if isinstance(value, list): return [plain(each) for each in value]
    if isinstance(value, str): return value.removesuffix('\\n')
    if isinstance(value, bool) or value is None: return value
    return float(value) if isinstance(value, (int, float)) and abs(value) < 1e300 else 'other'
for line in sys.stdin:
    try: print(json.dumps({'value': plain(yaml.safe_load(json.loads(line)))}))
    except Exception as error: print(json.dumps({'error': str(error)}))
`;
const SNIPPETS = [
  '\t',
  '?',
  ' ? ',
  ':',
  ' #',
  '!x ',
  '! ',
  '&a ',
  '&é ',
  '=',
  '\x85',
  '\u2028',
  '\x1b',
  '\n',
  '"',
  '[',
  '{',
];

const { values, positionals } = parseArgs({ options: { mutants: { type: 'string' } }, allowPositionals: true });
const samples = new Map<string, string>();
for (const folder of positionals) {
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile() || !/\.(?:ya?ml|md)$/.test(entry.name)) continue;
    const path = join(entry.parentPath, entry.name);
    const text = withoutBom(readFileSync(path, 'utf8'));
    const head = path.endsWith('.md') ? findFrontmatter(text) : undefined;
    if (head?.status === 'closed') samples.set(text.slice(head.yaml.start, head.yaml.end), path);
    else if (!head && text.length < 100_000) samples.set(text, path);
  }
}
for (const [seed, [text, path]] of [...samples].filter(([text]) => text.length < 1000).entries()) {
  const change = fc.tuple(fc.noBias(fc.nat(text.length)), fc.constantFrom(...SNIPPETS));
  for (const [at, snippet] of fc.sample(change, { seed, numRuns: Number(values.mutants ?? 0) }))
    samples.set(text.slice(0, at) + snippet + text.slice(at), `${path} with ${JSON.stringify(snippet)} at ${at}`);
}

/** The values that we expect of Python, without their keys. It gives a block at the very end of a file no last line end. */
function expected(text: string, written): unknown {
  const node = written && resolve(written);
  if (!node) return null;
  if (node.kind === 'map') return entriesOf(node).map(({ value }) => expected(text, value));
  if (node.kind === 'seq') return node.items.map((item) => expected(text, item));
  const source = text.slice(node.start, node.end);
  const value = node.style === 'plain' && node.value !== null ? pythonValue(source) : source;
  if (value === source) return typeof node.value === 'number' ? source : (node.value?.replace(/\n$/, '') ?? null);
  return value instanceof Date || Math.abs(Number(value)) === Infinity ? 'other' : value;
}

const input = [...samples.keys()].map((text) => `${JSON.stringify(text)}\n`).join('');
const answers = execFileSync(process.env.PYTHON ?? 'python3', ['-c', LOADER], { input, maxBuffer: 2 ** 30 })
  .toString()
  .split('\n');
const counts: Record<string, number> = {};
for (const [index, [text, name]] of [...samples].entries()) {
  const { value, error } = JSON.parse(answers[index]);
  const { root, problems } = parseYaml(text);
  const refusals = problems.length > 0 ? [] : findPythonRefusals(text, { start: 0, end: text.length }, root);
  const fault = problems[0] ?? refusals.find(({ code }) => code === 'yaml-unloadable');
  let verdict = fault ? 'both refuse' : 'only Python refuses';
  if (!error && fault) verdict = `only we refuse: ${fault.message.replace(/".*/, '').slice(0, 50)}`;
  else if (!error) verdict = isDeepStrictEqual(expected(text, root), value) ? 'both load' : 'values differ';
  counts[verdict] = (counts[verdict] ?? 0) + 1;
  if (/Python refuses|differ/.test(verdict) && counts[verdict] <= 8)
    console.log(`${verdict}\n  ${name}\n  ${error?.slice(0, 300) ?? ''}`);
}
console.log(samples.size, 'texts', counts);
