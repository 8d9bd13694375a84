import type { Span } from '../../base/text.ts';
import { sourceFormatOf } from '../../model/knowledge-sources.ts';
import type { Project } from '../../model/project.ts';
import type { SymbolId } from '../../model/reference.ts';
import { idsOf } from '../../model/resources.ts';
import { symbolAt } from '../symbol-at.ts';
import { headingOfUrl } from './headings.ts';
import { type Target, targetIn, targetOf, fieldTarget } from './targets.ts';
import { viewForEditing } from '../half-typed.ts';
import { SETTINGS, ABILITY } from '../../model/fields.ts';
import { ABILITY_FIELDS } from '../../model/symbols.ts';

export interface Jump {
  /** The name that was asked about, if the cursor was on one. */
  readonly origin: Span | undefined;
  readonly targets: readonly Target[];
}

export const NOWHERE: Jump = { origin: undefined, targets: [] };

export function jumpOf(origin: Span | undefined, targets: readonly (Target | undefined)[]): Jump {
  return { origin, targets: targets.filter((target) => target !== undefined) };
}

export function definitionAt(project: Project, file: string, offset: number): Jump {
  const found = symbolAt(project, file, offset);
  if (!found) return NOWHERE;
  const site = found.reference?.site;
  const targets = definitionsOf(project, found.symbol);
  const url = found.symbol.kind === 'file' && site?.form === 'link' ? site.link.url : '';
  return jumpOf(
    found.span,
    url.includes('#') ? targets.map((target) => target && atAnchor(project, target, url)) : targets,
  );
}

function definitionsOf(project: Project, symbol: SymbolId): (Target | undefined)[] {
  if (symbol.kind === 'global') {
    const [settings, { globals }] = [viewForEditing(project, 'settings'), SETTINGS.template];
    return [fieldTarget(settings, globals.at(settings.get(globals)?.indexOf(symbol.id) ?? -1), 'value')];
  }
  if (symbol.kind !== 'ability-field') return [targetOf(project, symbol)];
  const key = ABILITY_FIELDS.find((name) => name === symbol.id);
  if (!key) return [];
  // `ability.name` in the system prompt takes the value of each Ability in turn.
  return idsOf(project, 'ability').map((id) => {
    const ability = { kind: 'ability', id } as const;
    return fieldTarget(viewForEditing(project, 'ability', id), ABILITY[key], 'key') ?? targetOf(project, ability);
  });
}

function atAnchor(project: Project, target: Target, url: string): Target {
  const content = sourceFormatOf(target.file) === 'markdown' ? project.store.fileOnce(target.file) : undefined;
  const heading = content?.status === 'text' ? headingOfUrl(content.text, url) : undefined;
  return heading ? targetIn(target.file, heading) : target;
}
