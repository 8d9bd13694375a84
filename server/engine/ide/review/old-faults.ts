import { isFolderKind } from '../../base/kinds.ts';
import { nameOf } from '../../base/paths.ts';
import { lineAround } from '../../base/text.ts';
import { withoutEarlier } from '../../check/compare.ts';
import { diagnosticsOf } from '../../check/resource.ts';
import type { WithoutOld } from '../../check/validate/validate.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { abilityOf, folderOf, type Resource } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { hasResource, nodesOf } from '../../model/resources.ts';
import { pairResources, type Renames, WORD } from './renames.ts';
import { forgetAbility, hasProject, type Sides } from './sides.ts';

/** Their messages are much alike, so the text at fault tells them apart. */
const KNOWN_BY_LINE = /-syntax$/;
const KNOWN_BY_TOKEN = /-secret$/;
/** What a message says of other places, which may change while the fault stays. */
const INCIDENTAL = / Did you mean .*|是否想写.*|\blines? \d+|第 \d+ 行|\[\d+\]|\.\d+\b/gs;

/** Drops the faults that the earlier side had too. Only a resource that has a fault is checked there. */
export function oldFaultFilter(sides: Sides): WithoutOld {
  const { before, after } = sides;
  let renames: Renames | undefined;
  let lastAbility: string | undefined;
  const cycles = new Map<string, Diagnostic[]>();
  /** A cycle is reported on one of its Nodes, and a new name can make that another. */
  const cyclesIn = (ability: string): Diagnostic[] => {
    const found =
      cycles.get(ability) ??
      nodesOf(before, ability)
        .flatMap((node) => diagnosticsOf(before, node))
        .filter(isCycle);
    cycles.set(ability, found);
    return found;
  };
  return (resource, later) => {
    if (later.length === 0 || !hasProject(before)) return later;
    const known = (renames ??= pairResources(sides).renames);
    const { kind, id } = resource;
    const was = isFolderKind(kind) ? { kind, id: known.formerOf(kind, id) } : resource;
    if (!hasResource(before, was)) return later;
    if (kind === 'node' && lastAbility !== abilityOf(was.id)) {
      if (lastAbility !== undefined) forgetAbility({ ...sides, after: before }, lastAbility);
      lastAbility = abilityOf(was.id);
    }
    // A fault is old even if its rule was off then.
    const own = diagnosticsOf(before, was, [...new Set(later.map(({ code }) => code))]);
    const earlier = [
      ...own.filter((each) => !isCycle(each)),
      ...(later.some(isCycle) ? cyclesIn(abilityOf(was.id)) : []),
    ];
    const keyed = (
      project: Project,
      owner: Resource,
      faults: readonly Diagnostic[],
    ): { fault: Diagnostic; key: string[] }[] =>
      faults.map((fault) => ({ fault, key: identityOf(project, owner, fault) }));
    const likenesses = [
      ({ key }: { key: string[] }) => key,
      ({ key }: { key: string[] }) => key.map((part) => withoutNames(known, part, key[0] === 'dependency-cycle')),
    ];
    return withoutEarlier(keyed(after, resource, later), keyed(before, was, earlier), likenesses).map(
      ({ fault }) => fault,
    );
  };
}

const isCycle = ({ code }: Diagnostic): boolean => code === 'dependency-cycle';

/** What makes a fault this one, wherever its line is. */
function identityOf(project: Project, owner: Resource, fault: Diagnostic): string[] {
  const { code, file, start, end, reference, path = [] } = fault;
  const text = project.store.text(file) ?? '';
  const span =
    KNOWN_BY_LINE.test(code) && end > 0 ? lineAround(text, start) : KNOWN_BY_TOKEN.test(code) ? fault : undefined;
  const isOfName = reference !== undefined && code !== 'type-mismatch' && !isCycle(fault);
  return [
    code,
    file.startsWith(`${folderOf(owner)}/`) && !isCycle(fault) ? file.slice(folderOf(owner).length) : nameOf(file),
    isOfName ? `${reference.target.kind} ${reference.site.written}` : fault.message.replace(INCIDENTAL, ''),
    isCycle(fault) ? '' : path.filter((step) => typeof step === 'string').join(' '),
    span ? text.slice(span.start, span.end).trim() : '',
  ];
}

/** Each old name as the new one. A cycle may start anywhere, so only the set of its words counts. */
function withoutNames(renames: Renames, text: string, isUnordered: boolean): string {
  const later = text.replace(WORD, (word) => renames.commonWordFor(word));
  return isUnordered ? [...new Set(later.match(WORD))].sort().join(' ') : later;
}
