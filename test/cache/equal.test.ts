import { mkdirSync, readdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { setLanguage } from '../../server/engine/api/base.ts';
import { allResources, openProject } from '../../server/engine/api/index.ts';
import { write } from '../../server/engine/api/operations.ts';
import { exampleFiles } from '../../server/engine/integrations/init/example-files.ts';
import { step } from '../support/broken-projects.ts';
import { BASE, PATHS } from '../support/fixture.ts';
import { readFiles, writeFiles } from '../support/scratch.ts';
import { cachedProject } from './support.ts';

const pick = (items, index) => items[index % items.length];

function placesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? [path, ...placesIn(path)] : [path];
  });
}

const SETTINGS = [
  '',
  'rules:\n  ref-unresolved: off\n',
  'rules:\n  unused: warning\n',
  'rules:\n  audit: error\n',
  'ignore: [abilities/general/**]\n',
  'template:\n  globals: [today]\n  max_tokens: 3\n',
  'fields:\n  node:\n    skills: uses\n',
  'fields:\n  ability:\n    description: about\n',
  'schemas:\n  node: node.schema.json\n',
];
const USES = [
  { [PATHS.plan]: 'name: Plan\nskills: [parse_intent]\ntools: [weather, github/search]\nknowledge: [guides]\n' },
  { [PATHS.respond]: 'name: Respond\nuses: [parse_intent]\nschedule:\n  after: [plan]\n' },
  { [PATHS.prompt]: '{% include "prompts/part.md" %}{{ variables.region }}{{ today }}\n', 'prompts/part.md': 'Hi\n' },
  { 'prompts/part.md': '{{ variables.nothing }}\n' },
  { [PATHS.policy]: 'tools:\n  deny: [weather]\n' },
  { [PATHS.config]: 'metadata:\n  name: helper\n' },
  { 'skills/parse_intent/scripts/run.py': 'print(1)\n' },
  { 'skills/parse_intent/scripts/run.py': 'print(1\n' },
  { 'node.schema.json': '{"type":"object"}' },
  { 'node.schema.json': '{"required":["owner"]}' },
  { [PATHS.retrieval]: 'knowledge:\n  guides:\n    path: ../outside\n    external: true\n' },
  { '../outside/notes.md': '# Notes\n' },
];

type Edit = (root: string) => void;

const edit: fc.Arbitrary<Edit> = fc.oneof(
  {
    weight: 3,
    arbitrary: step.map((next) => (root) => {
      for (const [path, text] of Object.entries(next(readFiles(root))))
        if (text === undefined) rmSync(join(root, path), { force: true });
        else writeFiles(root, { [path]: text });
    }),
  },
  { weight: 3, arbitrary: fc.constantFrom(...USES).map((files) => (root) => writeFiles(root, files)) },
  fc.constantFrom(...SETTINGS).map((text) => (root) => writeFiles(root, { [PATHS.settings]: text })),
  fc.constantFrom('en', 'zh').map((language) => () => setLanguage(language)),
  {
    weight: 2,
    arbitrary: fc
      .tuple(fc.constantFrom('delete', 'rename', 'empty', 'link', 'share'), fc.nat(), fc.nat())
      .map(([deed, at, other]) => (root) => {
        const [path, target] = [pick(placesIn(root), at), pick(placesIn(root), other)];
        if (deed === 'rename') return renameSync(path, `${path}x`);
        const away = join(root, `../away-${other}`);
        renameSync(path, away);
        if (deed === 'empty') mkdirSync(path);
        else if (deed !== 'delete' && process.platform !== 'win32')
          symlinkSync(relative(dirname(path), deed === 'link' ? away : target), path);
        if (deed !== 'link') rmSync(away, { recursive: true });
      }),
  },
);

function apply(next: Edit, root: string) {
  try {
    next(root);
  } catch (error) {
    // An earlier edit may have put a file, a folder or a dead link in the way.
    if (!(error as NodeJS.ErrnoException).syscall) throw error;
  }
}

const start = fc.boolean().map((example) => (example ? exampleFiles() : { ...BASE, ...USES[0], ...USES[2] }));
const numRuns = Number(process.env.CACHE_RUNS ?? 40);

test('after any edits, validate gives with its cache what it gives without', async () => {
  onTestFinished(() => setLanguage('en'));
  const targets = fc.constantFrom([], [], [], ['ability'], ['skill', 'tool'], ['node']);
  let spared = 0;
  await fc.assert(
    fc.asyncProperty(
      start,
      fc.array(fc.tuple(edit, targets), { minLength: 4, maxLength: 12 }),
      async (files, steps) => {
        const { root, run } = cachedProject(files);
        await run(true);
        for (const [next, targets] of steps) {
          apply(next, root);
          const [cached, fresh] = [await run(true, { targets }), await run(false, { targets })];
          expect(cached.result).toEqual(fresh.result);
          spared += fresh.parsed.length - cached.parsed.length;
        }
      },
    ),
    { numRuns, endOnFailure: true },
  );
  expect(spared).toBeGreaterThan(10 * numRuns);
});

test('and so does the plan of a rename or a deletion', async () => {
  onTestFinished(() => setLanguage('en'));
  let planned = 0;
  const steps = fc.array(fc.tuple(edit, fc.nat(), fc.boolean()), { minLength: 2, maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(start, steps, async (files, steps) => {
      const { root, env, run } = cachedProject(files);
      await run(true);
      for (const [next, at, renames] of steps) {
        apply(next, root);
        const kinds = ['ability', 'skill', 'tool', 'mcp', 'knowledge'];
        const subject = pick(
          allResources(openProject(root)).filter(({ kind }) => kinds.includes(kind)),
          at,
        );
        if (!subject) continue;
        const plan = (cache: boolean) =>
          (renames
            ? write(root, 'rename', { ...subject, newId: 'other' }, { dryRun: true, cache, env })
            : write(root, 'delete', subject, { dryRun: true, cache, env })
          ).then(
            (result) => (planned++, result),
            ({ code, message }) => ({ code, message }),
          );
        expect(await plan(true)).toEqual(await plan(false));
      }
    }),
    { numRuns, endOnFailure: true },
  );
  expect(planned).toBeGreaterThan(2 * numRuns);
});
