import fc from 'fast-check';
import { RULES } from '../../server/engine/api/index.ts';
import { exampleFiles } from '../../server/engine/integrations/init/example-files.ts';
import { BASE } from './fixture.ts';

/** Texts by path: the base project, the example project, and each rule's failing and fixed examples. */
const SAMPLES = [BASE, exampleFiles(), ...RULES.flatMap(({ failing, fixed }) => [failing, fixed])].flatMap((files) =>
  typeof files === 'function' ? [] : Object.entries(files),
);

const TYPED = [
  '',
  '\n',
  ' ',
  ': ',
  '- ',
  '[',
  ']',
  '{',
  '{{ ',
  '{% ',
  '"',
  '`',
  '#',
  '*a',
  '&a ',
  '/',
  '.',
  '---\n',
  '行🚄',
  'x',
  '\t',
  '<<: ',
  'constructor',
];

export type Step = (files: Record<string, string>) => Record<string, string | undefined>;

const pick = (items, index) => items[index % items.length];

/** Gives the files that one change of a project sets, or removes with `undefined`. */
export const step: fc.Arbitrary<Step> = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.constantFrom(...SAMPLES).map(([path, text]) => () => ({ [path]: text })),
  },
  {
    weight: 4,
    arbitrary: fc
      .tuple(fc.nat(), fc.nat(), fc.nat(6), fc.constantFrom(...TYPED))
      .map(([file, at, removed, typed]) => (files) => {
        const [path, text] = pick([...Object.entries(files), SAMPLES[0]], file);
        const characters = Array.from(text);
        characters.splice(at % (characters.length + 1), removed, typed);
        return { [path]: characters.join('') };
      }),
  },
  {
    weight: 1,
    arbitrary: fc.tuple(fc.constantFrom(...SAMPLES), fc.nat(2)).map(([[path], up]) => (files) => {
      const gone = path
        .split('/')
        .slice(0, -up || undefined)
        .join('/');
      return Object.fromEntries(
        Object.keys(files)
          .filter((file) => `${file}/`.startsWith(`${gone}/`))
          .map((file) => [file, undefined]),
      );
    }),
  },
);

export function applyStep(files, change) {
  for (const [path, text] of Object.entries(change)) {
    if (text === undefined) delete files[path];
    else files[path] = text;
  }
  return Object.keys(change);
}

/** A valid project after some random changes. */
export const brokenProject = fc.tuple(fc.boolean(), fc.array(step, { maxLength: 12 })).map(([example, steps]) => {
  const files = example ? exampleFiles() : { ...BASE };
  for (const next of steps) applyStep(files, next(files));
  return files;
});
