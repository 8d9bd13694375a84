import * as z from 'zod/mini';
import { t } from '../base/language.ts';
import { sinceRevision } from '../host/git/since.ts';
import { CHANGE_LEVELS } from '../ide/review/changes.ts';
import { CONTROLS } from '../model/controls.ts';
import { defineQuery, described } from './operation.ts';
import { REPORT_OUTPUT, VERDICT_INPUT } from './validate.ts';

const [text, texts] = [z.string(), z.array(z.string())];
const place = { file: text, line: z.number() };

export const diffQuery = defineQuery({
  isLong: () => true,
  description: () =>
    t(
      'Says what a change means: the tools that Nodes gain, what breaks, and the Nodes that feel each change. By default it compares the git commit HEAD with the working files. Call it before finishing, and tell the user of each change whose level is "access". The list is incomplete while "unread" names a file.',
      '说明一次改动的含义：各 Node 获得了哪些工具、哪些内容被破坏，以及每项改动影响哪些 Node。默认比较 git 的 HEAD 与工作区文件。请在结束任务前调用，并把级别为 "access" 的改动告知用户。"unread" 中列有文件时，结果并不完整。',
    ),
  input: z.object({
    from: z.optional(
      described(text, () =>
        t(
          'The earlier revision, or a range: "main...HEAD" starts at the merge base. Default: HEAD.',
          '较早的版本，或一个范围："main...HEAD" 从合并基点算起。默认：HEAD。',
        ),
      ),
    ),
    to: z.optional(
      described(text, () => t('The later revision. Default: the working files.', '较晚的版本。默认：工作区文件。')),
    ),
  }),
  output: z.object({
    changes: z.array(
      z.object({
        code: text,
        level: z.enum(CHANGE_LEVELS),
        kind: text,
        id: text,
        ...place,
        message: text,
        affects: texts,
        from: z.optional(text),
        tool: z.optional(text),
      }),
    ),
    unread: z.array(z.object({ side: z.enum(['before', 'after']), ...place, message: text })),
  }),
  run: async (project, { from, to }, host) =>
    (await import('../host/git/compare.ts')).diffRevisions(project, from, to, host),
});

export const auditQuery = defineQuery({
  isLong: () => true,
  description: () =>
    t(
      "Gives each tool of each Node with its control, permissions and grant, the environment variables that the project needs, and risks such as a way for private text to leak. It runs none of the project's code. The order of the Policy's entries is assumed, and permissions are as declared or inferred.",
      '给出每个 Node 的每个工具及其控制方式、权限和授权来源，项目所需的环境变量，以及私有内容可能泄露等风险。它不会运行项目的代码。Policy 各条目的生效顺序是假定的，权限以声明或推断为准。',
    ),
  input: z.object(VERDICT_INPUT),
  output: z.object({
    ...REPORT_OUTPUT,
    access: z.array(
      z.object({
        node: text,
        tool: text,
        control: z.nullable(z.enum(CONTROLS)),
        permissions: texts,
        via: text,
        ...place,
      }),
    ),
    environment: z.array(z.object({ name: text, files: texts })),
    note: text,
  }),
  async run(project, { since, ...options }, host) {
    const { audit } = await import('../check/audit/audit.ts');
    return (await audit(project, { ...options, withoutOld: await sinceRevision(project, since) }, host)).report;
  },
});
