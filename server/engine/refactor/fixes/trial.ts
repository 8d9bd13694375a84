import { groupBy } from '../../base/data.ts';
import type { Change } from '../../base/change.ts';
import { offsetMover } from '../../base/relocation.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { Project } from '../../model/project.ts';
import { naturalSeverityOf, reportedSeverityOf } from '../../check/silencing.ts';
import type { Candidate } from './fix.ts';
import { checksFor } from './trial-scope.ts';

/**
 * Checks the project as it would be after the candidates' change, which moves nothing. Returns what is then wrong
 * and was not before, counting a candidate's own diagnostic if it is still reported.
 */
export function faultsLeftBy(project: Project, change: Change, candidates: readonly Candidate[]): Diagnostic[] {
  const after = project.after(change);
  const diagnose = checksFor(project, after, change, candidates);
  const fixedCodes = new Set(candidates.map(({ diagnostic }) => diagnostic.code));
  const later = diagnose(after).filter((found) => fixedCodes.has(found.code) || !isTolerated(after, found));
  if (later.length === 0) return [];

  const earlier = diagnose(project);
  const fixed = new Set(candidates.map(({ diagnostic }) => identityOf(diagnostic)));
  const moveOffset = offsetMover(change);
  const moved = (found: Diagnostic): Diagnostic => ({ ...found, start: moveOffset(found.file, found.start) });
  const isError = (found: Diagnostic): boolean => naturalSeverityOf(found) === 'error';
  const newlyReported = withoutEarlier(
    later.filter((found) => reportedSeverityOf(after, found)),
    earlier.filter((found) => reportedSeverityOf(project, found) && !fixed.has(identityOf(found))).map(moved),
  );
  // Silencing an error does not make it harmless.
  return [...new Set([...newlyReported, ...withoutEarlier(later.filter(isError), earlier.filter(isError).map(moved))])];
}

const identityOf = ({ file, code, start, message }: Diagnostic): string => `${file}\0${code}\0${start}\0${message}`;

function isTolerated(project: Project, found: Diagnostic): boolean {
  const isAboutPolicy = found.code === 'policy-denied' || found.code === 'policy-conflict';
  return found.code === 'ability-empty' || (isAboutPolicy && reportedSeverityOf(project, found) !== 'error');
}

/** Each earlier diagnostic excuses one later one. An edit can change its place or its message, but hardly both. */
function withoutEarlier(later: Diagnostic[], earlier: Diagnostic[]): Diagnostic[] {
  const likenesses: ((found: Diagnostic) => string)[] = [
    identityOf,
    ({ file, code, message }) => `${file}\0${code}\0${message}`,
    ({ file, code, start }) => `${file}\0${code}\0${start}`,
  ];
  for (const keyOf of likenesses) {
    const unpaired = groupBy(earlier, keyOf);
    later = later.filter((found) => unpaired.get(keyOf(found))?.pop() === undefined);
    earlier = [...unpaired.values()].flat();
  }
  return later;
}
