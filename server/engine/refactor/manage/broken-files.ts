import { t } from '../../base/language.ts';
import { isWithin } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import { ancestorsOf } from '../../base/paths.ts';
import { rangeOf } from '../../check/findings.ts';
import { abilityOf, parentFolderOf, type Resource, SETTINGS_FILE } from '../../model/layout.ts';
import { type FolderKind, isFolderKind } from '../../base/kinds.ts';
import type { Project } from '../../model/project.ts';
import { type SymbolId, splitMember } from '../../model/reference.ts';
import { allResources } from '../../model/resources.ts';
import { searchedResourcesOf } from './bystanders.ts';
import { readFailure } from '../../check/rules/files.ts';
import { holdersOf, referrersOf } from './referrers.ts';
import { fragmentsOf, templateOf } from '../../model/fragments.ts';
import { type Facts } from '../../model/facts.ts';

const MOST_LISTED = 10;

/** Lines for the end of a message. */
export function listOf(lines: readonly string[]): string {
  const more = lines.length - MOST_LISTED;
  const rest = more > 0 ? [t(`and ${more} more`, `另有 ${more} 处`)] : [];
  return [...lines.slice(0, MOST_LISTED), ...rest].map((line) => `\n  ${line}`).join('');
}

/** Why a file cannot be read or parsed, starting with its place. A missing file has no such fault. */
export function faultOfFile(
  project: Project,
  file: string,
  read?: Pick<Facts, 'parsed' | 'faults'>,
): string | undefined {
  const content = project.store.file(file);
  if (content.status === 'missing') return undefined;
  if (content.status !== 'text') return readFailure(file, content).message;
  const { parsed, faults } = read ?? project.facts(file);
  if (parsed) return undefined;
  const [fault] = faults;
  return fault ? `${file}:${rangeOf(project, { ...fault, file }).line}: ${fault.message}` : file;
}

/** For a write that must read or edit these files. */
export function requireParsed(project: Project, files: readonly string[]): void {
  refuseBroken(files.flatMap((file) => faultOfFile(project, file) ?? []));
}

function refuseBroken(faults: readonly string[]): void {
  if (faults.length === 0) return;
  const list = listOf(faults);
  throw new Refusal('file-broken', t(`Mend this first:${list}`, `请先修复：${list}`));
}

/** Refuses while a file that could name the resource cannot be read. Files under `except` do not count. */
export function requireReadableReferrers(project: Project, resource: Resource<FolderKind>, except?: string): void {
  const counts = (path: string): boolean => except === undefined || !isWithin(except, path);
  const files = referrersOf(project, resource.kind, resource.id).map(({ file }) => file);
  // The settings may name a schema that adds reference places.
  if (project.store.text(SETTINGS_FILE)?.includes('schemas') !== false) files.push(SETTINGS_FILE);
  const folders = new Set([...foldersOfReferrers(project, resource), ...files.flatMap(ancestorsOf)]);
  const faults = [
    ...[...folders].filter(counts).flatMap((folder) => faultOfFolder(project, folder) ?? []),
    ...files.filter(counts).flatMap((file) => faultOfFile(project, file) ?? []),
  ];
  if (faults.length === 0) return;
  const [{ label }, { id }, list] = [project.types[resource.kind], resource, listOf(faults)];
  throw new Refusal(
    'file-broken',
    t(
      `A reference to the ${label} "${id}" could be missed, so nothing was changed. Mend this first:${list}`,
      `可能会遗漏对 ${label} "${id}" 的引用，因此未做任何修改。请先修复：${list}`,
    ),
  );
}

/** The same for any symbol. A member's referrers are among its owner's, and the prompts that have it in scope. */
export function requireReadableReferrersOf(project: Project, symbol: SymbolId): void {
  const { kind, id } = symbol;
  if (isFolderKind(kind)) return requireReadableReferrers(project, { kind, id });
  const { owner } = splitMember(symbol);
  if (kind === 'output' || kind === 'mcp-tool') {
    return requireReadableReferrers(project, { kind: kind === 'output' ? 'node' : 'mcp', id: owner });
  }
  const readers: readonly Resource[] =
    kind === 'input' ? [{ kind: 'node', id: owner }] : kind === 'file' ? [] : allResources(project);
  const files = readers.flatMap((resource) => project.filesOf(resource));
  requireParsed(
    project,
    files.filter((file) => project.fileTypeAt(file)?.isTemplate),
  );
  const fragments = new Set(readers.flatMap((resource) => fragmentsOf(project, resource).files));
  refuseBroken([...fragments].flatMap((file) => faultOfFile(project, file, templateOf(project, file)) ?? []));
}

/** A folder that cannot be listed shows no resources, so it is looked for by name. */
function foldersOfReferrers(project: Project, { kind, id }: Resource<FolderKind>): string[] {
  const abilities =
    kind === 'node' ? [abilityOf(id)] : searchedResourcesOf(project, 'ability').map((ability) => ability.id);
  return holdersOf(project, kind)
    .flatMap(([holder]) => {
      if (holder === 'node') return abilities.map((ability) => parentFolderOf(holder, ability));
      return isFolderKind(holder) ? parentFolderOf(holder) : [];
    })
    .flatMap((folder) => [...ancestorsOf(folder), folder]);
}

function faultOfFolder({ store }: Project, folder: string): string | undefined {
  if (store.entry(folder)?.kind === 'broken') return t(`${folder}: The link leads nowhere.`, `${folder}: 链接已失效。`);
  const { failure } = store.list(folder);
  return (
    failure && t(`${folder}/: The folder cannot be listed (${failure}).`, `${folder}/: 无法列出目录（${failure}）。`)
  );
}
