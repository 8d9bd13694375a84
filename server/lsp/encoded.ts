import type { Message, ResponseMessage } from 'vscode-languageserver';

/** JSON that another thread has written. A handler can return it as it is, which spares parsing and writing it again. */
export class Encoded<Value> {
  readonly bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  parse(): Value {
    return JSON.parse(new TextDecoder().decode(this.bytes)) as Value;
  }
}

export function encodeMessage(message: Message): Uint8Array {
  const { result, ...envelope } = message as ResponseMessage;
  if (!(result instanceof Encoded)) return Buffer.from(JSON.stringify(message));
  const head = `${JSON.stringify(envelope).slice(0, -1)},"result":`;
  return Buffer.concat([Buffer.from(head), result.bytes, Buffer.from('}')]);
}
