import { stringAt } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { VariableNames } from '../mcp/variable-names.ts';
import type { Project } from '../../model/project.ts';
import { findVariables, holdsLiteral } from '../../secrets/variables.ts';
import { type FixLabel, type Proposer, yamlProposal } from './fix.ts';
import { writtenDataOf } from '../../model/views.ts';
import { CONFIG } from '../../model/fields.ts';

/** A variable's name, such as `MAPS_TOKEN`, that the file does not use yet. */
export function freeVariableName(project: Project, file: string, owner: string, key: string): string {
  const taken = findVariables(project.store.text(file) ?? '').map(({ name }) => name);
  const prefix = owner.replace(/[^a-z\d]+/gi, '_').replace(/^[\d_]+|_$/g, '');
  return new VariableNames(taken).nameFor(prefix || 'trismind', key, '');
}

/** The secret leaves the project with this fix, so the title says where it must go. */
export function variableLabel(name: string): FixLabel {
  const title = t(
    `Replace the secret with \${${name}} (export ${name} with its value first)`,
    `将敏感值替换为 \${${name}}（请先把它的值导出为环境变量 ${name}）`,
  );
  return { id: `variable:${name}`, title };
}

export const hideSecret: Proposer = (project, { file, path }) => {
  if (!path) return [];
  const value = stringAt(writtenDataOf(project, file), ...path) ?? '';
  const [key = '', owner = ''] = path.filter((step) => typeof step === 'string').reverse();
  // `${TOKEN:-literal}` already has its variable, and only loses the default.
  const [own] = findVariables(value);
  const isAlone = own && !holdsLiteral(value.slice(0, own.start) + value.slice(own.end));
  const isSection = [CONFIG.integrations, CONFIG.variables].some(
    (field) => project.spellingOf('config').keyOf(field) === owner,
  );
  const name = isAlone ? own.name : freeVariableName(project, file, isSection ? '' : owner, key);
  return [yamlProposal(variableLabel(name), file, { op: 'set', path, value: `\${${name}}` })];
};
