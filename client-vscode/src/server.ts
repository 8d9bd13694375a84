import { type CancellationToken, type DiagnosticCollection, EventEmitter, type LogOutputChannel, window } from 'vscode';
import {
  ExecuteCommandRequest,
  LanguageClient,
  type Middleware,
  RevealOutputChannelOn,
  State,
  TransportKind,
} from 'vscode-languageclient/node';
import { currentLanguage, t } from '../../server/engine/api/base.ts';
import { SETTINGS_FILE } from '../../server/engine/api/index.ts';
import type { InputOf, QueryName, ResultOf } from '../../server/engine/api/operations.ts';

/** By place and not by language: other files are never sent, and ours keep whatever language they have. */
const PROJECT_FILES = [
  { scheme: 'file', pattern: '**/{abilities,skills,tools,knowledge,prompts,trismind}/**' },
  { scheme: 'file', pattern: `**/${SETTINGS_FILE}` },
  { scheme: 'file', pattern: '**/.trellis/tasks/*/{implement,check}.jsonl' },
];

export interface ServerSetup {
  /** The server inside the extension. No setting can name another. */
  readonly module: string;
  readonly clientCommands: readonly string[];
  readonly middleware: Middleware;
}

/** The language server, run on VS Code's own Node. */
export class Server {
  readonly log: LogOutputChannel = window.createOutputChannel('TrisMind', { log: true });
  readonly #changed = new EventEmitter<void>();
  /** It started or stopped, or a project changed. */
  readonly onDidChange = this.#changed.event;
  readonly #setup: ServerSetup;
  #client: LanguageClient | undefined;
  #lastRestart: Promise<void> = Promise.resolve();

  constructor(setup: ServerSetup) {
    this.#setup = setup;
  }

  get state(): 'starting' | 'running' | 'stopped' {
    const state = this.#client?.state ?? State.Starting;
    return state === State.Running ? 'running' : state === State.Starting ? 'starting' : 'stopped';
  }

  get diagnostics(): DiagnosticCollection | undefined {
    return this.#client?.diagnostics;
  }

  restart(): Promise<void> {
    const restart = async (): Promise<void> => {
      await this.stop();
      this.#client = this.#createClient();
      await this.#client.start();
    };
    this.#lastRestart = this.#lastRestart.then(restart, restart);
    return this.#lastRestart;
  }

  async stop(): Promise<void> {
    const client = this.#client;
    this.#client = undefined;
    // One that has crashed or hangs cannot stop in order, and the library then ends its process.
    await client?.dispose().catch((error: unknown) => this.log.warn(String(error)));
  }

  /** Runs a workspace command. */
  async ask<Result>(command: string, argument: object, token?: CancellationToken): Promise<Result> {
    await this.#lastRestart;
    if (!this.#client || this.state === 'stopped') {
      throw new Error(
        t('The TrisMind server has stopped. Run "Restart Server".', 'TrisMind 服务器已停止。请运行“重启服务器”。'),
      );
    }
    const params = { command, arguments: [argument] };
    return (await this.#client.sendRequest(ExecuteCommandRequest.type, params, token)) as Result;
  }

  query<Name extends QueryName>(
    command: `trismind.${Name}`,
    argument: (InputOf<Name> extends Record<string, never> ? unknown : InputOf<Name>) & { readonly root: string },
    token?: CancellationToken,
  ): Promise<ResultOf<Name>> {
    return this.ask(command, argument, token);
  }

  dispose(): void {
    this.#changed.dispose();
  }

  #createClient(): LanguageClient {
    const { module, clientCommands, middleware } = this.#setup;
    const client = new LanguageClient(
      'trismind',
      'TrisMind',
      { module, transport: TransportKind.stdio, args: ['--lang', currentLanguage()] },
      {
        documentSelector: PROJECT_FILES,
        initializationOptions: { editor: 'vscode', reloadsFiles: true, projectNotifications: true, clientCommands },
        diagnosticCollectionName: 'trismind',
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        middleware: {
          ...middleware,
          handleDiagnostics: (uri, diagnostics, next) => {
            next(uri, diagnostics);
            this.#changed.fire();
          },
        },
      },
    );
    client.onDidChangeState(() => this.#changed.fire());
    client.onNotification('trismind/didChangeProject', () => this.#changed.fire());
    return client;
  }
}
