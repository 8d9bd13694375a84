import { t } from '../../base/language.ts';
import { Refusal } from '../../base/refusal.ts';
import { lineEndOf, type Span, type TextEdit } from '../../base/text.ts';
import { toData } from '../../syntax/yaml/navigate.ts';
import { scalarNode } from '../../syntax/yaml/nodes.ts';
import { parseYaml } from '../../syntax/yaml/parse.ts';
import type { YamlNode } from '../../syntax/yaml/tree.ts';
import { Draft } from './draft.ts';
import type { YamlOperation } from '../../syntax/yaml/operations.ts';
import { planOperations } from './plan.ts';
import { Source } from './source.ts';
import { splice } from './splice.ts';
import { placeIn, verifyEdits } from './verify.ts';

export { formatDocument, formatScalar } from './format.ts';
export type { YamlOperation } from '../../syntax/yaml/operations.ts';

/**
 * The edits, in order, that carry out the operations and leave all other bytes alone. `range` is the part of
 * the text that is YAML, such as frontmatter. `file` is only for messages. With `aliasesFollow`, the aliases of a changed
 * value may change with it.
 *
 * The result is parsed again and compared with the intended data, so a wrong edit is never returned. It refuses with
 * `alias-conflict`, `wrong-shape`, `key-exists`, `edit-unsafe`, or the problem's code if the text does not parse.
 */
export function editYaml(
  file: string,
  text: string,
  operations: readonly YamlOperation[],
  options?: { readonly range?: Span; readonly aliasesFollow?: boolean },
): TextEdit[] {
  const range = options?.range ?? { start: 0, end: text.length };
  // The splicing works on whole lines, so it is lent a last line end where there is none.
  const lent = range.start === range.end || /[\r\n]/.test(text.charAt(range.end - 1)) ? '' : lineEndOf(text);
  const whole = text.slice(0, range.end) + lent;
  const root = rootOf(file, whole, range.start);

  const draft = new Draft(file, toData(root, { keepNulls: true }));
  const plan = planOperations(root, whole, draft, operations);
  const source = new Source(whole, root);
  splice(source, plan, { kind: 'root', node: root, flow: false, column: 0, opening: range.start });
  const edits = joined(source.edits);
  if (lent) takeBackLineEnd(edits, text, range.end, lent);
  verifyEdits({ file, text, range, root }, edits, draft, options?.aliasesFollow);
  return edits;
}

/** An empty document gets a missing value, after its comments and before any `...`. */
function rootOf(file: string, text: string, start: number): YamlNode {
  const { root, problems } = parseYaml(text, { range: { start, end: text.length } });
  const [problem] = problems;
  if (problem) {
    const [place, reason] = [placeIn(file, text, problem.start), problem.message];
    throw new Refusal(problem.code, t(`Cannot edit ${place}. ${reason}`, `无法修改 ${place}。${reason}`));
  }
  if (root) return root;
  const end = start + (/^\.\.\./m.exec(text.slice(start))?.index ?? text.length - start);
  return scalarNode(end, end, null, 'plain');
}

/** In order, with edits that touch made one. Only deletions ever overlap. */
function joined(edits: readonly TextEdit[]): TextEdit[] {
  const result: TextEdit[] = [];
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    const last = result.at(-1);
    if (!last || last.end < start) result.push({ start, end, text });
    else result[result.length - 1] = { start: last.start, end: Math.max(last.end, end), text: last.text + text };
  }
  return result;
}

/** Makes the last edit fit the real text, which ends at `end` without a line end and should still. */
function takeBackLineEnd(edits: TextEdit[], text: string, end: number, eol: string): void {
  const last = edits.at(-1);
  if (!last || last.end <= end) return;
  const inserted = (last.start > end ? eol : '') + last.text;
  const start = Math.min(last.start, end);
  edits[edits.length - 1] =
    inserted === ''
      ? { start: start - (text.endsWith('\r\n', start) ? 2 : 1), end, text: '' }
      : { start, end, text: inserted.slice(0, -eol.length) };
}
