import { commandFor } from '../../base/advice.ts';
import { t } from '../../base/language.ts';
import { didYouMean } from '../../base/near-miss.ts';
import { nameOf } from '../../base/paths.ts';
import { type Location, quoted } from '../../base/text.ts';
import { type Diagnostic, repetition } from '../../model/diagnostic.ts';
import { abilityOf } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { NO_NODE, offsetInSite, type Reference, splitMember } from '../../model/reference.ts';
import { isOptional, suggestionsFor, unresolvedPart } from '../../model/resolve.ts';
import { hasResource } from '../../model/resources.ts';
import { defineRule, EXAMPLE_NODE, mend } from './rule.ts';
import { controlListOf } from '../../model/controls.ts';
import { notationIn } from '../../model/views.ts';

export const refUnresolved = defineRule({
  code: 'ref-unresolved',
  level: 'error',
  origin: 'manual',
  summary: () =>
    t(
      'A reference names no Ability, Node, Skill, Tool, MCP tool, Knowledge or output.',
      '引用的 Ability、Node、Skill、Tool、MCP 工具、Knowledge 或输出不存在。',
    ),
  why: () =>
    t(
      "One misspelt name breaks the agent at run time. In the Policy's `deny` list it is only a warning, because the tool may come back.",
      '一个拼错的名称就会让 Agent 在运行时失败。在 Policy 的 `deny` 列表中它只是警告，因为该工具可能会再次出现。',
    ),
  ...mend(EXAMPLE_NODE, (skill) => `name: Respond\nskills: [${skill}]\n`, 'parse_intnet', 'parse_intent'),
});

export const duplicateEntry = defineRule({
  code: 'duplicate-entry',
  level: 'error',
  origin: 'manual',
  summary: () =>
    t(
      'A list of references holds the same item twice, or an MCP server lists two tools of one name.',
      '引用列表中有重复项，或 MCP 服务器列出了两个同名工具。',
    ),
  why: () =>
    t(
      'One of the two is either useless, or was meant to be something else.',
      '其中一项要么多余，要么本应写成别的内容。',
    ),
  ...mend(EXAMPLE_NODE, (tools) => `name: Respond\ntools: [${tools}]\n`, 'weather, weather', 'weather'),
});

/** The whole name as written, which is what a reader sees as one token. */
export function placeOf({ file, site }: Reference): Location {
  return { file, start: site.start, end: site.end };
}

export function unresolvedReference(project: Project, reference: Reference): Diagnostic | undefined {
  const part = isOptional(reference) ? undefined : unresolvedPart(project, reference);
  if (!part) return undefined;
  const suggestions = suggestionsFor(project, part.target, part.name);
  const isDenied = controlListOf(reference) === 'deny';
  const advice = didYouMean(suggestions.map((name) => respell(part, name))) || hintFor(project, part);
  return {
    ...placeOf(reference),
    code: 'ref-unresolved',
    message: describeUnknown(project, part) + advice,
    severity: isDenied ? 'warning' : undefined,
    reference: part,
    suggestions,
  };
}

/** The whole written name, with one part of it changed. */
export function respell(part: Reference, name: string): string {
  const before = offsetInSite(part);
  const { written } = part.site;
  return written.slice(0, before) + name + written.slice(before + part.name.length);
}

function describeUnknown(project: Project, { file, target, name: written }: Reference): string {
  const name = quoted(written);
  const { owner } = splitMember(target);
  switch (target.kind) {
    case 'ability':
      return t(`Unknown ability ${name}.`, `未知的 Ability ${name}。`);
    case 'node':
      return t(
        `Unknown node ${name} in ability "${abilityOf(target.id)}".`,
        `Ability "${abilityOf(target.id)}" 中没有 Node ${name}。`,
      );
    case 'skill':
      return t(`Unknown skill ${name}.`, `未知的 Skill ${name}。`);
    case 'knowledge':
      return t(`Unknown knowledge ${name}.`, `未知的 Knowledge ${name}。`);
    case 'mcp':
      return t(`Unknown MCP server ${name}.`, `未知的 MCP 服务器 ${name}。`);
    case 'mcp-tool':
      return t(`MCP server "${owner}" lists no tool ${name}.`, `MCP 服务器 "${owner}" 的工具清单中没有 ${name}。`);
    case 'output': {
      const form = quoted(notationIn(project, file).write('output', 'node.output'));
      return owner === NO_NODE
        ? t(`${name} names no output. Write it as ${form}.`, `${name} 没有指明输出，请写成 ${form} 的形式。`)
        : t(`Node "${nameOf(owner)}" has no output ${name}.`, `Node "${nameOf(owner)}" 没有输出 ${name}。`);
    }
    default:
      return t(`Unknown tool ${name}.`, `未知的 Tool ${name}。`);
  }
}

function hintFor(project: Project, { file, target }: Reference): string {
  if (target.kind === 'mcp-tool') {
    const { owner } = splitMember(target);
    return t(
      ` If it is new, run ${commandFor('discover', owner)}.`,
      `如果是新工具，请运行 ${commandFor('discover', owner)}。`,
    );
  }
  if (target.kind !== 'tool') return '';
  const spelt = (name: string): string => quoted(notationIn(project, file).write('tool', name));
  if (!hasResource(project, { kind: 'mcp', id: target.id.split('/')[0] ?? '' })) return '';
  if (target.id.includes('/'))
    return t(` This project writes it as ${spelt(target.id)}.`, `此项目中应写作 ${spelt(target.id)}。`);
  const [all, one] = [spelt(`${target.id}/*`), spelt(`${target.id}/TOOL`)];
  return t(
    ` For the MCP server of that name, write ${all} or ${one}.`,
    `如果指的是同名的 MCP 服务器，请写成 ${all} 或 ${one}。`,
  );
}

export function duplicateEntries(references: readonly Reference[]): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  const firsts = new Map<string, Reference>();
  for (const reference of withRepeatedNames(references)) {
    const { site } = reference;
    if (site.form !== 'yaml') continue;
    const item = site.field?.steps ?? site.entry;
    if (typeof item.at(-1) !== 'number') continue;
    const key = `${item.slice(0, -1).join('\n')}\n${site.written}`;
    const first = firsts.get(key);
    if (!first) firsts.set(key, reference);
    else
      diagnostics.push({
        ...duplicateOf(site.written, placeOf(reference), placeOf(first)),
        reference,
        path: site.path,
      });
  }
  return diagnostics;
}

/** Nearly every file repeats no name at all, which is far cheaper to see than which list each stands in. */
function withRepeatedNames(references: readonly Reference[]): readonly Reference[] {
  const names = new Set<string>();
  for (const { site } of references) names.add(site.written);
  return names.size < references.length ? references : [];
}

export function duplicateOf(name: string, place: Location, first: Location): Diagnostic {
  return { ...place, ...repetition(name, first) };
}
