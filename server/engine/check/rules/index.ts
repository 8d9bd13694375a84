import type { Severity, RuleCode } from '../../model/diagnostic.ts';
import { abilityEmpty, nodeUnlisted } from './abilities.ts';
import { destructiveAllowed, leakPath } from './audit/exposure.ts';
import { hiddenText } from './audit/hidden-text.ts';
import { secretInPrompt } from './audit/secret-in-prompt.ts';
import { serverUnpinned } from './audit/server-unpinned.ts';
import { plaintextSecret } from './config.ts';
import { dependencyCycle, entryWaits, typeMismatch } from './dependencies.ts';
import { fileMentionMissing, fileRefMissing, pathEscape } from './file-references.ts';
import { fileEmpty, fileEncoding, fileMissing, fileUnreadable, limitExceeded } from './files.ts';
import { idInvalid, idMismatch } from './ids.ts';
import { toolImport } from './imports.ts';
import { knowledgeExternal, knowledgeFormat, knowledgeSource, knowledgeUnlisted } from './knowledge.ts';
import { manifestFileMissing, manifestLine, manifestSize } from './manifests.ts';
import { mcpInsecureUrl, mcpPermissions, mcpSecret } from './mcp.ts';
import { duplicateEntry, refUnresolved } from './references.ts';
import type { Rule } from './rule.ts';
import { schema, schemaInvalid, unknownKey } from './schemas.ts';
import { skillFrontmatter, skillName, skillSpec } from './skills.ts';
import { mergeConflict, scriptSyntax, templateSyntax, yamlMisread, yamlSyntax, yamlUnloadable } from './syntax.ts';
import { templateVariable } from './templates.ts';
import { mcpToolDisabled, policyConflict, policyDenied } from './tool-access.ts';
import { toolFunction, toolSignature } from './tools.ts';
import { templateCycle } from './fragments.ts';
import { templateBraces, templateExtension, templateFilter, templateMethod } from './template-slips.ts';
import { unreadKey } from './unread.ts';
import { fieldMap } from './field-map.ts';
import { promptTooLong } from './budget.ts';
import { unusedInput, unusedOutput, unusedResource, unusedScaffold, unusedVariable } from './unused.ts';
import { linkMissing, scriptLineEnds } from './bundled-files.ts';
import { defaultType } from './defaults.ts';
import { nameUnportable } from './portable-names.ts';

/** Every rule, in the order of the rule reference. */
export const RULES = [
  fileMissing,
  fileEncoding,
  fileUnreadable,
  fileEmpty,
  nameUnportable,
  limitExceeded,
  mergeConflict,
  yamlSyntax,
  yamlUnloadable,
  yamlMisread,
  schemaInvalid,
  fieldMap,
  schema,
  unknownKey,
  unreadKey,
  idInvalid,
  idMismatch,
  refUnresolved,
  duplicateEntry,
  abilityEmpty,
  nodeUnlisted,
  dependencyCycle,
  entryWaits,
  typeMismatch,
  defaultType,
  templateSyntax,
  templateVariable,
  templateBraces,
  templateMethod,
  templateFilter,
  templateExtension,
  templateCycle,
  promptTooLong,
  unusedResource,
  unusedInput,
  unusedOutput,
  unusedVariable,
  unusedScaffold,
  skillFrontmatter,
  skillName,
  skillSpec,
  fileRefMissing,
  fileMentionMissing,
  linkMissing,
  pathEscape,
  scriptSyntax,
  scriptLineEnds,
  toolFunction,
  toolSignature,
  toolImport,
  mcpInsecureUrl,
  mcpSecret,
  mcpPermissions,
  mcpToolDisabled,
  policyConflict,
  policyDenied,
  plaintextSecret,
  leakPath,
  destructiveAllowed,
  hiddenText,
  secretInPrompt,
  serverUnpinned,
  knowledgeUnlisted,
  knowledgeSource,
  knowledgeFormat,
  knowledgeExternal,
  manifestLine,
  manifestFileMissing,
  manifestSize,
] as const;

const BY_CODE = new Map<string, Rule>(RULES.map((rule) => [rule.code, rule]));

export function ruleOf(code: string): Rule | undefined {
  return BY_CODE.get(code);
}

export function levelOf(code: RuleCode): Severity {
  return ruleOf(code)?.level ?? 'error';
}
