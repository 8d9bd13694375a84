import { t } from '../../base/language.ts';
import type { ResourceType } from '../../model/resource-type.ts';
import { readSkill } from '../../model/readers/skill.ts';
import { linkCheck } from '../rules/file-references.ts';
import { idCheck } from '../rules/ids.ts';
import { referenceCheck } from '../rules/reference-check.ts';
import { checkScripts, prefetchScripts } from '../rules/scripts.ts';
import { checkSkillName } from '../rules/skills.ts';

export const skill: ResourceType = {
  label: 'Skill',
  files: [{ name: 'SKILL.md', required: true, read: readSkill, schema: 'skill' }],
  checks: [
    idCheck,
    { label: () => t('name', '名称'), run: checkSkillName },
    referenceCheck,
    { label: () => 'scripts/', run: checkScripts },
    linkCheck,
  ],
  prefetch: prefetchScripts,
};
