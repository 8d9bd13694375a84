import { setTimeout as sleep } from 'node:timers/promises';
import { EventEmitter, type TreeDataProvider, type TreeItem, TreeItemCheckboxState, window } from 'vscode';
import { isFolderKind, PUBLIC_KINDS } from '../../../server/engine/api/base.ts';
import { soleResource } from '../../../server/engine/api/index.ts';
import { listOf } from '../kinds.ts';
import { showingFailure } from '../messages.ts';
import type { Place } from '../place.ts';
import type { Project, Projects } from '../projects.ts';
import type { Server } from '../server.ts';
import { itemOf, type Row } from './rows.ts';

/**
 * Told to redraw while it still loads the tree, VS Code loads it again from its cache, and then gives rows the children
 * of other rows. It asks level by level, so loading has ended when it has asked nothing for this long.
 */
const QUIET_MS = 300;

type Switch = (server: Place, tools: readonly string[], isOn: boolean) => Promise<void>;

/** Projects, kinds, resources and their faults. The server is asked only about rows that are unfolded. */
export class ResourceTree implements TreeDataProvider<Row> {
  readonly #changed = new EventEmitter<void>();
  readonly onDidChangeTreeData = this.#changed.event;
  readonly #server: Server;
  readonly #projects: Projects;
  /** How the children of each unfolded row looked when VS Code last asked. */
  readonly #shown = new Map<Row | undefined, string>();
  #asking = 0;
  #answeredAt = -Infinity;
  readonly #view = window.createTreeView('trismind.resources', {
    treeDataProvider: this,
    showCollapseAll: true,
    manageCheckboxStateManually: true,
  });

  constructor(server: Server, projects: Projects, switchTools: Switch) {
    this.#server = server;
    this.#projects = projects;
    projects.onDidChange(() => this.#redrawIfChanged());
    this.#view.onDidChangeCheckboxState(async ({ items }) => {
      for (const [row, state] of items)
        await showingFailure(switchTools)(row, [row.tool ?? ''], state === TreeItemCheckboxState.Checked);
      // After a refusal the box shows the click, and not the project.
      await this.#redraw();
    });
  }

  dispose(): void {
    this.#view.dispose();
    this.#changed.dispose();
  }

  async getChildren(row?: Row): Promise<Row[]> {
    const projects = this.#projects.all;
    this.#asking++;
    const children = await this.#childrenOf(row);
    this.#asking--;
    this.#answeredAt = performance.now();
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
    let isCurrent = true;
    for (const [row, look] of this.#shown) isCurrent &&= lookOf(await this.#childrenOf(row)) === look;
    if (!isCurrent) await this.#redraw();
  }

  async #redraw(): Promise<void> {
    while (this.#asking > 0 || performance.now() - this.#answeredAt < QUIET_MS) await sleep(QUIET_MS / 3);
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
    try {
      if (kind === 'mcp' && id !== undefined) {
        const { tools } = await this.#server.query('trismind.mcp.tools', { root: project.root, id });
        return tools.map((listed) => ({ project, kind, id, tool: listed.name, listed }));
      }
      if (!listedKind || !isFolderKind(listedKind)) return [];
      const listed = await listOf(this.#server, project, listedKind, id);
      return listed.map((item) => ({ project, kind: listedKind, ...item }));
    } catch (error) {
      // Such as an Ability that has just been deleted. The next refresh drops its row.
      this.#server.log.warn(String(error));
      return [];
    }
  }
}

function lookOf(rows: readonly Row[]): string {
  return JSON.stringify(
    rows.map((row) => {
      const { id, label, description, tooltip, collapsibleState } = itemOf(row);
      return [id, label, description, tooltip, collapsibleState, row.fault?.diagnostic.range, row.listed];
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
