import { t } from '../../../base/language.ts';
import { nameOf } from '../../../base/paths.ts';
import { quoted } from '../../../base/text.ts';
import { accessOf, type Grant, grantsBy, toolsOfNode } from '../../../model/access.ts';
import { decisionFor } from '../../../model/controls.ts';
import { inputFilledBy } from '../../../model/dependencies.ts';
import type { Diagnostic } from '../../../model/diagnostic.ts';
import { POLICY } from '../../../model/fields.ts';
import { abilityOf, mainFileOf, POLICY_FILE, type Resource } from '../../../model/layout.ts';
import { memoized, type Project } from '../../../model/project.ts';
import type { Permission } from '../../../model/python-effects.ts';
import type { Check } from '../../../model/resource-type.ts';
import { nodesOf } from '../../../model/resources.ts';
import { secretsReadBy } from '../../../model/secret-reads.ts';
import { permissionsOfTool } from '../../../model/tool-permissions.ts';
import { viewOf } from '../../../model/views.ts';
import { defineRule, EXAMPLE_NODE, EXAMPLE_SERVER } from '../rule.ts';

const example = (permissions: string, node: string, control: string): Record<string, string> => ({
  [EXAMPLE_SERVER]: `type: local\ncommand: github-server\ntools:\n  - name: api\n    enabled: true\n    permissions: [${permissions}]\n`,
  [EXAMPLE_NODE]: `name: Respond\ntools: [github/api]\n${node}`,
  [POLICY_FILE]: `tools:\n  ${control}: [github/api]\n`,
});

export const leakPath = defineRule({
  code: 'leak-path',
  level: 'warning',
  group: 'audit',
  origin: 'inferred',
  summary: () =>
    t(
      'Private text and outside text both reach a Node that may send over the network without asking.',
      '私有内容和外部内容都能到达某个 Node，而它无需确认即可通过网络发送数据。',
    ),
  why: () =>
    t(
      'Outside text can hold instructions, and the model may obey them by sending the private text away. Private is Knowledge, or a secret that a prompt reads. Outside is what a `network` tool reads. Both travel through inputs.',
      '外部内容可能夹带指令，模型可能照做并把私有内容发送出去。私有内容指 Knowledge 或 Prompt 读取的敏感值；外部内容指 `network` 工具读到的内容。二者都会经由输入传递。',
    ),
  failing: example('read, write, network', 'knowledge: [guides]\n', 'allow'),
  fixed: example('read, write, network', 'knowledge: [guides]\n', 'ask'),
});

export const destructiveAllowed = defineRule({
  code: 'destructive-allowed',
  level: 'warning',
  group: 'audit',
  origin: 'inferred',
  summary: () =>
    t('A Node has a `destructive` tool at `allow`.', '某个 Node 拥有控制方式为 `allow` 的 `destructive` 工具。'),
  why: () =>
    t(
      'One mistake of the model destroys something, and nobody is asked first.',
      '模型的一次失误就会造成破坏，而事先不会询问任何人。',
    ),
  failing: example('write, destructive', '', 'allow'),
  fixed: example('write, destructive', '', 'ask'),
});

const can = (project: Project, tool: string, ...wanted: Permission[]): boolean =>
  wanted.every((each) => permissionsOfTool(project, tool).permissions.includes(each));

/** An owner's grants of the allowed tools that have these permissions, each with the Nodes that have the tool by it. */
function allowedGrants(project: Project, { kind, id }: Resource, ...wanted: Permission[]): [Grant, string[]][] {
  if (kind !== 'node' && kind !== 'ability') return [];
  const seen = new Set<string>();
  return grantsBy(project, { kind, id }).flatMap((grant): [Grant, string[]][] => {
    const isAllowed = grant.kind === 'tool' && decisionFor(project, grant.id)?.control === 'allow';
    if (!isAllowed || !can(project, grant.id, ...wanted) || seen.has(grant.id)) return [];
    seen.add(grant.id);
    const hasOwn = (node: Resource<'node'>): boolean =>
      grantsBy(project, node).some((own) => own.kind === 'tool' && own.id === grant.id);
    const nodes = kind === 'node' ? [id] : nodesOf(project, id).flatMap((node) => (hasOwn(node) ? [] : node.id));
    return nodes.length > 0 ? [[grant, nodes]] : [];
  });
}

/** A finding at a grant, with the line that would close it and the evidence for a permission that is only inferred. */
function findingAt(
  project: Project,
  { id, reference }: Grant,
  code: Diagnostic['code'],
  fault: string,
  permission: Permission,
): Diagnostic {
  const policy = viewOf(project, 'policy');
  const [list, line] = [quoted(policy.spelling.nameOf(POLICY.tools.ask)), quoted(`- ${id}`)];
  const remedy = t(
    ` To be asked first, put ${line} under ${list} in ${POLICY_FILE}.`,
    `如需事先确认，请在 ${POLICY_FILE} 的 ${list} 下写入 ${line}。`,
  );
  const evidence = permissionsOfTool(project, id).evidence?.get(permission);
  const doubt = evidence
    ? t(
        ` Its permissions are inferred, from ${quoted(evidence.name)}: the settings can declare them.`,
        `其权限由 ${quoted(evidence.name)} 推断而来，可在设置中声明。`,
      )
    : '';
  const field = decisionFor(project, id)?.field;
  const related = [
    ...(field ? [{ ...policy.valueLocation(field), message: t('Allowed here.', '在这里被允许。') }] : []),
    ...(evidence ? [{ ...evidence, message: t('Inferred from this.', '由此推断。') }] : []),
  ];
  const { file, start, end } = reference.site.form === 'yaml' ? { ...reference, ...reference.site } : reference;
  return { file, start, end, code, message: fault + remedy + doubt, related };
}

export const destructiveCheck: Check = {
  label: () => t('destructive tools', '破坏性工具'),
  onlyFor: [destructiveAllowed],
  run: (project, owner) =>
    allowedGrants(project, owner, 'destructive').map(([grant]) => {
      const [tool, id] = [quoted(grant.id), quoted(owner.id)];
      const fault =
        owner.kind === 'node'
          ? t(
              `${id} may call the destructive tool ${tool} without asking.`,
              `${id} 无需确认即可调用破坏性工具 ${tool}。`,
            )
          : t(
              `The Nodes of ${id} may call the destructive tool ${tool} without asking.`,
              `${id} 的各个 Node 无需确认即可调用破坏性工具 ${tool}。`,
            );
      return findingAt(project, grant, 'destructive-allowed', fault, 'destructive');
    }),
};

/** How a kind of text gets to a Node: from a source, through the Node before it if there is one. */
interface Arrival {
  readonly source: string;
  readonly first: string;
  readonly node: string;
  readonly through?: Arrival;
}

/** Each Node of an Ability that a kind of text reaches, by its shortest way. */
function arrivalsIn(
  project: Project,
  ability: string,
  sourceIn: (node: string) => string | undefined,
): Map<string, Arrival> {
  const arrivals = new Map<string, Arrival>();
  const readers = new Map<string, string[]>();
  for (const node of nodesOf(project, ability)) {
    const source = sourceIn(node.id);
    if (source !== undefined) arrivals.set(node.id, { source, first: node.id, node: node.id });
    for (const reference of project.facts(mainFileOf(node)).references) {
      const giver = inputFilledBy(reference) === undefined ? undefined : reference.qualifier?.target.id;
      if (giver !== undefined) (readers.get(giver) ?? readers.set(giver, []).get(giver))?.push(node.id);
    }
  }
  for (const through of arrivals.values())
    for (const node of readers.get(through.node) ?? [])
      if (!arrivals.has(node)) arrivals.set(node, { ...through, node, through });
  return arrivals;
}

const privateTextIn = memoized((project, ability) =>
  arrivalsIn(project, ability, (node) => {
    const [knowledge] = accessOf(project, node, 'knowledge');
    if (knowledge) return `Knowledge ${quoted(knowledge.id)}`;
    const secret = secretsReadBy(project, { kind: 'node', id: node })[0]?.secret;
    return secret && t(`the secret ${quoted(secret)}`, `敏感值 ${quoted(secret)}`);
  }),
);

const outsideTextIn = memoized((project, ability) =>
  arrivalsIn(project, ability, (node) => {
    const reader = toolsOfNode(project, node).find(
      ({ id, decision }) => decision?.control !== 'deny' && can(project, id, 'network', 'read'),
    );
    return reader && quoted(reader.id);
  }),
);

const LONGEST_PATH = 8;

function pathOf(arrival: Arrival): string {
  const names: string[] = [];
  let step: Arrival | undefined = arrival;
  for (; step && names.length < LONGEST_PATH; step = step.through) names.unshift(nameOf(step.node));
  const start = step ? [nameOf(arrival.first), ...(step.through ? ['…'] : [])] : [];
  return [arrival.source, ...start, ...names].join(' → ');
}

export const leakCheck: Check = {
  label: () => t('leak paths', '泄露路径'),
  onlyFor: [leakPath],
  run: (project, owner) =>
    allowedGrants(project, owner, 'write', 'network').flatMap(([grant, nodes]) =>
      nodes.flatMap((node) => {
        const secret = privateTextIn(project, abilityOf(node)).get(node);
        const outside = secret && outsideTextIn(project, abilityOf(node)).get(node);
        if (!secret || !outside) return [];
        const fault = t(
          `${quoted(node)} may send with ${quoted(grant.id)} without asking, and both private text (${pathOf(secret)}) and outside text (${pathOf(outside)}) reach it.`,
          `${quoted(node)} 无需确认即可用 ${quoted(grant.id)} 发送数据，而私有内容（${pathOf(secret)}）和外部内容（${pathOf(outside)}）都能到达它。`,
        );
        return findingAt(project, grant, 'leak-path', fault, 'write');
      }),
    ),
};
