// The text of the block. It is committed and compared in CI, so it depends on the project's files alone:
// not on the user's language, this tool's version, the environment or anyone's connection state.
import { nameOf } from '../../base/paths.ts';
import { knowledgeEntryOf } from '../../model/knowledge-sources.ts';
import type { FolderKind } from '../../base/kinds.ts';
import { mainFileOf } from '../../model/layout.ts';
import { mcpToolsOf } from '../../model/mcp-tools.ts';
import type { Project } from '../../model/project.ts';
import { nodesOf } from '../../model/resources.ts';
import { type SearchEntry, searchEntriesOf } from '../../ide/search/entries.ts';
import { clipped, summaryLine } from '../../ide/summary-line.ts';

/** An agent reads the block at the start of every session, so each part has a budget of characters. */
const KIND_BUDGET = 1200;
const NAMES_BUDGET = 600;
const MEMBERS_BUDGET = 160;
const DESCRIPTION_LENGTH = 100;

const LAYOUT = [
  '- `trismind/config.yaml`: metadata, runtime and variables',
  '- `trismind/policy.yaml`: what the agent may do. Leave changes to it, and enabling MCP tools, to a person.',
  "- `prompts/system.md`: the Manager Agent's prompt, a Jinja template",
  '- `abilities/ID/`: `ability.yaml` and `ability.md`',
  '- `abilities/ID/nodes/ID/`: `node.yaml`, `prompt.md` and `description.md`',
  '- `skills/ID/SKILL.md`, `tools/local/ID/tool.py`, `tools/mcp/ID/config.yaml`',
  '- `knowledge/ID/`, each listed in `knowledge/retrieval.yaml`',
];

const COMMANDS = [
  '- `trismind-lsp search TEXT` finds a resource. Copy ids from it rather than guessing them.',
  '- `trismind-lsp context ABILITY/NODE` lists the files that you need to work on a Node.',
  '- `trismind-lsp KIND new ID` creates an `ability`, `node`, `skill` or `tool`.',
  '- `trismind-lsp KIND rename ID NEW` and `trismind-lsp KIND delete ID` also mend every reference, so never move these folders by hand. Preview with `--dry-run`, then add `--yes`.',
  '- `trismind-lsp explain CODE` explains a fault.',
];

const BEFORE_FINISHING = [
  '1. Run `trismind-lsp validate --format text`, and fix every error that your change caused.',
  '2. Run `trismind-lsp sync`, which brings this block up to date.',
];

interface Section {
  readonly kind: FolderKind;
  readonly title: string;
  readonly members?: { readonly title: string; of(project: Project, id: string): string[] };
}

const SECTIONS: readonly Section[] = [
  { kind: 'ability', title: 'Abilities', members: { title: 'Nodes', of: nodeNamesOf } },
  { kind: 'skill', title: 'Skills' },
  { kind: 'tool', title: 'Tools' },
  { kind: 'mcp', title: 'MCP servers', members: { title: 'Enabled tools', of: enabledToolsOf } },
  { kind: 'knowledge', title: 'Knowledge' },
];

export function guideLines(project: Project): string[] {
  return [
    ['## TrisMind project'],
    ['This folder defines a TrisMind agent. `trismind-lsp sync` writes this block: put your own notes outside it.'],
    ['### Layout'],
    LAYOUT,
    ...SECTIONS.flatMap((section) => paragraphsOf(project, section)),
    ['### Commands'],
    COMMANDS,
    ['### Before you finish'],
    BEFORE_FINISHING,
  ].flatMap((paragraph) => ['', ...paragraph]);
}

function paragraphsOf(project: Project, section: Section): string[][] {
  const { kind, title } = section;
  const entries = [...searchEntriesOf(project, kind)].filter(({ id }) => isDeclared(project, kind, id));
  if (entries.length === 0) return [];
  const heading = [`### ${title} (${entries.length})`];
  const items = within(KIND_BUDGET, entries, (entry) => itemOf(project, section, entry));
  if (items.length === entries.length) return [heading, items];
  const names = nameList(
    entries.map(({ id }) => id),
    NAMES_BUDGET,
  );
  return [heading, [`${names}. See \`trismind-lsp ${kind === 'mcp' ? 'tool' : kind} list\`.`]];
}

/** A folder that is left with only ignored files, such as `__pycache__`, exists on one machine and not on the next. */
function isDeclared(project: Project, kind: FolderKind, id: string): boolean {
  if (kind === 'knowledge') return knowledgeEntryOf(project, id) !== undefined;
  return project.store.entry(mainFileOf({ kind, id })) !== undefined;
}

function nodeNamesOf(project: Project, ability: string): string[] {
  return nodesOf(project, ability).flatMap(({ id }) => (isDeclared(project, 'node', id) ? nameOf(id) : []));
}

function enabledToolsOf(project: Project, server: string): string[] {
  return [...(mcpToolsOf(project, server)?.values() ?? [])].flatMap(({ name, enabled }) => (enabled ? name : []));
}

function itemOf(project: Project, { members }: Section, { id, descriptions }: SearchEntry): string {
  const [opening] = (descriptions[0] ?? '').trim().split(/\n[ \t]*\r?\n/, 1);
  const description = inert(clipped(summaryLine(opening), DESCRIPTION_LENGTH));
  const names = members?.of(project, id) ?? [];
  const item = `- ${shownName(id)}${description && `: ${description}`}`;
  return names.length === 0 ? item : `${item} (${members?.title}: ${nameList(names, MEMBERS_BUDGET)})`;
}

function nameList(names: readonly string[], budget: number): string {
  const shown = within(budget, names, shownName);
  return shown.join(', ') + (shown.length < names.length ? ` and ${names.length - shown.length} more` : '');
}

/** The first texts that fit in the budget, and always one. */
function within<Item>(budget: number, items: readonly Item[], textOf: (item: Item) => string): string[] {
  const texts: string[] = [];
  for (const item of items) {
    const text = textOf(item);
    budget -= text.length + 2;
    if (budget < 0 && texts.length > 0) break;
    texts.push(text);
  }
  return texts;
}

/** macOS may spell a folder's name in decomposed form. */
function shownName(name: string): string {
  const line = summaryLine(name.normalize('NFC'));
  return /^[\p{L}\p{N}_.-]+$/u.test(line) ? `\`${line}\`` : `"${inert(clipped(line, DESCRIPTION_LENGTH))}"`;
}

/** All that may be markup. An underscore inside a word is none. */
const MARKUP = /[<>`@[*~\\]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;

/**
 * A project's text must open no comment, code, link or emphasis, which a formatter would also respell, and must name
 * no file to import, as `@path` does in Claude Code.
 */
function inert(text: string): string {
  return text.replace(MARKUP, (character) => `&#${character.charCodeAt(0)};`);
}
