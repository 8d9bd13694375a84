import { t } from '../../base/language.ts';
import { CONTROLS, type Control, type Decision, decisionFor, decidingKeyOf } from '../../model/controls.ts';
import { memoized, type Project } from '../../model/project.ts';
import { ALL_TOOLS, splitMember, toolSymbol } from '../../model/reference.ts';
import { controlCaveatOf } from '../../model/unread.ts';
import { mcpToolsForEditing } from './declared.ts';
import type { Block, Inline } from './markup.ts';

/** One decision for each control that some enabled tool of a server has, strictest first. */
const decisionsOfServer = memoized((project, server) => {
  const byControl = new Map<Control, Decision>();
  for (const { name, enabled } of mcpToolsForEditing(project, server).values()) {
    const decision = enabled ? decisionFor(project, `${server}/${name}`) : undefined;
    if (decision && !byControl.has(decision.control)) byControl.set(decision.control, decision);
  }
  return CONTROLS.flatMap((control) => byControl.get(control) ?? []);
});

/** The tools of `server/*` may differ in their controls. Empty while the Policy is broken. */
export function decisionsFor(project: Project, tool: string): readonly Decision[] {
  const { owner, name } = splitMember(toolSymbol(tool));
  const each = tool.includes('/') && name === ALL_TOOLS ? decisionsOfServer(project, owner) : [];
  const own = each.length > 0 ? undefined : decisionFor(project, tool);
  return own ? [own] : each;
}

function decisionInlines(project: Project, { control, field }: Decision): Inline[] {
  if (!field) return [{ strong: control }, t(', as the Policy is silent', '（Policy 未作规定）')];
  const key = decidingKeyOf(project, field);
  return [{ strong: control }, t(', by ', '（依据 '), { code: key }, t('', '）')];
}

export function describeControl(project: Project, tool: string): Block[] {
  const decisions = decisionsFor(project, tool);
  if (decisions.length === 0) return [];
  const parts = decisions.flatMap((decision, index) => [
    index > 0 ? t('; ', '；') : '',
    ...decisionInlines(project, decision),
  ]);
  const assumed = t(". The order of the Policy's rules is assumed.", '。Policy 规则的顺序是假定的。');
  const caveat = controlCaveatOf(project, tool);
  return [{ line: [t('Control: ', '控制方式：'), ...parts, assumed] }, ...(caveat ? [{ line: [caveat] }] : [])];
}
