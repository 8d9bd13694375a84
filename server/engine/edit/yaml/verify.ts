import { recordAt, valueAt } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { LineIndex } from '../../base/line-index.ts';
import { Refusal } from '../../base/refusal.ts';
import { applyEdits, type Span, type TextEdit } from '../../base/text.ts';
import { entryOf, isMergePair, nodeAt, toData } from '../../syntax/yaml/navigate.ts';
import { parseYaml } from '../../syntax/yaml/parse.ts';
import type { YamlNode, YamlPath } from '../../syntax/yaml/tree.ts';
import type { Draft } from './draft.ts';
import { firstDifference } from './values.ts';

export interface Original {
  readonly file: string;
  readonly text: string;
  readonly range: Span;
  readonly root: YamlNode;
}

export function placeIn(file: string, text: string, offset: number): string {
  return `${file}:${new LineIndex(text).positionAt(offset).line + 1}`;
}

/** Refuses edits unless the text that they give holds exactly the draft's data. */
export function verifyEdits(
  { file, text, range, root }: Original,
  edits: readonly TextEdit[],
  draft: Draft,
  aliasesFollow = false,
): void {
  const expected = draft.finish();
  const edited = applyEdits(text, edits);
  const result = parseYaml(edited, { range: { start: range.start, end: range.end + edited.length - text.length } });
  const [problem] = result.problems;
  if (problem) {
    const place = placeIn(file, text, offsetBefore(edits, problem.start));
    const isAboutAlias = problem.code === 'yaml-syntax' && /^(?:\*|<<)/.test(edited.slice(problem.start, problem.end));
    throw isAboutAlias ? strandedAlias(place) : unsafeEdit(place);
  }
  const found = aliasesFollow ? writtenData(result.root, expected) : toData(result.root, { keepNulls: true });
  const difference = firstDifference(expected, found ?? null);
  if (!difference) return;
  const { offset, isShared } = locate(root, draft.formerPath(difference));
  const place = placeIn(file, text, offset);
  throw isShared ? sharedValue(place) : unsafeEdit(place);
}

/** The data that is written out. For what an alias or merge key lends, it takes what is expected. */
function writtenData(node: YamlNode | undefined, expected: unknown): unknown {
  if (node?.kind === 'alias') return expected;
  if (node?.kind === 'seq') return node.items.map((item, index) => writtenData(item, valueAt(expected, [index])));
  if (node?.kind !== 'map') return node?.value;
  const lent = node.pairs.some(isMergePair) ? Object.entries(recordAt(expected)) : [];
  const own = node.pairs
    .filter((pair) => !isMergePair(pair))
    .map(({ name, value }) => [name, writtenData(value, valueAt(expected, [name]))]);
  return Object.fromEntries([...lent, ...own]);
}

function offsetBefore(edits: readonly TextEdit[], offset: number): number {
  let growth = 0;
  for (const { start, end, text } of edits) {
    if (offset < start + growth + text.length) return Math.min(offset - growth, start);
    growth += text.length - (end - start);
  }
  return offset - growth;
}

/** The alias or merge key that a path goes through, or else the place itself. */
function locate(root: YamlNode, path: YamlPath): { offset: number; isShared: boolean } {
  let node = root;
  let offset = root.start;
  let isShared = false;
  for (const step of path) {
    if (node.kind === 'alias') break;
    isShared ||= node.anchor !== undefined;
    const pair = entryOf(node, String(step));
    const merge = node.kind === 'map' ? node.pairs.find(isMergePair) : undefined;
    const isOwn = node.kind === 'map' && pair !== undefined && node.pairs.includes(pair);
    if (merge && !isOwn) return { offset: merge.key.start, isShared: true };
    isShared ||= merge !== undefined || pair?.key.kind === 'alias';
    const child = nodeAt(node, [step]);
    if (!child) break;
    node = child;
    offset = (pair?.key ?? child).start;
  }
  return { offset, isShared: isShared || node.kind === 'alias' || node.anchor !== undefined };
}

function strandedAlias(place: string): Refusal {
  return new Refusal(
    'alias-conflict',
    t(
      `The YAML alias at ${place} needs a value that this change would remove. Write the value out in place of the alias, then try again.`,
      `${place} 处的 YAML 别名依赖一个将被本次修改删除的值。请先把该别名替换为实际的值，然后重试。`,
    ),
  );
}

function sharedValue(place: string): Refusal {
  return new Refusal(
    'alias-conflict',
    t(
      `The value at ${place} is shared through a YAML anchor or merge key, so one place cannot change alone. Write the value out in each place and try again, or edit the file by hand.`,
      `${place} 处的值通过 YAML 锚点或合并键与别处共用，无法只修改其中一处。请在各处分别写出该值后重试，或手动编辑该文件。`,
    ),
  );
}

function unsafeEdit(place: string): Refusal {
  return new Refusal(
    'edit-unsafe',
    t(
      `The YAML near ${place} is written in a way that cannot be edited without changing its meaning. Make this change by hand.`,
      `${place} 附近的 YAML 写法无法在不改变含义的前提下自动修改。请手动完成这项修改。`,
    ),
  );
}
