import type { ResourceKind } from '../base/kinds.ts';
import { type Phrase, t } from '../base/language.ts';
import { checkFile, checkFolder } from './rules/files.ts';
import { type Asked, isOn, NOTHING_ASKED } from './opt-in.ts';
import type { Diagnostic } from '../model/diagnostic.ts';
import { folderOf, namedFilesOf, type Resource } from '../model/layout.ts';
import { sameItems } from '../db/memo.ts';
import { memoized, type Project } from '../model/project.ts';
import type { Check } from '../model/resource-type.ts';
import { hasResource } from '../model/resources.ts';
import { unportableNames } from './rules/portable-names.ts';

export interface CheckOutcome {
  readonly label: string | Phrase;
  /** Absent when the check could not run. */
  readonly diagnostics: readonly Diagnostic[] | undefined;
}

function checksOf(project: Project, kind: ResourceKind, asked: Asked): readonly Check[] {
  return project.types[kind].checks.filter(
    ({ onlyFor }) => onlyFor?.some(({ code }) => isOn(project, code, asked)) ?? true,
  );
}

const usualChecksOf = memoized((project, kind) => checksOf(project, kind as ResourceKind, NOTHING_ASKED), sameItems);

/** Runs every check of one resource. Settings and ignore comments have not yet had their say. */
export function checkResource(
  project: Project,
  resource: Resource,
  asked: Asked = NOTHING_ASKED,
  isWanted?: (check: Check) => boolean,
): CheckOutcome[] {
  if (!hasResource(project, resource)) return [];
  const folder = folderOf(resource);
  const folderFault = checkFolder(project, resource);
  if (folderFault) return [{ label: `${folder}/`, diagnostics: [folderFault] }];
  const { files } = project.types[resource.kind];
  const checks = asked.length === 0 ? usualChecksOf(project, resource.kind) : checksOf(project, resource.kind, asked);
  const outcomes: CheckOutcome[] = [];
  const isLive = ({ code }: { readonly code: string }): boolean => isOn(project, code, asked);
  const kept = (found: readonly Diagnostic[]): readonly Diagnostic[] =>
    found.length === 0 ? found : distinct(found.filter(isLive));
  const { entries } = project.store.list(folder);
  const paths = namedFilesOf(resource);
  let index = 0;
  for (const { name, required } of files) {
    const path = paths[index++] ?? name;
    if (!required && (!entries.has(name) || resource.kind === 'tasks')) continue;
    outcomes.push({ label: name, diagnostics: kept(checkFile(project, resource, path)) });
  }
  // Few projects ever have one, so it is listed only where it finds something.
  const names = unportableNames(project, resource);
  if (names.length > 0) outcomes.push({ label: () => t('file names', '文件名'), diagnostics: names });
  for (const check of checks) {
    if (isWanted?.(check) === false || check.appliesTo?.(project, resource) === false) continue;
    const diagnostics = check.run(project, resource);
    outcomes.push({ label: check.label, diagnostics: diagnostics && kept(diagnostics) });
  }
  return outcomes;
}

/** A resource's diagnostics, silenced ones too. */
export function diagnosticsOf(project: Project, resource: Resource, asked?: Asked): Diagnostic[] {
  return checkResource(project, resource, asked).flatMap(({ diagnostics }) => diagnostics ?? []);
}

/** Aliases let one written value be at fault in several places. */
function distinct(diagnostics: readonly Diagnostic[]): readonly Diagnostic[] {
  if (diagnostics.length < 2) return diagnostics;
  const seen = new Set<string>();
  return diagnostics.filter(({ file, start, code, message }) => {
    // A secret's message names the key, which differs with each alias.
    const key = `${file}:${start}:${code}:${code === 'plaintext-secret' || code === 'mcp-secret' ? '' : message}`;
    return !seen.has(key) && seen.add(key);
  });
}
