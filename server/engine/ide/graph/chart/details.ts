import { t } from '../../../base/language.ts';
import { descriptionOf } from '../../hover/declared.ts';
import { summaryLine } from '../../summary-line.ts';
import type { ReportedDiagnostic } from '../../../base/report.ts';
import type { Project } from '../../../model/project.ts';
import type { Card, Row, Section } from '../drawing/chart.ts';
import type { Vertex } from '../graph.ts';
import { viewOf } from '../../../model/views.ts';

const MAX_FAULTS = 20;

type Port = Partial<Record<'type' | 'from' | 'description', string> & { required: boolean }>;

export function projectTitle(project: Project): string {
  return summaryLine(viewOf(project, 'config').values.metadata?.name) || 'TrisMind';
}

/** What an Ability or Node says of itself. Defaults are left out, since one may be a secret. */
export function detailsOf(project: Project, vertex: Vertex): Pick<Card, 'description' | 'sections'> {
  if (vertex.missing) return { sections: [] };
  if (vertex.kind === 'ability')
    return { description: summaryLine(viewOf(project, 'ability', vertex.id).values.description), sections: [] };
  const { inputs, outputs } = viewOf(project, 'node', vertex.id).values;
  return {
    description: summaryLine(descriptionOf(project, { kind: 'node', id: vertex.id })),
    sections: filled([
      { title: t('Runs when', '运行条件'), rows: vertex.when ? [{ text: vertex.when }] : [] },
      { title: t('Inputs', '输入'), rows: Object.entries(inputs ?? {}).map(portRow) },
      { title: t('Outputs', '输出'), rows: Object.entries(outputs ?? {}).map(portRow) },
    ]),
  };
}

function portRow([name, port = {}]: [string, Port | undefined]): Row {
  return {
    text: summaryLine(name) + (port.from ? ` ← ${summaryLine(port.from)}` : ''),
    mark: summaryLine(port.type) + (port.required ? t(', required', '，必填') : ''),
    note: summaryLine(port.description) || undefined,
  };
}

/** Gives a card its badge, and the faults as its first section. */
export function withFaults(card: Card, faults: readonly ReportedDiagnostic[]): Card {
  if (faults.length === 0) return card;
  const severity = faults.some((fault) => fault.severity === 'error') ? 'error' : 'warning';
  const rows = faults.slice(0, MAX_FAULTS).map((fault) => ({
    text: summaryLine(fault.message),
    tone: fault.severity,
    note: summaryLine(`${fault.file}:${fault.line} [${fault.code}]`),
  }));
  const section = { title: t('Faults', '问题'), rows };
  return { ...card, faults: { severity, count: faults.length }, sections: [section, ...card.sections] };
}

export function filled(sections: readonly Section[]): Section[] {
  return sections.filter(({ rows }) => rows.length > 0);
}
