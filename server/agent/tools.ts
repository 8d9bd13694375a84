// All that a coding agent may do. Each tool names its operation and the arguments that it takes. Any other is refused.
import * as z from 'zod/mini';
import { listAt, recordAt, stringAt, t } from '../engine/api/base.ts';
import { openProject, recoverInterruptedWrite } from '../engine/api/index.ts';
import {
  agentSteps,
  described,
  guardAgentWrite,
  refusalForAgent,
  type InputOf,
  loadOperation,
  type OperationName,
  query,
  type QueryName,
  write,
  WRITE_OUTPUT,
  type WriteName,
} from '../engine/api/operations.ts';
import type { AgentTool, Answer, Shape } from './tool.ts';

type Arguments<Name extends OperationName> = readonly (keyof InputOf<Name> & string)[];

export function agentTools(readOnly: boolean): Promise<AgentTool[]> {
  return Promise.all([...readingTools(), ...(readOnly ? [] : writingTools())]);
}

function readingTools(): Promise<AgentTool>[] {
  return [
    reading('validate', t('Validate the project', '校验项目'), ['targets', 'strict', 'since']),
    reading('list', t('List resources', '列出资源'), ['kind', 'ability']),
    reading('search', t('Search resources', '搜索资源'), ['text', 'kind', 'limit']),
    reading('context', t('Get the files for a task', '获取任务所需的文件'), ['id', 'inline', 'budget']),
    reading('render', t('Render a prompt', '渲染 Prompt'), ['id', 'inputs', 'variables']),
    reading('references', t('Find references', '查找引用'), ['kind', 'id']),
    reading('explain', t('Explain a diagnostic', '解释诊断代码'), ['code']),
    reading('diff', t('Show what a change means', '显示改动的含义'), ['from', 'to']),
    reading('audit', t('Audit access', '审计权限'), ['since']),
  ];
}

/** None takes `force`, `config` or `path`. */
function writingTools(): Promise<AgentTool>[] {
  return [
    creating(),
    writing('rename', t('Rename a resource', '重命名资源'), ['kind', 'id', 'newId']),
    writing('delete', t('Delete a resource', '删除资源'), ['kind', 'id']),
    applying(),
  ];
}

function shapeOf(schema: z.ZodMiniType | undefined): Shape {
  if (schema instanceof z.ZodMiniObject) return schema.shape as Shape;
  if (schema instanceof z.ZodMiniArray) return { items: schema };
  throw new TypeError('The input and output of a tool need the schema of an object or a list.');
}

function picked(schema: z.ZodMiniType, names: readonly string[]): Shape {
  return Object.fromEntries(Object.entries(shapeOf(schema)).filter(([name]) => names.includes(name)));
}

/** Each call opens the project anew, so it sees the disk as it is. A list is answered as `items`. */
async function reading<Name extends QueryName>(name: Name, title: string, takes: Arguments<Name>): Promise<AgentTool> {
  const operation = await loadOperation(name);
  return {
    name,
    title,
    description: operation.description(),
    annotations: { readOnlyHint: true },
    input: picked(operation.input, takes),
    output: shapeOf(operation.output),
    async run(args, { root, readOnly, signal }) {
      const notices = await recoverInterruptedWrite(root, { reportOnly: readOnly });
      const result: unknown = await query<QueryName>(openProject(root), name, args, { signal });
      return {
        ...(notices.length > 0 ? { notices } : {}),
        ...(Array.isArray(result) ? { items: result } : recordAt(result)),
      };
    },
  };
}

/** In two steps: it commits only the plan that it has shown. */
async function writing<Name extends WriteName>(name: Name, title: string, takes: Arguments<Name>): Promise<AgentTool> {
  const { description, input, output } = await loadOperation(name);
  const committed = described(z.boolean(), () =>
    t('False: this is only a plan, and nothing was written.', 'false 表示这只是计划，未写入任何内容。'),
  );
  const planId = described(z.string(), () =>
    t(
      'Leave it out to get the plan. Then give the planId of that answer to commit it.',
      '不传此参数时只返回计划；再传入该结果中的 planId 即可提交。',
    ),
  );
  const steps = t(
    ' The first call writes nothing and returns the plan: read its diff and notices, then call again with its planId to commit. That is refused if the files have changed since. A plan that would change the Policy is refused: ask the user.',
    '第一次调用不写入任何内容，只返回计划：请阅读其中的 diff 和 notices，再带上 planId 调用一次以提交。如果文件在此期间有变化，提交会被拒绝。会修改 Policy 的计划也会被拒绝，请交给用户处理。',
  );
  return {
    name,
    title,
    description: description() + steps,
    annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: true },
    input: { ...picked(input, takes), planId: z.optional(planId) },
    output: { committed, ...shapeOf(output), ...WRITE_OUTPUT },
    run: guarded(name, (args) => args.planId !== undefined),
  };
}

/** It destroys nothing, so it commits at once. */
async function creating(): Promise<AgentTool> {
  const tool = await writing('create', t('Create a resource', '创建资源'), ['id']);
  const { planId: _, ...taken } = tool.input;
  return {
    ...tool,
    description: t(
      'Creates the files of a new Ability, Node, Skill or local Tool at once, for you to fill in, and lists a new Node in its Ability. It overwrites nothing. A new Ability needs a Node before it validates. MCP servers and Knowledge are for the user to add.',
      '立即创建新的 Ability、Node、Skill 或本地 Tool 的文件供你填写，并把新 Node 登记到所属的 Ability 中。不会覆盖任何文件。新的 Ability 需要至少一个 Node 才能通过校验。MCP 服务器和 Knowledge 需由用户添加。',
    ),
    annotations: { ...tool.annotations, destructiveHint: false },
    input: {
      kind: described(z.enum(['ability', 'node', 'skill', 'tool']), () => t('The kind of resource.', '资源类型。')),
      ...taken,
      dryRun: z.optional(described(z.boolean(), () => t('Only return the plan.', '只返回计划。'))),
    },
    run: guarded('create', ({ dryRun }) => dryRun !== true),
  };
}

async function applying(): Promise<AgentTool> {
  const tool = await writing('apply', t('Make many changes at once', '一次完成多项修改'), ['steps']);
  const forms = [
    '{op:"create",kind,id}',
    '{op:"delete",kind,id}',
    '{op:"rename",kind,id,newId}',
    '{op:"copy",kind,id,newId}',
    '{op:"move",ids:["ability/node"],to:"ability"}',
    '{op:"set",kind:"ability"|"node"|"config",id,key:"a.b",value}',
    '{op:"unset",kind,id,key}',
  ].join(', ');
  const steps = described(z.array(z.looseObject({ op: z.string() })), () =>
    t(`Each is one of ${forms}.`, `每一步都是以下形式之一：${forms}。`),
  );
  return {
    ...tool,
    annotations: { ...tool.annotations, idempotentHint: false },
    input: { ...tool.input, steps },
    run: (args, call) => tool.run({ ...args, steps: agentSteps(listAt(args.steps)) }, call),
  };
}

function guarded(name: WriteName, commits: (args: Answer) => boolean): AgentTool['run'] {
  return async (args, { root, signal }) => {
    const committed = commits(args);
    const options = { dryRun: !committed, expectPlan: stringAt(args.planId), guard: guardAgentWrite, signal };
    const result = await write(root, name, args, options).catch((error: unknown) => {
      throw refusalForAgent(error);
    });
    return { committed, ...result };
  };
}
