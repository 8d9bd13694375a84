import { joinPath } from '../../base/paths.ts';
import { sourceFilesOf } from '../../model/knowledge-sources.ts';
import { folderOf, mainFileOf } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { type SymbolId, splitMember } from '../../model/reference.ts';
import { nodeNamesOf } from '../../model/resources.ts';
import { existenceOf } from '../../model/symbols.ts';
import { factsForEditing, viewForEditing } from '../half-typed.ts';
import { type Jump, jumpOf, NOWHERE } from './definition.ts';
import { bodyStartOf } from './headings.ts';
import { fileTarget, subjectAt, type Target, targetIn, targetOf, fieldTarget } from './targets.ts';
import { MCP } from '../../model/fields.ts';
import { listedNodesOf } from '../../model/abilities.ts';
import { inputFilledBy } from '../../model/dependencies.ts';

/** A list to choose from, and not a copy of a large corpus. */
const MAX_SOURCE_FILES = 200;

/** What does the work: a Node's prompt, a Tool's function, a Skill's instructions, a server's command, and so on. */
export function implementationAt(project: Project, file: string, offset: number): Jump {
  const subject = subjectAt(project, file, offset);
  if (!subject || existenceOf(project, subject.symbol) === 'missing') return NOWHERE;
  return jumpOf(subject.span, implementationsOf(project, subject.symbol));
}

function implementationsOf(project: Project, symbol: SymbolId): (Target | undefined)[] {
  const { kind, id } = symbol;
  switch (kind) {
    case 'ability':
      return nodesInListedOrder(project, id).map((name) => promptOf(project, `${id}/${name}`));
    case 'node':
      return [promptOf(project, id)];
    case 'output':
      return [promptOf(project, splitMember(symbol).owner)];
    case 'input':
      return [sourceOf(project, symbol)];
    case 'tool':
      return [targetOf(project, symbol)];
    case 'skill':
      return [instructionsOf(project, id)];
    case 'mcp':
    case 'mcp-tool': {
      const server = viewForEditing(project, 'mcp', kind === 'mcp' ? id : splitMember(symbol).owner);
      return [fieldTarget(server, MCP.command, 'key') ?? fieldTarget(server, MCP.url, 'key')];
    }
    case 'knowledge':
      return sourceFilesOf(project, id)
        .slice(0, MAX_SOURCE_FILES)
        .map((file) => fileTarget(project, file));
    default:
      return [];
  }
}

function promptOf(project: Project, node: string): Target | undefined {
  return fileTarget(project, joinPath(folderOf({ kind: 'node', id: node }), 'prompt.md'));
}

function nodesInListedOrder(project: Project, ability: string): string[] {
  const names = new Set(nodeNamesOf(project, ability));
  const listed = listedNodesOf(viewForEditing(project, 'ability', ability));
  return [...new Set([...listed.filter((name) => names.has(name)), ...names])];
}

/** The output that an input takes its value `from`. */
function sourceOf(project: Project, input: SymbolId): Target | undefined {
  const { owner, name } = splitMember(input);
  const from = factsForEditing(project, mainFileOf({ kind: 'node', id: owner })).references.find(
    (reference) => inputFilledBy(reference) === name,
  );
  return from && targetOf(project, from.target);
}

function instructionsOf(project: Project, skill: string): Target | undefined {
  const file = mainFileOf({ kind: 'skill', id: skill });
  const text = project.store.text(file);
  if (text === undefined) return undefined;
  const start = text.length - text.slice(bodyStartOf(text)).trimStart().length;
  return targetIn(file, { start, end: start }, { start, end: text.length });
}
