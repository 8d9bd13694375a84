import { expect, test } from 'vitest';
import { setLanguage } from '../../server/engine/base/language.ts';
import { filesListingNode } from '../../server/engine/refactor/kinds/node.ts';
import { planCreate } from '../../server/engine/refactor/manage/create.ts';
import { BASE, diagnosticsOf, PATHS, projectOf } from '../support/fixture.ts';
import { refusal, write } from './support.ts';

const create =
  (kind, id, options = {}) =>
  (project) =>
    planCreate(project, kind, id, options);
const GUIDE = PATHS['ability.md'];

test.each(['en', 'zh'] as const)('every scaffold validates in %s, whatever YAML makes of its id', async (language) => {
  setLanguage(language);
  let files = BASE;
  for (const name of ['booking', 'null', 'no', 'constructor']) {
    const steps = [
      ['ability', name],
      ['node', `${name}/${name}`],
      ['node', `${name}/second`],
      ['skill', name],
      ['tool', name],
    ];
    for (const [kind, id] of steps) files = write(files, create(kind, id)).files;
  }
  files = write(files, create('skill', '1e3')).files;
  files = write(files, create('mcp', 'docs', { config: { type: 'local', command: 'docs' } })).files;
  expect(await diagnosticsOf(files)).toEqual([]);
  expect(files['abilities/booking/ability.yaml']).toContain('nodes:\n  - booking\n  - second\n');
});

test('a new Ability has an empty nodes/, and says that it does not pass yet', () => {
  const { changed, notices } = write('', create('ability', 'booking'));
  expect(changed['abilities/booking/nodes/.gitkeep']).toBe('');
  expect(notices.map(({ code }) => code)).toEqual(['ability-empty']);
});

test('a new Node is listed only where it is not yet', () => {
  const updated = (fixture: string, options = {}) =>
    write(fixture, create('node', 'general/book', options)).change.edits.map(({ path }) => path);
  expect(updated('')).toEqual([PATHS.ability, GUIDE]);
  expect(updated('//- ability.md\nMention a ´book´.')).toEqual([PATHS.ability, GUIDE]);
  expect(updated('//- ability.md\n## Nodes\n- ´book´: books')).toEqual([PATHS.ability]);
  const unsaved = projectOf('//- ability\nname: G\ndescription: d\nnodes: [plan, respond, book]');
  expect(updated('', { listedIn: filesListingNode(unsaved, 'general/book') })).toEqual([GUIDE]);
});

test.each([
  ['', 'skill', 'parse_intent', /^id-taken.*"parse-intent-2"/],
  ['', 'tool', 'Get Rates', /^id-invalid.*"get_rates"/],
  ['', 'tool', 'import', /^id-invalid.*keyword/],
  ['', 'ability', 'con', /^id-invalid.*Windows/],
  ['', 'node', 'generl/book', /^not-found.*"general"/],
  ['', 'knowledge', 'tips', /^invalid-input/],
  ['//- ability\nnodes: [', 'node', 'general/book', /^file-broken.*ability\.yaml/s],
])('refuses %j %s %s', (fixture, kind, id, expected) => {
  expect(refusal(fixture, create(kind, id))).toMatch(expected);
});
