import { type Change, changeOf } from '../../base/change.ts';
import { mergeChanges } from '../../edit/merge.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { type Finding, findingsOf } from '../../check/findings.ts';
import type { Project } from '../../model/project.ts';
import { composeChanges } from '../../edit/compose.ts';
import { type Candidate, changeFor } from './fix.ts';
import { groupOf, SHARED_GROUP, settle } from './settle.ts';
import { proposalsFor } from './table.ts';

export interface AppliedFix {
  /** As it was reported when its turn came. */
  readonly finding: Finding;
  readonly title: string;
}

/**
 * Each stage is planned on the result of those before it. A renamed file shows its faults. A duplicate goes before its
 * spelling is mended. And a Node is only unlisted once no misspelling stands for it.
 */
const STAGES = ['rename', 'duplicate', 'shared-spelling', 'spelling', 'listing'] as const;

function stageOf({ code, file }: Diagnostic): (typeof STAGES)[number] {
  if (code === 'file-missing') return 'rename';
  if (code === 'duplicate-entry') return 'duplicate';
  if (code === 'node-unlisted') return 'listing';
  return groupOf(file) === SHARED_GROUP ? 'shared-spelling' : 'spelling';
}

/**
 * Every fix that has one right answer, as one change after which none is left. `diagnose` gives the diagnostics
 * that may be fixed, and is asked again for each state that the project passes through.
 */
export function planAutomaticFixes(
  project: Project,
  diagnose: (state: Project) => Diagnostic[],
): { change: Change; applied: AppliedFix[] } {
  const applied: AppliedFix[] = [];
  let change = changeOf({});
  let state = project;
  let open = automaticCandidates(state, diagnose(state));
  for (let turn = 0, idle = 0; idle < STAGES.length; turn++) {
    const stage = STAGES[turn % STAGES.length];
    const due = open.filter(({ diagnostic }) => stageOf(diagnostic) === stage);
    const step = stage === 'rename' ? renameAll(state, due) : settle(state, due);
    idle = step.accepted.length > 0 ? 0 : idle + 1;
    if (idle > 0) continue;
    const accepted = new Set(step.accepted);
    for (const candidate of due) {
      if (accepted.has(candidate)) applied.push({ finding: candidate.finding, title: candidate.proposal.title });
    }
    change = composeChanges(project.store, change, step.change);
    state = state.after(step.change);
    open = automaticCandidates(state, diagnose(state));
  }
  return { change, applied };
}

function automaticCandidates(project: Project, diagnostics: Diagnostic[]): (Candidate & { finding: Finding })[] {
  return findingsOf(project, diagnostics).flatMap((finding) => {
    const { diagnostic } = finding;
    const proposal = proposalsFor(project, diagnostic).find(({ automatic }) => automatic);
    return proposal ? { finding, diagnostic, proposal } : [];
  });
}

/** A rename needs no trial: the faults that it brings to light were there before. */
function renameAll(project: Project, candidates: Candidate[]): { accepted: Candidate[]; change: Change } {
  const changes = candidates.flatMap(({ proposal }) => changeFor(project, [proposal]) ?? []);
  return { accepted: candidates, change: mergeChanges(changes) };
}
