import { markdownReader } from '../../model/readers/markdown.ts';
import { findNodeMentions } from '../../model/readers/node-mentions.ts';
import { yamlFile } from '../../model/readers/yaml.ts';
import type { ResourceType } from '../../model/resource-type.ts';
import { checkNodeList } from '../rules/abilities.ts';
import { idCheck } from '../rules/ids.ts';
import { referenceCheck } from '../rules/reference-check.ts';

export const ability: ResourceType = {
  label: 'Ability',
  files: [
    yamlFile('ability.yaml', 'ability'),
    { name: 'ability.md', required: true, read: markdownReader(findNodeMentions) },
  ],
  checks: [idCheck, { label: () => 'nodes/', run: checkNodeList }, referenceCheck],
};
