import { resolve } from 'node:path';
import type { Connection, Diagnostic } from 'vscode-languageserver';
import { withSlashes } from '../../engine/api/base.ts';
import type { Client } from '../feature.ts';
import { pathUnder } from '../workspace/locate.ts';
import type { ServedProject } from '../workspace/served-project.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { diagnosticOf } from './convert.ts';

export interface FileDiagnostics {
  readonly uri: string;
  readonly version?: number;
  readonly diagnostics: Diagnostic[];
}

/** Few enough that an answer queued behind them is not late. */
const FILES_PER_SLICE = 25;

/** Tells the client of each file whose diagnostics differ from what it was last told. Files go by their real path. */
export class Publisher {
  readonly #connection: Connection;
  readonly #client: Client;
  readonly #workspace: Workspace;
  /** Only the files that have diagnostics. */
  readonly #told = new Map<string, { uri: string; json: string }>();
  readonly #touched = new Set<string>();
  #lastSend: Promise<void> = Promise.resolve();
  #needsPull = false;

  constructor(connection: Connection, client: Client, workspace: Workspace) {
    this.#connection = connection;
    this.#client = client;
    this.#workspace = workspace;
  }

  touch({ project }: ServedProject, files: Iterable<string>): void {
    for (const file of files) this.#touched.add(resolve(project.root, file));
  }

  /** An open or an edit is always answered, so that a client can tell "still right" from "not yet checked". */
  answer({ project }: ServedProject, file: string): void {
    this.#publish(resolve(project.root, file), true);
  }

  /** Whether more files are waiting. */
  publishSome(): boolean {
    let room = FILES_PER_SLICE;
    for (const path of this.#touched) {
      if (room-- === 0) return true;
      this.#touched.delete(path);
      this.#publish(path, false);
    }
    return false;
  }

  sent(): Promise<void> {
    return this.#lastSend;
  }

  /** A client that pulls is told once, after all the changes, to pull again. */
  finishRound(): void {
    if (this.#needsPull && this.#client.capabilities.workspace?.diagnostics?.refreshSupport)
      this.#connection.languages.diagnostics.refresh().catch(() => {});
    this.#needsPull = false;
  }

  /** Every file that has diagnostics. */
  *all(): Generator<FileDiagnostics> {
    for (const path of Array.from(this.#told.keys())) {
      const found = this.#diagnosticsAt(path);
      if (found) yield found;
    }
  }

  current({ project }: ServedProject, file: string): Diagnostic[] {
    return this.#diagnosticsAt(resolve(project.root, file))?.diagnostics ?? [];
  }

  #publish(path: string, always: boolean): void {
    const before = this.#told.get(path);
    const now = this.#diagnosticsAt(path);
    const json = JSON.stringify(now?.diagnostics ?? []);
    if (now?.diagnostics.length) this.#told.set(path, { uri: now.uri, json });
    else this.#told.delete(path);
    const stays = before?.uri === now?.uri;
    const differs = json !== (before && stays ? before.json : '[]');
    if (before && !stays) this.#send({ uri: before.uri, diagnostics: [] });
    if (now && (differs || always)) this.#send(now, !always);
  }

  #send(params: FileDiagnostics, isNews = true): void {
    if (this.#client.options.pullDiagnostics === true) this.#needsPull ||= isNews;
    else this.#lastSend = this.#connection.sendDiagnostics(params).catch(() => {});
  }

  /** Nested projects, and those that share a Knowledge source, can each have something to say of one file. */
  #diagnosticsAt(path: string): FileDiagnostics | undefined {
    let place: { uri: string; version?: number } | undefined;
    let diagnostics: Diagnostic[] = [];
    for (const served of this.#workspace.projects) {
      const inside = pathUnder(served.project.root, path);
      for (const file of inside === undefined ? [withSlashes(path)] : [inside, withSlashes(path)]) {
        const findings = served.findings.known(file);
        const document = served.documents.get(file);
        if (document) place = { uri: document.uri, version: document.version };
        else if (file === inside || findings.length > 0) place ??= { uri: served.uriOf(file) };
        const said = new Set(diagnostics.map((diagnostic) => JSON.stringify(diagnostic)));
        const added = findings.map((finding) => diagnosticOf(served, finding));
        diagnostics = diagnostics.concat(said.size ? added.filter((one) => !said.has(JSON.stringify(one))) : added);
      }
    }
    return place && { ...place, diagnostics };
  }
}
