import { t } from '../../base/language.ts';
import { quoted } from '../../base/text.ts';
import { type Proposer, yamlProposal } from './fix.ts';

/** Never automatic: it may be the folder that has the wrong name. */
export const matchFolderName: Proposer = (_project, { file, path, suggestions: [folder] = [] }) => {
  if (!path || folder === undefined) return [];
  const [key, name] = [quoted(String(path.at(-1))), quoted(folder)];
  const title = t(`Change ${key} to ${name}`, `将 ${key} 改为 ${name}`);
  return [yamlProposal({ id: 'match-folder', title, preferred: true }, file, { op: 'set', path, value: folder })];
};

export const removeId: Proposer = (_project, { file, path }) => {
  if (!path) return [];
  const key = quoted(String(path.at(-1)));
  return [yamlProposal({ id: 'remove', title: t(`Remove ${key}`, `移除 ${key}`) }, file, { op: 'remove', path })];
};
