import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdits } from '../../server/engine/base/text.ts';
import { checkPlan } from '../../server/engine/check/check-plan.ts';
import { composeEdits } from '../../server/engine/edit/compose.ts';
import { fixesFor } from '../../server/engine/refactor/fixes/index.ts';
import { fixAutomatically } from '../../server/engine/operations/fix.ts';
import { brokenProject } from '../support/broken-projects.ts';
import { projectOf } from '../support/fixture.ts';
import { applied, changeBy, findingsIn, fixAll } from './support.ts';

/** Drops a letter from some words, or repeats their lines. */
const misspeltProject = fc
  .tuple(brokenProject, fc.array(fc.tuple(fc.nat(), fc.nat(), fc.nat(4)), { minLength: 3, maxLength: 12 }))
  .map(([broken, slips]) => {
    const files = { ...broken };
    const paths = Object.keys(files).filter((path) => /(?:\.yaml|(?:ability|prompt|system|SKILL)\.md)$/.test(path));
    for (const [file, at, kind] of paths.length > 0 ? slips : []) {
      const path = paths[file % paths.length];
      const found = [...files[path].matchAll(kind === 0 ? /^ *- .*\n/gm : /[a-z_]{4,}/g)];
      const { 0: text, index } = found[at % found.length] ?? { 0: '', index: 0 };
      const slip = kind === 0 ? text + text : text.slice(0, 2) + text.slice(3);
      files[path] = applyEdits(files[path], [{ start: index, end: index + text.length, text: slip }]);
    }
    return files;
  });

const TOLERATED = new Set(['ability-empty', 'policy-denied', 'policy-conflict']);

function countsOf(project) {
  const counts = new Map<string, number>();
  for (const { reported } of findingsIn(project)) {
    const key = `${reported.code} ${reported.file}`;
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
}

const grown = (before, after) =>
  [...after].filter(([key, count]) => count > (before.get(key) ?? 0) && !TOLERATED.has(key.split(' ')[0]));

test('each fix that is offered removes its diagnostic and adds none', () => {
  const seen = new Set<string>();
  fc.assert(
    fc.property(misspeltProject, (files) => {
      const project = projectOf(files);
      const before = countsOf(project);
      for (const { diagnostic } of findingsIn(project)) {
        for (const fix of fixesFor(project, diagnostic)) {
          const change = changeBy(project, fix);
          if (!change) continue;
          seen.add(fix.id.split(':')[0]);
          const after = countsOf(project.after(change));
          const key = `${diagnostic.code} ${diagnostic.file}`;
          expect(after.get(key) ?? 0, `${key}: ${fix.title}`).toBeLessThan(before.get(key)!);
          // A renamed file shows the faults that it had.
          if (change.moves.length > 0) continue;
          // The variables of a missing Config were lost with it, which shows once there is one.
          const isLost = ([found]) => fix.id === 'create:trismind/config.yaml' && found.startsWith('template-variable');
          expect(
            grown(before, after).filter((found) => !isLost(found)),
            `${key}: ${fix.title}`,
          ).toEqual([]);
        }
      }
    }),
    { numRuns: Number(process.env.RUNS ?? 40) },
  );
  expect([...seen]).toEqual(
    expect.arrayContaining(['respell', 'create', 'remove', 'declare', 'list', 'add', 'ignore']),
  );
});

test('the automatic fixes pass the check of a write, add nothing, and leave none to make', () => {
  let fixed = 0;
  fc.assert(
    fc.property(misspeltProject, (files) => {
      const project = projectOf(files);
      const plan = fixAutomatically.plan(project, {}, undefined);
      checkPlan(project, plan);
      const after = applied(files, plan.change);
      if (plan.change.moves.length === 0) expect(grown(countsOf(project), countsOf(projectOf(after)))).toEqual([]);
      expect(fixAll(after).fixes).toEqual([]);
      fixed += plan.details.fixes.length;
    }),
    { numRuns: Number(process.env.RUNS ?? 60) },
  );
  expect(fixed).toBeGreaterThan(0);
});

test('composed edits do what the two steps do', () => {
  const gaps = fc.array(fc.tuple(fc.nat(3), fc.nat(3), fc.constantFrom('', 'X', 'YZ')));
  const editsOf = (text, drawn) => {
    let end = 0;
    return drawn
      .map(([skipped, removed, typed]) => ({ start: (end += skipped), end: (end += removed), text: typed }))
      .filter((edit) => edit.end <= text.length);
  };
  fc.assert(
    fc.property(gaps, gaps, (one, two) => {
      const text = 'abcdefghijklmnopqrstuvwxyz';
      const first = editsOf(text, one);
      const middle = applyEdits(text, first);
      const second = editsOf(middle, two);
      expect(applyEdits(text, composeEdits(first, middle, second))).toBe(applyEdits(middle, second));
    }),
  );
});
