// How the rows of the resource tree look.
import { basename } from 'node:path';
import {
  type Command,
  DiagnosticSeverity,
  type Range,
  ThemeColor,
  ThemeIcon,
  TreeItem,
  TreeItemCheckboxState,
  TreeItemCollapsibleState,
  type Uri,
} from 'vscode';
import { isFolderKind, nameOf, t } from '../../../server/engine/api/base.ts';
import { mainFileOf } from '../../../server/engine/api/index.ts';
import type { ResultOf } from '../../../server/engine/api/operations.ts';
import { describeTally, type Fault, type Tally } from '../faults.ts';
import { KINDS } from '../kinds.ts';
import { selectionOf } from '../open.ts';
import type { Place } from '../place.ts';
import { uriIn } from '../projects.ts';

type ListedTool = ResultOf<'mcp.tools'>['tools'][number];

export interface Row extends Place {
  readonly about?: string;
  readonly fault?: Fault;
  readonly listed?: ListedTool;
}

/** A longer list would push the other kinds out of sight, and each unfolded row is asked about after each edit. */
const MOST_UNFOLDED = 30;

export function itemOf(row: Row): TreeItem {
  return row.fault ? faultItem(row.fault) : row.listed ? toolItem(row, row.listed) : placeItem(row);
}

function placeItem({ project, kind, id, about }: Row): TreeItem {
  const tally = project.faults.tally(kind, id);
  const label = !kind ? project.name : id !== undefined && isFolderKind(kind) ? nameOf(id) : KINDS[kind].label;
  const hasChildren =
    id === undefined || kind === 'ability' || kind === 'mcp' || project.faults.of(kind, id).length > 0;
  const state = !hasChildren ? 'None' : startsOpen({ project, kind, id }) ? 'Expanded' : 'Collapsed';
  const item = new TreeItem(label, TreeItemCollapsibleState[state]);
  item.id = JSON.stringify([project.root, kind, id]);
  item.iconPath = new ThemeIcon(kind ? KINDS[kind].icon : 'root-folder', colourOf(tally));
  item.description = describeTally(tally) || about;
  item.tooltip = kind ? about : project.uri.fsPath;
  item.contextValue = !kind ? 'project' : id === undefined ? `group.${kind}` : kind;
  if (kind && id !== undefined) item.command = openCommand(uriIn(project, mainFileOf({ kind, id })));
  return item;
}

function startsOpen({ project: { resources }, kind, id }: Place): boolean {
  if (!kind) return true;
  const rows = id === undefined ? resources[kind] : kind === 'ability' ? resources.node : undefined;
  return rows !== undefined && rows <= MOST_UNFOLDED;
}

export function describeTool({ control, caveat, permissions }: ListedTool): string {
  return [caveat ? `${control}?` : (control ?? '?'), permissions.join(' ')].filter(Boolean).join(' · ');
}

function toolItem({ project, id = '' }: Row, tool: ListedTool): TreeItem {
  const item = new TreeItem(tool.name);
  item.id = JSON.stringify([project.root, 'mcp', id, tool.name]);
  item.description = describeTool(tool);
  item.tooltip = [tool.description, tool.caveat].filter(Boolean).join('\n');
  item.contextValue = 'mcpTool';
  item.checkboxState = {
    state: TreeItemCheckboxState[tool.enabled ? 'Checked' : 'Unchecked'],
    tooltip: tool.enabled ? t('Enabled', '已启用') : t('Disabled', '未启用'),
  };
  const file = mainFileOf({ kind: 'mcp', id });
  item.command = openCommand(uriIn(project, file), selectionOf({ file, line: tool.line }));
  return item;
}

function faultItem({ uri, diagnostic: { message, range, severity } }: Fault): TreeItem {
  const isError = severity === DiagnosticSeverity.Error;
  const item = new TreeItem(message);
  item.iconPath = new ThemeIcon(isError ? 'error' : 'warning', colourOf({ errors: Number(isError), warnings: 1 }));
  item.description = `${basename(uri.fsPath)}:${range.start.line + 1}`;
  item.contextValue = 'fault';
  item.command = openCommand(uri, range);
  return item;
}

function colourOf({ errors, warnings }: Tally): ThemeColor | undefined {
  if (errors > 0) return new ThemeColor('list.errorForeground');
  return warnings > 0 ? new ThemeColor('list.warningForeground') : undefined;
}

export function openCommand(uri: Uri, selection?: Range): Command {
  return { command: 'vscode.open', title: '', arguments: [uri, { selection }] };
}
