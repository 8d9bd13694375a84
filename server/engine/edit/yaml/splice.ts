import type { YamlMap, YamlSeq } from '../../syntax/yaml/tree.ts';
import { type Entry, headOf, type Slot, writtenEntries } from './entries.ts';
import { formatScalar, isFilled } from './format.ts';
import type { YamlPlan } from './plan.ts';
import type { Source } from './source.ts';
import { spliceBlock } from './splice-block.ts';
import { spliceFlow } from './splice-flow.ts';
import { editsInScalar } from './splice-scalar.ts';
import { replaceValue } from './splice-value.ts';

/**
 * Makes the edits that the plan asks for in a slot and below it. Inner nodes go first, so that
 * insertions at one offset are in the right order. What is inside a removed or replaced node is skipped.
 */
export function splice(source: Source, plan: YamlPlan, slot: Slot): void {
  const { node } = slot;
  const replacement = plan.replaced.get(node);
  if (replacement) {
    const { value, parts } = replacement;
    const isPartial = parts && node.kind === 'scalar' && typeof value === 'string';
    const edits = isPartial && editsInScalar(source.text, node, slot.flow, value, parts);
    if (edits) for (const edit of edits) source.edits.push(edit);
    else replaceValue(source, slot, value);
  } else if (node.kind === 'map' || node.kind === 'seq') spliceCollection(source, plan, slot, node);
}

function spliceCollection(source: Source, plan: YamlPlan, slot: Slot, node: YamlMap | YamlSeq): void {
  const entries = writtenEntries(source, node);
  const kept = entries.filter((entry) => !plan.removed.has(entry.node));
  for (const entry of kept) {
    renameKey(source, plan, entry);
    splice(source, plan, entry);
  }
  const planned = plan.added.get(node);
  const added = isFilled(planned) ? planned : undefined;
  if (!added && kept.length === entries.length) return;
  if (!node.flow) spliceBlock(source, slot, entries, plan.removed, added);
  else if (added && isPlaceholder(source, slot) && Object.values(added).some(isFilled)) {
    replaceValue(source, slot, added);
  } else spliceFlow(source, node, entries, plan.removed, added);
}

/** `key: []` is how a block with no entries is written, so nested values turn it into a block again. */
function isPlaceholder(source: Source, slot: Slot): boolean {
  const { start, end } = slot.node;
  if (slot.flow || end - start !== 2) return false;
  if (slot.kind === 'root') return source.column(start) === 0 && source.lineEnd(end) === end;
  return source.text.slice(headOf(source, slot), start) === ' ';
}

function renameKey(source: Source, plan: YamlPlan, { pair, flow }: Entry): void {
  const name = pair && plan.renamed.get(pair);
  if (!pair || name === undefined) return;
  const { key } = pair;
  source.replace(
    key.start,
    key.end,
    formatScalar(name, { flow, style: key.kind === 'scalar' ? key.style : undefined }),
  );
}
