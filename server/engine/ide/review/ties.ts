import { MAX_NESTING } from '../../base/limits.ts';
import { accessOf } from '../../model/access.ts';
import { decisionFor } from '../../model/controls.ts';
import { ABILITY, NODE } from '../../model/fields.ts';
import { abilityOf, mainFileOf } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { readsOfPrompt } from '../../model/prompt-reads.ts';
import {
  ALL_TOOLS,
  partsOf,
  splitMember,
  standsIn,
  type SymbolId,
  toolSymbol,
  variableId,
} from '../../model/reference.ts';
import { namesOf } from '../../model/values.ts';
import { viewOf } from '../../model/views.ts';
import { type Comparison, TIE } from './comparison.ts';

/** All by which a Node of the later side may feel a change. `former` is its earlier address, if it had one. */
export function tiesOf(
  comparison: Comparison,
  node: string,
  former: string | undefined,
  withReads: boolean,
): Set<string> {
  const { before, after, renames } = comparison;
  const ties = new Set([TIE.any, TIE.self(node), TIE.self(abilityOf(node))]);
  for (const symbol of namedBy(after, node)) ties.add(TIE.uses(symbol)).add(TIE.names(symbol));
  for (const symbol of former === undefined ? [] : namedBy(before, former))
    ties.add(TIE.uses({ kind: symbol.kind, id: renames.idOf(symbol) }));

  const addTools = (side: Project, address: string): void => {
    for (const { id } of accessOf(side, address, 'tool')) {
      const { kind } = toolSymbol(id);
      const tool = { kind, id: side === before ? renames.idOf({ kind, id }) : id };
      ties.add(TIE.uses(tool)).add(TIE.decidedBy(tool.id));
      ties.add(TIE.decidedBy(decisionFor(side, id)?.field?.steps.join('.') ?? ''));
      if (kind === 'mcp-tool') ties.add(TIE.decidedBy(`${splitMember(tool).owner}/${ALL_TOOLS}`));
    }
  };
  addTools(after, node);
  if (former !== undefined) addTools(before, former);

  const own = namesOf(viewOf(after, 'node', node).values.runtime);
  const shared = namesOf(viewOf(after, 'ability', abilityOf(node)).values.runtime);
  for (const key of RUNTIME_KEYS.filter((each) => !own.includes(each))) {
    ties.add(TIE.inherits(key, abilityOf(node)));
    if (!shared.includes(key)) ties.add(TIE.inherits(key));
  }

  for (const { path, isGlobal } of withReads ? readsOfPrompt(after, { kind: 'node', id: node }) : []) {
    if (isGlobal) continue;
    ties.add(TIE.readsWhole(variableId(path)));
    for (let length = 1; length <= Math.min(path.length, MAX_NESTING); length++) {
      const variable = { kind: 'variable', id: variableId(path.slice(0, length)) };
      ties.add(TIE.uses(variable)).add(TIE.names(variable));
    }
  }
  return ties;
}

const RUNTIME_KEYS = Object.keys(NODE.runtime).filter((key) => key !== 'steps' && key !== 'fileKind');

/** What its own file names, and what its Ability grants. */
function namedBy(project: Project, node: string): SymbolId[] {
  const shared = project.facts(mainFileOf({ kind: 'ability', id: abilityOf(node) })).references;
  const grants = shared.filter(
    (reference) => !standsIn(reference, ABILITY.nodes) && !standsIn(reference, ABILITY.entry),
  );
  const own = project.facts(mainFileOf({ kind: 'node', id: node })).references;
  return [...own, ...grants].flatMap(partsOf).map(({ target }) => target);
}
