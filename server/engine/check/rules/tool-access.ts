import { commandFor } from '../../base/advice.ts';
import { t } from '../../base/language.ts';
import { quoted } from '../../base/text.ts';
import { decisionFor, isStricter, listedDecision, controlListNameOf, controlListOf } from '../../model/controls.ts';
import { controlCaveatOf } from '../../model/unread.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { POLICY_FILE } from '../../model/layout.ts';
import { toolsNamedBy } from '../../model/access.ts';
import { kept, onlyIf } from '../../model/kept.ts';
import type { Project } from '../../model/project.ts';
import { ALL_TOOLS, fieldOfReference, type Reference, splitMember } from '../../model/reference.ts';
import { declarationOf } from '../../model/symbols.ts';
import { placeOf } from './references.ts';
import { defineRule, EXAMPLE_NODE, EXAMPLE_SERVER, mend } from './rule.ts';
import { viewOf } from '../../model/views.ts';

const server = (enabled: boolean): string =>
  `type: local\ncommand: github-server\ntools:\n  - name: search\n    enabled: ${enabled}\n    permissions: [read]\n`;
const nodeUsing = (tool: string): Record<string, string> => ({ [EXAMPLE_NODE]: `name: Respond\ntools: [${tool}]\n` });

export const mcpToolDisabled = defineRule({
  code: 'mcp-tool-disabled',
  level: 'error',
  origin: 'manual',
  summary: () =>
    t('An Ability or Node names an MCP tool that is not enabled.', 'Ability 或 Node 引用了未启用的 MCP 工具。'),
  why: () =>
    t(
      'A discovered tool is off until someone enables it, and only enabled tools reach the agent.',
      '新发现的工具默认关闭，只有明确启用的工具才会提供给 Agent。',
    ),
  failing: { ...nodeUsing('github/search'), [EXAMPLE_SERVER]: server(false) },
  fixed: { ...nodeUsing('github/search'), [EXAMPLE_SERVER]: server(true) },
});

export const policyDenied = defineRule({
  code: 'policy-denied',
  level: 'warning',
  origin: 'inferred',
  summary: () =>
    t('An Ability or Node names a tool that the Policy denies.', 'Ability 或 Node 引用了被 Policy 拒绝的工具。'),
  why: () =>
    t(
      'Every call to it would be refused. The order is assumed, as the manual gives none: the strictest matching list entry, then `permissions.tools`, then `tools.default_control`, then `ask`.',
      '对它的每次调用都会被拒绝。手册没有规定顺序，这里假定为：匹配的列表项中最严格的一项，其次 `permissions.tools`，再次 `tools.default_control`，最后是 `ask`。',
    ),
  failing: { ...nodeUsing('weather'), [POLICY_FILE]: 'tools:\n  deny: [weather]\n' },
  fixed: { ...nodeUsing('weather'), [POLICY_FILE]: 'tools:\n  ask: [weather]\n' },
});

export const policyConflict = defineRule({
  code: 'policy-conflict',
  level: 'warning',
  origin: 'inferred',
  summary: () =>
    t(
      'A Policy entry has no effect, because a stricter one covers all that it names.',
      'Policy 中的某一项不起作用，因为更严格的一项已覆盖了它所指的全部工具。',
    ),
  why: () =>
    t(
      'A reader would believe the weaker entry. The strictest entry is assumed to win, as the manual gives no order.',
      '读者会误以为较宽松的那一项有效。手册没有规定顺序，这里假定最严格的一项优先。',
    ),
  ...mend(
    POLICY_FILE,
    (rest) => `tools:\n  allow: [github/search]\n  ${rest}\n`,
    'deny: [github/*]',
    'default_control: deny',
  ),
});

// Remembered by name, so that an edit of the Policy or a server re-checks only the users of what it changed.
const accessTo = kept<'usable' | 'disabled' | 'denied'>('access', onlyIf('usable'), (project, name) => {
  const tools = toolsNamedBy(project, name);
  const isWildcard = name.endsWith(`/${ALL_TOOLS}`);
  if (tools.length === 0) return isWildcard ? 'usable' : 'disabled';
  const isDenied = (tool: string): boolean => decisionFor(project, tool)?.control === 'deny';
  // A wildcard stands for itself while its server's file is broken.
  return tools.every(isDenied) && !(isWildcard && tools[0] === name) ? 'denied' : 'usable';
});

/** For a reference that resolves, in an Ability or a Node. */
export function unusableTool(project: Project, reference: Reference): Diagnostic | undefined {
  const { target } = reference;
  // A plain reference, as under `forbidden`, is no use of the tool.
  if ((target.kind !== 'tool' && target.kind !== 'mcp-tool') || !fieldOfReference(reference)) return undefined;
  const access = accessTo(project, target.id);
  if (access === 'usable') return undefined;
  const tool = quoted(reference.site.written);
  if (access === 'disabled') {
    const { owner, name } = splitMember(target);
    const declaration = declarationOf(project, target);
    return {
      ...placeOf(reference),
      code: 'mcp-tool-disabled',
      message: t(
        `The MCP tool ${tool} is not enabled. Run ${commandFor('enable', owner, name)}.`,
        `MCP 工具 ${tool} 未启用，请运行 ${commandFor('enable', owner, name)}。`,
      ),
      related: declaration && [{ ...declaration, message: t('The tool is listed here.', '该工具列在这里。') }],
      reference,
    };
  }
  const decision = decisionFor(project, target.id);
  const caveat = controlCaveatOf(project, target.id);
  const place =
    decision?.control === 'deny' && decision.field
      ? viewOf(project, 'policy').valueLocation(decision.field)
      : undefined;
  return {
    ...placeOf(reference),
    code: 'policy-denied',
    message:
      t(
        `The Policy denies ${tool}, so every call would be refused (the order of its rules is assumed).`,
        `Policy 拒绝了 ${tool}，每次调用都会被拒绝（规则的顺序是假定的）。`,
      ) + (caveat ? t(' ', '') + caveat : ''),
    related: place && [{ ...place, message: t('Denied here.', '在这里被拒绝。') }],
    reference,
  };
}

export function checkPolicyEntries(project: Project): Diagnostic[] | undefined {
  const { parsed, references } = project.facts(POLICY_FILE);
  if (!parsed) return undefined;
  return references.flatMap((reference): Diagnostic[] => {
    const { site } = reference;
    const control = controlListOf(reference);
    const winner = listedDecision(project, reference.target.id);
    if (!control || !winner?.field || !isStricter(winner.control, control)) return [];
    const tool = quoted(site.written);
    const [own, stricter] = [control, winner.control].map((each) => quoted(controlListNameOf(project, each)));
    const message = t(
      `${tool} under ${own} has no effect: an entry under ${stricter} covers it, and the stricter one is assumed to win.`,
      `${own} 下的 ${tool} 不起作用：${stricter} 下有一项覆盖了它，这里假定更严格的一项优先。`,
    );
    const related = [
      { ...viewOf(project, 'policy').valueLocation(winner.field), message: t('The stricter entry.', '更严格的一项。') },
    ];
    return [{ ...placeOf(reference), code: 'policy-conflict', message, related, reference }];
  });
}
