import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openProject, validate } from '../../server/engine/api/index.ts';
import { PATHS, parseFixture, projectOf } from '../support/fixture.ts';
import { scratchFolder, writeFiles } from '../support/scratch.ts';

const { files } = parseFixture(`
  //- README.md
  //- plan
  name: Plan
  skills: [gone]
  //- prompt
  {{ gone }}
  //- server
  type: remote
  url: http://example.com
  //- knowledge/faq/a.md
  //- retrieval
  knowledge:
    guides: { path: knowledge/guides }
    faq: { path: knowledge/faq, top_k: many }
`);

async function faultyFiles(targets, from = '') {
  const root = scratchFolder();
  writeFiles(root, files);
  const { report } = await validate(openProject(root), { targets, cwd: join(root, from) });
  return report.diagnostics.map(({ file }) => file);
}

test.each([
  [['skill', 'config', 'prompt.system', 'tool.weather', 'knowledge.guides'], []],
  [['ability'], [PATHS.plan, PATHS.prompt]],
  [
    ['ability.general', 'node.general/plan', PATHS.plan],
    [PATHS.plan, PATHS.prompt],
  ],
  [['node.general/respond'], [PATHS.prompt]],
  [['tool'], [PATHS.server]],
  [['knowledge.faq'], [PATHS.retrieval]],
  [[PATHS.retrieval], [PATHS.retrieval]],
  [['abilities/general/nodes/'], [PATHS.plan, PATHS.prompt]],
  [[PATHS.respond, 'README.md'], []],
  [['.'], [PATHS.plan, PATHS.prompt, PATHS.retrieval, PATHS.server]],
])('%j reports on %j', async (targets, expected) => expect(await faultyFiles(targets)).toEqual(expected));

test('a path is relative to the working folder, and wins over a kind', async () => {
  expect(await faultyFiles(['plan'], 'abilities/general/nodes')).toEqual([PATHS.plan]);
  expect(await faultyFiles(['mcp'], 'tools')).toEqual([PATHS.server]);
});

test.each([
  ['skills.parse_intent', 'Did you mean "skill.parse_intent"?'],
  ['skill.parse_intnet', 'Did you mean "parse_intent"?'],
  ['node.plan', 'Did you mean "general/plan"?'],
  ['README.md', 'nothing to check'],
  ['..', 'outside the project'],
])('%s is refused', (target, message) => expect(faultyFiles([target])).rejects.toThrow(message));

test('a warning fails only a strict run, and imports are not run', async () => {
  const project = projectOf('//- plan\nname: Plan\nown: 1');
  const [plain, strict] = [(await validate(project)).report, (await validate(project, { strict: true })).report];
  expect(plain).toMatchObject({
    status: 'successful',
    summary: { errors: 0, warnings: 1, not_run: 1, successful: plain.summary.checks },
  });
  expect(strict).toMatchObject({
    status: 'error',
    summary: { errors: 0, warnings: 1, successful: plain.summary.checks - 1 },
  });
});

test('an excerpt masks each secret on its line, and still marks the token', async () => {
  const { report, excerpt } = await validate(
    projectOf('//- config\n{ a: { token: made-up-value }, metadata: { name: [] } }'),
  );
  const shown = report.diagnostics
    .map(excerpt)
    .map(({ text, start, end }) => [text.includes('made-up'), text.slice(start, end)]);
  expect(shown).toEqual([
    [false, expect.stringMatching(/^[*•]+$/)],
    [false, '[]'],
  ]);
});

test('an excerpt of a long line is cut around its token, and a secret that is cut stays masked', async () => {
  const secret = 's'.repeat(1000);
  const { report, excerpt } = await validate(
    projectOf(`//- config\n{ a_token: ${secret}, metadata: { name: [] }, b_token: ${secret}, c: 1 }`),
  );
  const { text, start, end } = excerpt(report.diagnostics.find(({ code }) => code === 'schema'));
  expect(text.slice(start, end)).toBe('[]');
  expect(text).not.toMatch(/ss|a_token|c: 1/);
});

test('a sensitive name that is written as two keys is masked too', async () => {
  const { report, excerpt } = await validate(
    projectOf('//- config\n{ api: { key: made-up-value }, metadata: { name: [] } }'),
  );
  expect(excerpt(report.diagnostics[0]).text).toMatch(/api: \{ key: [*•]+ \}/);
});
