import { t } from '../../base/language.ts';
import { quoted } from '../../base/text.ts';
import { diagnosticsOf } from '../../check/resource.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { findingsOf } from '../../check/findings.ts';
import type { Project } from '../../model/project.ts';
import { referenceIndexOf } from '../../model/reference-index.ts';
import { symbolKey } from '../../model/reference.ts';
import type { Fix } from './fix.ts';
import { settle } from './settle.ts';
import { respeltName } from './spelling.ts';
import { proposalsFor } from './table.ts';

/** With more users the edits are planned only when asked for, and committed rather than left in as many buffers. */
const MOST_USERS_EDITED = 30;

export const idEverywhere = (id: string): string => `every:${id}`;

/** For a fix that changes one misspelt name, the fix that changes every use of that misspelling in its scope. */
export function fixEverywhere(project: Project, diagnostic: Diagnostic, single: Fix): [Fix] | undefined {
  const { reference } = diagnostic;
  const meant = respeltName(single.id);
  if (!reference || meant === undefined) return undefined;
  const users = referenceIndexOf(project).mentionsOf(reference.target);
  const [from, to] = [quoted(reference.name), quoted(meant)];
  const label = {
    id: idEverywhere(single.id),
    title: t(`Change every ${from} to ${to}`, `将所有 ${from} 改为 ${to}`),
  };
  if (users.size > MOST_USERS_EDITED) return [{ ...label, operation: { name: 'fix' } }];
  if ([...users.values()].flat().length < 2) return undefined;
  const { accepted, change } = changeEverywhere(project, diagnostic, single.id);
  const isHere = ({ file, start }: Diagnostic): boolean => file === diagnostic.file && start === diagnostic.start;
  const places = accepted.map((candidate) => candidate.diagnostic);
  return places.some(isHere) && !places.every(isHere) ? [{ ...label, change }] : undefined;
}

/** A use whose change would add a fault, such as a duplicate, is left as it is. */
export function changeEverywhere(project: Project, { reference }: Diagnostic, id: string): ReturnType<typeof settle> {
  const users = reference ? [...referenceIndexOf(project).mentionsOf(reference.target).keys()] : [];
  const alike = users
    .flatMap((user) => diagnosticsOf(project, user))
    .filter(
      (found) => reference && found.reference && symbolKey(found.reference.target) === symbolKey(reference.target),
    );
  const candidates = findingsOf(project, alike).flatMap(({ diagnostic }) => {
    const proposal = proposalsFor(project, diagnostic).find((found) => found.id === id);
    return proposal ? { diagnostic, proposal } : [];
  });
  return settle(project, candidates);
}
