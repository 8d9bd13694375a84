import fc from 'fast-check';
import { expect, test } from 'vitest';
import { markdownReader } from '../../server/engine/model/readers/markdown.ts';
import { findNodeMentions, readGuide } from '../../server/engine/model/readers/node-mentions.ts';
import { isOptional } from '../../server/engine/model/resolve.ts';

const sourceOf = (text: string) =>
  ({ path: 'abilities/g/ability.md', text, resource: { kind: 'ability', id: 'g' } }) as any;
const parseAtOnce = markdownReader(findNodeMentions);

const START = ['- ', '- ', '* ', '+\t', '1. ', '12) ', '  - ', '-\n  ', '> - ', '- - ', '- # ', '', '    '];
const SPAN = ['`N`', '`N`', '`` N ``', '**`N`**', '~~_`N`', '`\nN\n`', '`\n  N `', '`N', 'x `N`', '```N```', '<!--`N`'];
const line = fc.tuple(fc.constantFrom(...START), fc.constantFrom(...SPAN), fc.constantFrom('', ': `c`', '\n', ' `'));
const guide = fc
  .tuple(fc.array(line, { maxLength: 6 }), fc.constantFrom('\n', '\r\n', '\r'))
  .map(([lines, end]) =>
    ['## Nodes', ...lines.map((parts, at) => parts.join('').replace('N', `n${at}`))].join('\n').replaceAll('\n', end),
  );

test('what an unparsed ability.md may require holds all that the parser finds', () => {
  let required = 0;
  fc.assert(
    fc.property(guide, (text) => {
      const [lazy, parsed] = [readGuide(sourceOf(text)), parseAtOnce(sourceOf(text))];
      const targets = parsed.references.filter((reference) => !isOptional(reference)).map(({ target }) => target);
      required += targets.length;
      expect(lazy.mayRequire).toEqual(expect.arrayContaining(targets));
      expect([lazy.parsed, lazy.faults, lazy.references]).toEqual([parsed.parsed, parsed.faults, parsed.references]);
    }),
  );
  expect(required).toBeGreaterThan(0);
});

test.each(['> '.repeat(101), '>'.repeat(101), '- '.repeat(101), '1. > '.repeat(51)])(
  'an ability.md that is nested too deep is still refused (%#)',
  (margin) => expect(readGuide(sourceOf(`${margin}\`a\`\n`)).faults[0]?.code).toBe('limit-exceeded'),
);
