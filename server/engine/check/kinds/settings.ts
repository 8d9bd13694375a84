import { t } from '../../base/language.ts';
import type { ResourceType } from '../../model/resource-type.ts';
import { SETTINGS_FILE } from '../../model/layout.ts';
import { yamlFile } from '../../model/readers/yaml.ts';
import { checkLayoutFolders } from '../rules/files.ts';
import { checkProjectSchemas } from '../rules/schemas.ts';

/** What belongs to the project as a whole. */
export const settings: ResourceType = {
  label: 'Project',
  files: [{ ...yamlFile(SETTINGS_FILE, 'settings'), required: false }],
  checks: [
    { label: () => 'schemas', run: checkProjectSchemas },
    { label: () => t('folders', '目录'), run: checkLayoutFolders },
  ],
};
