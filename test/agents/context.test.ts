import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inlineLines } from '../../cli/commands/agents/inline.ts';
import { openProject } from '../../server/engine/api/index.ts';
import { contextQuery } from '../../server/engine/operations/context.ts';
import type { WorkContext } from '../../server/engine/ide/context/context.ts';
import { idsOf } from '../../server/engine/model/resources.ts';
import { brokenProject } from '../support/broken-projects.ts';
import { runCli } from '../support/cli.ts';
import { BASE, PATHS, parseFixture, projectOf } from '../support/fixture.ts';
import { writeFiles } from '../support/scratch.ts';
import { onDisk } from './projects.ts';

const { files } = parseFixture(`
  //- ability
  name: General
  description: Answers.
  nodes: [plan, respond]
  skills: [parse_intent]
  //- plan
  name: Plan
  tools: [weather]
  outputs: {days: {type: integer}}
  //- respond
  name: Respond
  skills: [parse_intent]
  tools: [github/*]
  knowledge: [guides]
  inputs: {days: {type: integer, from: plan.days}}
  //- prompt
  Answer for {{ variables.region }}.
  //- config
  metadata: {name: helper}
  variables: {region: jp, api_key: hunter2secret}
  //- policy
  tools:
    allow: [github/search]
  //- skill
  ---
  name: parse_intent
  description: Reads.
  ---
  See [the logo](assets/logo.png), [the keys](.hidden/keys.txt) and [a Tool](../../tools/local/weather/tool.py).
  //- skills/parse_intent/assets/logo.png
  PNG\0
  //- skills/parse_intent/.hidden/keys.txt
  keys
  //- skills/parse_intent/references/unnamed.md
  Nothing names this.
`);

const RESPOND = 'general/respond';
const contextOf = (project, id = RESPOND, more = {}) => contextQuery.run(project, { id, ...more }, {}) as WorkContext;
const entryOf = (context: WorkContext, name: string) => context.files.find(({ file }) => file.endsWith(name));

test('a Node needs exactly these files, each once', () => {
  const context = contextOf(projectOf(files));
  expect(context.files.map(({ file }) => file)).toEqual([
    PATHS.respond,
    PATHS.prompt,
    'abilities/general/nodes/respond/description.md',
    PATHS.ability,
    PATHS.skill,
    PATHS.server,
    PATHS.retrieval,
    PATHS.plan,
    PATHS.config,
    PATHS.policy,
    'skills/parse_intent/assets/logo.png',
  ]);
  expect(entryOf(context, PATHS.plan)).toEqual({
    file: PATHS.plan,
    reason: 'Node general/plan: gives it input',
    size: files[PATHS.plan].length,
  });
  expect(context.controls).toEqual([{ tool: 'github/search', control: 'allow', line: 2 }]);
});

test('a Node gets what its Ability grants, and without tools no Policy', () => {
  expect(entryOf(contextOf(projectOf(files), 'general/plan'), 'SKILL.md')?.reason).toContain(
    'granted by Ability general',
  );
  expect(contextOf(projectOf(BASE)).files).toHaveLength(4);
});

test("an Ability needs its Nodes' files and what they name", () => {
  const context = contextOf(projectOf(files), 'general');
  expect(context.files.map(({ file }) => file)).toEqual(
    expect.arrayContaining([PATHS['ability.md'], PATHS.prompt, PATHS.tool]),
  );
  expect(context.controls.map(({ tool, control }) => `${tool} ${control}`)).toEqual([
    'weather ask',
    'github/search allow',
  ]);
});

test('says what is missing, and still gives the file that could declare it', () => {
  const context = contextOf(
    projectOf(`
      //- respond
      name: Respond
      skills: [nothing]
      tools: [github/nothing]
      //- prompt (gone)
    `),
  );
  expect(context.missing.map(({ id }) => id)).toEqual([PATHS.prompt, 'nothing', 'github/nothing']);
  expect(entryOf(context, PATHS.server)).toBeDefined();
  expect(context.controls).toEqual([]);
});

test('inlines text with secrets masked, and says why it leaves a file out', () => {
  const context = contextOf(projectOf(files), RESPOND, { inline: true });
  expect(entryOf(context, PATHS.config)?.text).toContain('api_key: ******');
  expect(entryOf(context, 'logo.png')?.leftOut).toBe('binary');
  const broken = contextOf(projectOf({ ...files, [PATHS.server]: 'env: [hunter2secret' }), RESPOND, { inline: true });
  expect(entryOf(broken, PATHS.server)?.leftOut).toBe('secrets');
  expect(JSON.stringify([context, broken])).not.toContain('hunter2');
});

test('a file that does not fit leaves its room to the next', () => {
  const context = contextOf(projectOf(files), RESPOND, { budget: 60 });
  expect(context.files.slice(0, 3).map(({ text, leftOut }) => leftOut ?? text)).toEqual([
    'budget',
    files[PATHS.prompt],
    'Writes the answer.\n',
  ]);
});

test.skipIf(process.platform === 'win32')('a link shows nothing that its target would not', () => {
  const root = onDisk({ ...files, '.env': 'plain words' });
  const outside = onDisk({ 'notes.md': 'private' });
  const node = join(root, 'abilities/general/nodes/respond');
  symlinkSync(join(outside, 'notes.md'), join(node, 'outside.md'));
  symlinkSync(join(root, '.env'), join(node, 'hidden.md'));
  symlinkSync(join(root, PATHS.config), join(node, 'config.md'));
  symlinkSync(join(root, PATHS.system), join(node, 'shared.md'));
  writeFiles(root, { [PATHS.config]: 'broken: [hunter2secret' });
  const context = contextOf(openProject(root), RESPOND, { inline: true });
  const causes = ['outside.md', 'hidden.md', 'config.md', 'shared.md'].map((name) => entryOf(context, name)?.leftOut);
  expect(causes).toEqual(['link', 'link', 'secrets', undefined]);
});

test('all that is printed keeps within any budget, and every file is accounted for', () => {
  const project = projectOf(files);
  const needed = contextOf(project).files;
  fc.assert(
    fc.property(fc.nat(2500), (budget) => {
      const { lines, overflow } = inlineLines(project, needed, budget);
      expect(lines.map((line) => `${line}\n`).join('').length).toBeLessThanOrEqual(budget);
      for (const { file } of needed) expect([...lines, ...overflow].join('\n')).toContain(`${file} (`);
    }),
  );
});

test('any broken project gives only files that are there', () => {
  fc.assert(
    fc.property(brokenProject, (broken) => {
      const project = projectOf(broken);
      for (const id of [...idsOf(project, 'ability'), ...idsOf(project, 'node')]) {
        for (const { file } of contextOf(project, id, { inline: true }).files) expect(broken).toHaveProperty([file]);
      }
    }),
    { numRuns: 25 },
  );
});

test('the command lists, streams and inlines', () => {
  const root = onDisk(files);
  expect(runCli(root, `context ${RESPOND}`).stdout).toMatch(
    /github\/search +allow +trismind\/policy.yaml:2\n.*assumed/,
  );
  const [first] = runCli(root, `context ${RESPOND} --jsonl`).stdout.split('\n');
  expect(JSON.parse(first)).toEqual({ file: PATHS.respond, reason: 'Node general/respond: its own file' });
  expect(runCli(root, `context ${RESPOND} --inline --budget 600`).stdout).toMatch(
    /name: Respond[^]*Left out: \d+ files/,
  );
  expect(runCli(root, 'context respond').stderr).toContain('Did you mean "general/respond"?');
});
