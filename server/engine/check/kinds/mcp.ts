import { t } from '../../base/language.ts';
import type { ResourceType } from '../../model/resource-type.ts';
import { yamlFile } from '../../model/readers/yaml.ts';
import { idCheck } from '../rules/ids.ts';
import { checkConnection, checkToolList } from '../rules/mcp.ts';
import { referenceCheck } from '../rules/reference-check.ts';

export const mcp: ResourceType = {
  label: 'MCP',
  files: [yamlFile('config.yaml', 'mcp')],
  checks: [
    idCheck,
    { label: () => t('connection', '连接字段'), run: checkConnection },
    { label: () => t('tools', '工具清单'), run: checkToolList },
    referenceCheck,
  ],
};
