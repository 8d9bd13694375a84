import { basename } from 'node:path';
import { t } from '../../base/language.ts';
import { quoted } from '../../base/text.ts';
import { formatInline } from '../../edit/yaml/format.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { resourceAt } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { yamlTreeOf, writtenDataOf, viewOfFile } from '../../model/views.ts';
import { titleOf } from '../kinds/kind.ts';
import { type SchemaField, fieldAt, fieldsOf } from '../../schema/fields.ts';
import type { FileSchema } from '../../schema/file-schema.ts';
import { nodeAt, pairAt } from '../../syntax/yaml/navigate.ts';
import type { YamlPath } from '../../syntax/yaml/tree.ts';
import { type Proposal, type Proposer, yamlProposal } from './fix.ts';
import { entryFor } from './knowledge.ts';
import { isSureSpelling, MOST_SUGGESTIONS, respellLabel } from './spelling.ts';
import {
  isWithinField,
  MCP,
  type Field,
  isField,
  ABILITY,
  NODE,
  SKILL,
  CONFIG,
  RETRIEVAL,
  memberIn,
  isDescription,
} from '../../model/fields.ts';
import { scaffoldText } from '../../model/scaffold-text.ts';

const MOST_VALUES = 6;
/** A schema may require a map that requires itself. */
const DEEPEST_PLACEHOLDER = 8;

function schemaOf(project: Project, file: string): FileSchema | undefined {
  const kind = project.fileTypeAt(file)?.schema;
  return kind && project.schemaFor(kind);
}

function fieldIn(project: Project, file: string, path: YamlPath): SchemaField | undefined {
  const schema = schemaOf(project, file);
  return schema && fieldAt(schema, path, writtenDataOf(project, file));
}

function requiredKeysAt(project: Project, file: string, path: YamlPath): string[] {
  const schema = schemaOf(project, file);
  const fields = schema ? fieldsOf(schema, path, writtenDataOf(project, file)) : [];
  return fields.filter(({ required }) => required).map(({ name }) => name);
}

export const respellKeyOrValue: Proposer = (project, { file, path, start, suggestions = [] }) => {
  if (!path || suggestions.length === 0) return [];
  const root = yamlTreeOf(project, file);
  const [pair, node] = [pairAt(root, path), nodeAt(root, path)];
  const isKey = pair?.key.start === start;
  const written = isKey ? pair.name : node?.kind === 'scalar' ? String(node.value) : undefined;
  if (written === undefined) return [];
  // Mending `enabeld` would hand a tool to the agent.
  const meant = [path, ...suggestions.map((name) => path.with(-1, name))];
  const isAboutMcpTool = meant.some((each) => isWithinField(viewOfFile(project, file)?.fieldAt(each), MCP.tools));
  const isBoolean = !isKey && fieldIn(project, file, path)?.types.join() === 'boolean';
  const automatic = !isAboutMcpTool && !isBoolean && isSureSpelling(file, written, suggestions);
  return suggestions
    .slice(0, MOST_SUGGESTIONS)
    .map((name) =>
      yamlProposal(
        { ...respellLabel(written, name), automatic },
        file,
        isKey ? { op: 'renameKey', path, name } : { op: 'set', path, value: isBoolean ? name === 'true' : name },
      ),
    );
};

export const addMissingKey: Proposer = (project, diagnostic) => {
  const { file, path = [] } = diagnostic;
  return missingKeysOf(project, diagnostic).flatMap((key) => {
    const field = fieldIn(project, file, [...path, key]);
    const choices = (field?.values ?? []).slice(0, MOST_VALUES).map(({ value }) => (field?.isList ? [value] : value));
    const adding = (shown: string, value: unknown): Proposal => {
      const label = { id: `add:${shown}`, title: t(`Add ${quoted(shown)}`, `添加 ${quoted(shown)}`) };
      return yamlProposal(label, file, { op: 'set', path: [...path, key], value });
    };
    if (choices.length > 0) return choices.map((value) => adding(`${key}: ${formatInline(value)}`, value));
    return { ...adding(key, placeholderAt(project, file, [...path, key])), preferred: true };
  });
};

/** A key that is written with no value counts as absent. */
function missingKeysOf(project: Project, { file, path, missingKey, suggestions }: Diagnostic): string[] {
  if (missingKey !== undefined) return [missingKey];
  if (!path || suggestions) return [];
  const map = nodeAt(yamlTreeOf(project, file), path);
  return (map?.kind === 'map' ? requiredKeysAt(project, file, path) : []).filter((key) => {
    const value = nodeAt(map, [key]);
    return value?.kind === 'scalar' && value.value === null;
  });
}

export function placeholderDescription(): string {
  return scaffoldText('description');
}

/** A valid value for the user to replace: the right one where the file's place tells it. */
function placeholderAt(project: Project, file: string, path: YamlPath): unknown {
  const { id = '' } = resourceAt(file) ?? {};
  const place = viewOfFile(project, file)?.fieldAt(path);
  const isOneOf = (...fields: Field[]): boolean => fields.some((each) => isField(place, each));
  if (isOneOf(ABILITY.name, NODE.name)) return titleOf(id);
  if (isOneOf(SKILL.name, MCP.command)) return id;
  if (isOneOf(CONFIG.metadata.name)) return basename(project.root) || 'agent';
  if (isOneOf(RETRIEVAL.knowledge.at().path)) return entryFor(String(memberIn(place, RETRIEVAL.knowledge))).path;
  if (isDescription(place)) return placeholderDescription();
  const field = fieldIn(project, file, path);
  if (field?.types.includes('object') && path.length < DEEPEST_PLACEHOLDER) {
    const keys = requiredKeysAt(project, file, path);
    return Object.fromEntries(keys.map((key) => [key, placeholderAt(project, file, [...path, key])]));
  }
  const choice = field?.isList ? undefined : field?.values[0]?.value;
  const byType: Record<string, unknown> = { array: [], boolean: false, integer: 1, number: 1 };
  return field?.default ?? choice ?? field?.examples[0] ?? byType[field?.types[0] ?? ''] ?? 'TODO';
}

/** `version: 1.0`, `max_steps: "5"` and `skills: parse_intent`. A title never shows the value, which may be a secret. */
export const mendType: Proposer = (project, { file, path, start, suggestions }) => {
  const node = path && !suggestions ? nodeAt(yamlTreeOf(project, file), path) : undefined;
  if (!path || node?.kind !== 'scalar' || node.start !== start || node.value === null) return [];
  const { value } = node;
  const types = fieldIn(project, file, path)?.types ?? [];
  const setting = (id: string, title: string, mended: unknown): Proposal[] => [
    yamlProposal({ id, title, preferred: true }, file, { op: 'set', path, value: mended }),
  ];
  if (typeof value !== 'string' && types.includes('string')) {
    const written = project.store.text(file)?.slice(node.start, node.end);
    return setting('quote', t('Put the value in quotes', '给该值加上引号'), written);
  }
  if (typeof value === 'string' && /^-?\d+(?:\.\d+)?$/.test(value) && /number|integer/.test(types.join()))
    return setting('unquote', t('Remove the quotes', '去掉引号'), Number(value));
  return types.includes('array') ? setting('list', t('Make the value a list', '将该值改为列表'), [value]) : [];
};
