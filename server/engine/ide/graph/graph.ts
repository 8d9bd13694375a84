import type { ReportedDiagnostic } from '../../base/report.ts';
import { byKind, FOLDER_KINDS, type FolderKind, KINDS } from '../../base/kinds.ts';
import type { Control } from '../../model/controls.ts';

export type VertexKind = FolderKind | 'mcp-tool';

/** A cell of a grid. No two vertices share one, and cells may be empty. */
export interface Cell {
  /** 0 for an Ability, from 1 for its Nodes by what they wait for, and one last rank for all resources. */
  readonly rank: number;
  /** Across the ranks. Each Ability and its Nodes have a band of orders to themselves. */
  readonly order: number;
}

export interface UnplacedVertex {
  /** `kind:id` */
  readonly key: string;
  readonly kind: VertexKind;
  readonly id: string;
  /** Its name on one line, or else its id: for a Node, without the Ability. */
  readonly label: string;
  /** For an Ability and its Nodes, the Ability's id. */
  readonly ability?: string;
  /** A Node's `schedule.when`. */
  readonly when?: string;
  /** For a tool's name: the tools that a Node has by it, with a wildcard expanded. No control while the Policy is broken. */
  readonly gives?: readonly { readonly tool: string; readonly control?: Control }[];
  /** Where it is declared or, if it is missing, first named. */
  readonly file: string;
  readonly line: number;
  /** Something names it, but it does not exist. */
  readonly missing: boolean;
  /** Its own diagnostics or, if it is missing, those of the references to it. */
  readonly faults: readonly ReportedDiagnostic[];
}

export interface Vertex extends UnplacedVertex, Cell {}

export interface Edge {
  /**
   * - `entry`: from an Ability to its entry Node
   * - `order`: `to` runs after `from`
   * - `data`: the `input` of `to` comes from the `output` of `from`
   * - `use`: from an Ability or Node to a resource that it names
   */
  readonly sort: 'entry' | 'order' | 'data' | 'use';
  /** The keys of two vertices. */
  readonly from: string;
  readonly to: string;
  readonly output?: string;
  readonly input?: string;
  /** Where it is written. */
  readonly file: string;
  readonly line: number;
  readonly unresolved: boolean;
  readonly cycle: boolean;
  /** The diagnostics of this reference. The vertex whose file holds it has them too. */
  readonly faults: readonly ReportedDiagnostic[];
}

/** The public JSON of `graph`. Vertices come Ability by Ability, each by rank and order, and the resources last. */
export interface ProjectGraph {
  readonly vertices: readonly Vertex[];
  readonly edges: readonly Edge[];
}

export type Severity = ReportedDiagnostic['severity'];

/** How a drawing marks a vertex or an edge. */
export function severityOf(part: Vertex | Edge): Severity | undefined {
  const isBroken = 'sort' in part ? part.unresolved || part.cycle : part.missing;
  if (isBroken || part.faults.some(({ severity }) => severity === 'error')) return 'error';
  return part.faults.length > 0 ? 'warning' : undefined;
}

export function isOrdering({ sort }: Edge): boolean {
  return sort === 'order' || sort === 'data';
}

/** The id as its Ability's files write it. */
export function shortIdOf({ kind, id }: Pick<Vertex, 'kind' | 'id'>): string {
  return kind === 'node' ? id.slice(id.indexOf('/') + 1) : id;
}

export const KIND_LABELS: Readonly<Record<VertexKind, string>> = {
  ...byKind(FOLDER_KINDS, (kind) => KINDS[kind].label),
  'mcp-tool': KINDS.mcp.label,
};
