import { sep } from 'node:path';
import { DiagnosticSeverity, EventEmitter, Uri } from 'vscode';
import { isAbsolutePath, withSlashes } from '../../server/engine/api/base.ts';
import type { ProjectStatus } from '../../server/lsp/commands/status.ts';
import { Faults } from './faults.ts';
import type { Server } from './server.ts';

export interface Project {
  /** As the server spells it, for the `root` of a command. */
  readonly root: string;
  readonly uri: Uri;
  readonly name: string;
  readonly resources: ProjectStatus['resources'];
  readonly faults: Faults;
}

/** The views are redrawn at most this often, however fast diagnostics come. */
const REFRESH_MS = 300;

/** The path of `uri` in `folder`, with "/". */
export function pathWithin(folder: Uri, uri: Uri): string | undefined {
  const prefix = folder.fsPath.endsWith(sep) ? folder.fsPath : folder.fsPath + sep;
  if (uri.scheme !== folder.scheme || !(uri.fsPath + sep).startsWith(prefix)) return undefined;
  return withSlashes(uri.fsPath.slice(prefix.length));
}

/** External Knowledge has an absolute path. */
export function uriIn({ uri }: Pick<Project, 'uri'>, path: string): Uri {
  return isAbsolutePath(path) ? Uri.file(path) : Uri.joinPath(uri, path);
}

/** The projects that the server serves, with their faults. */
export class Projects {
  readonly #changed = new EventEmitter<void>();
  readonly onDidChange = this.#changed.event;
  readonly #server: Server;
  #all: readonly Project[] = [];
  #timer: NodeJS.Timeout | undefined;

  constructor(server: Server) {
    this.#server = server;
    server.onDidChange(() => {
      this.#timer ??= setTimeout(() => {
        this.#timer = undefined;
        this.refresh().catch((error: unknown) => server.log.warn(String(error)));
      }, REFRESH_MS);
    });
  }

  get all(): readonly Project[] {
    return this.#all;
  }

  /** The innermost project that holds `uri`. */
  locate(uri: Uri): { project: Project; path: string } | undefined {
    let found: { project: Project; path: string } | undefined;
    for (const project of this.#all) {
      const path = pathWithin(project.uri, uri);
      if (path !== undefined && (!found || path.length < found.path.length)) found = { project, path };
    }
    return found;
  }

  async refresh(): Promise<void> {
    if (this.#server.state === 'running') {
      const { projects } = await this.#server.ask<{ projects: ProjectStatus[] }>('trismind.status', {});
      this.#all = projects.map((status) => ({ ...status, uri: Uri.parse(status.root), faults: new Faults() }));
      this.#server.diagnostics?.forEach((uri, all) => {
        // A hint, such as of what nothing uses, is no fault.
        const diagnostics = all.filter(({ severity }) => severity <= DiagnosticSeverity.Warning);
        const found = diagnostics.length > 0 ? this.locate(uri) : undefined;
        found?.project.faults.add(found.path, uri, diagnostics);
      });
    }
    this.#changed.fire();
  }

  dispose(): void {
    clearTimeout(this.#timer);
    this.#changed.dispose();
  }
}
