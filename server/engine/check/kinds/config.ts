import { t } from '../../base/language.ts';
import type { ResourceType } from '../../model/resource-type.ts';
import { yamlFile } from '../../model/readers/yaml.ts';
import { checkSecrets } from '../rules/config.ts';
import { referenceCheck } from '../rules/reference-check.ts';

export const config: ResourceType = {
  label: 'Config',
  files: [yamlFile('config.yaml', 'config')],
  checks: [referenceCheck, { label: () => t('secrets', '敏感值'), run: checkSecrets }],
};
