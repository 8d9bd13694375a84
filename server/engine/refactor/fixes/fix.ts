import { Refusal } from '../../base/refusal.ts';
import type { Change } from '../../base/change.ts';
import type { YamlOperation } from '../../edit/yaml/edit.ts';
import { Mending } from '../manage/mending.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { FolderKind } from '../../base/kinds.ts';
import type { Project } from '../../model/project.ts';

export interface FixLabel {
  /** Tells apart the fixes of one diagnostic. It never changes with the language. */
  readonly id: string;
  readonly title: string;
  readonly preferred?: boolean;
  /** It is the one right answer, so `--fix` and `source.fixAll` apply it unasked. */
  readonly automatic?: boolean;
  /** It puts back what the whole project reads. It is committed as one write, and the faults that then show were hidden. */
  readonly uncovers?: boolean;
}

/** Knowledge and an MCP server also need a source, which only the user knows. `fix` is the fix itself, planned later. */
export type FixOperation =
  | { readonly name: 'create' | 'delete'; readonly input: { readonly kind: FolderKind; readonly id: string } }
  | { readonly name: 'mcp.enable'; readonly input: { readonly id: string; readonly tools: readonly string[] } }
  | { readonly name: 'adopt'; readonly input: object }
  | { readonly name: 'fix' };

/** A way to remove a diagnostic that adds no other. */
export type Fix = FixLabel & ({ readonly change: Change } | { readonly operation: FixOperation });

/** A fix that has not been tried. Making one is cheap: the work is in `plan`. */
export interface Proposal extends FixLabel {
  /** Adds its edits, and returns the files that it creates or moves. Throws a `Refusal` if it cannot be made. */
  plan(mending: Mending): Partial<Pick<Change, 'creations' | 'moves'>> | void;
  /** What a front runs in place of a change. `plan` then only refuses. */
  readonly operation?: FixOperation;
  /** It is offered only if no fault shows after it, even one that was hidden. */
  readonly isGuess?: boolean;
  /** It edits so many files that it is planned and tried only once it is chosen. */
  readonly isVast?: boolean;
  /** It can add nothing to the files that read the one that it edits, so those are checked only when it is written. */
  readonly sparesReaders?: boolean;
}

export type Proposer = (project: Project, diagnostic: Diagnostic) => Proposal[];

export interface Candidate {
  readonly diagnostic: Diagnostic;
  readonly proposal: Proposal;
}

export function yamlProposal(label: FixLabel, file: string, ...operations: readonly YamlOperation[]): Proposal {
  return { ...label, plan: (mending) => mending.editYaml(file, ...operations) };
}

/** The proposals as one change, or nothing if one is refused or two touch the same text. */
export function changeFor(project: Project, proposals: readonly Proposal[]): Change | undefined {
  const mending = new Mending(project);
  try {
    const parts = proposals.map((proposal) => proposal.plan(mending) ?? {});
    const { change } = mending.finish({
      creations: parts.flatMap(({ creations = [] }) => creations),
      moves: parts.flatMap(({ moves = [] }) => moves),
    });
    const overlaps = change.edits.some(({ edits }) => edits.some(({ start }, at) => start < (edits[at - 1]?.end ?? 0)));
    return overlaps ? undefined : change;
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
