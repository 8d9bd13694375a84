import { groupBy } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { clipped, summaryLine } from '../summary-line.ts';
import {
  type Edge,
  KIND_LABELS,
  type ProjectGraph,
  type Severity,
  severityOf,
  shortIdOf,
  type Vertex,
} from './graph.ts';

// What Mermaid and Graphviz both draw. A project's text appears only in `lines`, which each format must escape.

export interface Shape {
  /** `v` and a number. */
  readonly name: string;
  readonly form: 'ability' | 'node' | 'resource';
  readonly lines: readonly string[];
  readonly severity: Severity | undefined;
  readonly missing: boolean;
}

export interface Arrow {
  readonly from: string;
  readonly to: string;
  readonly form: 'order' | 'data' | 'use';
  readonly lines: readonly string[];
  readonly severity: Severity | undefined;
}

export interface Picture {
  /** Each Ability with its Nodes. */
  readonly groups: readonly (readonly Shape[])[];
  readonly resources: readonly Shape[];
  readonly arrows: readonly Arrow[];
}

export const COLOURS: Readonly<Record<Severity, string>> = { error: '#d1242f', warning: '#bf8700' };

const MAX_LINE_LENGTH = 80;
const MAX_LINES = 8;

export function pictureOf({ vertices, edges }: ProjectGraph): Picture {
  const names = new Map(vertices.map(({ key }, at) => [key, `v${at}`]));
  const nameOf = (key: string): string => names.get(key) ?? '';
  const shapesOf = (members: readonly Vertex[]): Shape[] => members.map((one) => shapeOf(one, nameOf(one.key)));
  const groups = groupBy(vertices, ({ ability }) => ability);
  const resources = shapesOf(groups.get(undefined) ?? []);
  groups.delete(undefined);
  // All edges between two vertices share one arrow.
  const bundles = groupBy(edges, ({ from, to }) => `${nameOf(from)} ${nameOf(to)}`);
  const arrows = [...bundles].map(([ends, bundle]) => {
    const [from = '', to = ''] = ends.split(' ');
    return { from, to, ...lookOf(bundle) };
  });
  return { groups: [...groups.values()].map(shapesOf), resources, arrows };
}

function shapeOf(vertex: Vertex, name: string): Shape {
  const { kind, label, missing, faults } = vertex;
  const form = kind === 'ability' || kind === 'node' ? kind : 'resource';
  const id = summaryLine(shortIdOf(vertex));
  const title = form === 'resource' ? [KIND_LABELS[kind], label] : label === id ? [id] : [label, id];
  const marks = missing ? [t('missing', '不存在')] : faults.map(({ code }) => code);
  return { name, form, lines: fitted([...title, ...marked(marks)]), severity: severityOf(vertex), missing };
}

function lookOf(bundle: readonly Edge[]): Pick<Arrow, 'form' | 'lines' | 'severity'> {
  const ports = bundle
    .filter(({ sort }) => sort === 'data')
    .map(({ output, input }) => summaryLine(output === input ? output : `${output} → ${input}`));
  const marks = bundle.flatMap(({ cycle, faults }) => [
    ...(cycle ? ['dependency-cycle'] : []),
    ...faults.map(({ code }) => code),
  ]);
  const severities = new Set(bundle.map(severityOf));
  return {
    form: ports.length > 0 ? 'data' : bundle.some(({ sort }) => sort === 'use') ? 'use' : 'order',
    lines: fitted([...marked(marks), ...ports]),
    severity: (['error', 'warning'] as const).find((severity) => severities.has(severity)),
  };
}

/** A fault is never told by colour alone. */
function marked(marks: readonly string[]): string[] {
  return [...new Set(marks)].map((mark) => `⚠ ${mark}`);
}

function fitted(lines: readonly string[]): string[] {
  const kept = lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES - 1), '…'] : lines;
  return kept.filter((line) => line !== '').map((line) => clipped(line, MAX_LINE_LENGTH));
}
