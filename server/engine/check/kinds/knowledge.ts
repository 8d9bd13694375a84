import { t } from '../../base/language.ts';
import type { ResourceType } from '../../model/resource-type.ts';
import { yamlFile } from '../../model/readers/yaml.ts';
import { idCheck } from '../rules/ids.ts';
import { checkEntry, checkRetrieval, checkSources } from '../rules/knowledge.ts';
import { referenceCheck } from '../rules/reference-check.ts';

export const knowledge: ResourceType = {
  label: 'Knowledge',
  files: [],
  checks: [
    idCheck,
    { label: () => t('entry', '检索配置'), run: checkEntry },
    { label: () => t('sources', '源文件'), run: checkSources },
  ],
};

export const retrieval: ResourceType = {
  label: 'Retrieval',
  files: [{ ...yamlFile('retrieval.yaml', 'retrieval'), required: false }],
  checks: [{ label: () => t('entries', '条目'), run: checkRetrieval }, referenceCheck],
};
