import type { Diagnostic, RuleCode } from '../../model/diagnostic.ts';
import type { Project } from '../../model/project.ts';
import { listNode } from './abilities.ts';
import { hideSecret } from './config.ts';
import { createLinkedFile, respellPath, unlinkFile } from './file-references.ts';
import { createRequiredFile, renameMisnamedFile } from './files.ts';
import type { Proposal, Proposer } from './fix.ts';
import { matchFolderName, removeId } from './ids.ts';
import { listKnowledge } from './knowledge.ts';
import { hideCredential, useHttps } from './mcp.ts';
import { offerToCreate, declareOutput, removeDuplicate, removeReference, respellReference } from './references.ts';
import { addMissingKey, mendType, respellKeyOrValue } from './schemas.ts';
import { addFrontmatter } from './skills.ts';
import { declareVariable, qualifyVariable, writeSuggestion } from './templates.ts';
import { enableTool } from './tool-access.ts';
import { renameFunction } from './tools.ts';
import { offerToAdopt } from './unread.ts';
import { deleteUnused, removeScaffoldText, removeUnusedMember } from './unused.ts';

/** What may mend each rule's diagnostic, best first. Any of them can also be silenced. */
const PROPOSERS: Partial<Record<RuleCode, readonly Proposer[]>> = {
  'file-missing': [renameMisnamedFile, createRequiredFile],
  schema: [respellKeyOrValue, addMissingKey, mendType],
  'unknown-key': [respellKeyOrValue],
  'unread-key': [offerToAdopt],
  'id-mismatch': [matchFolderName, removeId],
  'ref-unresolved': [respellReference, offerToCreate, declareOutput, removeReference],
  'duplicate-entry': [removeDuplicate],
  'node-unlisted': [listNode],
  'dependency-cycle': [removeReference],
  'template-variable': [respellReference, qualifyVariable, declareVariable],
  'template-braces': [writeSuggestion],
  'template-method': [writeSuggestion],
  'template-filter': [writeSuggestion],
  'unused-resource': [deleteUnused],
  'unused-input': [removeUnusedMember],
  'unused-output': [removeUnusedMember],
  'unused-variable': [removeUnusedMember],
  'unused-scaffold': [removeScaffoldText],
  'skill-frontmatter': [addFrontmatter],
  'skill-name': [matchFolderName],
  'file-ref-missing': [respellPath, createLinkedFile, unlinkFile],
  'link-missing': [respellPath, createLinkedFile, unlinkFile],
  'file-mention-missing': [respellPath, createLinkedFile],
  'tool-function': [renameFunction],
  'mcp-insecure-url': [useHttps],
  'mcp-secret': [hideCredential],
  'mcp-permissions': [addMissingKey],
  'mcp-tool-disabled': [enableTool, removeReference],
  'policy-conflict': [removeReference],
  'policy-denied': [removeReference],
  'plaintext-secret': [hideSecret],
  'knowledge-unlisted': [listKnowledge],
};

const rewrite: Proposer = (_project, { file, rewrites = [] }) =>
  rewrites.map(({ edits, ...label }) => ({
    ...label,
    preferred: rewrites.length === 1,
    plan: (mending) => edits.forEach((edit) => mending.editText(file, edit)),
  }));

export function proposalsFor(project: Project, diagnostic: Diagnostic): Proposal[] {
  return [rewrite, ...(PROPOSERS[diagnostic.code] ?? [])].flatMap((propose) => propose(project, diagnostic));
}
