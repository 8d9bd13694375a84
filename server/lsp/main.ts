import { setFlagsFromString } from 'node:v8';
import { createConnection, Message, type MessageStrategy, type ResponseMessage } from 'vscode-languageserver';
import { createProtocolConnection, StreamMessageReader, StreamMessageWriter } from 'vscode-languageserver/node';
import { claimProcess } from '../engine/api/base.ts';
import { admission } from './admit.ts';
import { encodeMessage } from './encoded.ts';
import { Lifetime } from './lifetime.ts';
import { Messages } from './messages.ts';
import { serve } from './server.ts';

/** Messages that came just before the end of the input, such as `shutdown`, are still being decoded. */
const LAST_MESSAGES_MS = 100;

/** Serves LSP on stdio. `language` is the value of `--lang`, if given. */
export async function startLanguageServer({ language }: { language?: string }): Promise<void> {
  claimProcess();
  // V8 would let the heap grow to four times the index before it collects, and a server runs all day.
  setFlagsFromString('--heap-growing-percent=20');
  const lifetime = new Lifetime();
  const reader = new StreamMessageReader(process.stdin);
  const writer = new StreamMessageWriter(process.stdout, {
    contentTypeEncoder: { name: 'application/json', encode: async (message) => encodeMessage(message) },
  });
  // Its timer for half a message would keep sending warnings that nobody reads.
  reader.partialMessageTimeout = 0;
  const options = { messageStrategy: admitting(writer) };
  const connection = createConnection((logger) => createProtocolConnection(reader, writer, logger, options), lifetime);
  const messages = new Messages(connection);

  const leave = (): void => void setTimeout(() => lifetime.exit(), LAST_MESSAGES_MS);
  process.stdin.on('end', leave).on('close', leave).on('error', leave);
  process.stdout.on('error', leave);
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => lifetime.exit());
  const survive = (error: unknown): void => {
    try {
      messages.failure(error);
    } catch {
      // The connection is closed, and the exit is on its way.
    }
  };
  process.on('uncaughtException', survive).on('unhandledRejection', survive);

  serve({ connection, lifetime, messages }, language);
  connection.listen();
}

function admitting(writer: StreamMessageWriter): MessageStrategy {
  const refusalOf = admission();
  return {
    handleMessage(message, next) {
      if (!Message.isRequest(message)) return next(message);
      const error = refusalOf(message)?.toJson();
      const answer: ResponseMessage = { jsonrpc: '2.0', id: message.id, error };
      return error ? writer.write(answer) : next(message);
    },
  };
}
