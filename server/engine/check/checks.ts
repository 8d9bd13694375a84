import { byKind, isSchemaKind, KINDS, RESOURCE_KINDS, type ResourceKind } from '../base/kinds.ts';
import { t } from '../base/language.ts';
import { FILE_TYPES } from '../model/file-types.ts';
import type { Check, ResourceType, ResourceTypes } from '../model/resource-type.ts';
import { checkProjectSchemas } from './rules/schemas.ts';
import { checkLayoutFolders } from './rules/files.ts';
import { referenceCheck } from './rules/reference-check.ts';
import { checkSecrets } from './rules/config.ts';
import { checkPolicyEntries } from './rules/tool-access.ts';
import { idCheck } from './rules/ids.ts';
import { checkNodeList } from './rules/abilities.ts';
import { checkDependencies } from './rules/dependencies.ts';
import { checkSkillName, skillSpecCheck } from './rules/skills.ts';
import { checkScripts, prefetchScripts } from './rules/scripts.ts';
import { bundleCheck } from './rules/bundled-files.ts';
import { checkToolFunction } from './rules/tools.ts';
import { checkRelativeImports } from './rules/imports.ts';
import { manifestCheck } from './rules/manifests.ts';
import { checkConnection, checkToolList } from './rules/mcp.ts';
import { checkRetrieval, checkEntry, checkSources } from './rules/knowledge.ts';
import { destructiveCheck, leakCheck } from './rules/audit/exposure.ts';
import { hiddenTextCheck } from './rules/audit/hidden-text.ts';
import { secretInPromptCheck } from './rules/audit/secret-in-prompt.ts';
import { serverUnpinnedCheck } from './rules/audit/server-unpinned.ts';
import { mainFileOf } from '../model/layout.ts';
import { prefetchPythonModule } from '../syntax/script/parsers.ts';
import { fragmentCheck } from './rules/fragments.ts';
import { unreadCheck } from './rules/unread.ts';
import { checkFieldMap } from './rules/field-map.ts';
import { budgetCheck } from './rules/budget.ts';
import { portUseCheck, resourceUseCheck, scaffoldCheck, variableUseCheck } from './rules/unused.ts';

/** In the order of checking and reporting. Scripts come late, so that their parsers have had time to load. */
const CHECKS: Partial<Record<ResourceKind, readonly Check[]>> = {
  settings: [
    { label: () => 'schemas', run: (project) => [...checkProjectSchemas(project), ...checkFieldMap(project)] },
    { label: () => t('folders', '目录'), run: checkLayoutFolders },
  ],
  config: [referenceCheck, { label: () => t('secrets', '敏感值'), run: checkSecrets }],
  policy: [referenceCheck, { label: () => t('conflicts', '冲突'), run: checkPolicyEntries }],
  prompt: [referenceCheck, fragmentCheck, budgetCheck],
  ability: [idCheck, { label: () => 'nodes/', confined: true, run: checkNodeList }, referenceCheck],
  node: [
    idCheck,
    referenceCheck,
    fragmentCheck,
    budgetCheck,
    { label: () => t('order and types', '顺序与类型'), confined: true, run: checkDependencies },
  ],
  skill: [
    idCheck,
    { label: () => t('name', '名称'), confined: true, run: checkSkillName },
    skillSpecCheck,
    referenceCheck,
    { label: () => 'scripts/', confined: true, run: checkScripts },
    bundleCheck,
  ],
  tool: [
    idCheck,
    { label: () => t('function', '函数'), confined: true, run: checkToolFunction },
    { label: () => t('relative imports', '相对导入'), confined: true, run: checkRelativeImports },
    referenceCheck,
    bundleCheck,
  ],
  mcp: [
    idCheck,
    { label: () => t('connection', '连接字段'), confined: true, run: checkConnection },
    { label: () => t('tools', '工具清单'), confined: true, run: checkToolList },
    referenceCheck,
  ],
  retrieval: [{ label: () => t('entries', '条目'), run: checkRetrieval }, referenceCheck],
  knowledge: [
    idCheck,
    { label: () => t('entry', '检索配置'), confined: true, run: checkEntry },
    { label: () => t('sources', '源文件'), confined: true, run: checkSources },
  ],
  tasks: [manifestCheck],
};

const AUDITS: Partial<Record<ResourceKind, readonly Check[]>> = {
  config: [hiddenTextCheck],
  prompt: [hiddenTextCheck, secretInPromptCheck],
  ability: [leakCheck, destructiveCheck, hiddenTextCheck],
  node: [leakCheck, destructiveCheck, hiddenTextCheck, secretInPromptCheck],
  skill: [hiddenTextCheck],
  tool: [hiddenTextCheck],
  mcp: [hiddenTextCheck, serverUnpinnedCheck],
  retrieval: [hiddenTextCheck],
};

/** The group `unused` comes after a kind's other checks. */
const USE_CHECKS: Partial<Record<ResourceKind, readonly Check[]>> = {
  config: [variableUseCheck],
  prompt: [scaffoldCheck],
  ability: [scaffoldCheck],
  node: [portUseCheck, scaffoldCheck],
  skill: [resourceUseCheck, scaffoldCheck],
  tool: [resourceUseCheck, scaffoldCheck],
  mcp: [resourceUseCheck],
  knowledge: [resourceUseCheck],
};

const PREFETCHES: Partial<Record<ResourceKind, ResourceType['prefetch']>> = {
  skill: prefetchScripts,
  tool(project, resource) {
    const text = project.store.text(mainFileOf(resource));
    if (text !== undefined) prefetchPythonModule(text);
  },
};

/** For a kind with no rules of its own. */
const USUAL_CHECKS = [idCheck, referenceCheck];
const IN_ORDER = [...new Set([...(Object.keys(CHECKS) as ResourceKind[]), ...RESOURCE_KINDS])];

export const RESOURCE_TYPES: ResourceTypes = byKind(IN_ORDER, (kind) => ({
  label: KINDS[kind].label,
  files: FILE_TYPES[kind],
  checks: [
    ...(CHECKS[kind] ?? USUAL_CHECKS),
    ...(isSchemaKind(kind) && kind !== 'settings' ? [unreadCheck] : []),
    ...(AUDITS[kind] ?? []),
    ...(USE_CHECKS[kind] ?? []),
  ],
  prefetch: PREFETCHES[kind],
}));
