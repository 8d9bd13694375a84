import { describe, expect, test } from 'vitest';
import { BASE, diagnosticsOf, parseFixture, projectOf } from '../support/fixture.ts';
import { applied, changeBy, expectFix, fixesIn, titlesIn } from './support.ts';

const NODE = 'abilities/general/nodes/respond';
const skill = (body) => `//- skill\n---\nname: parse_intent\ndescription: Reads.\n---\n\n${body}\n`;
const FORMS = '//- skills/parse_intent/templates/form.md\nA\n//- skills/parse_intent/assets/my map.png\nB\n';

describe('a misnamed file', () => {
  const misnamed = (name) => `//- respond (gone)\n//- ${NODE}/${name}\nname: Respond\n`;

  test.each(['node.yml', 'Node.yaml', 'node.yaml.txt', 'ndoe.yaml'])('%s is renamed, unasked too', (name) => {
    const title = `Rename "${name}" to "node.yaml"`;
    expectFix(title, misnamed(name), `//- ${NODE}/${name} (gone)\n//- respond\nname: Respond\n`);
    expect(fixesIn(misnamed(name))).toMatchObject([{ title, preferred: true, automatic: true }]);
  });

  test.each(['node.yaml~', '.node.yaml', 'node2.yaml', 'nodes.yaml'])('%s may be another file', (name) => {
    expect(fixesIn(misnamed(name))).toMatchObject([{ automatic: false }, { title: 'Create "node.yaml"' }]);
  });
});

describe('a missing file is created with text that validates', () => {
  async function expectCreated(fixture: string) {
    const { files } = parseFixture(fixture);
    const [fix] = fixesIn(fixture);
    expect(fix.title).toMatch(/^Create/);
    expect(await diagnosticsOf(applied(files, changeBy(projectOf(files), fix)!))).toEqual([]);
  }

  test.each(Object.keys(BASE).filter((path) => !/mcp|tokyo/.test(path)))('%s', (path) =>
    expectCreated(`//- ${path} (gone)\n//- skills/parse_intent/assets/.gitkeep\n`),
  );

  test('a node.yaml declares the inputs and outputs that are in use', () =>
    expectCreated(`
      //- respond (gone)
      //- prompt
      {{ inputs.city }}
      //- plan
      name: Plan
      inputs: {days: {type: integer, from: respond.days}}
    `));

  test.each(['[it](references/notes.md)', '´scripts/run.py´', '${SKILL_DIR}/scripts/data.json'])('%s', (mention) =>
    expectCreated(skill(`Use ${mention} now.`)),
  );

  test.each(['![it](assets/logo.png)', '[it](Templates/other.md)', '[it](SKILL.md/a.md)', '[it](a%3Ab.md)'])(
    'but not for %s',
    (link) => expect(titlesIn(FORMS + skill(link)).join()).not.toContain('Create'),
  );
});

test.each([
  ['templates/from.md', 'templates/form.md', 'Fill [it](PATH#top) or not.'],
  ['templates/from.md', 'templates/form.md', 'Fill [´PATH´](PATH).'],
  ['templates/from.md', 'templates/form.md', 'Fill ´PATH´.'],
  ['templates/from.md', 'templates/form.md', '填写${SKILL_DIR}/PATH。'],
  ['form.md', 'templates/form.md', '[it]: PATH\n\nFill [it].'],
  ['assets/my mpa.png', 'assets/my map.png', '![it](PATH)'],
])('the path %s becomes %s in %j', (written, meant, body) => {
  const withPath = (path) => skill(body.replaceAll('PATH', path.replace(' ', '%20')));
  expectFix(`Change "${written}" to "${meant}"`, FORMS + withPath(written), withPath(meant));
});

test('a dead link loses its markup and keeps its words', () => {
  expectFix('Remove the link to "a.md"', skill('- [The form](a.md): fill it'), skill('- The form: fill it'));
});
