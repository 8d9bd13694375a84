import * as z from 'zod/mini';
import { t } from '../engine/base/language.ts';
import { guardAgentWrite } from '../engine/refactor/agent-guard.ts';
import { createResource, deleteResource, renameResource } from '../engine/operations/manage.ts';
import type { Write } from '../engine/operations/operation.ts';
import { runWrite } from '../engine/operations/run-write.ts';
import { FOLDER_KINDS } from '../engine/base/kinds.ts';
import { type AgentTool, type Answer, described, type Shape } from './tool.ts';

const text = z.string();

/** No input here has `force`, `config` or `path`, and an argument that is not declared is refused. */
export function writingTools(): AgentTool[] {
  return [createTool(), renameTool(), deleteTool()];
}

function writing<Input, Details extends object>(
  write: Write<Input, Details, undefined>,
  commits: (args: Answer) => boolean,
): Pick<AgentTool, 'name' | 'output' | 'run'> {
  const paths = z.array(text);
  return {
    name: write.name,
    output: {
      committed: described(
        z.boolean(),
        t('False: this is only a plan, and nothing was written.', 'false 表示这只是计划，未写入任何内容。'),
      ),
      planId: text,
      kind: text,
      id: text,
      path: text,
      created: paths,
      updated: paths,
      deleted: paths,
      moved: z.array(z.object({ from: text, to: text })),
      diff: text,
    },
    async run(args, { root, signal }) {
      const committed = commits(args);
      const expectPlan = typeof args.planId === 'string' ? args.planId : undefined;
      const options = { dryRun: !committed, expectPlan, guard: guardAgentWrite, signal };
      const result: object = await runWrite(root, write, args, options);
      return { committed, ...result };
    },
  };
}

const hasPlanId = ({ planId }: Answer): boolean => planId !== undefined;

function idInput(): z.ZodMiniType {
  return described(text, t('Its id. A Node is "ability/node".', '资源的 id。Node 写作 "ability/node"。'));
}

function plannedInput(more: Shape = {}): Shape {
  const planId = t(
    'Leave it out to get the plan. Then give the planId of that answer to commit it.',
    '不传此参数时只返回计划；再传入该结果中的 planId 即可提交。',
  );
  return {
    kind: described(z.enum(FOLDER_KINDS), t('The kind of resource.', '资源类型。')),
    id: idInput(),
    ...more,
    planId: z.optional(described(text, planId)),
  };
}

function inTwoSteps(): string {
  return t(
    ' The first call writes nothing and returns the plan: read its diff and notices, then call again with its planId to commit. That is refused if the files have changed since. A plan that would change the Policy is refused: ask the user.',
    '第一次调用不写入任何内容，只返回计划：请阅读其中的 diff 和 notices，再带上 planId 调用一次以提交。如果文件在此期间有变化，提交会被拒绝。会修改 Policy 的计划也会被拒绝，请交给用户处理。',
  );
}

function createTool(): AgentTool {
  return {
    ...writing(createResource, ({ dryRun }) => dryRun !== true),
    title: t('Create a resource', '创建资源'),
    description: t(
      'Creates the files of a new Ability, Node, Skill or local Tool at once, for you to fill in, and lists a new Node in its Ability. It overwrites nothing. A new Ability needs a Node before it validates. MCP servers and Knowledge are for the user to add.',
      '立即创建新的 Ability、Node、Skill 或本地 Tool 的文件供你填写，并把新 Node 登记到所属的 Ability 中。不会覆盖任何文件。新的 Ability 需要至少一个 Node 才能通过校验。MCP 服务器和 Knowledge 需由用户添加。',
    ),
    annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: true },
    input: {
      kind: described(z.enum(['ability', 'node', 'skill', 'tool']), t('The kind of resource.', '资源类型。')),
      id: idInput(),
      dryRun: z.optional(described(z.boolean(), t('Only return the plan.', '只返回计划。'))),
    },
  };
}

function renameTool(): AgentTool {
  return {
    ...writing(renameResource, hasPlanId),
    title: t('Rename a resource', '重命名资源'),
    description:
      t('Renames a resource: moves its folder and updates every reference.', '重命名资源：移动其目录并更新所有引用。') +
      inTwoSteps(),
    annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: true },
    input: plannedInput({
      newId: described(text, t('Its new id. A Node stays in its Ability.', '新的 id。Node 仍留在原来的 Ability 中。')),
    }),
  };
}

function deleteTool(): AgentTool {
  return {
    ...writing(deleteResource, hasPlanId),
    title: t('Delete a resource', '删除资源'),
    description:
      t(
        "Deletes a resource's folder for good, and removes every reference to it.",
        '永久删除资源的目录，并移除对它的所有引用。',
      ) + inTwoSteps(),
    annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: true },
    input: plannedInput(),
  };
}
