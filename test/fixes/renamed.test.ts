import { expect, test } from 'vitest';
import { mendForMoves } from '../../server/engine/ide/rename/explorer.ts';
import { exampleFiles } from '../../server/engine/integrations/init/example-files.ts';
import { fixesFor } from '../../server/engine/refactor/fixes/index.ts';
import { planFix } from '../../server/engine/refactor/fixes/fix-one.ts';
import { planRename } from '../../server/engine/refactor/manage/rename.ts';
import { projectOf } from '../support/fixture.ts';
import { applied, findingsIn } from './support.ts';

const EXAMPLE = exampleFiles();
const only = (change) => ({ edits: [], moves: [], creations: [], ...change });
const folderUnder = (parent: string) =>
  Object.keys(EXAMPLE)
    .find((path) => path.startsWith(parent) && path.slice(parent.length).includes('/'))!
    .slice(parent.length)
    .split('/')[0];
const [SKILL, TOOL, KNOWLEDGE] = ['skills/', 'tools/local/', 'knowledge/'].map(folderUnder);

const RESOURCES = [
  ['ability', 'general', 'abilities/general'],
  ['node', 'recommend_books/find_books', 'abilities/recommend_books/nodes/find_books'],
  ['skill', SKILL, `skills/${SKILL}`],
  ['tool', TOOL, `tools/local/${TOOL}`],
  ['mcp', 'catalog', 'tools/mcp/catalog'],
  ['knowledge', KNOWLEDGE, `knowledge/${KNOWLEDGE}`],
] as const;

const beside = (folder: string, name: string) => folder.replace(/[^/]*$/, name);
const moved = (from: string, name: string, files = EXAMPLE) =>
  applied(files, only({ moves: [{ from, to: beside(from, name) }] }));
const renamed = (kind, id: string, name: string) =>
  applied(EXAMPLE, planRename(projectOf(EXAMPLE), kind, id, name).change);

function renamesByFault(files) {
  const project = projectOf(files);
  return findingsIn(project)
    .filter(({ reported }) => reported.severity === 'error')
    .map(({ diagnostic }) => ({
      code: diagnostic.code,
      fixes: fixesFor(project, diagnostic).filter(({ uncovers }) => uncovers) as any[],
    }));
}

test.each(RESOURCES)(
  'each error of a renamed %s folder has the one fix that ends as a rename does',
  (kind, id, folder) => {
    const files = moved(folder, 'other');
    const faults = renamesByFault(files);
    expect(faults).not.toEqual([]);
    for (const { code, fixes } of faults) {
      // Nothing tells which of two Abilities it was.
      const names = kind === 'ability' ? ['other', 'recommend_books'] : ['other'];
      expect(
        fixes.map(({ title }) => title),
        code,
      ).toEqual(names.map((name) => `Update all references: "${id.split('/').at(-1)}" was renamed to "${name}"`));
      expect(applied(files, fixes[0].change)).toEqual(renamed(kind, id, 'other'));
    }
  },
);

test.each(RESOURCES)('the references of a %s follow it through an invalid id', (kind, id, folder) => {
  const name = kind === 'skill' ? 'arrival-day' : 'arrival_day';
  const files = moved(folder, 'Arrival Day');
  const { fixes } = renamesByFault(files).find(({ code }) => code === 'id-invalid')!;
  expect(fixes.map(({ preferred }) => preferred)).toEqual([true]);
  expect(applied(files, fixes[0].change)).toEqual(renamed(kind, id, name));

  const moves = [{ from: beside(folder, 'Arrival Day'), to: beside(folder, name) }];
  const { edits } = mendForMoves(projectOf(files), moves);
  expect(applied(files, only({ edits, moves }))).toEqual(renamed(kind, id, name));
});

test.each(RESOURCES)('an explorer may ask after a %s has moved', (kind, id, from) => {
  const [files, moves] = [moved(from, 'other'), [{ from, to: beside(from, 'other') }]];
  expect(applied(files, only(mendForMoves(projectOf(files), moves)))).toEqual(renamed(kind, id, 'other'));
  expect(mendForMoves(projectOf(renamed(kind, id, 'other')), moves)).toEqual({ edits: [], notices: [] });
});

test('an invalid id that nothing named before is renamed to the one suggested', () => {
  const files = { ...EXAMPLE, 'tools/mcp/Team Docs/config.yaml': 'type: local\ncommand: docs\n' };
  const [{ fixes }] = renamesByFault(files);
  expect(fixes.map(({ title }) => title)).toEqual(['Rename "Team Docs" to "team_docs"']);
  expect(applied(files, fixes[0].change)).toEqual(moved('tools/mcp/Team Docs', 'team_docs', files));
});

test('between two unused folders it guesses neither, and a used one is no candidate', () => {
  const spare = {
    ...EXAMPLE,
    'tools/mcp/spare/config.yaml': EXAMPLE['tools/mcp/catalog/config.yaml'],
    'tools/mcp/without_its_tools/config.yaml': 'type: local\ncommand: docs\n',
  };
  const [{ fixes }] = renamesByFault(moved('tools/mcp/catalog', 'other', spare));
  expect(fixes.map(({ id, preferred }) => [id, preferred])).toEqual([
    ['follow:catalog:other', false],
    ['follow:catalog:spare', false],
  ]);
  const withoutTool = Object.entries(EXAMPLE).filter(([path]) => !path.startsWith(`tools/local/${TOOL}/`));
  expect(renamesByFault(Object.fromEntries(withoutTool)).flatMap((fault) => fault.fixes)).toEqual([]);
});

test('several Skills that are merely unused are not guessed', () => {
  const skill = (name) => ({ [`skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: Unused\n---\nText\n` });
  const rest = Object.fromEntries(Object.entries(EXAMPLE).filter(([path]) => !path.startsWith('skills/')));
  const guessesIn = (files) => renamesByFault(files).flatMap(({ fixes }) => fixes.map(({ id }) => id));
  expect(guessesIn({ ...rest, ...skill('one') })).toEqual([`follow:${SKILL}:one`]);
  expect(guessesIn({ ...rest, ...skill('one'), ...skill('two') })).toEqual([]);
});

test.each([
  ['prompts/system.md', 'trismind/config.yaml'],
  ['trismind/config.yaml', 'trismind/policy.yaml'],
  [`skills/${SKILL}/SKILL.md`, 'trismind/config.yaml'],
  ['abilities/general/nodes/respond/node.yaml', 'abilities/general/nodes/respond/prompt.md'],
])('the missing %s is shown on %s, where its fix is found', (missing, file) => {
  const { [missing]: _gone, ...files } = EXAMPLE;
  const project = projectOf(files);
  const { diagnostic, reported } = findingsIn(project).find((found) => found.diagnostic.code === 'file-missing')!;
  expect(diagnostic.shownOn).toBe(file);
  const { change } = planFix(project, { file, code: 'file-missing', range: reported, fixId: `create:${missing}` });
  expect(change.creations.map(({ path }) => path)).toEqual([missing]);
});
