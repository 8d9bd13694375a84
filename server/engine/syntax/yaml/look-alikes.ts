import { t } from '../../base/language.ts';
import { lineAround, type Span } from '../../base/text.ts';
import type { Rewrite } from '../problem.ts';
import { type Fault, fault } from './faults.ts';
import { replacing } from './rewrites.ts';
import type { YamlNode } from './tree.ts';
import { eachNode } from './walk.ts';

/** What looks like a space, or like nothing, and is a letter to YAML. */
const LOOK_ALIKE = '\u00a0\u1680\u2000-\u200b\u202f\u205f\u2060\u3000\ufeff';

const ANY = new RegExp(`[${LOOK_ALIKE}]`);
const RUN = `[${LOOK_ALIKE}][ ${LOOK_ALIKE}]*`;
const IN_KEY = new RegExp(`^-?(${RUN})`, 'd');
/** Chinese prose indents its paragraphs so. In a value, only a line that reads as an item, a key or a comment counts. */
const IN_VALUE = new RegExp(`(?:^|\\n) *(?:(${RUN})(?:-\\s|#|\\r?\\n|$)|-(${RUN})|[\\w-]+:(${RUN}))`, 'd');
const LINE_OPENING = new RegExp(
  `^[ ${LOOK_ALIKE}]*(?:(?:-[ ${LOOK_ALIKE}]+)*[^\\s:#]+:(?:[ ${LOOK_ALIKE}]+|$)|(?:-[ ${LOOK_ALIKE}]+)+|#|$)`,
  'gm',
);

export const hasLookAlike = (text: string): boolean => ANY.test(text);

/** The first such character that was meant as layout, and made a stray key or a longer text instead. */
export function findLookAlike(text: string, root: YamlNode | undefined): Fault | undefined {
  if (!ANY.test(text)) return undefined;
  let found: Fault | undefined;
  eachNode(root, (node, { isKey }) => {
    if (found || node.kind !== 'scalar' || node.style !== 'plain') return;
    const places = (isKey ? IN_KEY : IN_VALUE).exec(text.slice(node.start, node.end))?.indices;
    const [from, to] = places?.[1] ?? places?.[2] ?? places?.[3] ?? [];
    if (from === undefined || to === undefined) return;
    const start = node.start + from;
    // After a key on the same line, `Note:` is the first word of a text.
    if (!isKey && text.slice(lineAround(text, start).start, start).includes(': ')) return;
    found = fault(places?.[3] ? 'wideSpaceAfterColon' : 'wideSpace', { start, end: node.start + to });
  });
  return found;
}

/** Text pasted from a web page has them on every line, and parses only once all are gone. */
export function plainSpacing(text: string, range: Span): Rewrite {
  const asSpaces = (opening: string): string =>
    opening
      .replace(/[\u200b\u2060\ufeff]/g, '')
      .replace(/(?<=^\s*)\u3000/g, '  ')
      .replace(/\s/g, ' ');
  const edits = replacing(text, range, LINE_OPENING, asSpaces).filter(({ start, end }) =>
    ANY.test(text.slice(start, end)),
  );
  return { id: 'spaces', title: t('Use ordinary spaces', '改用半角空格'), edits };
}
