import { t } from '../../base/language.ts';
import type { ResourceType } from '../../model/resource-type.ts';
import { yamlFile } from '../../model/readers/yaml.ts';
import { referenceCheck } from '../rules/reference-check.ts';
import { checkPolicyEntries } from '../rules/tool-access.ts';

export const policy: ResourceType = {
  label: 'Policy',
  files: [yamlFile('policy.yaml', 'policy')],
  checks: [referenceCheck, { label: () => t('conflicts', '冲突'), run: checkPolicyEntries }],
};
