import { FOLDER_KINDS, groupBy, nameOf, plural, type ReportedDiagnostic, t } from '../../../server/engine/api/base.ts';
import {
  type Edge,
  isOrdering,
  KIND_LABELS,
  type ProjectGraph,
  severityOf,
  shortIdOf,
  type Vertex,
} from '../../../server/engine/api/editor.ts';
import { hanging } from '../../terminal/layout.ts';
import { oneLine } from '../../terminal/sanitize.ts';
import { bold, cyan, dim, red, yellow } from '../../terminal/style.ts';
import { padEnd, widest } from '../../terminal/width.ts';
import { DOT, guttersOf, LOOSE_DOT } from './lanes.ts';

/** A label and the lines beside it. */
type Detail = readonly [label: string, values: readonly string[]];

const USED_KINDS = FOLDER_KINDS.filter((kind) => kind !== 'ability' && kind !== 'node').map(
  (kind) => KIND_LABELS[kind],
);

/** The graph for a terminal: each Ability with its Nodes in running order, then what is wrong with the resources. */
export function drawGraph(graph: ProjectGraph, columns: number): string[] {
  const drawing = new Drawing(graph, columns);
  const groups = groupBy(graph.vertices, ({ ability }) => ability);
  const sections = [...groups].flatMap(([ability, members]) =>
    ability === undefined ? drawing.resources(members) : [drawing.ability(members)],
  );
  return [...sections.flatMap((lines) => [...lines, '']), ...hanging('', summaryOf(graph), columns)];
}

class Drawing {
  readonly #columns: number;
  readonly #vertices: ReadonlyMap<string, Vertex>;
  readonly #incoming: ReadonlyMap<string, Edge[]>;
  readonly #outgoing: ReadonlyMap<string, Edge[]>;
  readonly #labels = { when: t('when', '条件'), after: t('after', '晚于'), input: t('input', '输入') };
  readonly #labelWidth = widest([...USED_KINDS, ...Object.values(this.#labels)]);

  constructor({ vertices, edges }: ProjectGraph, columns: number) {
    this.#columns = columns;
    this.#vertices = new Map(vertices.map((vertex) => [vertex.key, vertex]));
    this.#incoming = groupBy(edges, ({ to }) => to);
    this.#outgoing = groupBy(edges, ({ from }) => from);
  }

  ability([ability, ...nodes]: readonly Vertex[]): string[] {
    if (!ability) return [];
    const rows = new Map(nodes.map(({ key }, row) => [key, row]));
    const gutters = guttersOf(
      nodes.map(({ key }, row) => {
        const sources = (this.#incoming.get(key) ?? []).filter(isOrdering).flatMap(({ from }) => rows.get(from) ?? []);
        return new Set(sources.filter((source) => source < row));
      }),
    );
    const width = widest(gutters.map(({ row }) => row));
    const margin = (gutter: string): string => `  ${dim(gutter.padEnd(width))} `;
    const nodeLines = nodes.flatMap((node, at) => {
      const { row = '', below = '' } = gutters[at] ?? {};
      const [title = '', ...rest] = [...this.#title(node, width + 3), ...this.#body(node, width + 3)];
      const [before = '', after = ''] = row.padEnd(width).split(/[●○]/);
      const dot = coloured(node, row.includes(DOT) ? DOT : LOOSE_DOT);
      const lines = [`  ${dim(before)}${dot}${dim(after)} ${title}`, ...rest.map((line) => margin(below) + line)];
      return at === nodes.length - 1 ? lines : [...lines, below === '' ? '' : `  ${dim(below)}`];
    });
    const note = t(
      '○ has successors that no line leads to. Each of them still names it.',
      '○ 表示没有画出通往其后继的连线，各后继中仍会列出它。',
    );
    return [
      ...this.#title(ability, 0),
      ...this.#body(ability, 0),
      ...(nodes.length > 0 ? ['', ...nodeLines] : []),
      ...(gutters.some(({ row }) => row.includes(LOOSE_DOT)) ? ['', ...hanging('  ', dim(note), this.#columns)] : []),
    ];
  }

  resources(resources: readonly Vertex[]): string[][] {
    const unused = resources.filter(({ key }) => !this.#incoming.has(key));
    const unusedLines = this.#details(
      byKind(
        unused,
        (vertex) => vertex,
        (vertex) => coloured(vertex, vertex.label),
      ),
      0,
    );
    const faulty = resources.filter(({ missing, faults }) => !missing && faults.length > 0);
    return [
      ...(unused.length > 0 ? [[bold(t('Not used', '未被使用')), ...unusedLines]] : []),
      ...faulty.map((vertex) => [...this.#title(vertex, 0), ...this.#body(vertex, 0)]),
    ];
  }

  #title(vertex: Vertex, margin: number): string[] {
    const id = oneLine(shortIdOf(vertex));
    const isEntry = this.#incoming.get(vertex.key)?.some(({ sort }) => sort === 'entry');
    const parts = [
      (vertex.kind === 'node' ? '' : `${KIND_LABELS[vertex.kind]} `) + bold(coloured(vertex, id)),
      vertex.label === id ? '' : vertex.label,
      isEntry ? cyan(t('(entry)', '（入口）')) : '',
      vertex.missing ? red(missingMark()) : '',
    ];
    return hanging('', parts.filter((part) => part !== '').join('  '), this.#columns - margin);
  }

  #body(vertex: Vertex, margin: number): string[] {
    if (vertex.missing) return [];
    const incoming = groupBy(this.#incoming.get(vertex.key) ?? [], ({ sort }) => sort);
    const uses = (this.#outgoing.get(vertex.key) ?? []).filter(({ sort }) => sort === 'use');
    const after = (incoming.get('order') ?? []).map((edge) => marked(edge, this.#nameOf(edge.from)));
    const inputs = (incoming.get('data') ?? []).map((edge) =>
      marked(edge, `${edge.input} ← ${this.#nameOf(edge.from)}.${edge.output}`),
    );
    const details: Detail[] = [
      [this.#labels.when, vertex.when ? [vertex.when] : []],
      [this.#labels.after, after.length > 0 ? [after.join(', ')] : []],
      [this.#labels.input, inputs],
      ...byKind(
        uses,
        ({ to }) => this.#vertices.get(to),
        (edge) => marked(edge, this.#nameOf(edge.to) + expansionOf(this.#vertices.get(edge.to))),
      ),
    ];
    const faults = vertex.faults.flatMap((fault) => faultLines(fault, this.#columns - margin));
    return [...this.#details(details, margin), ...faults];
  }

  #details(details: readonly Detail[], margin: number): string[] {
    return details.flatMap(([label, values]) =>
      values.flatMap((value, at) =>
        hanging(`  ${dim(padEnd(at === 0 ? label : '', this.#labelWidth))}  `, value, this.#columns - margin),
      ),
    );
  }

  #nameOf(key: string): string {
    const vertex = this.#vertices.get(key);
    return vertex ? shortIdOf(vertex) : key;
  }
}

function byKind<Item>(
  items: readonly Item[],
  vertexOf: (item: Item) => Vertex | undefined,
  show: (item: Item) => string,
): Detail[] {
  const groups = groupBy(items, (item) => KIND_LABELS[vertexOf(item)?.kind ?? 'tool']);
  return USED_KINDS.filter((kind) => groups.has(kind)).map((kind) => [
    kind,
    [(groups.get(kind) ?? []).map(show).join(', ')],
  ]);
}

function missingMark(): string {
  return t('✗ missing', '✗ 不存在');
}

function coloured(part: Vertex | Edge, text: string): string {
  const severity = severityOf(part);
  return severity === 'error' ? red(text) : severity === 'warning' ? yellow(text) : text;
}

function marked(edge: Edge, text: string): string {
  const severity = severityOf(edge);
  const sign = severity === 'error' ? '✗' : severity === 'warning' ? '!' : '';
  const mark = edge.unresolved ? missingMark() : edge.cycle ? t('↺ cycle', '↺ 循环') : sign;
  return coloured(edge, oneLine(`${text} ${mark}`));
}

function faultLines({ severity, file, line, code, message }: ReportedDiagnostic, columns: number): string[] {
  const sign = severity === 'error' ? red('✗') : yellow('!');
  return hanging(`  ${sign} `, `${dim(`${nameOf(file)}:${line}`)} ${oneLine(message)} ${dim(`[${code}]`)}`, columns);
}

function summaryOf({ vertices }: ProjectGraph): string {
  const present = vertices.filter(({ missing }) => !missing);
  const nodes = present.filter(({ kind }) => kind === 'node').length;
  const resources = present.filter(({ ability }) => ability === undefined).length;
  const faults = new Set(present.flatMap((vertex) => vertex.faults)).size;
  const text = t(
    `${plural(nodes, 'Node')}, ${plural(resources, 'resource')}, ${plural(faults, 'fault')}`,
    `${nodes} 个 Node，${resources} 个资源，${faults} 个问题`,
  );
  return dim(text);
}

const MOST_EXPANDED = 8;

/** The tools that a wildcard stands for, each with its control. */
function expansionOf(vertex: Vertex | undefined): string {
  if (!vertex?.gives || !vertex.id.endsWith('/*')) return '';
  const tools = vertex.gives.map(({ tool, control }) => `${oneLine(nameOf(tool))}: ${control ?? '?'}`);
  const shown = [
    ...tools.slice(0, MOST_EXPANDED),
    ...(tools.length > MOST_EXPANDED ? [`+${tools.length - MOST_EXPANDED}`] : []),
  ];
  return dim(` (${shown.join(', ') || t('none enabled', '均未启用')})`);
}
