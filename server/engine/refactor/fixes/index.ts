import type { Change } from '../../base/change.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { Project } from '../../model/project.ts';
import { changeEverywhere, fixEverywhere, idEverywhere } from './everywhere.ts';
import { changeFor, type Fix, type Proposal } from './fix.ts';
import { withRenames } from './renamed.ts';
import { silence } from './silencing.ts';
import { proposalsFor } from './table.ts';
import { faultsLeftBy } from './trial.ts';

export { type AppliedFix, planAutomaticFixes } from './automatic.ts';
export { mayFollowRename } from './renamed.ts';
export type { Fix, FixOperation } from './fix.ts';

/** The fixes of a reported diagnostic, best first. At most one is preferred. Each was tried, but a vast one only if `chosen`. */
export function fixesFor(project: Project, diagnostic: Diagnostic, chosen?: string): Fix[] {
  const proposals = withRenames(project, diagnostic, proposalsFor(project, diagnostic));
  const fixes = proposals.flatMap((proposal): Fix | [] => {
    const { id, title, preferred, isVast } = proposal;
    if (isVast && id !== chosen) return { id, title, preferred, operation: { name: 'fix' } };
    return tried(project, diagnostic, proposal) ?? [];
  });
  const best = fixes.find(({ preferred }) => preferred);
  const silencing = silence(project, diagnostic);
  return [
    ...fixes.flatMap((fix) => [
      { ...fix, preferred: fix === best },
      ...(fixEverywhere(project, diagnostic, fix) ?? []),
    ]),
    ...(silencing ? [tried(project, diagnostic, silencing) ?? []].flat() : []),
  ];
}

/** The change that a fix makes, however large. Nothing for an unknown id, or for a fix that is another operation. */
export function changeOfFix(
  project: Project,
  diagnostic: Diagnostic,
  id: string,
): { change: Change; uncovers?: boolean } | undefined {
  const fixes = fixesFor(project, diagnostic, id);
  const fix = fixes.find((found) => found.id === id);
  if (!fix || 'change' in fix) return fix;
  const single = fixes.find((found) => idEverywhere(found.id) === id);
  return single && changeEverywhere(project, diagnostic, single.id);
}

function tried(project: Project, diagnostic: Diagnostic, proposal: Proposal): Fix | undefined {
  const { id, title, preferred, automatic, uncovers, operation } = proposal;
  const change = changeFor(project, [proposal]);
  if (!change) return undefined;
  if (operation) return { id, title, preferred, operation };
  // The faults that show once a file has its right name were there before.
  const isSound =
    (uncovers && !proposal.isGuess) ||
    change.moves.length > 0 ||
    faultsLeftBy(project, change, [{ diagnostic, proposal }]).length === 0;
  return isSound ? { id, title, preferred, automatic, uncovers, change } : undefined;
}
