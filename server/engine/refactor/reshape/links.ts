/** A Node can wait for, and take outputs from, only the Nodes of its own Ability. */
import { forcing } from '../../base/advice.ts';
import { t } from '../../base/language.ts';
import { nameOf } from '../../base/paths.ts';
import { Refusal } from '../../base/refusal.ts';
import { quoted } from '../../base/text.ts';
import { rangeOf } from '../../check/findings.ts';
import { mainFileOf, resourceAt } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { partsOf, type Reference } from '../../model/reference.ts';
import { listOf } from '../manage/broken-files.ts';
import { addRemovals } from '../manage/mend-references.ts';
import type { Mending } from '../manage/mending.ts';

/** Where a Node's own file names Nodes. */
export function linksFrom(project: Project, id: string): Reference[] {
  const { references } = project.facts(mainFileOf({ kind: 'node', id }));
  return references.flatMap(partsOf).filter(({ target }) => target.kind === 'node');
}

function describe({ file, site, target }: Reference): string {
  const [holder, named] = [quoted(nameOf(resourceAt(file)?.id ?? file)), quoted(nameOf(target.id))];
  const where = site.form === 'yaml' ? ` (${site.path.filter((step) => typeof step === 'string').join('.')})` : '';
  return t(`the link from ${holder} to ${named}${where}`, `从 ${holder} 到 ${named} 的连接${where}`);
}

export function linksWouldBeCut(project: Project, links: readonly Reference[]): Refusal {
  const list = listOf(links.map((link) => `${link.file}:${rangeOf(project, link).line}: ${describe(link)}`));
  return new Refusal(
    'link-cut',
    t(
      `A link cannot lead from one Ability to another. Move the linked Nodes too, or ${forcing()} to cut these:${list}`,
      `连接不能跨越 Ability。请把相连的 Node 一起移动，或${forcing()} 断开以下连接：${list}`,
    ),
  );
}

export function cutLinks(mending: Mending, links: readonly Reference[]): void {
  addRemovals(mending, links, { quietly: true });
  for (const link of links)
    mending.notice('link-cut', t(`This cuts ${describe(link)}.`, `将断开${describe(link)}。`), link);
}
