import { describe, expect, test } from 'vitest';
import { planRename } from '../../server/engine/refactor/manage/rename.ts';
import { renameReferences } from '../../server/engine/refactor/manage/mend-references.ts';
import { diagnosticsOf, PATHS, parseFixture, projectOf } from '../support/fixture.ts';
import { refusal, withEdits, write } from './support.ts';

const rename =
  (kind, id, newId, force = false) =>
  (project) =>
    planRename(project, kind, id, newId, { force });
const GUIDE = PATHS['ability.md'];

describe('a Node', () => {
  test('is followed into its id, `from` and links, of which only the id changes', () => {
    const { changed, details } = write(
      `
      //- ability.md
      [plan](nodes/plan/), [x](<nodes/plan/prompt.md#plan>), [´plan´][p]

      [p]: ./nodes/plan
      //- plan
      id: 'plan'
      name: plan
      outputs: { plan: { type: array } }
      //- respond
      name: R
      inputs: { plan: { type: array, from: "plan.plan" } }`,
      rename('node', 'general/plan', 'draft'),
    );
    expect(details.newId).toBe('general/draft');
    expect(changed[GUIDE]).toBe(
      '[draft](nodes/draft/), [x](<nodes/draft/prompt.md#plan>), [`draft`][p]\n\n[p]: ./nodes/draft\n',
    );
    expect(changed['abilities/general/nodes/draft/node.yaml']).toMatch(/^id: 'draft'\nname: plan\n/);
    expect(changed[PATHS.respond]).toContain('{ plan: { type: array, from: "draft.plan" } }');
  });

  test.each(['null', 'no', 'true', 'constructor'])('can be named %s', async (name) => {
    const { files } = write('', rename('node', 'general/plan', name));
    expect(await diagnosticsOf(files)).toEqual([]);
    expect(files[PATHS.ability]).toContain(name === 'constructor' ? '[constructor,' : `["${name}",`);
  });

  test('says where text becomes a reference', () => {
    const { said } = write('//- ability.md\nRun ´plan´.\nKeep the ´draft´.', rename('node', 'general/plan', 'draft'));
    expect(said[0]).toBe(`becomes-reference ${GUIDE}:2`);
  });

  test('stays in its Ability', () => {
    expect(write('', rename('node', 'general/plan', 'general/draft')).details.newId).toBe('general/draft');
    expect(refusal('', rename('node', 'general/plan', 'other/plan'))).toMatch(/^id-invalid/);
  });
});

describe('a Tool', () => {
  const tool = (source: string) => `//- tool\n${source}`;

  test('takes its function and the uses of it along, and reports the rest', () => {
    const source = 'def weather(c: str) -> str:\n    return weather(c) + c.weather\n';
    const { changed, said } = write(tool(source), rename('tool', 'weather', 'sky'));
    expect(changed).toEqual({ 'tools/local/sky/tool.py': source.replace(/weather\(/g, 'sky(') });
    expect(said).toEqual(['mention-left tools/local/sky/tool.py:2']);
  });

  test.each([
    ['class', 'def weather() -> int: ...', 'id-invalid'],
    ['json', 'import json\ndef weather() -> int: ...', 'name-conflict'],
    ['loads', 'from json import (\n  dumps, # )\n  loads,\n)\ndef weather() -> int: ...', 'name-conflict'],
    ['len', 'def weather(c: str) -> int:\n    return len(c)', 'name-conflict'],
    ['sky', 'def weather() -> int: ...\ndef f(sky):\n    return weather()', 'name-conflict'],
    ['sky', 'def weather(:', 'file-broken'],
  ])('cannot be named %s in `%s`', (name, source, code) => {
    expect(refusal(tool(source), rename('tool', 'weather', name))).toMatch(new RegExp(`^${code}`));
  });

  test('can share a name with its own parameter, or with a server', () => {
    expect(write('', rename('tool', 'weather', 'city')).changed['tools/local/city/tool.py']).toMatch(/^def city\(city/);
    expect(write('', rename('tool', 'weather', 'github')).said).toEqual([]);
  });

  test('with an invalid folder name is mended by renaming it', async () => {
    const fixture =
      '//- tools/local/Get-Rates/tool.py\ndef rates() -> int: ...\n//- tools/local/Get-Rates/README.md\nRates.';
    expect(await diagnosticsOf(write(fixture, rename('tool', 'Get-Rates', 'rates')).files)).toEqual([]);
    expect(write(fixture, rename('tool', 'Get-Rates', 'get_rates')).said).toEqual([
      'tool-function tools/local/get_rates/tool.py:1',
    ]);
  });
});

test("a Skill's name follows only if it was the id", () => {
  expect(write('', rename('skill', 'parse_intent', '2024')).changed['skills/2024/SKILL.md']).toContain(
    'name: "2024"\n',
  );
  const other = '//- skill\n---\nname: Parser\ndescription: d\n---\nText.';
  expect(write(other, rename('skill', 'parse_intent', 'parser')).changed).toEqual({});
});

test('Knowledge is followed into its entry and path, and an external source is left alone', () => {
  const own = '//- retrieval\nknowledge:\n  guides: { path: ./knowledge/guides/, id: guides } # kept';
  expect(write(own, rename('knowledge', 'guides', 'tips')).changed).toEqual({
    [PATHS.retrieval]: 'knowledge:\n  tips: { path: ./knowledge/tips/, id: tips } # kept\n',
  });
  const external =
    '//- retrieval\nknowledge:\n  guides: { path: /srv/guides, external: true }\n//- knowledge/guides/SOURCE.md\n/srv/guides';
  expect(write(external, rename('knowledge', 'guides', 'tips')).changed).toEqual({
    [PATHS.retrieval]: 'knowledge:\n  tips: { path: /srv/guides, external: true }\n',
  });
});

test('a shared value changes once, unless something that is no reference shares it', () => {
  const ability = '//- ability\ndescription: d\nentry: &first plan\nnodes: [*first, respond]\nname: ';
  const { changed } = write(`${ability}G`, rename('node', 'general/plan', 'draft'));
  expect(changed[PATHS.ability]).toContain('entry: &first draft\nnodes: [*first, respond]');
  expect(refusal(`${ability}*first`, rename('node', 'general/plan', 'draft'))).toMatch(/^alias-conflict/);
});

test('a taken or bad id, a broken referrer and an unknown key are refused', () => {
  expect(refusal('', rename('node', 'general/plan', 'respond'))).toMatch(/^id-taken/);
  expect(refusal('', rename('mcp', 'github', 'Git Hub'))).toMatch(/^id-invalid.*"git_hub"/);
  expect(refusal('//- policy\ntools: [', rename('mcp', 'github', 'hub'))).toMatch(/^file-broken/);
  expect(refusal('//- policy\nwatch: github', rename('mcp', 'github', 'hub'))).toMatch(/^possible-reference/);
  expect(write('//- policy\nwatch: github', rename('mcp', 'github', 'hub', true)).said[1]).toBe(
    `mention-left ${PATHS.policy}:1`,
  );
});

describe('the references of any symbol', () => {
  const renamed = (fixture: string, symbol, name: string) => {
    const { files } = parseFixture(fixture);
    return withEdits(files, renameReferences(projectOf(files), symbol, name));
  };

  test.each([
    ['area', `{{ variables.area.code }} {{ variables['area'] }}\n`],
    ['my-area', `{{ variables["my-area"].code }} {{ variables['my-area'] }}\n`],
    ['items', `{{ variables["items"].code }} {{ variables['items'] }}\n`],
  ])('follow a variable to %s', (name, expected) => {
    const fixture = `//- system\n{{ variables.region.code }} {{ variables['region'] }}`;
    expect(renamed(fixture, { kind: 'variable', id: 'variables.region' }, name)[PATHS.system]).toBe(expected);
  });

  test('follow an output, an MCP tool and a file', () => {
    const node = '//- respond\ntools: [github/search]\ninputs: { a: { from: plan.plan } }';
    expect(renamed(node, { kind: 'output', id: 'general/plan.plan' }, 'steps')[PATHS.respond]).toContain('plan.steps');
    expect(renamed(node, { kind: 'mcp-tool', id: 'github/search' }, 'find')[PATHS.respond]).toContain('github/find');
    const skill = '//- skill\n---\nname: a\n---\n[x](assets/a.png) ´assets/a.png´';
    expect(renamed(skill, { kind: 'file', id: 'skills/parse_intent/assets/a.png' }, 'b c.png')[PATHS.skill]).toContain(
      '[x](assets/b%20c.png) `assets/b c.png`',
    );
  });
});

describe("a Tool's function, across its folder", () => {
  // GO follows the rename, and weather is something else.
  const MAIN = 'def GO() -> int: ...';
  const run = (files: Record<string, string>, how = write as (...args: any[]) => any) =>
    how(
      Object.entries({ 'tool.py': MAIN, ...files })
        .map(([name, text]) => `//- tools/local/weather/${name}\n${text.replaceAll('GO', 'weather')}`)
        .join('\n'),
      rename('tool', 'weather', 'sky'),
    );

  test.each<Record<string, string>>([
    { '__init__.py': 'from .tool import GO\n__all__ = ["GO"]', 'a.py': 'from . import GO\nGO()' },
    { 'a.py': 'from tool import (b, GO as w,)\nweather = w()' },
    { 'a.py': 'def f():\n    from .tool import GO\n    return GO()\ndef weather(): weather()' },
    { 'tests/a.py': 'from .. import tool\nimport tool as m\ntool.GO(m.GO, x.weather)\ndef f(tool): tool.weather' },
    { 'a.py': 'from .tool import *', 'b.py': 'from .a import *\nGO()' },
    { 'a.py': 'from tools.local.GO.tool import GO\nimport tools.local.GO.tool\ntools.local.GO.tool.GO()' },
    { 'a.py': 'try:\n    from .tool import GO\nexcept ImportError:\n    from tool import GO' },
    { 'a.py': 'from weather import weather\nweather()', 'b.py': 'from .a import weather' },
    { 'tool.py': 'from lib import weather\nold = weather\n@wraps(weather)\ndef GO() -> int: return GO()\nGO()' },
    { 'tool.py': 'from lib import *\nold = weather\ndef GO() -> int: ...' },
    { 'weather.py': 'def weather(): ...', 'tool.py': `from .weather import weather as w\n${MAIN}` },
  ])('%j', (files) => {
    const after = run(files).files;
    for (const [name, text] of Object.entries(files))
      expect(after[`tools/local/sky/${name}`].trimEnd()).toBe(text.replaceAll('GO', 'sky'));
  });

  test.each<[Record<string, string>, string]>([
    [{ 'tool.py': `${MAIN}\nfrom lib import weather` }, 'name-conflict'],
    [{ 'tool.py': `from lib import weather\ndef f(): weather()\n${MAIN}` }, 'name-conflict'],
    [{ 'a.py': 'if a:\n    from .tool import GO\nelse:\n    from lib import weather' }, 'name-conflict'],
    [{ 'a.py': 'from .tool import GO\nsky = 1' }, 'name-conflict'],
    [{ 'a.py': 'from .tool import GO\n)' }, 'file-broken'],
  ])('%j is refused', (files, code) => expect(run(files, refusal)).toMatch(new RegExp(`^${code}.*\\.py`, 's')));
});

test('hidden places that name the folder are told of', () => {
  const fixture = `
    //- .gitignore
    knowledge/guides/
    knowledge/gui*
    *.log
    //- knowledge/.gitignore
    guides
    //- .github/workflows/ci.yml
    run: trismind-lsp knowledge preview guides
    //- .github/notes.md
    Style guides are good.`;
  expect(write(fixture, rename('knowledge', 'guides', 'notes')).said.sort()).toEqual([
    'ignore-left .gitignore:1',
    'ignore-left .gitignore:2',
    'ignore-left knowledge/.gitignore:1',
    'mention-left .github/workflows/ci.yml:1',
  ]);
});
