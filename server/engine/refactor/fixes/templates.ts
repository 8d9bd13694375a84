import { isRecord, valueAt } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { quoted } from '../../base/text.ts';
import { put } from '../../edit/yaml/values.ts';
import { CONFIG_FILE } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { referenceIndexOf } from '../../model/reference-index.ts';
import { type SymbolId, splitMember, variablePath } from '../../model/reference.ts';
import { existenceOf } from '../../model/symbols.ts';
import { type Proposal, type Proposer, yamlProposal } from './fix.ts';
import { wholesAt } from './references.ts';
import { respellLabel, MOST_SUGGESTIONS } from './spelling.ts';
import { variableIn, variableField } from '../../model/declarations.ts';
import { CONFIG, NODE } from '../../model/fields.ts';
import { viewOf } from '../../model/views.ts';
import type { ScopeRoot } from '../../model/prompt-scope.ts';
import { templateUsersOf } from '../../model/fragments.ts';
import { keyAccess } from '../../syntax/template/builtins.ts';

/** `{{ city }}` for `{{ inputs.city }}`. */
export const qualifyVariable: Proposer = (project, { file, reference, id }) => {
  const resource = templateUsersOf(project, file).find((user) => user.id === id);
  if (!resource || !reference || reference.start !== reference.site.start) return [];
  const { name, start, end } = reference;
  const scope = project.scopeOf(resource);
  const symbols: [ScopeRoot, SymbolId][] = [
    ['inputs', { kind: 'input', id: `${resource.id}.${name}` }],
    ['variables', variableIn(CONFIG.variables, name)],
    ['metadata', variableIn(CONFIG.metadata, name)],
  ];
  const standsAlone = reference.target.kind === 'global' || scope.rootsAt([]).length > 0;
  const meant = symbols.filter(([, symbol]) => standsAlone && existenceOf(project, symbol) === 'found');
  return meant.map(([root]) => {
    const [first = '', ...keys] = scope.write(root, name);
    const text = first + keys.map(keyAccess).join('');
    return {
      ...respellLabel(name, text),
      // `name` and `description` are in every project's metadata, and may well mean something else.
      automatic: meant.length === 1 && root !== 'metadata',
      plan: (mending) => mending.editText(file, { start, end, text }),
    };
  });
};

/** Writes a suggestion over the diagnostic's span. Only brackets for a dot cannot be meant otherwise. */
export const writeSuggestion: Proposer = (project, { code, file, start, end, suggestions = [] }) =>
  suggestions.slice(0, MOST_SUGGESTIONS).map((text) => ({
    ...respellLabel(project.store.text(file)?.slice(start, end) ?? '', text),
    automatic: code === 'template-method',
    plan: (mending) => mending.editText(file, { start, end, text }),
  }));

export const declareVariable: Proposer = (project, { reference }) => {
  if (reference?.target.kind === 'input') return [declareInput(project, reference.target)];
  if (reference?.target.kind !== 'variable') return [];
  const { target } = reference;
  const [config, field] = [viewOf(project, 'config'), variableField(target.id)];
  const name = quoted(config.pathOf(field).join('.'));
  return [
    {
      id: 'declare',
      title: t(`Add ${name} to the Config`, `在 Config 中添加 ${name}`),
      sparesReaders: true,
      plan: (mending) => mending.editYaml(CONFIG_FILE, ...config.set(field, valueForUses(project, target))),
    },
  ];
};

function declareInput(project: Project, input: SymbolId): Proposal {
  const { owner, name } = splitMember(input);
  const title = t(`Add the input ${quoted(name)} to node.yaml`, `在 node.yaml 中添加输入 ${quoted(name)}`);
  const node = viewOf(project, 'node', owner);
  return yamlProposal({ id: 'declare', title }, node.file, ...node.set(NODE.inputs.at(name), { type: 'string' }));
}

/** Empty text, or a map with every key that some prompt reads below the variable. */
function valueForUses(project: Project, variable: SymbolId): unknown {
  const depth = variablePath(variable.id).length;
  const value = {};
  for (const use of [...referenceIndexOf(project).mentionsOf(variable).values()].flat()) {
    if (use.site.form !== 'template' || use.site.guarded || use.end === use.site.end) continue;
    for (const { target } of wholesAt(project, use)) addKeys(value, variablePath(target.id).slice(depth));
  }
  return Object.keys(value).length > 0 ? value : '';
}

function addKeys(map: object, [key, ...inner]: readonly string[]): void {
  if (key === undefined) return;
  const present = valueAt(map, [key]);
  if (inner.length === 0) return put(map, key, present ?? '');
  const child = isRecord(present) ? present : {};
  put(map, key, child);
  addKeys(child, inner);
}
