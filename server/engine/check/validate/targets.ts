import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { t } from '../../base/language.ts';
import { didYouMean, nearMisses } from '../../base/near-miss.ts';
import { isWithin, withSlashes } from '../../base/paths.ts';
import { Refusal, UsageError } from '../../base/refusal.ts';
import { quoted } from '../../base/text.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { isBehindUnreadableFolder, spellAsOnDisk } from '../../db/walk.ts';
import { FOLDER_KINDS, isFolderKind, PUBLIC_KINDS, type PublicKind, type ResourceKind } from '../../base/kinds.ts';
import {
  abilityOf,
  folderOf,
  mainFileOf,
  parentFolderOf,
  RETRIEVAL_FILE,
  type Resource,
  resourceAt,
  soleResource,
} from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { symbolKey } from '../../model/reference.ts';
import { allResources, hasResource, nodesOf, resourcesOf } from '../../model/resources.ts';
import { requireResource } from '../../model/require.ts';
import { reportersFor } from '../rules/fragments.ts';
import { usersOfFragment } from '../../model/fragments.ts';
import { withPlainIds } from '../../model/plain-ids.ts';

/** A resource to check and, where a target names only a part of it, which diagnostics are wanted. */
export interface Selected {
  readonly resource: Resource;
  readonly wants?: (diagnostic: Diagnostic) => boolean;
}

const ALSO_COVERS: Partial<Record<ResourceKind, ResourceKind>> = {
  ability: 'node',
  tool: 'mcp',
  knowledge: 'retrieval',
};

const whole = (resources: readonly Resource[]): Selected[] => resources.map((resource) => ({ resource }));

/** Each resource once, in the project's order. Without `cwd`, no target is taken for a path. */
export function selectTargets(project: Project, targets: readonly string[], cwd: string | undefined): Selected[] {
  if (targets.length === 0) return whole(allResources(project));
  const paths = targets.map((target) => (cwd === undefined ? undefined : existingPath(project, cwd, target)));
  const merged = new Map<string, Selected>();
  for (const [index, target] of targets.entries()) {
    const path = paths[index];
    const named =
      path === undefined ? byName(project, target) : [...byPath(project, path), ...byFragment(project, path)];
    for (const { resource, wants } of [...named, ...named.flatMap((each) => withFragments(project, each))]) {
      const key = symbolKey(resource);
      const earlier = merged.has(key) ? merged.get(key)?.wants : () => false;
      merged.set(key, {
        resource,
        wants: earlier && wants && ((diagnostic) => earlier(diagnostic) || wants(diagnostic)),
      });
    }
  }
  if (merged.size === 0 && paths.every((path) => path !== undefined && !holdsResources(path))) {
    const named = targets.map(quoted).join(', ');
    throw new UsageError(
      'unknown-target',
      t(
        `${named} is not part of any resource, so there is nothing to check.`,
        `${named} 不属于任何资源，没有可校验的内容。`,
      ),
    );
  }
  return allResources(project).flatMap((resource) => merged.get(symbolKey(resource)) ?? []);
}

function byFragment(project: Project, path: string): Selected[] {
  const users =
    project.fileTypeAt(path) || project.store.entry(path)?.kind !== 'file' ? [] : usersOfFragment(project, path);
  return users.map((resource) => ({ resource, wants: ({ file }) => file === path }));
}

/** A fault in a shared fragment is reported by only one of its users, which may not be the one that was named. */
function withFragments(project: Project, { resource, wants }: Selected): Selected[] {
  return (wants ? [] : reportersFor(project, resource)).map(([reporter, fault]) => ({
    resource: reporter,
    wants: ({ file, start }) => file === fault.file && start === fault.start,
  }));
}

function holdsResources(path: string): boolean {
  return FOLDER_KINDS.some((kind) => isWithin(path, parentFolderOf(kind))) || resourceAt(path) !== undefined;
}

/** The target as a path from the root, if something is there. */
function existingPath(project: Project, cwd: string, target: string): string | undefined {
  const absolute = resolve(cwd, target);
  const { store } = project;
  const { disk } = store;
  const real = join(disk.entryAt(withSlashes(dirname(absolute)))?.link ?? dirname(absolute), basename(absolute));
  const inside = [relative(project.root, absolute), relative(disk.realRoot, real)]
    .map(withSlashes)
    .filter((path) => !isWithin('..', path) && !isAbsolute(path))
    .map((path) => spellAsOnDisk(store, path));
  const found = inside.find((path) => store.entry(path));
  if (found !== undefined || !disk.entryAt(withSlashes(absolute))) return found;
  if (inside[0] === undefined) {
    throw new UsageError(
      'unknown-target',
      t(
        `${quoted(target)} is outside the project at ${project.root}.`,
        `${quoted(target)} 不在项目 ${project.root} 内。`,
      ),
    );
  }
  if (isBehindUnreadableFolder(store, inside[0])) return inside[0];
  // Windows also opens a file by a short name, such as ABILIT~1. No diagnostic would match that, so all would pass.
  throw new UsageError(
    'unknown-target',
    t(
      `${quoted(target)} is another name for something in the project. Spell it as its folder lists it.`,
      `${quoted(target)} 是项目中某个文件或目录的别名。请按目录中列出的名称书写。`,
    ),
  );
}

function byPath(project: Project, path: string): Selected[] {
  const under = allResources(project).filter(
    (resource) =>
      resource.kind !== 'tasks' &&
      isWithin(path, isFolderKind(resource.kind) ? folderOf(resource) : mainFileOf(resource)),
  );
  const wants = (diagnostic: Diagnostic): boolean => isWithin(path, diagnostic.file);
  const tasks = soleResource('tasks');
  if (project.filesOf(tasks).some((file) => isWithin(path, file))) return [...whole(under), { resource: tasks, wants }];
  if (path === RETRIEVAL_FILE)
    return [...under, ...resourcesOf(project, 'knowledge')].map((resource) => ({ resource, wants }));
  const owner = resourceAt(path);
  if (!owner || !hasResource(project, owner)) return whole(under);
  if (!isFolderKind(owner.kind) || path === folderOf(owner)) return byResource(project, owner);
  return [{ resource: owner, wants }, ...whole(under)];
}

function byName(project: Project, target: string): Selected[] {
  const [, written = '', id] = /^([^.]*)(?:\.(.*))?$/s.exec(target) ?? [];
  const kind = PUBLIC_KINDS.find((candidate) => candidate === written);
  if (!kind && hasResource(project, { kind: 'ability', id: abilityOf(target) }) && /^[^/]+(?:\/[^/.]+)?$/.test(target))
    return byResource(project, namedResource(project, target.includes('/') ? 'node' : 'ability', target));
  if (!kind) {
    const suggestions = nearMisses(written, PUBLIC_KINDS).map((near) => near + target.slice(written.length));
    const kinds = PUBLIC_KINDS.join(', ');
    const message = t(
      `${quoted(target)} is no path, kind or "kind.id". The kinds are ${kinds}.`,
      `${quoted(target)} 既不是路径，也不是资源类型或 "kind.id"。资源类型有 ${kinds}。`,
    );
    throw new UsageError('unknown-target', message + didYouMean(suggestions));
  }
  if (id !== undefined) return byResource(project, namedResource(project, kind, id));
  const also = ALSO_COVERS[kind];
  return whole([...resourcesOf(project, kind), ...(also ? resourcesOf(project, also) : [])]);
}

function namedResource(project: Project, kind: PublicKind, id: string): Resource {
  if (!isFolderKind(kind)) {
    const sole = soleResource(kind);
    if (id === sole.id) return sole;
    throw new UsageError(
      'not-found',
      t(`There is only one ${kind}. Leave out ${quoted(id)}.`, `${kind} 只有一个，请去掉 ${quoted(id)}。`),
    );
  }
  try {
    const { id: plain } = withPlainIds(project, { kind, id });
    return requireResource(project, kind, plain);
  } catch (error) {
    // Exit 1 would read as "validation failed".
    throw error instanceof Refusal ? new UsageError(error.code, error.message) : error;
  }
}

function byResource(project: Project, resource: Resource): Selected[] {
  if (resource.kind === 'ability') return whole([resource, ...nodesOf(project, resource.id)]);
  if (resource.kind !== 'knowledge') return [{ resource }];
  const concernsIt = ({ path }: Diagnostic): boolean => path?.[1] === undefined || path[1] === resource.id;
  return [{ resource }, { resource: soleResource('retrieval'), wants: concernsIt }];
}
