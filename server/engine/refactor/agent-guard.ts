import { t } from '../base/language.ts';
import { isWithin, nameOf } from '../base/paths.ts';
import { Refusal } from '../base/refusal.ts';
import { quoted } from '../base/text.ts';
import type { Change } from '../base/change.ts';
import { relocator } from '../base/relocation.ts';
import { decisionFor, isStricter } from '../model/controls.ts';
import { FOLDER_KINDS } from '../base/kinds.ts';
import { folderOf, POLICY_FILE, resourceAt } from '../model/layout.ts';
import { mcpToolsOf } from '../model/mcp-tools.ts';
import { namesInOwnWords } from '../model/policy-words.ts';
import type { Project } from '../model/project.ts';
import { ALL_TOOLS, splitMember } from '../model/reference.ts';
import { hasResource, idsOf, resourcesOf } from '../model/resources.ts';
import { PossibleReference } from './manage/unknown-uses.ts';

/**
 * What an agent may do is a person's to decide. This judges a change by its effect, whichever operation planned it: it
 * may not touch the Policy, enable an MCP tool, give a tool a name that the Policy treats more kindly, or bring or take
 * a name that the Policy holds in a way that we do not understand.
 */
export function guardAgentWrite(change: Change, project: Project): void {
  if (touchesPolicy(change, project)) {
    throw needsPerson(t(`This would change ${POLICY_FILE}.`, `此操作会修改 ${POLICY_FILE}。`));
  }
  const after = project.after(change);
  const relocate = relocator(change);
  let isNamed: ((name: string) => boolean) | undefined;
  for (const kind of ['tool', 'mcp'] as const) {
    const formerIds = new Map(
      idsOf(project, kind).map((id) => [resourceAt(relocate(folderOf({ kind, id })) ?? '')?.id, id]),
    );
    // A copy runs the same code, so it must be held as strictly as its original.
    for (const { path, copyOf } of change.creations) {
      const [copy, original] = [resourceAt(path), resourceAt(copyOf ?? '')];
      if (kind === 'tool' && copy?.kind === kind && original?.kind === kind) {
        guardControl(project, original.id, copy.id);
        if ((isNamed ??= namesInOwnWords(project))(original.id)) throw namedInPolicy(original.id);
      }
    }
    for (const id of idsOf(after, kind)) {
      // No entry names a tool with an empty id, so a new tool is compared with the default.
      const former = formerIds.get(id) ?? '';
      if (kind === 'tool') guardControl(project, former, id);
      else guardServer(project, former, after, id);
    }
  }
  guardOwnWords(project, after);
  guardOwnWords(after, project);
}

function guardControl(project: Project, former: string, name: string): void {
  const [was, is] = [decisionFor(project, former)?.control, decisionFor(project, name)?.control];
  if (!was || !is || !isStricter(was, is)) return;
  throw needsPerson(
    t(
      `As ${quoted(name)}, the tool's control would go from ${was} to ${is}.`,
      `名为 ${quoted(name)} 时，该工具的控制方式会从 ${was} 变为 ${is}。`,
    ),
  );
}

/** A tool that is disabled, or not yet discovered, gets its control on the day that someone enables it. */
function guardServer(project: Project, former: string, after: Project, id: string): void {
  const tools = [...(mcpToolsOf(after, id)?.values() ?? [])];
  for (const { name, enabled } of tools) {
    if (!enabled || (former !== '' && mcpToolsOf(project, former)?.get(name)?.enabled)) continue;
    const tool = quoted(`${id}/${name}`);
    throw needsPerson(t(`This would enable the tool ${tool}.`, `此操作会启用工具 ${tool}。`));
  }
  if (former === id) return;
  const listed = project.facts(POLICY_FILE).references.filter(({ target }) => target.kind === 'mcp-tool');
  const names = [...tools, ...listed.map(({ target }) => splitMember(target)), { name: ALL_TOOLS }];
  for (const { name } of names) guardControl(project, `${former || '?'}/${name}`, `${id}/${name}`);
}

/** For the resources that one state has and the other lacks. */
function guardOwnWords(having: Project, lacking: Project): void {
  const isNamed = namesInOwnWords(having);
  for (const resource of FOLDER_KINDS.flatMap((kind) => resourcesOf(having, kind))) {
    if (isNamed(nameOf(resource.id)) && !hasResource(lacking, resource)) throw namedInPolicy(resource.id);
  }
}

function namedInPolicy(id: string): Refusal {
  const name = quoted(id);
  return needsPerson(
    t(
      `${POLICY_FILE} names ${name}, so this may change what the agent is allowed to do.`,
      `${POLICY_FILE} 中提到了 ${name}，此操作可能改变 Agent 的权限。`,
    ),
  );
}

function touchesPolicy({ edits, deletions, moves, creations }: Change, { store }: Project): boolean {
  const paths = [
    ...[...edits, ...creations].map(({ path }) => path),
    ...deletions,
    ...moves.flatMap(({ from, to }) => [from, to]),
  ];
  // The Policy may be a link to a file that lies elsewhere in the project.
  const real = store.realPath(POLICY_FILE);
  return paths.some((path) => isWithin(path, POLICY_FILE) || isWithin(store.realPath(path), real));
}

/** The usual advice, to mend the name by hand, would send an agent to edit the Policy. */
export function refusalForAgent(error: unknown): unknown {
  const causes = [error, error instanceof Error && error.cause];
  if (!causes.some((each) => each instanceof PossibleReference && each.holders.includes(POLICY_FILE))) return error;
  return needsPerson(
    t(
      `${POLICY_FILE} has this name under a key that is not understood.`,
      `${POLICY_FILE} 在含义未知的键下提到了这个名称。`,
    ),
  );
}

export function needsPerson(cause: string): Refusal {
  const advice = t(
    ' Only a person may do that, so nothing was written. Ask the user to do it with the trismind-lsp command line.',
    '这只能由人来决定，因此未写入任何内容。请让用户通过 trismind-lsp 命令行完成。',
  );
  return new Refusal('needs-person', cause + advice);
}
