import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { applyPatch } from 'diff';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { type Change, changeOf } from '../../server/engine/base/change.ts';
import { systemDisk } from '../../server/engine/host/transaction/disk.ts';
import { fileDiff } from '../../server/engine/edit/file-diff.ts';
import { changesOverlap, mergeChanges } from '../../server/engine/edit/merge.ts';
import { planSteps } from '../../server/engine/host/transaction/steps.ts';
import { summarize } from '../../server/engine/host/transaction/summary.ts';
import { project } from './project.ts';
import { FILES, replacing, WRITES } from './writes.ts';

async function summaryOf(parts: Partial<Change>, root = project()) {
  const change = changeOf(parts);
  return summarize(root, change, await planSteps(systemDisk, root, change));
}

describe('a summary', () => {
  test('lists paths in order, as they are afterwards, and leaves out what does not change', async () => {
    const { diff, ...lists } = await summaryOf({
      edits: [replacing('skills/old/SKILL.md', 'old', 'new'), replacing('abilities/a/ability.yaml', 'old', 'old')],
      moves: WRITES.rename.moves,
      deletions: ['abilities/a/nodes/n'],
      creations: [
        { path: 'z', content: '' },
        { path: 'y', content: 'no line end' },
      ],
    });
    expect(lists).toMatchObject({
      created: ['y', 'z'],
      updated: ['skills/new/SKILL.md'],
      deleted: ['abilities/a/nodes/n'],
      moved: [{ from: 'skills/old', to: 'skills/new' }],
    });
    expect(diff).toBe(`rename from skills/old
rename to skills/new
--- a/skills/old/SKILL.md
+++ b/skills/new/SKILL.md
@@ -1,1 +1,1 @@
-name: old
+name: new
--- /dev/null
+++ b/y
@@ -0,0 +1,1 @@
+no line end
\\ No newline at end of file
--- /dev/null
+++ b/z
--- a/abilities/a/nodes/n/node.yaml
+++ /dev/null
@@ -1,1 +0,0 @@
-skills: [old]
`);
  });

  test('has a diff that turns the old text into the new', () => {
    const text = fc
      .array(fc.constantFrom('a\n', 'b\n', 'c\n', '\n', '中', '-- x\n'), { maxLength: 30 })
      .map((parts) => parts.join(''));
    fc.assert(
      fc.property(text, text, (before, after) => {
        expect(applyPatch(before, fileDiff({ path: 'f', text: before }, { path: 'f', text: after }))).toBe(after);
      }),
    );
  });

  test('shows that a secret changed, but neither value, nor that of its neighbour', async () => {
    const [path, text] = ['trismind/config.yaml', 'password: made-up-one\napi_key: made-up-two\n'];
    const { diff } = await summaryOf({ edits: [replacing(path, 'two', 'three', text)] }, project({ [path]: text }));
    expect(diff).toContain(' password: ******\n-api_key: ******\n+api_key: ******\n');
  });

  test('names, but does not show, what is broken, hidden, binary or huge', async () => {
    const files = {
      'config.yaml': 'env: [made-up\n',
      '.env': 'made-up',
      '.git/objects/made-up': '',
      'logo.png': 'made-up\0',
      'huge.txt': 'made-up\n'.repeat(100_000),
      'long.txt': 'made-up\n'.repeat(3000),
    };
    const root = project(
      Object.fromEntries(Object.entries(files).map(([name, text]) => [`tools/mcp/s/${name}`, text])),
    );
    const { diff } = await summaryOf({ deletions: ['tools/mcp/s'] }, root);
    expect(diff).not.toContain('made-up');
    for (const name of Object.keys(files)) expect(diff).toContain(`--- a/tools/mcp/s/${name.split('/')[0]}\n`);
  });

  test.skipIf(process.platform === 'win32')('shows nothing behind a deleted link', async () => {
    const root = project();
    symlinkSync(project({ file: 'outside' }), join(root, 'skills/linked'));
    expect((await summaryOf({ deletions: ['skills/linked'] }, root)).diff).toMatch(
      /^--- a\/skills\/linked\n.*\n# A link.*\n$/,
    );
  });

  test('has an id that changes with all that the plan touches, and with nothing else', async () => {
    const idWith = async (files: object, change: Change = WRITES.delete) =>
      (await summaryOf(change, project({ ...FILES, ...files }))).planId;
    const id = await idWith({});
    expect(await idWith({ 'notes.md': '' })).toBe(id);
    expect(await idWith({}, { ...WRITES.delete, edits: WRITES.delete.edits.toReversed() })).toBe(id);
    const others = [
      await idWith({ 'skills/old/scripts/run.sh': 'false\n' }),
      await idWith({ 'skills/old/added': '' }),
      await idWith({}, { ...WRITES.delete, edits: [] }),
      await idWith({}, WRITES.rename),
    ];
    expect(new Set([id, ...others]).size).toBe(5);
  });
});

const editing = (start: number, end: number, text: string, path = 'a/f') =>
  changeOf({ edits: [{ path, before: 'abcdef', edits: [{ start, end, text }] }] });
const deleting = (path: string) => changeOf({ deletions: [path] });
const moving = (from: string, to: string) => changeOf({ moves: [{ from, to }] });
const creating = (path: string, content = '') => changeOf({ creations: [{ path, content }] });

test('merging joins the edits of a file, and drops what is there twice', () => {
  const parts = [editing(0, 1, 'x'), editing(2, 2, 'y'), deleting('d'), moving('m', 'n'), creating('c')];
  expect(mergeChanges([...parts, ...parts])).toEqual({
    edits: [
      {
        path: 'a/f',
        before: 'abcdef',
        edits: [
          { start: 0, end: 1, text: 'x' },
          { start: 2, end: 2, text: 'y' },
        ],
      },
    ],
    deletions: ['d'],
    moves: [{ from: 'm', to: 'n' }],
    creations: [{ path: 'c', content: '' }],
  });
});

test.each([
  ['the same edit', editing(0, 2, 'x'), editing(0, 2, 'x'), false],
  ['edits that touch', editing(0, 2, 'x'), editing(2, 3, 'y'), false],
  ['insertions at one place', editing(1, 1, 'x'), editing(1, 1, 'y'), false],
  ['edits of two files', editing(0, 2, 'x'), editing(0, 2, 'y', 'g'), false],
  ['edits that cross', editing(0, 2, 'x'), editing(1, 3, 'y'), true],
  ['an insertion into replaced text', editing(0, 2, 'x'), editing(1, 1, 'y'), true],
  ['an edit in a moved folder', editing(0, 2, 'x'), moving('a', 'b'), false],
  ['an edit in a deleted folder', editing(0, 2, 'x'), deleting('a'), true],
  ['the same move', moving('a', 'b'), moving('a', 'b'), false],
  ['two moves of one file', moving('a', 'b'), moving('a', 'c'), true],
  ['a move onto a creation', moving('a', 'b'), creating('B'), true],
  ['two contents for one file', creating('c', '1'), creating('c', '2'), true],
  ['two files in one new folder', creating('d/1'), creating('d/2'), false],
])('overlap: %s', (_, a, b, expected) => {
  expect([changesOverlap(a, b), changesOverlap(b, a)]).toEqual([expected, expected]);
});
