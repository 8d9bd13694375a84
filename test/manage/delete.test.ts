import { describe, expect, test } from 'vitest';
import { openProject } from '../../server/engine/host/open.ts';
import { editsForDeletions, planDelete } from '../../server/engine/refactor/manage/delete.ts';
import { BASE, memoryDisk, PATHS, parseFixture, projectOf } from '../support/fixture.ts';
import { refusal, withEdits, write } from './support.ts';

const remove =
  (kind, id, force = false) =>
  (project) =>
    planDelete(project, kind, id, { force });
const removeSkill = remove('skill', 'parse_intent');
const GUIDE = PATHS['ability.md'];

describe('a Node', () => {
  test('goes from lists, keys and Markdown, and the plan says what changes meaning', () => {
    const { changed, said, notices } = write(
      `
      //- ability
      name: General
      description: Answers.
      entry: plan
      nodes: [plan, respond, greet]
      //- ability.md
      - ´plan´: plans
      - ´respond´: answers

      Start with [the first step](nodes/plan/prompt.md).
      //- abilities/general/nodes/greet/node.yaml
      name: Greet
      //- plan
      name: Plan
      schedule: { after: [greet] }
      outputs: { steps: { type: array } }
      //- respond
      name: Respond
      inputs:
        steps:
          from: plan.steps # the outline
          type: array`,
      remove('node', 'general/plan'),
    );
    expect(changed).toEqual({
      [PATHS.ability]: 'name: General\ndescription: Answers.\nnodes: [respond, greet]\n',
      [GUIDE]: '- `respond`: answers\n\nStart with the first step.\n',
      [PATHS.respond]: 'name: Respond\ninputs:\n  steps:\n    type: array\n',
    });
    expect(said).toEqual([
      `key-removed ${PATHS.ability}:3`,
      `markup-removed ${GUIDE}:3`,
      `key-removed ${PATHS.respond}:4`,
      `entry-changed ${PATHS.ability}:3`,
      `ordering-lost ${PATHS.respond}:4`,
    ]);
    expect(notices[3].message).toContain('"respond" becomes');
    expect(notices[4].message).toContain('"greet"');
  });

  test('that is the last leaves nodes/ alive in git', () => {
    const first = write('//- ability.md\n- ´plan´\n- ´respond´', remove('node', 'general/plan'));
    expect(first.change.creations).toEqual([]);
    const { files, notices } = write(first.files, remove('node', 'general/respond'));
    expect(files['abilities/general/nodes/.gitkeep']).toBe('');
    expect(notices.map(({ code }) => code).sort()).toEqual(['ability-empty', 'file-empty']);
  });

  test('spares its namesake in another Ability, even a broken one, but reports a path to it', () => {
    const { changed, said } = write(
      `
      //- abilities/other/ability.yaml
      nodes: [plan]
      first: plan
      //- abilities/other/ability.md
      Run ´plan´.
      Unlike [this](../general/nodes/plan/prompt.md).
      //- abilities/other/nodes/plan/node.yaml
      name: [`,
      remove('node', 'general/plan'),
    );
    expect(Object.keys(changed)).toEqual([PATHS.ability, GUIDE]);
    expect(said.filter((it) => it.startsWith('mention'))).toEqual(['mention-left abilities/other/ability.md:2']);
  });
});

test('a server takes its Policy entries along, and a local Tool of its name is another matter', () => {
  const fixture = `
    //- tools/local/github/tool.py
    def github() -> str: ...
    //- policy
    tools:
      allow: [github, github/search]
      deny: [github/erase]`;
  const server = write(fixture, remove('mcp', 'github'));
  expect(server.changed).toEqual({ [PATHS.policy]: 'tools:\n  allow: [github]\n  deny: []\n' });
  expect(server.said).toContain(`policy-entry-removed ${PATHS.policy}:3`);
  const local = write(fixture, remove('tool', 'github'));
  expect(local.changed[PATHS.policy]).toContain('allow: [github/search]\n  deny: [github/erase]');
  expect(local.said.filter((it) => it.includes('policy'))).toEqual([]);
});

test('Knowledge loses its entry, with or without a folder', () => {
  expect(write('', remove('knowledge', 'guides')).changed).toEqual({ [PATHS.retrieval]: 'knowledge: {}\n' });
  expect(write('//- knowledge/guides (gone)', remove('knowledge', 'guides')).change.deletions).toEqual([]);
  expect(refusal('//- retrieval\nknowledge: [', remove('knowledge', 'guides'))).toMatch(/^file-broken.*retrieval/s);
});

test('an unknown id suggests the nearest, and an invalid one can still be deleted', () => {
  expect(refusal('', remove('skill', 'parse_intnet'))).toContain('"parse_intent"?');
  const fixture = '//- skills/My (Skill/SKILL.md\nx\n//- plan\nname: P\nskills: [My (Skill]';
  expect(write(fixture, remove('skill', 'My (Skill')).changed).toEqual({ [PATHS.plan]: 'name: P\nskills: []\n' });
});

describe('a broken file', () => {
  test.each([
    ['skill', 'parse_intent', ['ability', 'plan']],
    ['tool', 'weather', ['policy', 'ability', 'plan']],
    ['mcp', 'github', ['policy', 'ability', 'plan']],
    ['knowledge', 'guides', ['ability', 'plan', 'retrieval']],
    ['ability', 'general', ['config']],
    ['node', 'general/respond', ['ability', 'ability.md', 'plan']],
  ])('stops the deletion of a %s only if it could name it', (kind, id, blockers) => {
    const names = ['config', 'policy', 'system', 'ability', 'ability.md', 'plan', 'skill', 'server', 'retrieval'];
    const blocking = names.filter((name) => {
      try {
        return !write(`//- ${name}\n<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs`, remove(kind, id));
      } catch (error) {
        return error.code === 'file-broken' && error.message.includes(PATHS[name]);
      }
    });
    expect(blocking).toEqual(blockers);
  });

  test("stops it where the project's own schema puts a reference", () => {
    const schema = {
      properties: { greeter: { $ref: '#/definitions/s' } },
      definitions: { s: { 'x-trismind-ref': 'skill' } },
    };
    const own = `//- settings\nschemas: { config: own.json }\n//- own.json\n${JSON.stringify(schema)}\n//- config\n`;
    expect(write(`${own}metadata: { name: a }\ngreeter: parse_intent`, removeSkill).changed).toEqual({
      [PATHS.config]: 'metadata: { name: a }\n',
    });
    expect(refusal(`${own}greeter: [`, removeSkill)).toContain(PATHS.config);
    expect(write(`${own}greeter: [`, remove('tool', 'weather')).change.deletions).toHaveLength(1);
    expect(refusal('//- settings\nschemas: {', removeSkill)).toContain(PATHS.settings);
  });

  test.each(['abilities', 'abilities/general', 'abilities/general/nodes', 'abilities/general/nodes/plan', PATHS.plan])(
    'includes %s when it cannot be read',
    (path) => {
      const disk = memoryDisk(BASE);
      const project = openProject('/project', {
        disk: {
          ...disk,
          list: (folder) => (folder === path ? { entries: new Map(), failure: 'EACCES' } : disk.list(folder)),
          read: (file) => (file === path ? { status: 'unreadable', cause: 'EACCES' } : disk.read(file)),
        },
      });
      expect(() => removeSkill(project)).toThrow(new RegExp(`Mend this first:.* ${path}`, 's'));
    },
  );
});

describe('a value that may be a reference', () => {
  test.each([
    ['plan', 'helpers: [parse_intent]', 'skill', 'parse_intent', '"helpers.0" (unknown key)'],
    ['plan', 'runtime: { fallback: { to: respond.text } }', 'node', 'general/respond', 'runtime.fallback.to'],
    ['plan', 'skills: parse_intent', 'skill', 'parse_intent', '"skills" (wrong type)'],
    ['plan', 'tools: [{ name: weather }]', 'tool', 'weather', '"tools.0.name" (wrong type)'],
    ['policy', 'audited: [github/search]', 'mcp', 'github', 'audited.0'],
    ['config', 'runtime: { default_ability: [general] }', 'ability', 'general', 'wrong type'],
  ])('in %s, `%s`, needs --force', (file, line, kind, id, place) => {
    const fixture = `//- ${file}\nname: X\n${line}`;
    const message = refusal(fixture, remove(kind, id));
    expect(message).toMatch(new RegExp(`^possible-reference.*${PATHS[file]}:2`, 's'));
    expect(message).toContain(place);
    expect(write(fixture, remove(kind, id, true)).said).toContain(`mention-left ${PATHS[file]}:2`);
  });

  test.each([
    ['plan', 'description: parse_intent'],
    ['plan', 'tools: parse_intent'],
    ['plan', 'inputs: { a: { type: string, default: parse_intent } }'],
    ['config', 'variables: {favourite: parse_intent}'],
  ])('is not `%s: %s`, which only gets a notice', (file, line) => {
    expect(write(`//- ${file}\nname: X\n${line}`, removeSkill).said).toEqual([`mention-left ${PATHS[file]}:2`]);
  });

  test('can be anywhere in a Policy that does not parse', () => {
    expect(refusal('//- policy\nhelpers: [parse_intent', removeSkill)).toMatch(/^possible-reference.*policy.yaml/s);
    expect(write('//- policy\nhelpers: [parse_intents', removeSkill).said).toEqual([]);
  });

  test('can be an id that YAML reads as a number', () => {
    const fixture = '//- skills/2024/SKILL.md\nx\n//- plan\nname: P\nskills: [2024]';
    expect(refusal(fixture, remove('skill', '2024'))).toContain('wrong type');
  });
});

describe('through an alias', () => {
  test('one edit serves every reference that shares it', () => {
    const fixture = '//- policy\ntools:\n  allow: &safe [weather, github/search]\n  ask: *safe';
    expect(write(fixture, remove('tool', 'weather')).changed[PATHS.policy]).toContain('&safe [github/search]\n');
  });

  test('an anchor under a key of its own is mended with --force', () => {
    const fixture = '//- plan\nx-common: &common\n  skills: [parse_intent]\n<<: *common\nname: P';
    expect(refusal(fixture, removeSkill)).toMatch(/^possible-reference/);
    const { changed } = write(fixture, remove('skill', 'parse_intent', true));
    expect(changed[PATHS.plan]).toBe('x-common: &common\n  skills: []\n<<: *common\nname: P\n');
  });

  test('a stranded alias is refused', () => {
    expect(refusal('//- plan\nskills: [&s parse_intent]\nname: *s', removeSkill)).toMatch(/^alias-conflict.*yaml:2/);
  });
});

describe('the search for what is left', () => {
  test('points to sync, once, for the block that it wrote', () => {
    const block = '<!-- trismind-lsp:begin -->\nparse_intent\nparse_intent\n<!-- trismind-lsp:end -->\n';
    const saidOf = (text: string) => write({ ...BASE, 'AGENTS.md': text }, removeSkill).said;
    expect(saidOf(`${block}parse_intent\n`)).toEqual(['sync-needed AGENTS.md:2', 'mention-left AGENTS.md:5']);
    expect(saidOf('<!-- trismind-lsp:begin -->\nparse_intent\n')).toEqual(['mention-left AGENTS.md:2']);
  });

  test('finds whole words, also in Chinese text, and quotes no line', () => {
    const text = 'parse_intents\nx-parse_intent\n先用parse_intent，token=made-up\n';
    const { said, notices } = write({ ...BASE, 'docs/a.md': text, 'node_modules/a.md': text }, removeSkill);
    expect(said).toEqual(['mention-left docs/a.md:3']);
    expect(notices[0].message).not.toContain('made-up');
  });

  test("is bounded, and puts the agent's own files first", () => {
    const files = {
      ...BASE,
      'knowledge/guides/a.md': 'parse_intent\n'.repeat(500),
      [PATHS.system]: 'Use parse_intent.',
    };
    const { said, notices } = write(files, removeSkill);
    expect([said.length, said[0]]).toEqual([51, `mention-left ${PATHS.system}:1`]);
    expect(notices[50].message).toContain('451 more lines');
  });
});

test('an editor can delete several folders at once', () => {
  const { files } = parseFixture('//- plan\nname: P\ntools: [weather, github/search]\n//- respond\nname: [');
  const edits = editsForDeletions(projectOf(files), [
    { kind: 'tool', id: 'weather' },
    { kind: 'mcp', id: 'github' },
  ]);
  expect(withEdits(files, edits)[PATHS.plan]).toBe('name: P\ntools: []\n');
});

describe("only a Node's own entry leaves ability.md", () => {
  const [H, A, B] = ['## Nodes\n\n', '- ´plan´: plans\n', '- ´respond´: answers\n'];
  test.each([
    [`${H}${B}${A}Never book.\n`, `${H}${B}\nNever book.\n`, ['text-kept 5']],
    [`${H}${A}Ask ´plan´.\n${B}`, `${H}Ask plan.\n\n${B}`, ['markup-removed 3', 'text-kept 3']],
    [`${H}${A}  - detail\n  ${B}    more\n`, `${H}${B}  more\n`, ['text-kept 3', 'entry-removed 3']],
    [`${H}${B}  ${A}`, `${H}${B}`, []],
    [`${H}${A}  wrapped\n${B}`, `${H}${B}`, ['entry-removed 3']],
    [`${H}${A}${B}## Rules\n- ´plan´: first\n`, `${H}${B}## Rules\n- plan: first\n`, ['markup-removed 5']],
    [`${H}${B}### Rules\n- ´plan´ runs first\n`, `${H}${B}### Rules\n- plan runs first\n`, ['markup-removed 5']],
    [`${H}${B}  - ´plan´ feeds it\n${A}`, `${H}${B}  - plan feeds it\n`, ['markup-removed 4']],
    [`${H}- ´plan´, ´respond´: both\n`, `${H}- plan, ´respond´: both\n`, ['markup-removed 3']],
  ])('%j', (before, after, notices) => {
    const file = PATHS['ability.md'];
    const { files, said } = write(`//- ability.md\n${before}`, (project) =>
      planDelete(project, 'node', 'general/plan'),
    );
    expect(files[file]).toBe(after.replaceAll('´', '`'));
    expect(said.filter((line) => line.includes(file)).map((line) => line.replace(`${file}:`, ''))).toEqual(notices);
  });
});
