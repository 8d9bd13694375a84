import { t } from '../base/language.ts';
import { type Span, touches } from '../base/text.ts';
import type { Project } from '../model/project.ts';
import type { Reference } from '../model/reference.ts';
import { unresolvedPart } from '../model/resolve.ts';
import { doubtMarkOf } from '../model/unread.ts';
import { factsForEditing } from './half-typed.ts';
import { decisionsFor, describeControl } from './hover/control.ts';
import { shown, portOf } from './hover/declared.ts';
import { type Block, shortened } from './hover/markup.ts';
import { controlListOf } from '../model/controls.ts';

export interface InlayHint {
  readonly offset: number;
  readonly kind: 'control' | 'type';
  readonly label: string;
  readonly tooltip: readonly Block[];
}

const MAX_TYPE_LENGTH = 30;

function controlHint(project: Project, reference: Reference): Omit<InlayHint, 'offset'> | undefined {
  const tool = reference.target.id;
  const controls = decisionsFor(project, tool).map(({ control }) => control);
  const label = controls.join(', ') + (controls.length > 0 ? doubtMarkOf(project, tool) : '');
  // In the Policy the list says it already, unless a stricter entry wins.
  const isStated = controlListOf(reference) === label;
  return label === '' || isStated ? undefined : { kind: 'control', label, tooltip: describeControl(project, tool) };
}

function typeHint(project: Project, { target, site }: Reference): Omit<InlayHint, 'offset'> | undefined {
  const type = portOf(project, target)?.type;
  if (type === undefined) return undefined;
  const tooltip = [{ line: [t('The type of the output ', '此类型来自输出 '), { code: site.written }] }];
  return { kind: 'type', label: `(${shortened(shown(type).replace(/\s+/g, ' '), MAX_TYPE_LENGTH)})`, tooltip };
}

/** After each tool its control, and after each `from` the type of that output. In text order. */
export function inlayHints(project: Project, file: string, range: Span): InlayHint[] {
  const text = project.fileTypeAt(file)?.schema && project.store.text(file);
  if (!text) return [];
  // By offset, because through an alias several references share one place.
  const hints = new Map<number, InlayHint>();
  for (const reference of factsForEditing(project, file).references) {
    const { site, target } = reference;
    const hintOf = target.kind === 'output' ? typeHint : target.kind.endsWith('tool') ? controlHint : undefined;
    const isQuoted = /["']/.test(text.charAt(site.start - 1)) && text[site.end] === text[site.start - 1];
    const offset = site.end + Number(isQuoted);
    if (!hintOf || !touches(range, offset) || unresolvedPart(project, reference)) continue;
    const hint = hintOf(project, reference);
    if (hint) hints.set(offset, { offset, ...hint });
  }
  return [...hints.values()].sort((a, b) => a.offset - b.offset);
}
