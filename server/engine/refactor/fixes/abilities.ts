import { t } from '../../base/language.ts';
import { quoted } from '../../base/text.ts';
import { isValidId } from '../../model/ids.ts';
import { memoized } from '../../model/project.ts';
import { suggestionsFor, unresolvedPart } from '../../model/resolve.ts';
import { type Proposer, yamlProposal } from './fix.ts';
import { standsIn } from '../../model/reference.ts';
import { ABILITY } from '../../model/fields.ts';
import { viewOf } from '../../model/views.ts';
import { resourceAt } from '../../model/layout.ts';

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
  return [yamlProposal(label, file, ...ability.append(ABILITY.nodes, id))];
};
