import { describe, expect, test } from 'vitest';
import { mendForDeletions, mendForMoves } from '../../../server/engine/ide/rename/explorer.ts';
import { PATHS, projectOf } from '../../support/fixture.ts';
import { editedTexts } from './support.ts';

const FIXTURE = `
  //- respond
  skills: [parse_intent, other]
  tools: [weather, github/search]
  //- skills/other/SKILL.md
  ---
  name: other
  ---
  Run ´scripts/a.py´, \${SKILL_DIR}/scripts/a.py or [scripts/a.py](./scripts/a.py#top), and [read](scripts/b.md).
  //- skills/other/scripts/a.py
  //- skills/other/scripts/b.md`;
const OTHER = 'skills/other/SKILL.md';

const summary = ({ edits, notices }) => ({ texts: editedTexts(edits), notices: notices.map(({ message }) => message) });
const moved = (moves: Record<string, string>, fixture = FIXTURE) =>
  summary(
    mendForMoves(
      projectOf(fixture),
      Object.entries(moves).map(([from, to]) => ({ from, to })),
    ),
  );
const deleted = (paths: string[], fixture = FIXTURE) => summary(mendForDeletions(projectOf(fixture), paths));

describe('moving', () => {
  test('several folders mends each, at the old paths', () => {
    expect(moved({ 'tools/local/weather': 'tools/local/forecast', 'tools/mcp/github': 'tools/mcp/hub' })).toEqual({
      texts: {
        respond: 'skills: [parse_intent, other]\ntools: [forecast, hub/search]\n',
        tool: expect.stringMatching(/^def forecast\(/),
      },
      notices: [],
    });
  });

  test('lets one folder take the name that another gives up', () => {
    const { texts } = moved({ 'skills/other': 'skills/third', 'skills/parse_intent': 'skills/other' });
    expect(texts.respond).toContain('skills: [other, third]');
  });

  test('a file inside a Skill mends its links', () => {
    expect(moved({ 'skills/other/scripts/a.py': 'skills/other/scripts/old/b.py' }).texts).toEqual({
      [OTHER]: expect.stringContaining(
        'Run `scripts/old/b.py`, ${SKILL_DIR}/scripts/old/b.py or [scripts/old/b.py](./scripts/old/b.py#top), and [read](scripts/b.md).',
      ),
    });
    expect(moved({ 'skills/other/scripts/b.md': 'skills/other/a (1).md' }).texts[OTHER]).toContain(
      '[read](a%20%281%29.md)',
    );
  });

  test.each([
    ['skills/other', 'archive/other'],
    ['skills/other', 'knowledge/other'],
    ['skills/other', 'skills/.other'],
    ['skills', 'abilities2'],
    ['skills/gone', 'skills/back'],
    ['skills/other/scripts/a.py', 'skills/parse_intent/a.py'],
    [PATHS.plan, 'abilities/general/nodes/plan/node.yml'],
  ])('%s to %s renames no resource', (from, to) => expect(moved({ [from]: to })).toEqual({ texts: {}, notices: [] }));

  test('to a name that is no id says why nothing is mended', () => {
    expect(moved({ 'tools/local/weather': 'tools/local/My Tool' })).toEqual({
      texts: {},
      notices: [expect.stringContaining('my_tool')],
    });
  });

  test('mends what parses, and names what does not', () => {
    const { texts, notices } = moved({ 'tools/mcp/github': 'tools/mcp/hub' }, `${FIXTURE}\n  //- plan\n  tools: [`);
    expect([Object.keys(texts), notices]).toEqual([['respond'], [expect.stringContaining(PATHS.plan)]]);
  });
});

describe('deleting', () => {
  test.each([[['skills/other', 'skills/parse_intent']], [['skills']]])('%j empties the list', (paths) => {
    expect(deleted(paths).texts).toEqual({ respond: 'skills: []\ntools: [weather, github/search]\n' });
  });

  test('a Node unlists it', () => {
    expect(deleted(['abilities/general/nodes/plan']).texts).toEqual({
      ability: 'name: General\ndescription: Answers questions.\nnodes: [respond]\n',
      'ability.md': 'Plan first.\n\n## Nodes\n\n- `respond`: answers\n',
    });
  });

  test('Knowledge removes its entry', () => {
    expect(deleted(['knowledge/guides']).texts).toEqual({ retrieval: 'knowledge: {}\n' });
  });

  test('says that a denial goes', () => {
    const { notices } = deleted(['tools/local/weather'], '//- policy\ntools: { deny: [weather] }');
    expect(notices).toEqual([expect.stringContaining('"deny"')]);
  });

  test.each([[['']], [[OTHER]], [['knowledge']], [['abilities', 'skills/other']]])('%j edits nothing', (paths) => {
    expect(deleted(paths)).toEqual({ texts: {}, notices: [] });
  });
});

test("a move mends all of a Skill's Markdown, the moved file too", () => {
  const [from, index] = ['skills/other/references/a.md', 'skills/other/references/index.md'];
  const fixture = `${FIXTURE}
  //- ${from}
  [up](../SKILL.md) [all](../scripts/) ´scripts/a.py´
  //- ${index}
  [A](a.md#top) ´references/a.md´`;
  expect(moved({ [from]: 'skills/other/b.md' }, fixture).texts).toEqual({
    [from]: expect.stringContaining('[up](SKILL.md) [all](scripts/) `scripts/a.py`'),
    [index]: expect.stringContaining('[A](../b.md#top) `b.md`'),
  });
});
