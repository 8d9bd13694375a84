import { groupBy } from '../../../base/data.ts';
import { plural, t } from '../../../base/language.ts';
import { summaryLine } from '../../summary-line.ts';
import type { Project } from '../../../model/project.ts';
import { splitMember } from '../../../model/reference.ts';
import type { Card, Doubt, Link, Row, Sheet } from '../drawing/chart.ts';
import { type Edge, isOrdering, KIND_LABELS, type ProjectGraph, severityOf, shortIdOf, type Vertex } from '../graph.ts';
import { type Grant, grantOf } from './access.ts';
import { detailsOf, filled, projectTitle, withFaults } from './details.ts';

const DOUBTFUL_CODES = new Set(['schema', 'unknown-key']);

/** Turns a graph into cards: one sheet for each Ability, and the overview. */
export class Sheets {
  readonly grants: ReadonlyMap<string, Grant>;
  readonly #project: Project;
  readonly #resources: ReadonlyMap<string, Vertex>;
  /** Each Ability's own vertex, and then its Nodes. */
  readonly #members: ReadonlyMap<string | undefined, readonly Vertex[]>;
  readonly #outgoing: ReadonlyMap<string, readonly Edge[]>;

  constructor(project: Project, { vertices, edges }: ProjectGraph) {
    const members = groupBy(vertices, ({ ability }) => ability);
    const resources = members.get(undefined) ?? [];
    members.delete(undefined);
    this.#project = project;
    this.#members = members;
    this.#resources = new Map(resources.map((resource) => [resource.key, resource]));
    this.#outgoing = groupBy(edges, ({ from }) => from);
    this.grants = new Map(resources.map((resource) => [resource.key, grantOf(project, resource)]));
  }

  ofAbility(ability: string): Sheet[] {
    const members = this.#members.get(ability) ?? [];
    const [own, ...nodes] = members;
    if (!own) return [];
    const entry = this.#outgoing.get(own.key)?.find(({ sort }) => sort === 'entry')?.to;
    const heading = this.#card(own);
    const caption = heading.rows.length > 0 ? t('Every Node has:', '每个 Node 都可使用：') : undefined;
    const doubtful = members.flatMap(({ missing, file, faults }): Doubt[] => {
      if (missing) return [];
      if (!this.#project.facts(file).parsed) return [{ file }];
      const count = faults.filter(({ code }) => DOUBTFUL_CODES.has(code)).length;
      return count > 0 ? [{ file, count }] : [];
    });
    const sheet: Sheet = {
      ability,
      heading: { ...heading, form: 'heading', subtitle: `Ability ${summaryLine(ability)}`, caption },
      cards: nodes.map((node) => ({ ...this.#card(node), isEntry: node.key === entry || undefined })),
      links: nodes.flatMap(({ key }) =>
        [...groupBy((this.#outgoing.get(key) ?? []).filter(isOrdering), ({ to }) => to)].map(([to, edges]) =>
          linkOf(key, to, edges),
        ),
      ),
      doubtful,
    };
    return [sheet];
  }

  /** A resource that several Abilities use has a card, and any other is a row in its user's. */
  overview(): Sheet {
    const uses = [...this.#members.values()].flatMap((members) => {
      const keys = new Set(members.flatMap(({ key }) => this.#used(key)).map(({ key }) => key));
      return [...keys].flatMap((key) => {
        const [ability, resource] = [members[0], this.#resources.get(key)];
        return ability && resource ? [{ ability, resource }] : [];
      });
    });
    const groups = [...groupBy(uses, ({ resource }) => wholeOf(resource).key).values()].map((own) => ({
      resources: [...new Set(own.map(({ resource }) => resource))],
      users: [...new Set(own.map(({ ability }) => ability))],
    }));
    const shared = groups.filter(({ users }) => users.length > 1);
    const unshared = groupBy(groups, ({ users }) => (users.length === 1 ? users[0] : undefined));
    const abilities = [...this.#members.values()].flatMap(([own, ...nodes]) =>
      own ? [this.#abilityCard(own, nodes, unshared.get(own)?.flatMap(({ resources }) => resources) ?? [])] : [],
    );
    const used = new Set(uses.map(({ resource }) => resource));
    const unused = [...this.#resources.values()].filter((resource) => !used.has(resource));
    const nodes = [...this.#members.values()].flat().filter(({ kind, missing }) => kind === 'node' && !missing).length;
    const subtitle = t(
      `${plural(abilities.length, 'Ability', 'Abilities')}, ${plural(nodes, 'Node')}, ${plural(shared.length, 'shared resource')}`,
      `${abilities.length} 个 Ability，${nodes} 个 Node，${shared.length} 个共用资源`,
    );
    const plain = { rank: 0, rows: [], sections: [] };
    const cards = [
      ...abilities,
      ...shared.flatMap(({ resources, users }) => this.#sharedCard(resources, users.length)),
    ];
    if (unused.length > 0) {
      const [title, rows] = [t('Not used', '未被使用'), this.#rows(unused)];
      const card = { ...plain, key: 'unused', form: 'resource', title, subtitle: '', rows } as const;
      const faults = unused.flatMap((resource) => resource.faults);
      cards.push(withFaults({ ...card, sections: [{ title: t('Resources', '资源'), rows }] }, faults));
    }
    return {
      heading: { ...plain, key: 'project', form: 'heading', title: projectTitle(this.#project), subtitle },
      cards,
      links: shared.flatMap(({ resources: [first], users }) =>
        first ? users.map(({ key }): Link => ({ from: wholeOf(first).key, to: key, form: 'use', labels: [] })) : [],
      ),
      doubtful: [],
    };
  }

  #used(key: string): Vertex[] {
    return (this.#outgoing.get(key) ?? []).flatMap(({ sort, to }) => (sort === 'use' && this.#resources.get(to)) || []);
  }

  #rows(resources: readonly Vertex[]): Row[] {
    return resources.flatMap(({ key }) => this.grants.get(key)?.row ?? []);
  }

  #card(vertex: Vertex): Card {
    const { key, label, missing, rank, file, line, faults } = vertex;
    const id = summaryLine(shortIdOf(vertex));
    const used = this.#used(key);
    const card: Card = {
      key,
      form: 'node',
      title: label,
      subtitle: missing ? t('missing', '不存在') : label === id ? '' : id,
      rows: this.#rows(used),
      missing: missing || undefined,
      rank,
      place: { file, line },
      grants: missing ? undefined : used.map((resource) => resource.key),
      ...detailsOf(this.#project, vertex),
    };
    return withFaults(card, faults);
  }

  #abilityCard(ability: Vertex, nodes: readonly Vertex[], own: readonly Vertex[]): Card {
    const existing = nodes.filter(({ missing }) => !missing);
    const rows = this.#rows(own);
    const nodeRows = existing.map((node) => ({ text: node.label, mark: summaryLine(shortIdOf(node)), card: node.key }));
    const card: Card = {
      key: ability.key,
      form: 'ability',
      title: ability.label,
      subtitle: `${summaryLine(ability.id)} · ${t(plural(existing.length, 'Node'), `${existing.length} 个 Node`)}`,
      rows,
      rank: 1,
      place: { file: ability.file, line: ability.line },
      opens: ability.id,
      description: detailsOf(this.#project, ability).description,
      sections: filled([
        { title: t('Used only here', '仅在此使用'), rows },
        { title: t('Nodes', 'Node'), rows: nodeRows },
      ]),
    };
    return withFaults(
      card,
      [ability, ...existing].flatMap(({ faults }) => faults),
    );
  }

  #sharedCard(resources: readonly Vertex[], users: number): Card[] {
    const [first] = resources;
    if (!first) return [];
    const rows = this.#rows(resources);
    const card: Card = {
      ...wholeOf(first),
      form: 'resource',
      subtitle: `${KIND_LABELS[first.kind]} · ${t(`${users} Abilities`, `${users} 个 Ability`)}`,
      rows: first.kind === 'mcp-tool' ? rows.map((row) => ({ ...row, tag: undefined })) : [],
      missing: resources.every(({ missing }) => missing) || undefined,
      rank: 0,
      place: { file: first.file, line: first.line },
      sections: [
        { title: t('Gives', '提供'), rows: resources.flatMap(({ key }) => this.grants.get(key)?.gives ?? []) },
      ],
    };
    return [withFaults(card, [...new Set(resources.flatMap(({ faults }) => faults))])];
  }
}

/** Abilities that use two tools of one server share that server. */
function wholeOf({ key, kind, id, label }: Vertex): Pick<Card, 'key' | 'title'> {
  if (kind !== 'mcp-tool') return { key, title: label };
  const { owner } = splitMember({ kind, id });
  return { key: `mcp:${owner}`, title: summaryLine(owner) };
}

function linkOf(from: string, to: string, edges: readonly Edge[]): Link {
  const ports = edges
    .filter(({ sort }) => sort === 'data')
    .map(({ output, input }) => summaryLine(output === input ? output : `${output} → ${input}`));
  const severities = new Set(edges.map(severityOf));
  return {
    from,
    to,
    form: ports.length > 0 ? 'data' : 'order',
    labels: [...(edges.some(({ cycle }) => cycle) ? [t('cycle', '循环')] : []), ...ports],
    severity: (['error', 'warning'] as const).find((severity) => severities.has(severity)),
  };
}
