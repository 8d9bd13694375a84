import { basename } from 'node:path';
import {
  type Command,
  DiagnosticSeverity,
  EventEmitter,
  type Range,
  ThemeColor,
  ThemeIcon,
  type TreeDataProvider,
  TreeItem,
  TreeItemCollapsibleState,
  type Uri,
} from 'vscode';
import { isFolderKind, nameOf, PUBLIC_KINDS } from '../../../server/engine/api/base.ts';
import { mainFileOf, soleResource } from '../../../server/engine/api/index.ts';
import { describeTally, type Fault, type Tally } from '../faults.ts';
import { KINDS, listOf } from '../kinds.ts';
import type { Place } from '../place.ts';
import { type Project, type Projects, uriIn } from '../projects.ts';
import type { Server } from '../server.ts';

interface Row extends Place {
  readonly about?: string;
  readonly fault?: Fault;
}

/** Projects, kinds, resources and their faults. The server is asked only about rows that are unfolded. */
export class ResourceTree implements TreeDataProvider<Row> {
  readonly #changed = new EventEmitter<void>();
  readonly onDidChangeTreeData = this.#changed.event;
  readonly #server: Server;
  readonly #projects: Projects;
  /** How the children of each unfolded row looked when VS Code last asked. */
  readonly #shown = new Map<Row | undefined, string>();

  constructor(server: Server, projects: Projects) {
    this.#server = server;
    this.#projects = projects;
    projects.onDidChange(() => this.#redrawIfChanged());
  }

  async getChildren(row?: Row): Promise<Row[]> {
    const projects = this.#projects.all;
    const children = await this.#childrenOf(row);
    // A change that came while the server answered has not been compared with these rows.
    if (projects !== this.#projects.all) return this.getChildren(row);
    this.#shown.set(row, lookOf(children));
    return children;
  }

  getTreeItem(row: Row): TreeItem {
    return itemOf(row);
  }

  /** Most edits change no row, and a redraw is slow in a long list and disturbs an open menu. */
  async #redrawIfChanged(): Promise<void> {
    let isCurrent = this.#shown.size > 0;
    for (const [row, look] of this.#shown) isCurrent &&= lookOf(await this.#childrenOf(row)) === look;
    if (isCurrent) return;
    this.#shown.clear();
    this.#changed.fire();
  }

  async #childrenOf(row: Row | undefined): Promise<Row[]> {
    const { all } = this.#projects;
    if (!row && all.length !== 1) return all.map((project) => ({ project }));
    const project = row ? all.find(({ root }) => root === row.project.root) : all[0];
    if (!project) return [];
    const faults = project.faults.of(row?.kind, row?.id).map((fault) => ({ project, fault }));
    return [...faults, ...(await this.#partsOf({ ...row, project }))];
  }

  async #partsOf({ project, kind, id }: Row): Promise<Row[]> {
    if (!kind) return kindRows(project);
    const listedKind = id === undefined ? kind : kind === 'ability' && 'node';
    if (!listedKind || !isFolderKind(listedKind)) return [];
    try {
      const listed = await listOf(this.#server, project, listedKind, id);
      return listed.map((item) => ({ project, kind: listedKind, ...item }));
    } catch (error) {
      // Such as an Ability that has just been deleted. The next refresh drops its row.
      this.#server.log.warn(String(error));
      return [];
    }
  }
}

function itemOf(row: Row): TreeItem {
  return row.fault ? faultItem(row.fault) : placeItem(row);
}

function lookOf(rows: readonly Row[]): string {
  return JSON.stringify(
    rows.map((row) => {
      const { id, label, description, tooltip, collapsibleState } = itemOf(row);
      return [id, label, description, tooltip, collapsibleState, row.fault?.diagnostic.range];
    }),
  );
}

function kindRows(project: Project): Row[] {
  return PUBLIC_KINDS.filter((kind) => kind !== 'node').map((kind) => ({
    project,
    kind,
    id: isFolderKind(kind) ? undefined : soleResource(kind).id,
  }));
}

function placeItem({ project, kind, id, about }: Row): TreeItem {
  const tally = project.faults.tally(kind, id);
  const label = !kind ? project.name : id !== undefined && isFolderKind(kind) ? nameOf(id) : KINDS[kind].label;
  const hasChildren = id === undefined || kind === 'ability' || project.faults.of(kind, id).length > 0;
  const item = new TreeItem(label, TreeItemCollapsibleState[hasChildren ? 'Collapsed' : 'None']);
  item.id = JSON.stringify([project.root, kind, id]);
  item.iconPath = new ThemeIcon(kind ? KINDS[kind].icon : 'root-folder', colourOf(tally));
  item.description = describeTally(tally) || about;
  item.tooltip = kind ? about : project.uri.fsPath;
  item.contextValue = !kind ? 'project' : id === undefined ? 'group' : kind;
  if (kind && id !== undefined) item.command = openCommand(uriIn(project, mainFileOf({ kind, id })));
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

function openCommand(uri: Uri, selection?: Range): Command {
  return { command: 'vscode.open', title: '', arguments: [uri, { selection }] };
}
