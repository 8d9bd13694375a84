import type { Change } from '../../base/change.ts';
import { offsetMover } from '../../base/relocation.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { Project } from '../../model/project.ts';
import { naturalSeverityOf, reportedSeverityOf } from '../../check/silencing.ts';
import type { Candidate } from './fix.ts';
import { compareStates, withoutEarlier } from '../../check/compare.ts';
import { checkersOf } from '../../model/fragments.ts';
import { marksUnused } from '../../check/hints.ts';

/**
 * Checks the project as it would be after the candidates' change, which moves nothing. Returns what is then wrong
 * and was not before, counting a candidate's own diagnostic if it is still reported.
 */
export function faultsLeftBy(project: Project, change: Change, candidates: readonly Candidate[]): Diagnostic[] {
  const files = [...change.edits.map(({ path }) => path), ...candidates.map(({ diagnostic }) => diagnostic.file)];
  const states = compareStates(project, change, {
    also: files.flatMap((file) => checkersOf(project, file)),
    reached: candidates.every(({ proposal }) => proposal.sparesReaders) ? [] : undefined,
  });
  const { after } = states;
  const fixedCodes = new Set(candidates.map(({ diagnostic }) => diagnostic.code));
  const later = states.later().filter((found) => fixedCodes.has(found.code) || !isTolerated(after, found));
  if (later.length === 0) return [];

  const earlier = states.earlier();
  const fixed = new Set(candidates.map(({ diagnostic }) => identityOf(diagnostic)));
  const moveOffset = offsetMover(change);
  const moved = (found: Diagnostic): Diagnostic => ({ ...found, start: moveOffset(found.file, found.start) });
  const isError = (found: Diagnostic): boolean => naturalSeverityOf(found) === 'error';
  const newlyReported = withoutEarlier(
    later.filter((found) => reportedSeverityOf(after, found)),
    earlier.filter((found) => reportedSeverityOf(project, found) && !fixed.has(identityOf(found))).map(moved),
    LIKENESSES,
  );
  // Silencing an error does not make it harmless.
  return [
    ...new Set([
      ...newlyReported,
      ...withoutEarlier(later.filter(isError), earlier.filter(isError).map(moved), LIKENESSES),
    ]),
  ];
}

const identityOf = ({ file, code, start, message }: Diagnostic): string => `${file}\0${code}\0${start}\0${message}`;

function isTolerated(project: Project, found: Diagnostic): boolean {
  const isAboutPolicy = found.code === 'policy-denied' || found.code === 'policy-conflict';
  // To remove one unused thing may leave another unused.
  return (
    found.code === 'ability-empty' ||
    marksUnused(found.code) ||
    (isAboutPolicy && reportedSeverityOf(project, found) !== 'error')
  );
}

/** An edit can change a diagnostic's place or its message, but hardly both. */
const LIKENESSES: ((found: Diagnostic) => unknown[])[] = [
  (found) => [identityOf(found)],
  ({ file, code, message }) => [file, code, message],
  ({ file, code, start }) => [file, code, start],
];
