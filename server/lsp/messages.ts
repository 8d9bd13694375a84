import { type Connection, MessageType, ShowMessageNotification } from 'vscode-languageserver';
import { errorMessage, Refusal } from '../engine/api/base.ts';

const TYPES = { error: MessageType.Error, warning: MessageType.Warning, info: MessageType.Info };
const MAX_REMEMBERED = 100;

/** What the server says to the user, and in the client's log. */
export class Messages {
  readonly #connection: Connection;
  readonly #said = new Set<string>();

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  show(level: keyof typeof TYPES, message: string): void {
    this.#connection.sendNotification(ShowMessageNotification.method, { type: TYPES[level], message }).catch(() => {});
  }

  warnOnce(message: string): void {
    if (this.#isNew(message)) this.show('warning', message);
  }

  /** For a failure that no request is there to answer for. The same one may recur at each keystroke. */
  readonly failure = (error: unknown): void => {
    if (error instanceof Refusal) return this.warnOnce(error.message);
    const text = (error instanceof Error && error.stack) || errorMessage(error);
    if (this.#isNew(text)) this.#connection.console.error(text);
  };

  #isNew(text: string): boolean {
    if (this.#said.has(text)) return false;
    if (this.#said.size >= MAX_REMEMBERED) this.#said.clear();
    this.#said.add(text);
    return true;
  }
}
