import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Change, changeOf } from '../../server/engine/base/change.ts';
import { isWithin } from '../../server/engine/base/paths.ts';
import { walk } from '../../server/engine/db/walk.ts';
import { composeChanges } from '../../server/engine/edit/compose.ts';
import { openProject } from '../../server/engine/host/open.ts';
import { recoverInterruptedWrite } from '../../server/engine/host/transaction/transaction.ts';
import type { Project } from '../../server/engine/model/project.ts';
import { readFiles } from '../support/scratch.ts';
import { project } from './project.ts';
import { interrupt, quickDisk, snapshot, write } from './writes.ts';

const FILES = { 'a/x/f.txt': '1', 'a/y/f.txt': '2', 'a/g.txt': '3', 'b/x/f.txt': '4', 'b/g.txt': '5', 'c/g.txt': '6' };
const folder = fc
  .array(fc.constantFrom('a', 'b', 'x', 'y'), { minLength: 1, maxLength: 3 })
  .map((names) => names.join('/'));
const deed = fc.tuple(fc.constantFrom('move', 'move', 'move', 'delete', 'edit', 'create'), fc.nat(), folder);

function changeFor({ store }: Project, [verb, pick, to]: [string, number, string]): Change {
  const entries = walk(store, '');
  const chosen = (kind: string) =>
    entries.filter((entry) => entry.kind === kind).find((_, at, all) => at === pick % all.length)?.path;
  const [from, file, made] = [chosen('folder'), chosen('file'), `${to}/new.txt`];
  if (verb === 'move' && from && !store.entry(to) && !isWithin(from, to)) return changeOf({ moves: [{ from, to }] });
  if (verb === 'delete' && from) return changeOf({ deletions: [from] });
  if (verb === 'create' && !store.entry(made)) return changeOf({ creations: [{ path: made, content: `${pick}` }] });
  if (!file) return changeOf({});
  return changeOf({ edits: [{ path: file, before: store.text(file)!, edits: [{ start: 0, end: 0, text: '+' }] }] });
}

const textsOf = ({ store }: Project) =>
  Object.fromEntries(walk(store, '').flatMap(({ kind, path }) => (kind === 'file' ? [[path, store.text(path)]] : [])));

test('changes composed into one do what they do in turn, and recovery takes all of it back', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(deed, { minLength: 2, maxLength: 7 }), async (deeds) => {
      const root = project(FILES);
      const start = openProject(root);
      let [state, whole] = [start, changeOf({})];
      for (const each of deeds) {
        const change = changeFor(state, each);
        whole = composeChanges(start.store, whole, change);
        state = state.after(change);
      }
      const expected = textsOf(state);
      expect(textsOf(start.after(whole))).toEqual(expected);

      const before = snapshot(root);
      if (Object.values(whole).some((list) => list.length > 0)) await interrupt(root, whole).catch(() => {});
      await recoverInterruptedWrite(root, { disk: quickDisk });
      expect(snapshot(root)).toEqual(before);
      await write(root, whole, { disk: quickDisk });
      expect(readFiles(root)).toEqual(expected);
    }),
    { seed: 18, numRuns: 200 },
  );
});
