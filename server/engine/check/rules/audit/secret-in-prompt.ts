import { t } from '../../../base/language.ts';
import { type Location, quoted } from '../../../base/text.ts';
import type { Diagnostic } from '../../../model/diagnostic.ts';
import { usersOfFragment } from '../../../model/fragments.ts';
import { CONFIG_FILE, type Resource } from '../../../model/layout.ts';
import type { Project } from '../../../model/project.ts';
import type { Check } from '../../../model/resource-type.ts';
import { secretsReadBy } from '../../../model/secret-reads.ts';
import { defineRule, EXAMPLE_NODE_FOLDER } from '../rule.ts';

const reading = (name: string): Record<string, string> => ({
  [CONFIG_FILE]: 'metadata:\n  name: helper\nvariables:\n  maps:\n    region: jp\n    api_key: ${MAPS_KEY}\n',
  [`${EXAMPLE_NODE_FOLDER}/prompt.md`]: `Look it up with {{ variables.maps.${name} }}.\n`,
});

export const secretInPrompt = defineRule({
  code: 'secret-in-prompt',
  level: 'warning',
  group: 'audit',
  origin: 'inferred',
  summary: () => t('A prompt reads a sensitive variable.', 'Prompt 读取了敏感变量。'),
  why: () =>
    t(
      "The secret goes to the model's provider and into logs, and the model can be talked into repeating it. Let the tool that needs it read it from the environment.",
      '敏感值会发送给模型提供方并进入日志，模型也可能被诱导复述它。请让需要它的工具从环境变量中读取。',
    ),
  failing: reading('api_key'),
  fixed: reading('region'),
});

export const secretInPromptCheck: Check = {
  label: () => t('secrets in the prompt', 'Prompt 中的敏感值'),
  onlyFor: [secretInPrompt],
  run: (project, resource) =>
    secretsReadBy(project, resource)
      .filter((read) => isFirstToRead(project, resource, read))
      .map(({ file, start, end, secret }): Diagnostic => {
        const message = t(
          `The prompt reads the secret ${quoted(secret)}, so the model sees it. Let a tool read it from the environment instead.`,
          `Prompt 读取了敏感值 ${quoted(secret)}，模型会看到它。请改由工具从环境变量中读取。`,
        );
        return { file, start, end, code: 'secret-in-prompt', message };
      }),
};

/** A read in a fragment is reported once, for the first prompt that makes it. */
function isFirstToRead(project: Project, resource: Resource, { file, start }: Location): boolean {
  if (project.fileTypeAt(file)) return true;
  const makesIt = (user: Resource): boolean =>
    secretsReadBy(project, user).some((read) => read.file === file && read.start === start);
  return usersOfFragment(project, file).find(makesIt)?.id === resource.id;
}
