import { groupBy } from '../../base/data.ts';
import { diagnosticsOf } from '../../check/resource.ts';
import { type Finding, findingsOf, rangeOf } from '../../check/findings.ts';
import { toolsNamedBy } from '../../model/access.ts';
import { decisionFor } from '../../model/controls.ts';
import { abilityOf, mainFileOf, type Resource } from '../../model/layout.ts';
import { mcpToolsOf } from '../../model/mcp-tools.ts';
import type { Project } from '../../model/project.ts';
import { ALL_TOOLS, splitMember, symbolKey } from '../../model/reference.ts';
import { declarationOf } from '../../model/symbols.ts';
import { summaryLine } from '../summary-line.ts';
import type { ReportedDiagnostic } from '../../base/report.ts';
import { shortIdOf, type UnplacedVertex, type VertexKind } from './graph.ts';
import { viewOf } from '../../model/views.ts';
import { memberIn, MCP } from '../../model/fields.ts';

export interface Subject {
  readonly kind: VertexKind;
  readonly id: string;
}

/** A fault of a whole server is repeated on each of its tools, so it needs a bound. */
const MAX_SERVER_FAULTS = 10;

/** Describes what a graph shows. Each resource is checked once, however often it is named. */
export class Vertices {
  readonly #project: Project;
  readonly #findings = new Map<string, Finding[]>();
  readonly #findingsByTool = new Map<string, Map<unknown, Finding[]>>();

  constructor(project: Project) {
    this.#project = project;
  }

  findingsOf(resource: Resource): Finding[] {
    const key = symbolKey(resource);
    const findings = this.#findings.get(key) ?? findingsOf(this.#project, diagnosticsOf(this.#project, resource));
    this.#findings.set(key, findings);
    return findings;
  }

  existing(subject: Subject): UnplacedVertex {
    const project = this.#project;
    const { kind, id } = subject;
    const owner: Resource = kind === 'mcp-tool' ? { kind: 'mcp', id: splitMember(subject).owner } : { kind, id };
    const declaration = declarationOf(project, subject);
    const file = mainFileOf(owner);
    const name = kind === 'ability' || kind === 'node' ? viewOf(project, kind, id).values.name : undefined;
    const when = kind === 'node' && summaryLine(viewOf(project, kind, id).values.schedule?.when);
    const tools = (kind === 'tool' || kind === 'mcp-tool') && toolsNamedBy(project, id);
    const findings = kind === 'mcp-tool' ? this.#findingsOfTool(subject, owner) : this.findingsOf(owner);
    return {
      ...identityOf(subject, summaryLine(name)),
      ...(when ? { when } : {}),
      ...(tools && { gives: tools.map((tool) => ({ tool, control: decisionFor(project, tool)?.control })) }),
      file,
      line: declaration ? rangeOf(project, declaration).line : 1,
      missing: false,
      faults: findings.map(({ reported }) => reported),
    };
  }

  missing(subject: Subject, file: string, line: number, faults: readonly ReportedDiagnostic[]): UnplacedVertex {
    return { ...identityOf(subject, ''), file, line, missing: true, faults };
  }

  #findingsOfTool(tool: Subject, server: Resource): Finding[] {
    const { name } = splitMember(tool);
    if (name === ALL_TOOLS) return this.findingsOf(server);
    const byTool =
      this.#findingsByTool.get(server.id) ??
      groupBy(
        this.findingsOf(server),
        ({ diagnostic: { path } }) =>
          path && memberIn(viewOf(this.#project, 'mcp', server.id).fieldAt(path), MCP.tools),
      );
    this.#findingsByTool.set(server.id, byTool);
    const index = mcpToolsOf(this.#project, server.id)?.get(name)?.index ?? -1;
    return [...(byTool.get(undefined) ?? []).slice(0, MAX_SERVER_FAULTS), ...(byTool.get(index) ?? [])];
  }
}

function identityOf(subject: Subject, name: string): Pick<UnplacedVertex, 'key' | 'kind' | 'id' | 'label' | 'ability'> {
  const { kind, id } = subject;
  const group = kind === 'ability' || kind === 'node' ? { ability: abilityOf(id) } : {};
  return { key: symbolKey(subject), kind, id, label: name || summaryLine(shortIdOf(subject)), ...group };
}
