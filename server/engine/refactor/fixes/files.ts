import { posix } from 'node:path';
import { t } from '../../base/language.ts';
import { joinPath, nameOf, parentOf } from '../../base/paths.ts';
import { quoted } from '../../base/text.ts';
import { ancestorsOf } from '../../base/paths.ts';
import { CONFIG_FILE, POLICY_FILE } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import type { Proposal, Proposer } from './fix.ts';
import { requiredFile } from './required-files.ts';
import { isSameName, MOST_SUGGESTIONS, withUsualExtension } from './spelling.ts';

/** No write goes through a link. */
export function isBehindLink(project: Project, path: string): boolean {
  return [...ancestorsOf(path), path].some((place) => project.store.entry(place)?.link !== undefined);
}

const isFolderPath = (path: string): boolean => posix.extname(path) === '';

export const renameMisnamedFile: Proposer = (project, { file, suggestions = [] }) => {
  const [folder, wanted] = [parentOf(file), nameOf(file)];
  if (project.store.entry(file) || isBehindLink(project, folder)) return [];
  const kind = isFolderPath(file) ? 'folder' : 'file';
  const names = suggestions.filter((name) => project.store.entry(joinPath(folder, name))?.kind === kind);
  return names.slice(0, MOST_SUGGESTIONS).map((name) => {
    const [from, to] = [quoted(name), quoted(wanted)];
    return {
      id: `rename:${name}`,
      title: t(`Rename ${from} to ${to}`, `将 ${from} 重命名为 ${to}`),
      preferred: true,
      automatic: names.length === 1 && kind === 'file' && isSurelyMisnamed(name, wanted),
      plan: () => ({ moves: [{ from: joinPath(folder, name), to: file }] }),
    };
  });
};

/** `node.yaml~`, `_node.yaml`, `tool.pyi`, `tools.py` and `prompt2.md` are other files, however near their names. */
function isSurelyMisnamed(name: string, wanted: string): boolean {
  const usual = withUsualExtension(name.toLowerCase().replace(/\.txt$/, ''));
  return /^[a-z]/.test(usual) && posix.extname(usual) === posix.extname(wanted) && isSameName(usual, wanted);
}

export const createRequiredFile: Proposer = (project, diagnostic) => {
  // A new file would hide the user's own.
  if (renameMisnamedFile(project, diagnostic).some(({ automatic }) => automatic)) return [];
  const { file } = diagnostic;
  const required = requiredFile(project, file);
  const uncovers = file === CONFIG_FILE || file === POLICY_FILE;
  const proposals = required ? createFile(project, required.path, nameOf(file), required.text) : [];
  return proposals.map((proposal) => ({ ...proposal, uncovers }));
};

/** Not where a name on the way is taken by a file, or differs only in case, or cannot be made on Windows. */
export function createFile(project: Project, path: string, shownAs: string, text: () => string): Proposal[] {
  const isInTheWay = (place: string): boolean => {
    const entry = project.store.entry(place);
    if (entry) return place === path || entry.kind !== 'folder' || entry.link !== undefined;
    const name = nameOf(place).toLowerCase();
    return [...project.store.list(parentOf(place)).entries.keys()].some((other) => other.toLowerCase() === name);
  };
  if (/[\p{Cc}\\:*?"<>|]/u.test(path) || [...ancestorsOf(path), path].some(isInTheWay)) return [];
  const name = quoted(shownAs);
  const title = t(`Create ${name}`, `创建 ${name}`);
  return [{ id: `create:${path}`, title, plan: () => ({ creations: [{ path, content: text() }] }) }];
}
