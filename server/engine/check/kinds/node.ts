import { t } from '../../base/language.ts';
import type { ResourceType } from '../../model/resource-type.ts';
import { markdownReader } from '../../model/readers/markdown.ts';
import { readPrompt } from '../../model/readers/prompt.ts';
import { yamlFile } from '../../model/readers/yaml.ts';
import { checkDependencies } from '../rules/dependencies.ts';
import { idCheck } from '../rules/ids.ts';
import { referenceCheck } from '../rules/reference-check.ts';

export const node: ResourceType = {
  label: 'Node',
  files: [
    yamlFile('node.yaml', 'node'),
    { name: 'prompt.md', required: true, read: readPrompt, isTemplate: true },
    { name: 'description.md', required: true, read: markdownReader() },
    { name: 'requirements.md', required: false, read: markdownReader() },
    { name: 'dod.md', required: false, read: markdownReader() },
  ],
  checks: [idCheck, referenceCheck, { label: () => t('order and types', '顺序与类型'), run: checkDependencies }],
};
