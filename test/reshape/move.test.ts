import { chmodSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { mendForMoves } from '../../server/engine/ide/rename/explorer.ts';
import { planCopy } from '../../server/engine/refactor/reshape/copy.ts';
import { planMove } from '../../server/engine/refactor/reshape/move.ts';
import { refusal, withEdits, write } from '../manage/support.ts';
import { diagnosticsOf, PATHS, projectOf } from '../support/fixture.ts';
import { FILES, onDisk } from './support.ts';

const move =
  (names: string[], force = false) =>
  (project) =>
    planMove(
      project,
      names.map((name) => `general/${name}`),
      'other',
      { force },
    );
const copy = (kind, id: string, newId: string) => (project) => planCopy(project, kind, id, newId);
const [OLD, NEW] = ['abilities/general/nodes', 'abilities/other/nodes'];
const codes = ({ notices }) => notices.map(({ code }) => code);

describe('a move', () => {
  test('takes the entries with their words, the links among the Nodes and their grants', async () => {
    const moved = write(FILES, move(['respond', 'plan']));
    const { files } = moved;
    expect(await diagnosticsOf(files)).toEqual([]);
    expect(files['abilities/other/ability.md']).toContain(
      '- `rest`: rests\n- `plan`: plans, by [the notes](../general/notes.md)\n  and on a second line\n- `respond`: answers\n',
    );
    expect(files['abilities/other/ability.yaml']).toContain('# plan: first\nnodes: [rest, plan, respond]');
    expect(files[PATHS['ability.md']]).toBe('Plan first.\n\n## Nodes\n\n- `spare`: waits\n');
    expect(files[`${NEW}/respond/node.yaml`]).toMatch(/from: plan\.steps[^]*parse_intent/);
    expect(codes(moved)).toEqual(expect.arrayContaining(['grant-kept', 'grant-gained', 'entry-changed']));
  });

  test('names a link that it would cut, and cuts it only by force', async () => {
    expect(refusal(FILES, move(['respond']))).toMatch(/^link-cut: [^]*from "respond" to "plan"/);
    const forced = write(FILES, move(['plan'], true));
    expect(forced.said).toContain(`link-cut ${PATHS.respond}:3`);
    expect(await diagnosticsOf(forced.files)).toEqual([]);
  });

  test('refuses a taken name', () => {
    expect(refusal({ ...FILES, [`${NEW}/spare/node.yaml`]: 'name: S\n' }, move(['spare']))).toMatch(/^id-taken/);
  });

  test('keeps relative links and includes on their files', async () => {
    const { files } = write(
      {
        ...FILES,
        [`${OLD}/spare/prompt.md`]: '{% include "../../notes.md" %}\n',
        'README.md': `[s](${OLD}/spare/prompt.md)\n`,
      },
      move(['spare']),
    );
    expect(files[`${NEW}/spare/description.md`]).toBe('See [the notes](../../../general/notes.md).\n');
    expect(files[`${NEW}/spare/prompt.md`]).toContain('general/notes.md');
    expect(files['README.md']).toBe(`[s](${NEW}/spare/prompt.md)\n`);
    expect(await diagnosticsOf(files)).toEqual([]);
  });

  test('keeps CRLF', () => {
    const crlf = Object.fromEntries(Object.entries(FILES).map(([path, text]) => [path, text.replaceAll('\n', '\r\n')]));
    const [{ files }, plain] = [crlf, FILES].map((each) => write(each, move(['plan', 'respond'])));
    for (const [path, text] of Object.entries(files))
      expect(text, path).toBe(plain.files[path].replaceAll('\n', '\r\n'));
  });
});

describe('a drag in an editor', () => {
  const drag = (moves: Record<string, string>) =>
    mendForMoves(
      projectOf(FILES),
      Object.entries(moves).map(([from, to]) => ({ from, to })),
    );

  test.each([[['plan', 'respond']], [['plan']], [['spare']]])('of %j makes the edits of the move', (names) => {
    const { edits, notices } = drag(Object.fromEntries(names.map((name) => [`${OLD}/${name}`, `${NEW}/${name}`])));
    const moved = write(FILES, move(names, true));
    expect(withEdits(FILES, edits)).toEqual(withEdits(FILES, moved.change.edits));
    expect(codes({ notices }).includes('link-cut')).toBe(codes(moved).includes('link-cut'));
  });

  test('may rename the Node on the way', () => {
    const files = withEdits(FILES, drag({ [`${OLD}/spare`]: `${NEW}/idle` }).edits);
    expect(files['abilities/other/ability.md']).toContain('- `idle`: waits');
  });

  test('that misses nodes/ says where the folder belongs', () => {
    expect(drag({ [`${OLD}/spare`]: 'abilities/other/spare' })).toMatchObject({
      edits: [],
      notices: [{ code: 'not-mended', message: expect.stringContaining(`${NEW}/spare`) }],
    });
  });
});

describe('a copy', () => {
  test.each([
    ['ability', 'general', 'twin', 'abilities/twin/nodes/respond/node.yaml', 'plan.steps'],
    ['node', 'general/respond', 'again', PATHS['ability.md'], '- `again`: answers'],
    ['node', 'general/respond', 'other/again', `${NEW}/again/node.yaml`, 'parse_intent'],
    ['skill', 'parse_intent', 'twin', 'skills/twin/SKILL.md', 'name: twin'],
    ['tool', 'weather', 'tides', 'tools/local/tides/tool.py', 'def tides('],
  ])('of the %s %s as %s is valid at once', async (kind, id, newId, file, text) => {
    const { files } = write(FILES, copy(kind, id, newId));
    expect(files[file]).toContain(text);
    expect(await diagnosticsOf(withoutFolders(files))).toEqual([]);
  });

  test('leaves those who include a fragment of the original on the original', () => {
    const before = {
      ...FILES,
      [`${OLD}/spare/part.md`]: 'Part.\n',
      [PATHS.prompt]: '{% include "../spare/part.md" %}\n',
    };
    expect(write(before, copy('node', 'general/spare', 'twin')).files[PATHS.prompt]).toBe(before[PATHS.prompt]);
  });

  test.skipIf(process.platform === 'win32')('keeps modes', async () => {
    const { root, run } = onDisk({ ...FILES, 'skills/parse_intent/scripts/run.sh': 'true\n' });
    chmodSync(join(root, 'skills/parse_intent/scripts/run.sh'), 0o750);
    await run('copy', { kind: 'skill', id: 'parse_intent', newId: 'twin' });
    expect(statSync(join(root, 'skills/twin/scripts/run.sh')).mode & 0o777).toBe(0o750);
  });
});

/** A copy creates its folders too, which a map of files has no use for. */
function withoutFolders(files: Record<string, string>) {
  const paths = Object.keys(files);
  return Object.fromEntries(
    Object.entries(files).filter(([path]) => !paths.some((other) => other.startsWith(`${path}/`))),
  );
}

test('a private file that leaves the cover of an ignore file is told of', async () => {
  const { root, run } = onDisk({
    ...FILES,
    'abilities/general/.gitignore': '*.key\n',
    [`${OLD}/spare/a.key`]: 'a',
    [`${OLD}/spare/own.txt`]: 'a',
    [`${OLD}/spare/a.log`]: 'a',
  });
  // Its comment is in GBK.
  writeFileSync(
    join(root, '.gitignore'),
    Buffer.from('# \xc2\xc3\r\n*.log\r\nabilities/general/**/own.txt\r\n', 'latin1'),
  );
  const told = async (name, input) =>
    (await run(name, input, { dryRun: true })).notices
      .filter(({ code }) => code === 'ignore-left')
      .map(({ file, line }) => `${file}:${line}`)
      .sort();
  const both = ['.gitignore:3', 'abilities/general/.gitignore:1'];
  expect(await told('move', { ids: ['general/spare'], to: 'other' })).toEqual(both);
  expect(await told('copy', { kind: 'node', id: 'general/spare', newId: 'other/twin' })).toEqual(both);
  expect(await told('copy', { kind: 'node', id: 'general/spare', newId: 'twin' })).toEqual([]);
  expect(await told('rename', { kind: 'ability', id: 'general', newId: 'main' })).toEqual(['.gitignore:3']);
});
