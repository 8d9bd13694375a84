import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { idsOf, openProject, validate } from '../../server/engine/api/index.ts';
import { expectFix, fixAll } from '../fixes/support.ts';
import { BASE, diagnosticsOf, type Files, PATHS, projectOf } from '../support/fixture.ts';
import { scratchFolder, writeFiles } from '../support/scratch.ts';

const SKILL = 'skills/parse_intent';
const found = async (files: Files) =>
  (await diagnosticsOf({ ...BASE, ...files })).map(({ code, file }) => `${code} ${file}`);
const codes = async (files: Files) => (await found(files)).map((each) => each.split(' ')[0]).join(' ');
const skill = (body: string) => ({ [PATHS.skill]: `${BASE[PATHS.skill]}\n${body}\n` });

describe("an input's default", () => {
  const node = (type, value) => `name: A\ninputs:\n  a:\n    type: ${type}\n    default: ${value}\n`;

  test.each([
    ['integer', '1.5', 'default-type'],
    ['integer', '"3"', 'default-type'],
    ['string', '3', 'default-type'],
    ['string', '2025-01-01', 'default-type'],
    ['array', '{}', 'default-type'],
    ['object', '[]', 'default-type'],
    ['string', 'no', 'yaml-misread'],
    ['string\n    enum: [bus, train]', 'ship', 'default-type'],
    ['array\n    items: {type: integer}', '[1, a]', 'default-type'],
    ['string\n    enum: [bus, train]', 'bus', ''],
    ['array\n    items: {type: number}', '[1, 1.5]', ''],
    ['number', '3', ''],
    ['integer', '1_000', ''],
    ['string', '"2025-01-01"', ''],
    ['integer', 'null', ''],
    ['integer', '${NIGHTS}', ''],
  ])('of type %s, %s', async (type, value, code) =>
    expect(await codes({ [PATHS.respond]: node(type, value) })).toBe(code),
  );

  test.each([
    ['Write 3', 'integer', '"3"', '3'],
    ['Put the value in quotes', 'string', '3.10', '"3.10"'],
  ])('%s', (title, type, before, after) =>
    expectFix(title, `//- respond\n${node(type, before)}`, `//- respond\n${node(type, after)}`),
  );
});

describe('an entry', () => {
  const starting = (entry) => `${BASE[PATHS.ability]}entry: ${entry}\n`;
  const after = (node) => `name: A\nschedule:\n  after: [${node}]\n`;

  test('that waits is moved to a Node that does not', () =>
    expectFix(
      'Start at "plan"',
      `//- ability\n${starting('respond')}//- respond\n${after('plan')}`,
      `//- ability\n${starting('plan')}//- respond\n${after('plan')}`,
    ));

  test('is not blamed for a cycle, or for a misspelling', async () => {
    const files = { [PATHS.ability]: starting('respond'), [PATHS.respond]: after('plan') };
    expect(await codes({ ...files, [PATHS.plan]: after('respond') })).toBe('dependency-cycle');
    expect(await codes({ ...files, [PATHS.respond]: after('nothing') })).toBe('ref-unresolved');
  });
});

describe('a shell script', () => {
  test.each([`${SKILL}/scripts/run.sh`, `${SKILL}/scripts/run`, `${SKILL}/setup.bash`, 'tools/local/weather/run.sh'])(
    'with CRLF at %s is mended',
    async (path) => {
      const files = { ...BASE, [path]: '#!/bin/sh\r\necho hi\r\n' };
      expect(await found(files)).toEqual([`script-line-ends ${path}`]);
      expect(fixAll(files).files[path]).toBe('#!/bin/sh\necho hi\n');
    },
  );

  test('is alone in minding CRLF', async () =>
    expect(await found({ [`${SKILL}/scripts/run.py`]: 'print(1)\r\n' })).toEqual([]));
});

describe("a Skill's other Markdown", () => {
  const notes = (text) => ({ [`${SKILL}/references/a.md`]: text, [`${SKILL}/references/b.md`]: 'B\n' });

  test.each([
    ['[x](gone.md)', 'link-missing'],
    ['![x](B.md)', 'link-missing'],
    ['[x](../../other/SKILL.md)', 'link-missing'],
    ['[x](b.md#part) [y](references/b.md) [z](../SKILL.md) [w](https://example.com/a.md)', ''],
    ['```\n[x](gone.md)\n```', ''],
  ])('%j', async (text, code) => expect(await codes(notes(`${text}\n`))).toBe(code));

  test('is offered a path from its own folder', async () => {
    const [{ message }] = await diagnosticsOf({
      ...BASE,
      ...notes('[x](form.md)\n'),
      [`${SKILL}/assets/form.md`]: 'F\n',
    });
    expect(message).toContain('"../assets/form.md"');
  });
});

describe('a mention of a missing file', () => {
  test.each([
    'Run `scripts/check.py` first.',
    'Cities, such as Kyoto, have rules. See `references/rules.md`.',
    '- `references/examples.md`: worked examples',
    '- Cities, such as Kyoto\n- `references/rules.md`: their rules',
    '## Your repository\nRun `scripts/check.py`.',
    'Its files:\n\n- `scripts/check.py`',
    'Generate the report with `scripts/report.py`.',
    '运行 `scripts/check.py`，如果失败则停止。',
  ])('is reported in %j', async (body) => expect(await codes(skill(body))).toBe('file-mention-missing'));

  test.each([
    '- **Example**: `scripts/rotate.py` for turning pages',
    'Bundle helpers (e.g., `scripts/a.py` or `scripts/b.py`).',
    'A `references/schema.md` would help.',
    'Save the pictures to `assets/screens/`.',
    "Run `scripts/build.sh` in the user's repository.",
    'Work in a local clone of the firmware.\n\n- `scripts/flash.py`: writes it',
    'Bundle helpers, such as\r\n`scripts/a.py`.',
    "The list is in `model-choice`'s\n`references/catalog.md`.",
    'Find the plugin directory that holds `scripts/plan.py`.',
    'Look in this plugin:\n\n| Flow | File |\n|---|---|\n| Login | `templates/login.md` |',
    'Keep hooks under `templates/hooks`.',
    'Paths have the form `references/filename.md`.',
    '例如 `scripts/rotate.py`。',
    '把结果保存到 `assets/out.png`。',
  ])('is passed over in %j', async (body) => expect(await codes(skill(body))).toBe(''));

  test('is reported even in an example, if it is a near miss', async () =>
    expect(await codes({ ...skill('For example, `scripts/chekc.py`.'), [`${SKILL}/scripts/check.py`]: '' })).toBe(
      'file-mention-missing',
    ));
});

test.each([
  ['knowledge/guides/Tokyo.md', 'knowledge/guides/Tokyo.md'],
  ['knowledge/guides/a: b.md', 'knowledge/guides/a: b.md'],
  [`${SKILL}/references/AUX.md`, `${SKILL}/references/AUX.md`],
  [`${SKILL}/notes./a.md`, `${SKILL}/notes.`],
  ['abilities/general/nodes/plan/Prompt.md', 'abilities/general/nodes/plan/Prompt.md'],
  ['prompts/parts/nul.md', 'prompts/parts/nul.md'],
  ['tools/mcp/con/config.yaml', 'tools/mcp/con'],
])('%s cannot be checked out everywhere', async (path, blamed) =>
  expect(await found({ [path]: 'type: local\ncommand: a\n' })).toEqual([`name-unportable ${blamed}`]),
);

test.each([
  ['a_b', 'Fine.', 'skill-spec'],
  ['a--b', 'Fine.', 'skill-spec'],
  ['a'.repeat(65), 'Fine.', 'skill-spec'],
  ['a-b', '长'.repeat(1025), 'skill-spec'],
  ['a'.repeat(64), '𠮷'.repeat(1024), ''],
])('the Agent Skills limits, case %#', async (name, description, code) => {
  const files = {
    ...BASE,
    [`skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: ${description}\n---\nRead.\n`,
  };
  const { report } = await validate(projectOf(files), { targets: [`skill.${name}`], with: ['skill-spec'] });
  expect(report.diagnostics.map((each) => each.code).join()).toBe(code);
  expect(await diagnosticsOf(files)).toEqual([]);
});

describe('what is no part of the project', () => {
  test.skipIf(process.platform === 'win32').each([`${SKILL}/scripts/env`, 'tools/local/weather/py311'])(
    'the environment %s',
    async (folder) => {
      const root = scratchFolder();
      writeFiles(root, { ...BASE, [`${folder}/pyvenv.cfg`]: 'home = /usr\n', [`${folder}/bin/old.py`]: 'print "a"\n' });
      symlinkSync(process.execPath, join(root, folder, 'bin/python'));
      expect((await validate(openProject(root))).report.diagnostics).toEqual([]);
    },
  );

  test.each([
    'tools/local/old/__pycache__/tool.pyc',
    'skills/old/scripts/__pycache__/run.pyc',
    'skills/old/venv/pyvenv.cfg',
    'skills/old/out/run.log',
    'abilities/old/nodes/a/.DS_Store',
    'abilities/general/nodes/old/Thumbs.db',
    'knowledge/old/.DS_Store',
  ])('a folder that holds only %s', async (path) => {
    const project = projectOf({ ...BASE, '.gitignore': '*.log\n', [path]: '' });
    const { report, branches } = await validate(project);
    expect(report.diagnostics).toEqual([]);
    expect(JSON.stringify(branches)).not.toMatch(/\bold\b/);
    for (const kind of ['tool', 'skill', 'ability', 'node', 'knowledge'] as const)
      expect(idsOf(project, kind).join()).not.toContain('old');
  });

  test('cannot be used, and a folder that git keeps is still checked', async () => {
    expect(await codes({ 'skills/old/.DS_Store': '', [PATHS.respond]: 'name: A\nskills: [old]\n' })).toBe(
      'ref-unresolved',
    );
    expect(await codes({ 'skills/new/.gitkeep': '' })).toBe('file-missing');
    expect(await codes({ '.gitignore': '*.log\n!a.log\n', 'skills/new/a.log': '' })).toBe('file-missing');
  });
});
