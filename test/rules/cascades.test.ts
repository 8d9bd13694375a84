import { expect, test } from 'vitest';
import { openProject, validate } from '../../server/engine/api/index.ts';
import { BASE, diagnosticsOf, expectDiagnostics, memoryDisk, PATHS, projectOf } from '../support/fixture.ts';

const USES = {
  ...BASE,
  [PATHS.plan]: 'name: Plan\noutputs:\n  days: { type: integer }\n',
  [PATHS.respond]: 'name: Respond\ntools: [github/search]\ninputs:\n  days: { type: integer, from: plan.days }\n',
  [PATHS.prompt]: '{{ inputs.days }} days in {{ variables.region }}\n',
};

const faultsWith = async (files) =>
  (await diagnosticsOf({ ...USES, ...files })).map(({ code, file }) => `${code} ${file}`);

test.each([PATHS.config, PATHS.plan, PATHS.respond, PATHS.server])(
  '%s without a map of keys is one fault, not one at each use',
  async (file) => {
    for (const text of ['', '# later\n', '- a\n', 'words\n'])
      expect(await faultsWith({ [file]: text })).toEqual([`schema ${file}`]);
  },
);

test.each([
  [PATHS.server, 'type: local\ncommand: x\ntools:\n  - nmae: search\n', 'schema'],
  [PATHS.server, 'type: local\ncommand: x\ntools: [search]\n', 'schema'],
  [PATHS.ability, 'name: A\ndescription: B\nnodes: [plan, { id: respond }]\n', 'schema'],
  ['skills/Draft/SKILL.md', '---\nname: draft\ndescription: A\n---\nText\n', 'id-invalid'],
  [PATHS.config, `${BASE[PATHS.config]}a: &a { token: made-up }\nb: *a\n`, 'plaintext-secret'],
])('one fault in %s gives one diagnostic (%#)', async (file, text, code) => {
  expect(await faultsWith({ [file]: text })).toEqual([`${code} ${file}`]);
});

test('a folder that cannot be listed is the fault, not each use of what is in it', async () => {
  const locked = ['skills/parse_intent/templates', 'tools/local/weather/lib', 'tools/mcp'];
  const disk = memoryDisk({
    ...USES,
    [PATHS.skill]: `${BASE[PATHS.skill]}[form](templates/form.md)\n`,
    [PATHS.tool]: `from .lib.api import fetch\n${BASE[PATHS.tool]}`,
    'skills/parse_intent/templates/form.md': '',
    'tools/local/weather/lib/api.py': '',
  });
  const list = (folder) => (locked.includes(folder) ? { entries: new Map(), failure: 'EACCES' } : disk.list(folder));
  const { report } = await validate(openProject('/project', { disk: { ...disk, list } }));
  expect(report.diagnostics.map(({ code, file }) => [code, file])).toEqual(locked.map((f) => ['file-unreadable', f]));
});

test('a folder of the layout in another case is named', () =>
  expectDiagnostics(`
    //- prompts (gone)
    //- Prompts/system.md
    Hello.
    //- system (gone)
    ^| file-missing: Rename the folder "Prompts"
  `));

test('a closing separator starts a second document, and a duplicate key is named', () =>
  expectDiagnostics(`
    //- plan
    ---
    name: Plan
    ---
    ^^^ yaml-syntax: second YAML document
    //- respond
    name: Respond
    skills: []
    skills: []
    ^^^^^^ yaml-syntax: "skills"
  `));

test('a JavaScript import may not leave its Skill', () =>
  expectDiagnostics(`
    //- skills/parse_intent/scripts/run.ts
    import a from '../../other/a.js';
                   ^^^^^^^^^^^^^^^^ path-escape
    export * from '../assets/b.js';
    // import c from '../../c.js';
    const d: unknown = require('../../d') ?? read('../../data');
                                ^^^^^^^ path-escape
    await import('../../e.js');
                  ^^^^^^^^^^ path-escape
  `));

test('only a real comment silences, and only the codes that it lists', () =>
  expectDiagnostics(`
    //- plan
    {name: "# trismind-ignore: ref-unresolved", skills: [nope]}
                                                         ^^^^ ref-unresolved
    //- respond
    name: 5 # trismind-ignore: unknown-key, id-mismatch -- not in the schema
          ^ schema
    notes: | # trismind-ignore: unknown-key
      text
    //- prompt
    {# trismind-ignore: template-variable #}
    {{ today }}
    {# trismind-ignore: template-variable #} {{ now }}
    {{ later }}
       ^^^^^ template-variable
  `));

test.each([
  {
    [PATHS.config]:
      'metadata: { name: a }\nvariables: { region: jp }\nruntime:\n  default_ability: https://u:made-up@h\n',
  },
  { [PATHS.retrieval]: 'knowledge:\n  guides:\n    path: knowledge/guides\n"https://u:made-up@h": 1\n' },
  { [PATHS.server]: 'type: local\ncommand: x\nenv:\n  TOKEN: {made-up}\n' },
])('a secret in an odd place reaches neither message nor source line (%#)', async (files) => {
  const { report, excerpt } = await validate(projectOf({ ...BASE, ...files }));
  expect(report.diagnostics).toHaveLength(1);
  expect(JSON.stringify([report, report.diagnostics.map(excerpt)])).not.toContain('made-up');
});
