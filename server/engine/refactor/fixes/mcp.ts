import { t } from '../../base/language.ts';
import { resourceAt } from '../../model/layout.ts';
import { findVariables } from '../../secrets/variables.ts';
import { freeVariableName, variableLabel } from './config.ts';
import { type Proposer, yamlProposal } from './fix.ts';
import { viewOf } from '../../model/views.ts';
import { literalCredentialsIn } from '../../model/mcp-tools.ts';
import { writtenLocation } from '../../model/view.ts';

export const hideCredential: Proposer = (project, { file, path, start }) => {
  if (!path) return [];
  const view = viewOf(project, 'mcp', resourceAt(file)?.id);
  const inValue = literalCredentialsIn(view).filter((found) => found.path.join('\0') === path.join('\0'));
  const offset = start - writtenLocation(view, path).start;
  const credential = inValue.find((found) => found.start === offset) ?? inValue[0];
  if (!credential) return [];
  const value = view.raw(credential.field);
  // `${TOKEN:-literal}` already has its variable, and only loses the default.
  const own = findVariables(typeof value === 'string' ? value : '').find(
    (variable) => variable.start <= credential.start && credential.end <= variable.end,
  );
  const key = /^authorization$/i.test(credential.name) ? 'token' : credential.name;
  const name = own?.name ?? freeVariableName(project, file, resourceAt(file)?.id ?? '', key);
  const [span, text] = [own ?? credential, `\${${name}}`];
  return [
    yamlProposal(
      variableLabel(name),
      file,
      typeof value === 'string'
        ? { op: 'replaceInScalar', path, start: span.start, end: span.end, text }
        : { op: 'set', path, value: text },
    ),
  ];
};

export const useHttps: Proposer = (project, { file, path = [] }) => {
  const scheme = /^http(?=:\/\/)/i.exec(viewOf(project, 'mcp', resourceAt(file)?.id).values.url ?? '');
  if (!scheme) return [];
  const label = { id: 'https', title: t('Use HTTPS', '改用 HTTPS') };
  return [yamlProposal(label, file, { op: 'replaceInScalar', path, start: 0, end: scheme[0].length, text: 'https' })];
};
