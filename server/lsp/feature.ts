import type {
  CancellationToken,
  ClientCapabilities,
  Diagnostic,
  Location as LspLocation,
  NotificationType,
  Position,
  Range,
  RequestType,
  RequestType0,
  ServerCapabilities,
} from 'vscode-languageserver';
import type { Location, Span } from '../engine/api/base.ts';
import type { Finding, Project } from '../engine/api/index.ts';

/**
 * One ability of the server. Its module loads before the first diagnostic, so it should hold only this
 * declaration, and `await import()` its work inside the handlers.
 */
export interface Feature {
  capabilities(client: Client): ServerCapabilities;
  register(context: FeatureContext): void;
}

export interface Client {
  readonly name: string | undefined;
  readonly capabilities: ClientCapabilities;
  /** The initialization options, such as `pullDiagnostics` and `reloadsFiles`. Never absent. */
  readonly options: Readonly<Record<string, unknown>>;
}

/** A file of a project, open or not, with the text that the engine sees. Use it before the next `await`. */
export interface ProjectDocument {
  readonly project: Project;
  readonly file: string;
  readonly uri: string;
  /** Without a BOM. Empty for a file that is missing or is not text. */
  readonly text: string;
  offsetAt(position: Position): number;
  positionAt(offset: number): Position;
  rangeOf(span: Span): Range;
  spanOf(range: Range): Span;
}

export interface OpenFile {
  readonly uri: string;
  readonly version: number;
  /** What the editor shows. */
  readonly text: string;
  /** `outdated`: unmodified in the editor, but since changed or deleted on the disk, which is what the engine sees. */
  readonly state: 'saved' | 'unsaved' | 'outdated';
}

export interface FeatureContext {
  readonly client: Client;

  /** A `Refusal` that the handler throws becomes a JSON-RPC error with its message, and its code in `data.code`. */
  onRequest<Params, Result, Failure>(
    type: RequestType<Params, Result, Failure>,
    handler: (params: NoInfer<Params>, token: CancellationToken) => NoInfer<Result> | Promise<NoInfer<Result>>,
  ): void;
  onNotification<Params>(type: NotificationType<Params>, handler: (params: Params) => void): void;
  /** Called when a project that is new, changed or gone has been checked: so after each edit, too. */
  onProjectChanged(listener: (project: Project) => void): void;
  /** Asks the client. */
  sendRequest<Params, Result, Failure>(type: RequestType<Params, Result, Failure>, params: Params): Promise<Result>;
  sendRequest<Result, Failure>(type: RequestType0<Result, Failure>): Promise<Result>;
  showMessage(level: 'error' | 'warning' | 'info', message: string): void;

  /** Nothing for a URI outside every project. The file need not exist, and may be a folder. */
  documentAt(uri: string): ProjectDocument | undefined;
  documentOf(project: Project, file: string): ProjectDocument;
  /** In the client's own spelling. The empty path gives the root. */
  uriOf(project: Project, file: string): string;
  locationOf(project: Project, location: Location): LspLocation;
  /** Every project served, once the workspace folders have been searched. */
  projects(): Promise<Project[]>;
  /** By path. */
  openFiles(project: Project): ReadonlyMap<string, OpenFile>;

  /** A file's findings as of now. For a Tool or a Skill, await `parsersLoaded` first. */
  findingsIn(project: Project, file: string): Finding[];
  diagnosticOf(project: Project, finding: Finding): Diagnostic;
  /** Await it before reading the facts of a `tool.py`, which would otherwise block while Python's parser loads. */
  parsersLoaded(): Promise<void>;
  /** Resolves when the reverse index is complete and the parsers are loaded. Rejects if the request is cancelled. */
  indexed(project: Project, token?: CancellationToken): Promise<void>;
}
