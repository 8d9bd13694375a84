import { t } from '../../base/language.ts';
import { quoted } from '../../base/text.ts';
import { folderOf } from '../../model/layout.ts';
import { type Proposer, yamlProposal } from './fix.ts';
import { viewOf } from '../../model/views.ts';
import { RETRIEVAL } from '../../model/fields.ts';

export function entryFor(id: string): { path: string } {
  return { path: folderOf({ kind: 'knowledge', id }) };
}

export const listKnowledge: Proposer = (project, { file, id }) => {
  if (id === undefined) return [];
  const name = quoted(id);
  const label = { id: `list:${id}`, title: t(`Add an entry for ${name}`, `为 ${name} 添加条目`), preferred: true };
  return [yamlProposal(label, file, ...viewOf(project, 'retrieval').set(RETRIEVAL.knowledge.at(id), entryFor(id)))];
};
