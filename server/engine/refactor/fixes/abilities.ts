import { t } from '../../base/language.ts';
import { quoted } from '../../base/text.ts';
import { isValidId } from '../../model/ids.ts';
import { memoized, type Project } from '../../model/project.ts';
import { suggestionsFor, unresolvedPart } from '../../model/resolve.ts';
import { abilityFilesOf, addListings } from '../kinds/node.ts';
import type { Proposer } from './fix.ts';
import { standsIn } from '../../model/reference.ts';
import { ABILITY } from '../../model/fields.ts';
import { viewOf } from '../../model/views.ts';
import { folderOf, resourceAt } from '../../model/layout.ts';

/** The Nodes that an unknown name in an Ability's `nodes` may stand for. */
const perhapsListed = memoized((project, file) => {
  const unknown = project
    .facts(file)
    .references.filter((reference) => standsIn(reference, ABILITY.nodes))
    .filter((reference) => unresolvedPart(project, reference));
  return new Set(unknown.flatMap(({ target, name }) => suggestionsFor(project, target, name)));
});

export const listNode: Proposer = (project, { file, id }) => {
  if (id === undefined) return [];
  const name = quoted(id);
  // Mending the misspelling would list it too, and in its right place.
  const isSure = isValidId('node', id) && !perhapsListed(project, file).has(id);
  const ability = viewOf(project, 'ability', resourceAt(file)?.id);
  const list = quoted(ability.spelling.nameOf(ABILITY.nodes));
  const title = t(`Add ${name} to ${list}`, `将 ${name} 加入 ${list}`);
  const label = { id: `list:${id}`, title, preferred: isSure, automatic: isSure };
  const address = `${resourceAt(file)?.id}/${id}`;
  const { guide } = abilityFilesOf(address);
  const nodes = [{ id: address, entry: { id, summary: summaryOf(project, address) } }];
  return [{ ...label, plan: (mending) => addListings(mending, nodes, project.facts(guide).parsed ? [] : [guide]) }];
};

/** The start of a Node's description, if that is one short line of plain words. A fix makes up no text. */
function summaryOf(project: Project, id: string): string {
  const text = project.store.text(`${folderOf({ kind: 'node', id })}/description.md`) ?? '';
  const [paragraph = ''] = text
    .replace(/^#.*/gm, '')
    .trim()
    .split(/\r?\n\s*\n/);
  return /^[\p{L}\p{N}][^\r\n`[<|]{0,160}$/u.test(paragraph) ? paragraph : '';
}
