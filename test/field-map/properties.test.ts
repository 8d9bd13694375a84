import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fixesFor } from '../../server/engine/refactor/fixes/index.ts';
import { applied, findingsIn } from '../fixes/support.ts';
import { diagnosticsOf, type Files, projectOf } from '../support/fixture.ts';
import { spellingBy } from './respell.ts';
import { answers, FAULTS, found, meaning, outcome, respelt, SAMPLE, WRITES, withFault } from './sample.ts';

const spellings = fc.array(fc.nat(59), { minLength: 250, maxLength: 250 }).map((choices) => {
  const left = [...choices];
  const spelling = spellingBy((count) => left.pop()! % count);
  return Object.assign(spelling, { [fc.toStringMethod]: () => `\n${spelling.settings}` });
});

const runs = (usual: number) => ({
  numRuns: Number(process.env.RUNS ?? usual),
  seed: Number(process.env.SEED ?? 13),
  endOnFailure: true,
});

test('the sample is clean, and each fault breaks its rule', async () => {
  expect(await found(SAMPLE)).toEqual([]);
  for (const fault of FAULTS) expect((await found(withFault(fault))).join(), fault[3]).toContain(` ${fault[0]} `);
});

test('any spelling has the diagnostics, controls and graph that ours has', async () => {
  const property = fc.asyncProperty(
    spellings,
    fc.subarray(FAULTS, { minLength: 4, maxLength: 4 }),
    async (spelling, faults) => {
      for (const files of [SAMPLE, ...faults.map(withFault)]) {
        const theirs = respelt(files, spelling);
        expect(await found(theirs), JSON.stringify(await diagnosticsOf(theirs))).toEqual(await found(files));
        expect(answers(theirs)).toEqual(answers(files));
      }
    },
  );
  await fc.assert(property, runs(15));
});

test('a write in any spelling gives what it gives in ours, respelt', () => {
  const property = fc.property(spellings, fc.subarray(WRITES, { minLength: 8, maxLength: 8 }), (spelling, writes) => {
    for (const planner of writes) {
      const expected = outcome(SAMPLE, planner, (files) => respelt(files, spelling));
      expect(
        outcome(respelt(SAMPLE, spelling), planner, (files) => files),
        String(planner),
      ).toEqual(expected);
    }
  });
  fc.assert(property, runs(15));
});

test('so does each fix of a name', () => {
  const fixed = (files: Files) => {
    const project = projectOf(files);
    const fixes = findingsIn(project).flatMap(({ diagnostic }) => fixesFor(project, diagnostic));
    return fixes.flatMap((fix) =>
      'change' in fix && !/ignore|turn off/i.test(fix.title) ? applied(files, fix.change) : [],
    );
  };
  const meaningsOf = (results: Files[]) => results.map(meaning);
  const faults = FAULTS.filter(([code]) =>
    ['ref-unresolved', 'node-unlisted', 'template-variable', 'id-mismatch', 'mcp-secret'].includes(code),
  );
  const property = fc.property(spellings, fc.subarray(faults, { minLength: 3, maxLength: 3 }), (spelling, some) => {
    for (const fault of some) {
      const expected = meaningsOf(fixed(withFault(fault)).map((files) => respelt(files, spelling)));
      expect(expected).not.toEqual([]);
      expect(meaningsOf(fixed(respelt(withFault(fault), spelling))), fault[3]).toEqual(expected);
    }
  });
  fc.assert(property, runs(10));
});
