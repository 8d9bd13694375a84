import {
  commands,
  EventEmitter,
  ThemeIcon,
  type TreeDataProvider,
  TreeItem,
  TreeItemCollapsibleState,
  window,
} from 'vscode';
import { type FilePlace, selectionOf } from '../open.ts';
import { type Project, uriIn } from '../projects.ts';
import { openCommand } from './rows.ts';

export interface Line {
  readonly label: string;
  readonly description?: string;
  /** Only its tooltip shows this. */
  readonly note?: string;
  readonly icon?: string;
  readonly place?: FilePlace;
  readonly isOpen?: boolean;
  readonly children?: readonly Line[];
}

export interface Report {
  readonly summary?: string;
  readonly lines: readonly Line[];
}

/** The last report that the user asked for, in the panel. A click on a line opens its place. */
export class ReportView implements TreeDataProvider<Line> {
  readonly #changed = new EventEmitter<void>();
  readonly onDidChangeTreeData = this.#changed.event;
  readonly #view = window.createTreeView('trismind.report', { treeDataProvider: this, showCollapseAll: true });
  #shown: { project: Project; title: string; make: () => Promise<Report>; report: Report } | undefined;

  async show(project: Project, title: string, make: () => Promise<Report>): Promise<void> {
    const report = await make();
    this.#shown = { project, title, make, report };
    this.#view.title = title;
    this.#view.message = [title, report.summary].filter(Boolean).join(' · ');
    this.#changed.fire();
    await commands.executeCommand('setContext', 'trismind.hasReport', true);
    await commands.executeCommand('trismind.report.focus');
  }

  async refresh(): Promise<void> {
    if (this.#shown) await this.show(this.#shown.project, this.#shown.title, this.#shown.make);
  }

  getChildren(line?: Line): Line[] {
    return [...((line ? line.children : this.#shown?.report.lines) ?? [])];
  }

  getTreeItem({ label, description, note, icon, place, isOpen, children = [] }: Line): TreeItem {
    const item = new TreeItem(
      label,
      TreeItemCollapsibleState[children.length === 0 ? 'None' : isOpen ? 'Expanded' : 'Collapsed'],
    );
    item.description = description;
    item.tooltip = [label, description, note].filter(Boolean).join('\n');
    item.iconPath = icon === undefined ? undefined : new ThemeIcon(icon);
    if (place && this.#shown) item.command = openCommand(uriIn(this.#shown.project, place.file), selectionOf(place));
    return item;
  }

  dispose(): void {
    this.#view.dispose();
    this.#changed.dispose();
  }
}
