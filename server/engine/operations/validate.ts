import * as z from 'zod/mini';
import { type Phrase, t } from '../base/language.ts';
import { defineQuery, described, RANGE } from './operation.ts';
import { validate } from '../check/validate/validate.ts';
import { sinceRevision } from '../host/git/since.ts';

const targets: Phrase = () =>
  t(
    'Each a kind ("skill"), a kind.id ("node.general/respond") or a path from the project root. Default: everything.',
    '每项为资源类型（"skill"）、类型.id（"node.general/respond"）或相对项目根目录的路径。默认：整个项目。',
  );

/** What decides whether a report fails. */
export const VERDICT_INPUT = {
  strict: z.optional(described(z.boolean(), () => t('Fail on warnings too.', '有警告时也算失败。'))),
  since: z.optional(
    described(z.string(), () =>
      t(
        'A git revision, such as "HEAD". Only faults that it did not have are given.',
        'git 版本，例如 "HEAD"。只给出该版本中没有的问题。',
      ),
    ),
  ),
  maxWarnings: z.optional(
    described(z.int().check(z.gte(0)), () => t('Fail on more warnings than this.', '警告多于此数时算失败。')),
  ),
};

export const REPORT_OUTPUT = {
  status: z.enum(['successful', 'error']),
  summary: z.object({
    checks: z.number(),
    successful: z.number(),
    errors: z.number(),
    warnings: z.number(),
    not_run: z.number(),
    old: z.optional(z.number()),
  }),
  diagnostics: z.array(
    z.object({ ...RANGE, severity: z.enum(['error', 'warning']), code: z.string(), message: z.string() }),
  ),
};

/** It cannot be asked to run imports: only the command line ever runs a project's code. */
export const validateQuery = defineQuery({
  description: () =>
    t(
      "Checks the TrisMind project as it is on disk, and gives each fault with its file, line, code and likely fix. Call it after editing files and before finishing. It runs none of the project's code.",
      '校验磁盘上的 TrisMind 项目，给出每个问题的文件、行号、代码和可能的修复方法。请在编辑文件之后、结束任务之前调用。它不会运行项目的代码。',
    ),
  input: z.object({
    targets: z.optional(described(z.array(z.string()), targets)),
    ...VERDICT_INPUT,
    with: z.optional(
      described(z.array(z.string()), () => t('Groups or codes of rules to turn on.', '要开启的规则组或规则代码。')),
    ),
  }),
  output: z.object(REPORT_OUTPUT),
  async run(project, { since, ...input }, host) {
    const withoutOld = await sinceRevision(project, since);
    return (await validate(project, { ...input, cwd: project.root, withoutOld }, host)).report;
  },
});
