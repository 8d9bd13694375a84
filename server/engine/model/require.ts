import { t } from '../base/language.ts';
import { didYouMean } from '../base/near-miss.ts';
import { nameOf } from '../base/paths.ts';
import { Refusal, UsageError } from '../base/refusal.ts';
import { quoted } from '../base/text.ts';
import { describeIdRule, isReservedOnWindows, isValidId, separatorOf, validSpelling } from './ids.ts';
import { abilityOf, folderOf, type Resource } from './layout.ts';
import type { FolderKind } from '../base/kinds.ts';
import { isIgnoredName } from '../base/paths.ts';
import type { Project } from './project.ts';
import { suggestionsFor } from './resolve.ts';
import { hasResource, idsOf } from './resources.ts';
import { isLeftOver } from './left-over.ts';

/** The resource, or a refusal that suggests the nearest. */
export function requireResource<Kind extends FolderKind>(project: Project, kind: Kind, id: string): Resource<Kind> {
  const resource = { kind, id };
  if (hasResource(project, resource)) return resource;
  const scope = kind === 'node' ? `${requireAbilityOf(project, id)}/` : '';
  const suggestions = suggestionsFor(project, resource, id.slice(scope.length)).map((name) => scope + name);
  const { label } = project.types[kind];
  throw new Refusal(
    'not-found',
    t(`There is no ${label} ${quoted(id)}.`, `没有名为 ${quoted(id)} 的 ${label}。`) + didYouMean(suggestions),
  );
}

/** The place for a new resource, or a refusal that gives the rule and a valid spelling. */
export function requireFreeId<Kind extends FolderKind>(project: Project, kind: Kind, id: string): Resource<Kind> {
  const scope = kind === 'node' ? `${requireAbilityOf(project, id)}/` : '';
  const name = id.slice(scope.length);
  const isFree = (candidate: string): boolean => {
    const resource = { kind, id: scope + candidate };
    return !hasResource(project, resource) && !project.store.entry(folderOf(resource));
  };
  const isUsable =
    isValidId(kind, name) && !isReservedOnWindows(name) && !isIgnoredName(name) && name.length <= MAX_NAME_LENGTH;
  if (isUsable && isFree(name)) return { kind, id };

  const stem = validSpelling(kind, name.slice(0, MAX_NAME_LENGTH / 2));
  let spelling = stem;
  // `a-b` beside a taken `a_b` would be too like it.
  for (let number = 2; (isUsable && spelling === stem) || !isFree(spelling) || isIgnoredName(spelling); number++)
    spelling = stem + separatorOf(kind) + number;
  const { label } = project.types[kind];
  const advice = t(` Try "${spelling}".`, `可以改用 "${spelling}"。`);
  const folder = folderOf({ kind, id });
  if (isUsable && isLeftOver(project, { kind, id }) && !hasResource(project, { kind, id }))
    throw new Refusal(
      'id-taken',
      t(
        `The folder ${folder}/ is in the way. It holds only ignored files, so you may remove it.`,
        `目录 ${folder}/ 已存在。其中只有被忽略的文件，可以将它删除。`,
      ) + advice,
    );
  if (isUsable)
    throw new Refusal(
      'id-taken',
      t(`The ${label} ${quoted(id)} already exists.`, `${label} ${quoted(id)} 已存在。`) + advice,
    );
  throw new Refusal(
    'id-invalid',
    t(`${quoted(name)} is not a valid ${label} id. `, `${quoted(name)} 不是有效的 ${label} id。`) +
      whyInvalid(kind, name) +
      advice,
  );
}

/** The longest name that common file systems take. */
const MAX_NAME_LENGTH = 255;

function whyInvalid(kind: FolderKind, name: string): string {
  if (!isValidId(kind, name)) return describeIdRule(kind);
  if (isReservedOnWindows(name)) return t('Windows reserves that name.', '该名称是 Windows 的保留名称。');
  if (isIgnoredName(name)) return t('Folders of that name are ignored.', '该名称的目录会被忽略。');
  return t(`It is longer than ${MAX_NAME_LENGTH} characters.`, `它超过了 ${MAX_NAME_LENGTH} 个字符。`);
}

function requireAbilityOf(project: Project, address: string): string {
  if (address.includes('/')) return requireResource(project, 'ability', abilityOf(address)).id;
  const namesakes = idsOf(project, 'node').filter((id) => nameOf(id) === address);
  const message = t(
    `A Node is named "ability/node", not ${quoted(address)}.`,
    `Node 的写法是 "ability/node"，而不是 ${quoted(address)}。`,
  );
  throw new UsageError('invalid-input', message + didYouMean(namesakes));
}
